"""Following each mention's links to the nearest name and the nearest description, with the confidence left there.

A name is taken from along the links, and not from the entity as a whole, so that one wrong merge far away cannot
misname every pronoun.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from antecede.document import Document, Entity


class Anchor(NamedTuple):
    mention: int
    confidence: float


def find_anchors(document: Document, entity: Entity, is_anchor: Callable[[int], bool]) -> Iterator[tuple[int, Anchor]]:
    """Links that lead to no anchor end at the entity's first mention, and count on to its first anchor."""
    numbers = [document.number_of(mention) for mention in entity.mentions]
    anchors = set(filter(is_anchor, numbers))
    if not anchors:
        return
    first = min(anchors)
    found: dict[int, Anchor] = {}
    for number, mention in zip(numbers, entity.mentions, strict=True):
        before = found.get(-1 if (antecedent := document.records[number].antecedent) is None else antecedent)
        if number in anchors:
            found[number] = Anchor(number, 1.0)
        elif before is None:
            found[number] = Anchor(first, document.all_mentions[first].confidence)
        else:
            found[number] = Anchor(before.mention, mention.confidence * before.confidence)
        yield number, found[number]
