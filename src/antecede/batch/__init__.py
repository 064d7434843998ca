"""Whole corpora, in parts that survive a kill."""
