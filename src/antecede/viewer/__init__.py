"""A self-contained page that shows chains."""
