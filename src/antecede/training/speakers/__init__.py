"""Fitting the scorer that says who speaks each turn, and to whom."""
