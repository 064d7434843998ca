"""From evidence to link scores."""
