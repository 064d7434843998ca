"""The release, and the formats of what users store. Model folders and saved conversations have their own."""

RELEASE = "0.4.0"
FORMAT = 1  # of JSON results
