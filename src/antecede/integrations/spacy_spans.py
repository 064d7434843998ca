"""Entities as span groups that stay right when a later component merges or splits tokens.

spaCy keeps a group's spans as token numbers, does not update them when it retokenises, and has no hook for that.
So the groups are checked when they are read, and written again from their character offsets.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple
from weakref import ref

from spacy.tokens import Doc, Span, SpanGroup

PREFIX = "coref_clusters_"


class Chain(NamedTuple):
    """An entity's mentions as character offsets. One without a key is not written, but can claim a token."""

    key: str | None
    spans: Sequence[tuple[int, int]]
    attrs: dict[str, Any]


def write_chains(doc: Doc, chains: Sequence[Chain]) -> None:
    """Write a span group for each chain that has a key, in place of any coreference groups that were there."""
    others = {key: group for key, group in dict.items(doc.spans.data) if not key.startswith(PREFIX)}
    doc.spans.data = _Groups(others, doc, chains)


class _Groups(dict[str, SpanGroup]):
    """The dictionary behind `doc.spans`."""

    def __init__(self, others: dict[str, SpanGroup], doc: Doc, chains: Sequence[Chain]) -> None:
        super().__init__(others)
        self._doc, self._chains = ref(doc), chains
        self._keys = {chain.key for chain in chains}
        self.update(_align(doc, chains))

    def __getitem__(self, key: str) -> SpanGroup:
        group, doc = super().__getitem__(key), self._doc()
        if key in self._keys and doc is not None and any(_is_stale(span, doc) for span in group):
            self.update({key: group for key, group in _align(doc, self._chains).items() if key in self})
        return super().__getitem__(key)


def _is_stale(span: Span, doc: Doc) -> bool:
    if span.end > len(doc):
        return True
    last = doc[span.end - 1]
    return len(span) > 0 and (doc[span.start].idx, last.idx + len(last)) != (span.start_char, span.end_char)


def _align(doc: Doc, chains: Sequence[Chain]) -> dict[str, SpanGroup]:
    """A mention widens to whole tokens. Of those that then coincide, as "her" and "her boat" may, the longest stays."""
    claims: dict[tuple[int, int], tuple[int, int]] = {}  # of some tokens: a mention's length, and its chain
    for number, chain in enumerate(chains):
        for start, end in chain.spans:
            span = doc.char_span(start, end, alignment_mode="expand")
            if span is not None and end - start > claims.get((span.start, span.end), (0, 0))[0]:
                claims[span.start, span.end] = (end - start, number)
    groups = {chain.key: SpanGroup(doc, name=chain.key, attrs=chain.attrs) for chain in chains if chain.key}
    for (first, stop), (_, number) in sorted(claims.items(), key=lambda claim: (claim[0][0], -claim[0][1])):
        chain = chains[number]
        if chain.key:
            groups[chain.key].append(Span(doc, first, stop, label=chain.attrs["type"] or ""))
    return groups
