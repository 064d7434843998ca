"""What is known about pairs of mentions, as named columns that every engine reads."""

from antecede.evidence import agreement, binding, recency, strings, structure, synonyms
from antecede.evidence.pairs import COLUMNS, NULL, Pairs

__all__ = ["COLUMNS", "NULL", "Pairs", "agreement", "binding", "recency", "strings", "structure", "synonyms"]
