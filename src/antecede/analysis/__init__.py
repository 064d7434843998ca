"""From text to words, syntax, mentions and speakers."""
