"""What is known about pairs of mentions, as named columns that every engine reads."""

from antecede.evidence import agreement, strings, structure
from antecede.evidence.pairs import COLUMNS, NULL, Pairs

__all__ = ["COLUMNS", "NULL", "Pairs", "agreement", "strings", "structure"]
