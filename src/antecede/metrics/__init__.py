"""Scoring a response against a key."""
