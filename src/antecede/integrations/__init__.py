"""Thin shells around `Resolver` for other frameworks. Each needs its own extra."""
