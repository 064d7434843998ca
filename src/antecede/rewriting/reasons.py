"""Why a pronoun is left alone."""

from dataclasses import dataclass
from enum import StrEnum


class SkipReason(StrEnum):
    """Why `Document.rewrite` left a pronoun alone. Each is also a plain string."""

    NO_REFERENT = "refers to nothing"
    NO_NAME = "no name or description"
    UNSURE = "below the threshold"
    REFLEXIVE = "reflexive"
    GRAMMAR = "only a pronoun fits"
    IDIOM = "idiom"
    CIRCULAR = "would stand beside itself"
    DISAGREEMENT = "does not agree with the name"
    QUOTED = "in quoted speech"
    ALREADY_NAMED = "named in this sentence"
    OUTSIDE = "its verb is outside the piece"


@dataclass(frozen=True, slots=True)
class Skipped:
    """A pronoun that was left alone.

    Attributes:
        start: Its first character in the original text.
        end: One past its last.
        text: The pronoun.
        reason: Why it stays.
        name: What it most likely stands for, if anything was found.
        confidence: The probability that `name` is right.
    """

    start: int
    end: int
    text: str
    reason: SkipReason
    name: str | None = None
    confidence: float | None = None
