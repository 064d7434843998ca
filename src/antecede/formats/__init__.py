"""Reading what users give, and writing results."""
