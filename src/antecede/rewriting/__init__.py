"""Putting names in place of pronouns, grammatically."""
