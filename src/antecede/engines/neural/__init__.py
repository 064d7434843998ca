"""The default engine: a neural pair scorer, and entity ranking."""
