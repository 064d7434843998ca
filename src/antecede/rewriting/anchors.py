"""Following each mention's links to the nearest name and the nearest description, with the confidence left there.

A name is taken from along the links, and not from the entity as a whole, so that one wrong merge far away cannot
misname every pronoun.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from antecede.document import Document, Entity

_NEARLY_AS_WELL = 2.0  # log-odds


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
        record = document.records[number]
        # The link is to the entity, so any of its mentions that scored nearly as well may lead on to an anchor.
        bar = max([0, *(score - _NEARLY_AS_WELL for _, score in record.candidates)])
        ways = [record.antecedent, *(other for other, score in record.candidates if score > bar)]
        before = max(
            (found[way] for way in ways if way is not None and way in found),
            key=lambda anchor: anchor.confidence,
            default=None,
        )
        if number in anchors:
            found[number] = Anchor(number, 1.0)
        elif before is None:
            found[number] = Anchor(first, document.all_mentions[first].confidence)
        else:
            found[number] = Anchor(before.mention, mention.confidence * before.confidence)
        yield number, found[number]
