"""The state that every chainer advances: entities so far, each mention's link, and an index for looking back."""

import itertools
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple, Protocol

import numpy as np

from antecede.analysis.result import Analysis
from antecede.arrays import Floats, Ints
from antecede.chaining.candidates import CandidateIndex
from antecede.chaining.constraints import CONSTRAINTS, KNOWN_ENTITY, NARRATOR, Constraint
from antecede.chaining.constraints.state import ConstraintState
from antecede.chaining.scorer import Scorer
from antecede.english.categories import Level
from antecede.evidence import NULL, Pairs
from antecede.known.entity import Known

_CANONICAL_MENTIONS = 3
_NAME_REACH = 500  # mentions
REQUIRED_LOG_ODDS = 8.0
RIVALS = 3

Ranked = list[tuple[int, float]]  # candidate antecedents with their scores, the best first


class Link(NamedTuple):
    """The decision on one mention."""

    antecedent: int  # NULL for a mention that opens its entity
    log_odds: float  # the engine's own measure that this decision is right, before calibration
    candidates: Ranked  # the best of those considered, the chosen one among them
    constraint: str | None = None  # what decided in the scores' place
    overruled: int | None = None  # the antecedent that the scores had chosen, where a constraint ruled it out


class Decision(NamedTuple):
    """Why a later pass gave a mention another entity."""

    reason: str
    log_odds: float


class Attribution(NamedTuple):
    """Who speaks a turn, and to whom. Each is given as one of their mentions."""

    stretches: list[tuple[int, int]]  # first and last words
    tag: int | None  # its label, or the subject of its speech verb
    speaker: int | None
    confidence: float
    addressee: int | None
    addressee_probability: float


class Chains:
    """An entity is numbered by its first mention."""

    def __init__(self, analysis: Analysis, constraints: Sequence[Constraint] = ()) -> None:
        self.analysis = analysis
        self.entity_of: list[int] = []
        self.links: list[Link] = []
        self.members: dict[int, list[int]] = {}
        self.constraints = ConstraintState(constraints, analysis, self.entity_of, self.members)
        self.known: dict[int, Known] = {}  # of each entity that the caller knows of
        self.attributions: list[list[Attribution]] = []  # of the quoted turns and of those within them, once decided
        self._canonical: dict[int, dict[int, int]] = {}  # of an entity: its latest mention of each spelling
        self._canonical_seen: dict[int, int] = {}
        self.index = CandidateIndex(analysis, self.entity_of, self.members)
        self._levels: list[int] = analysis.mentions.level.tolist()

    def blocks(self, size: int) -> Iterator[Ints]:
        """The text's mentions, so many at a time."""
        count = len(self._levels)
        return (np.arange(start, min(count, start + size)) for start in range(0, count, size))

    def add(self, link: Link) -> None:
        """Enter the next mention."""
        mention = len(self.links)
        entity = mention if link.antecedent == NULL else self.entity_of[link.antecedent]
        self.entity_of.append(entity)
        self.links.append(link)
        self.members.setdefault(entity, []).append(mention)
        self.constraints.add(mention, entity)

    def required_link(self, candidates: Ranked) -> Link | None:
        """The next mention's link, if a constraint forces one."""
        mention = len(self.links)
        if mention not in self.constraints.required:
            return None
        antecedent, constraint = self.constraints.required[mention]
        if constraint not in (KNOWN_ENTITY, NARRATOR) and self.constraints.is_barred(
            mention, self.entity_of[antecedent]
        ):
            return None
        return Link(antecedent, REQUIRED_LOG_ODDS, candidates[:RIVALS], constraint=constraint)

    def allowed_link(self, options: Ranked, threshold: float, rivals: Ranked, log_odds_if_new: float) -> Link:
        """The next mention's link under the constraints: the best option that passes the threshold, if any does.

        Args:
            options: Antecedents with their scores, the best first.
            threshold: What a score must exceed, once any penalty is taken off.
            rivals: The candidates that the link records.
            log_odds_if_new: The link's log-odds if no option passes.
        """
        if required := self.required_link(rivals):
            return required
        options = [option for option in options if not self._is_stranded(option[0])] or options
        link, favourites_objection = Link(NULL, log_odds_if_new, rivals[:RIVALS]), None
        for antecedent, score in options:
            if score <= threshold:
                break
            objection = self.constraints.against(len(self.links), self.entity_of[antecedent])
            if antecedent == options[0][0]:
                favourites_objection = objection
            if (allowed := score - (objection.penalty if objection else 0)) > threshold:
                link, threshold = Link(antecedent, allowed, rivals[:RIVALS]), allowed
        if favourites_objection is None or link.antecedent == options[0][0]:
            return link
        return link._replace(constraint=favourites_objection.constraint, overruled=options[0][0])

    def _is_stranded(self, mention: int) -> bool:
        """A pronoun that a constraint left alone. Those after it would follow it, and so split their entity."""
        link = self.links[mention]
        return link.overruled is not None and link.antecedent == NULL and self._levels[mention] == Level.PRONOUN

    def merge(self, mention: int, other: int, log_odds: float, reason: str | None = None) -> int:
        """Join two mentions' entities. The later entity's first mention takes the link."""
        (kept, antecedent), (absorbed, _) = sorted((self.entity_of[each], each) for each in (mention, other))
        for member in self.members[absorbed]:
            self.entity_of[member] = kept
        self.members[kept] += self.members.pop(absorbed)
        self.links[absorbed] = Link(antecedent, log_odds, self.links[absorbed].candidates, reason)
        self.constraints.merge(kept, absorbed)
        return kept

    def reassign(self, labels: Mapping[int, int], decisions: Mapping[int, Decision], otherwise: Decision) -> None:
        """Regroup finished chains. A mention that loses its antecedent links to its new entity's latest name.

        Args:
            labels: For some mentions, an entity to move to. Those that share a number which is none make a new one.
            decisions: Why some of them move.
            otherwise: Why any other mention's link changes. Such a link is no surer than it was.
        """
        entity_of, links = self.entity_of, self.links
        affected = {
            *(entity_of[mention] for mention in labels),
            *(each for each in labels.values() if each in self.members),
        }
        mentions = sorted(mention for entity in affected for mention in self.members.pop(entity))
        firsts: dict[int, int] = {}
        surest: dict[int, int] = {}  # of an entity: its latest mention of the highest level
        for mention in mentions:
            entity = entity_of[mention] = firsts.setdefault(labels.get(mention, entity_of[mention]), mention)
            self.members.setdefault(entity, []).append(mention)
            link, antecedent = links[mention], surest.get(entity, NULL)
            if antecedent != NULL if link.antecedent == NULL else entity_of[link.antecedent] != entity:
                reason, log_odds = decisions.get(mention) or (otherwise.reason, min(otherwise.log_odds, link.log_odds))
                overruled = None if link.antecedent == NULL else link.antecedent
                links[mention] = Link(antecedent, log_odds, link.candidates, reason, overruled)
            if antecedent == NULL or self._levels[mention] <= self._levels[antecedent]:
                surest[entity] = mention
        self.constraints.recount(affected, firsts.values())

    def latest_name(self, entity: int, before: int) -> int:
        """An entity's latest mention of the highest level, of its first and those shortly before a mention."""
        recent = (each for each in range(max(entity, before - _NAME_REACH), before) if self.entity_of[each] == entity)
        return max((entity, *recent), key=lambda each: (-self._levels[each], each))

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
        return self.index.candidates(block, window)


class Chainer(Protocol):
    """Decides each mention's link from a scorer's scores, and obeys the constraints."""

    def __call__(self, analysis: Analysis, scorer: Scorer, constraints: Sequence[Constraint] = CONSTRAINTS) -> Chains:
        """The entities of an analysed text."""


def training_candidates(analysis: Analysis, entities: Sequence[int], block_size: int, window: int) -> Iterator[Pairs]:
    """The blocks of pairs that a chainer would score if it made no mistake.

    Args:
        analysis: A text's mentions.
        entities: Each mention's right entity, or a negative number if it stands alone or that is not known.
        block_size: How many mentions the chainer takes at a time.
        window: How many recent mentions it compares each with.
    """
    chains = Chains(analysis)
    latest: dict[int, int] = {}
    for block in chains.blocks(block_size):
        yield chains.candidates(block, window)
        for mention in block.tolist():
            entity = entities[mention]
            chains.add(Link(latest.get(entity, NULL) if entity >= 0 else NULL, 0, []))
            latest[entity] = mention


def rank(pairs: Pairs, scores: Floats, block: Ints, floor: float, most: int) -> list[Ranked]:
    """For each mention of a block, its `most` best candidates above the floor, the nearest on a tie."""
    rows = np.flatnonzero(scores > floor)
    rows = rows[np.lexsort((-pairs.antecedents[rows], -scores[rows], pairs.anaphors[rows]))]
    anaphors = pairs.anaphors[rows]
    rows = rows[np.arange(len(rows)) - np.searchsorted(anaphors, anaphors) < most]
    ranked = list(zip(pairs.antecedents[rows].tolist(), scores[rows].tolist(), strict=True))
    bounds = np.searchsorted(pairs.anaphors[rows], [*block.tolist(), block[-1] + 1]).tolist()
    return [ranked[start:end] for start, end in itertools.pairwise(bounds)]
