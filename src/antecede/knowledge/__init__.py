"""WordNet, compiled to a memory-mapped index."""
