"""The command line: thin shells around the library."""

from antecede.cli.app import main

__all__ = ["main"]
