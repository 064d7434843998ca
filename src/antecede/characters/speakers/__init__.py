"""Who speaks each turn, and to whom: named evidence, a small trained scorer, and decoding."""
