"""Who speaks to whom, and who appears with whom."""

from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import combinations
from typing import TYPE_CHECKING, NamedTuple

from antecede.arrays import Span
from antecede.books.cast import find_cast
from antecede.books.speech import speeches_in
from antecede.english.words import BROKEN
from antecede.errors import check_choice
from antecede.extras import needing
from antecede.resolved.parts import Entity
from antecede.resolved.text import ResolvedText

if TYPE_CHECKING:
    import networkx

UNITS = ("paragraph", "sentence")


class Edge(NamedTuple):
    """A tie between two characters.

    Attributes:
        source: The speaker; or, in co-occurrence, the more mentioned of the two.
        target: The addressee, or the other.
        weight: The quotations that one addresses to the other, or the paragraphs or sentences that both are in.
        words: The words of those quotations. 0 in co-occurrence.
    """

    source: Entity
    target: Entity
    weight: int
    words: int = 0


@dataclass(frozen=True)
class Network:
    """Characters and the ties between them.

    Attributes:
        is_directed: True for conversation, and False for co-occurrence.
        nodes: The characters who have an edge, the most mentioned in the whole book first.
        edges: The heaviest first.
    """

    is_directed: bool
    nodes: tuple[Entity, ...] = field(repr=False)
    edges: tuple[Edge, ...] = field(repr=False)

    def to_networkx(self) -> "networkx.Graph[int]":
        """The network with entities' ids as its nodes. It needs the extra `graph`."""
        with needing("graph"):
            import networkx

        graph: networkx.Graph[int] = networkx.DiGraph() if self.is_directed else networkx.Graph()
        graph.add_nodes_from((node.id, {"label": node.name, **node_attributes(node)}) for node in self.nodes)
        for edge in self.edges:
            words = {"words": edge.words} if self.is_directed else {}
            graph.add_edge(edge.source.id, edge.target.id, weight=edge.weight, **words)
        return graph


def node_attributes(entity: Entity) -> dict[str, str | int]:
    """What a graph says of a character, beside the name."""
    return {"gender": entity.gender or "unknown", "mentions": len(entity.mentions)}


def conversation_network(
    resolved: ResolvedText, span: Span | None = None, *, cast: Sequence[Entity] | None = None
) -> Network:
    """An edge from each speaker to each addressee. Speech to or by a group counts for each of its members.

    Args:
        resolved: The book.
        span: Count only the quotations that start in this (start, end), such as a chapter's.
        cast: The characters, in order. By default `find_cast(resolved)`, which is worth keeping for many spans.
    """
    cast = find_cast(resolved) if cast is None else cast
    places = {entity.id: place for place, entity in enumerate(cast)}
    quotations: Counter[tuple[int, int]] = Counter()
    words: Counter[tuple[int, int]] = Counter()
    for quotation, count in speeches_in(resolved, span):
        pairs = [
            (speaker, addressee)
            for speaker in _places_of(quotation.speaker, places)
            for addressee in _places_of(quotation.addressee, places)
            if speaker != addressee
        ]
        quotations.update(pairs)
        words.update(dict.fromkeys(pairs, count))
    return _network(cast, quotations, words, is_directed=True)


def cooccurrence_network(
    resolved: ResolvedText, span: Span | None = None, *, cast: Sequence[Entity] | None = None, within: str = "paragraph"
) -> Network:
    """An edge between each two characters who are mentioned, or speak, in one paragraph.

    Args:
        resolved: The book.
        span: Count only the mentions and quotations that start in this (start, end), such as a chapter's.
        cast: As for `conversation_network`.
        within: "paragraph" or "sentence".
    """
    check_choice("unit", within, UNITS)
    cast = find_cast(resolved) if cast is None else cast
    places = {entity.id: place for place, entity in enumerate(cast)}
    start, end = span or (0, len(resolved.text))
    mentions = resolved.all_mentions
    first, stop = (bisect_left(mentions, offset, key=lambda mention: mention.start) for offset in (start, end))
    appearances = [(each.start, places[each.entity_id]) for each in mentions[first:stop] if each.entity_id in places]
    for quotation, _ in speeches_in(resolved, span):
        appearances += [(quotation.start, place) for place in _places_of(quotation.speaker, places)]
    unit_starts = _unit_starts(resolved, start, end, within)
    present = defaultdict(set)
    for offset, place in appearances:
        present[bisect_right(unit_starts, offset)].add(place)
    units = Counter(pair for together in present.values() for pair in combinations(sorted(together), 2))
    return _network(cast, units, Counter(), is_directed=False)


def _places_of(entity: Entity | None, places: dict[int, int]) -> Iterable[int]:
    """The place in the cast of a character, or of each character in a group."""
    if entity is None:
        return ()
    if entity.id in places:
        return (places[entity.id],)
    return {places[member.id] for member in entity.members if member.id in places}


def _unit_starts(resolved: ResolvedText, start: int, end: int, unit: str) -> list[int]:
    syntax = resolved.syntax
    starts, gaps = syntax.words.starts, syntax.words.gaps
    words = range(bisect_left(starts, start), bisect_left(starts, end))
    if unit == "sentence":
        return [starts[word] for word in words if syntax.opens_sentence[word]]
    return [starts[word] for word in words if gaps[word] == BROKEN]


def _network(
    cast: Sequence[Entity], weights: Counter[tuple[int, int]], words: Counter[tuple[int, int]], *, is_directed: bool
) -> Network:
    pairs = sorted(weights, key=lambda pair: (-weights[pair], pair))
    edges = tuple(Edge(cast[pair[0]], cast[pair[1]], weights[pair], words[pair]) for pair in pairs)
    nodes = tuple(cast[place] for place in sorted({place for pair in pairs for place in pair}))
    return Network(is_directed, nodes, edges)
