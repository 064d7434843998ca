"""Following each mention's links to the nearest name or description.

A name is taken from along the links, and not from the entity as a whole, so that one wrong merge far away cannot
misname every pronoun.
"""

from collections.abc import Callable
from typing import NamedTuple

from antecede.resolved.parts import Entity
from antecede.resolved.text import MentionRecord, ResolvedText

_NEARLY_AS_WELL = 2.0  # log-odds


class Anchor(NamedTuple):
    """A mention that says who is meant, and the links that lead to it."""

    mention: int
    product: float = 1.0  # of the links' confidences
    weakest: float = 1.0  # of them
    links: int = 0

    def after(self, confidence: float) -> "Anchor":
        """The same anchor, one link further away."""
        return Anchor(self.mention, self.product * confidence, min(self.weakest, confidence), self.links + 1)


def find_anchors(document: ResolvedText, entity: Entity, is_anchor: Callable[[int], bool]) -> dict[int, Anchor]:
    """The anchor of each of an entity's mentions, by index; nothing if the entity has no anchor.

    Links that lead to no anchor end at the entity's first mention, and count on to its first anchor.
    """
    indexes = [document.index_of(mention) for mention in entity.mentions]
    own_anchors = set(filter(is_anchor, indexes))
    if not own_anchors:
        return {}
    first = min(own_anchors)
    anchors: dict[int, Anchor] = {}
    for index, mention in zip(indexes, entity.mentions, strict=True):
        if index in own_anchors:
            anchors[index] = Anchor(index)
        elif earlier := _surest_anchor(document.records[index], anchors):
            anchors[index] = earlier.after(mention.confidence)
        else:
            anchors[index] = Anchor(first).after(document.all_mentions[first].confidence)
    return anchors


def _surest_anchor(record: MentionRecord, anchors: dict[int, Anchor]) -> Anchor | None:
    """The link is to the entity, so any of its mentions that scored nearly as well may lead on to an anchor."""
    least_score = max([0, *(score - _NEARLY_AS_WELL for _, score in record.candidates)])
    antecedents = [record.antecedent, *(other for other, score in record.candidates if score > least_score)]
    reached = (anchors[other] for other in antecedents if other is not None and other in anchors)
    return max(reached, key=lambda anchor: anchor.product, default=None)
