"""A self-contained page on which to read, check and correct. Python gives it data, and `scripts` draw that."""
