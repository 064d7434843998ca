"""The state that every chainer advances: entities so far, each mention's link, and an index for looking back."""

import itertools
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple, Protocol

import numpy as np

from antecede.analysis.result import Analysis
from antecede.arrays import Floats, Ints
from antecede.chaining.candidates import lookup_keys, recent_pairs
from antecede.evidence import NULL, Pairs
from antecede.scoring.scorer import Scorer

_ENTITIES_A_KEY = 6
_CANONICAL_MENTIONS = 3
RIVALS = 3

Ranked = list[tuple[int, float]]  # candidate antecedents with their scores, the best first


class Link(NamedTuple):
    antecedent: int  # NULL for a mention that opens its entity
    log_odds: float  # the engine's own measure that this decision is right, before calibration
    candidates: Ranked  # the best of those considered, the chosen one among them


class Chains:
    """An entity is numbered by its first mention."""

    def __init__(self, analysis: Analysis) -> None:
        self.analysis = analysis
        self.entity_of: list[int] = []
        self.links: list[Link] = []
        self.members: dict[int, list[int]] = {}
        self._canonical: dict[int, dict[int, int]] = {}  # of an entity: its latest mention of each spelling
        self._canonical_seen: dict[int, int] = {}
        self._index: dict[str, dict[int, int]] = {}  # of a key: each entity's latest mention that has it
        self._indexed = 0
        self._levels: list[int] = analysis.mentions.level.tolist()

    @cached_property
    def keys(self) -> list[list[str]]:
        return [list(lookup_keys(self.analysis, mention)) for mention in range(len(self._levels))]

    def blocks(self, size: int) -> Iterator[Ints]:
        count = len(self._levels)
        return (np.arange(start, min(count, start + size)) for start in range(0, count, size))

    def add(self, link: Link) -> None:
        """Enter the next mention."""
        mention = len(self.links)
        entity = mention if link.antecedent == NULL else self.entity_of[link.antecedent]
        self.entity_of.append(entity)
        self.links.append(link)
        self.members.setdefault(entity, []).append(mention)

    def merge(self, mention: int, other: int, log_odds: float) -> int:
        """Join two mentions' entities. The later entity's first mention takes the link."""
        (kept, antecedent), (absorbed, _) = sorted((self.entity_of[each], each) for each in (mention, other))
        for member in self.members[absorbed]:
            self.entity_of[member] = kept
        self.members[kept] += self.members.pop(absorbed)
        self.links[absorbed] = Link(antecedent, log_odds, self.links[absorbed].candidates)
        return kept

    def canonical(self, entity: int) -> list[int]:
        """A few distinct mentions of the entity's highest level: name, then nominal, then pronoun."""
        members, text = self.members[entity], self._texts
        chosen = self._canonical.setdefault(entity, {})
        for mention in members[self._canonical_seen.get(entity, 0) :]:
            best = self._levels[next(iter(chosen.values()), mention)]
            if self._levels[mention] < best:
                chosen.clear()
            if self._levels[mention] <= best:
                chosen.pop(text[mention], None)
                chosen[text[mention]] = mention
                if len(chosen) > _CANONICAL_MENTIONS:
                    del chosen[next(iter(chosen))]
        self._canonical_seen[entity] = len(members)
        return list(chosen.values())

    @cached_property
    def _texts(self) -> list[int]:
        return list(self.analysis.spelling.text.tolist())

    def candidates(self, block: Ints, window: int) -> Pairs:
        """Each mention of the next block with the recent mentions, and with earlier entities that share a key."""
        anaphors, antecedents = recent_pairs(block, window)
        if block[-1] <= window:
            return Pairs(self.analysis, anaphors, antecedents)
        self._update_index()
        distant = [
            (anaphor, other)
            for anaphor in block.tolist()
            for other in {other for key in self.keys[anaphor] for other in self._index.get(key, {}).values()}
            if other < anaphor - window
        ]
        extra = np.array(distant, np.int64).reshape(-1, 2)
        return Pairs(self.analysis, np.concatenate([anaphors, extra[:, 0]]), np.concatenate([antecedents, extra[:, 1]]))

    def _update_index(self) -> None:
        for mention in range(self._indexed, len(self.links)):
            entity = self.entity_of[mention]
            for key in self.keys[mention]:
                latest = self._index.setdefault(key, {})
                latest.pop(entity, None)
                latest[entity] = mention
                if len(latest) > _ENTITIES_A_KEY:
                    # The least mentioned of the older half goes, so that a main character outlasts a crowd.
                    older = list(latest)[: _ENTITIES_A_KEY // 2]
                    del latest[min(older, key=lambda each: len(self.members[self.entity_of[each]]))]
        self._indexed = len(self.links)


class Chainer(Protocol):
    def __call__(self, analysis: Analysis, scorer: Scorer) -> Chains: ...


def rank(pairs: Pairs, scores: Floats, block: Ints, floor: float, most: int) -> list[Ranked]:
    """For each mention of a block, its `most` best candidates above the floor, the nearest on a tie."""
    rows = np.flatnonzero(scores > floor)
    rows = rows[np.lexsort((-pairs.antecedents[rows], -scores[rows], pairs.anaphors[rows]))]
    anaphors = pairs.anaphors[rows]
    rows = rows[np.arange(len(rows)) - np.searchsorted(anaphors, anaphors) < most]
    ranked = list(zip(pairs.antecedents[rows].tolist(), scores[rows].tolist(), strict=True))
    bounds = np.searchsorted(pairs.anaphors[rows], [*block.tolist(), block[-1] + 1]).tolist()
    return [ranked[start:end] for start, end in itertools.pairwise(bounds)]
