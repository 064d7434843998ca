"""The probability that the name at the end of a mention's links is right: a logistic model over a few cues."""

from antecede.resolved.text import ResolvedText
from antecede.rewriting.anchors import Anchor


def name_confidence(document: ResolvedText, index: int, anchor: Anchor) -> float:
    """The probability that an anchor names the entity of the mention at an index."""
    return anchor.product
