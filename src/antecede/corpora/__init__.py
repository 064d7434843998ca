"""Annotated corpora, read as natural text with character offsets."""
