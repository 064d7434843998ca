"""Splitting the chains that have drifted from one character to another, joining those of one, and moving mentions."""

from collections import Counter, defaultdict
from collections.abc import Container, Hashable, Mapping
from enum import IntFlag, auto
from typing import NamedTuple

import numpy as np

from antecede.analysis.mentions import NONE
from antecede.analysis.roles import Role
from antecede.arrays import Ints
from antecede.chaining.chains import REQUIRED_LOG_ODDS, Chains, Decision
from antecede.chaining.constraints import DOUBTFUL, OTHER_NAME, SOFT_AGREEMENTS
from antecede.characters.people import people_of
from antecede.english.categories import Gender, Level, Person
from antecede.evidence import NULL

DRIFTED = "the weakest link between two characters"
_LEFT_BEHIND = Decision("its antecedent was another speaker's", 2.0)
_DRIFT_LOG_ODDS = 0.5  # at most, for a link that lies between two characters
_WELL_KNOWN = 20  # anchors of one character, from which a chain's stray pronouns do not keep it away


class Anchor(NamedTuple):
    """Who a mention is, whatever its link says."""

    character: Hashable
    decision: Decision
    gender: int = Gender.UNKNOWN
    is_narrator: bool = False


class _Trait(IntFlag):
    """What a mention shows itself to be, and what a character cannot be."""

    HE = auto()
    SHE = auto()
    TOLD_OF = auto()  # in the narration's third person, which the narrator never is


_OTHER_GENDERS: dict[int, _Trait] = {Gender.MASCULINE: _Trait.SHE, Gender.FEMININE: _Trait.HE}


def split_chains(chains: Chains, anchors: Mapping[int, Anchor]) -> None:
    """Cut each chain that holds two characters, or a character and someone else, at the weakest link between them."""
    if len(anchors) < 2:
        return
    traits = _traits(chains, anchors)
    sizes = Counter(anchor.character for anchor in anchors.values())
    anchors_in: dict[int, dict[int, tuple[Hashable, int]]] = defaultdict(dict)
    for mention, anchor in anchors.items():
        is_well_known = sizes[anchor.character] >= _WELL_KNOWN
        barred = int(_OTHER_GENDERS.get(anchor.gender, 0)) if is_well_known else 0
        barred |= _Trait.TOLD_OF.value if anchor.is_narrator else 0
        anchors_in[chains.entity_of[mention]][mention] = anchor.character, barred
    labels: dict[int, int] = {}
    cuts = []
    for entity, own in anchors_in.items():
        members, kinds = chains.members[entity], set(own.values())
        shown = np.bitwise_or.reduce(traits[members])
        if len({character for character, _ in kinds}) > 1 or any(barred & shown for _, barred in kinds):
            forest = _Forest(chains, dict(zip(members, traits[members].tolist(), strict=True)), own)
            labels |= {mention: forest.root(mention) for mention in members}
            cuts += forest.cuts
    for cut in cuts:
        _doubt_the_way(chains, cut, anchors)
    if cuts:
        chains.reassign(labels, {}, Decision(DRIFTED, _DRIFT_LOG_ODDS))


def _traits(chains: Chains, anchors: Mapping[int, Anchor]) -> Ints:
    people, genders = people_of(chains.analysis), chains.analysis.gender.stated
    is_subject = people.is_one & (chains.analysis.mentions.role == Role.SUBJECT) & ~people.is_i & ~people.is_you
    traits = (
        _Trait.HE.value * (genders == Gender.MASCULINE)
        + _Trait.SHE.value * (genders == Gender.FEMININE)
        + _Trait.TOLD_OF.value * (people.is_narration & (people.is_he_or_she | is_subject))
    )
    traits[list(anchors)] = 0
    return np.asarray(traits)


def join_chains(chains: Chains, anchors: Mapping[int, Anchor]) -> None:
    """Join the chains of each character, as far as the constraints allow."""
    mentions_of: dict[Hashable, list[int]] = defaultdict(list)
    for mention in sorted(anchors):
        mentions_of[anchors[mention].character].append(mention)
    for mentions in mentions_of.values():
        waived = SOFT_AGREEMENTS if len(mentions) >= _WELL_KNOWN else (OTHER_NAME,)
        main = max(mentions, key=lambda mention: len(chains.members[chains.entity_of[mention]]))
        refused = set()
        for mention in mentions:
            entity = chains.entity_of[mention]
            if entity not in refused and not join_if_allowed(chains, main, mention, anchors[mention].decision, waived):
                refused.add(entity)


def join_if_allowed(
    chains: Chains, one: int, other: int, decision: Decision, waived: Container[str] = (), tolerance: float = DOUBTFUL
) -> bool:
    """Make two mentions' entities one, unless the constraints' penalty exceeds the tolerance. Says if they are."""
    earlier, later = sorted((chains.entity_of[one], chains.entity_of[other]))
    if earlier == later:
        return True
    objection = chains.constraints.against_merging(earlier, later, waived)
    if objection is not None and objection.penalty > tolerance:
        return False
    chains.merge(chains.latest_name(earlier, before=later), later, decision.log_odds, decision.reason)
    return True


def move_mentions(chains: Chains, moves: dict[int, tuple[int, Decision]], staying: set[int]) -> None:
    """Give mentions to other entities. A pronoun or a description that links to one goes with it, if it can.

    Args:
        chains: They are changed in place.
        moves: For some mentions, their entity and the reason for it.
        staying: Mentions that follow no other.
    """
    analysis, people = chains.analysis, people_of(chains.analysis)
    labels = {mention: entity for mention, (entity, _) in moves.items() if entity != chains.entity_of[mention]}
    if not labels:
        return
    genders, entities = analysis.gender.stated, np.array(chains.entity_of)
    counts = [
        np.bincount(entities[genders == each], minlength=len(entities)) for each in (Gender.MASCULINE, Gender.FEMININE)
    ]
    opposite = np.select([counts[0] > counts[1], counts[0] < counts[1]], [Gender.FEMININE, Gender.MASCULINE], NONE)
    is_narrator = np.bincount(entities[people.is_i & people.is_narration], minlength=len(entities)) > 0
    is_in_narration = people.is_narration & (analysis.mentions.person != Person.THIRD)
    is_told_of = people.is_narration | people.is_he_or_she
    may_follow = (analysis.mentions.level != Level.NAME) & ~people.is_fixed & ~is_in_narration
    may_follow[[*moves, *staying]] = False
    for mention in np.flatnonzero(may_follow).tolist():
        entity = labels.get(chains.links[mention].antecedent)
        if (
            entity is not None
            and genders[mention] != opposite[entity]
            and not (is_narrator[entity] and is_told_of[mention])
        ):
            labels[mention] = entity
    decisions = {mention: decision for mention, (_, decision) in moves.items()}
    chains.reassign(labels, decisions, _LEFT_BEHIND)


class _Forest:
    """One chain's links, put back from the surest to the weakest but for those that would join two characters."""

    def __init__(self, chains: Chains, traits: dict[int, int], anchors: Mapping[int, tuple[Hashable, int]]) -> None:
        self._parents = {mention: mention for mention in traits}
        # Of each tree: its character, the traits that it shows, and those that its character cannot have.
        self._characters = {mention: character for mention, (character, _) in anchors.items()}
        self._traits = traits
        self._barred = dict.fromkeys(traits, 0) | {mention: barred for mention, (_, barred) in anchors.items()}
        self.cuts: list[int] = []

        def strength(mention: int) -> float:
            link = chains.links[mention]
            return float("inf") if link.constraint and link.log_odds >= REQUIRED_LOG_ODDS else link.log_odds

        for mention in sorted(traits, key=strength, reverse=True):
            antecedent = chains.links[mention].antecedent
            if antecedent != NULL:
                one, other = self.root(mention), self.root(antecedent)
                if strength(mention) < float("inf") and self._clash(one, other):
                    self.cuts.append(mention)
                else:
                    self._unite(one, other)

    def root(self, mention: int) -> int:
        parents = self._parents
        while parents[mention] != mention:
            parents[mention] = parents[parents[mention]]
            mention = parents[mention]
        return mention

    def _clash(self, one: int, other: int) -> bool:
        if one in self._characters and other in self._characters:
            return self._characters[one] != self._characters[other]
        return bool(self._traits[one] & self._barred[other] or self._traits[other] & self._barred[one])

    def _unite(self, one: int, other: int) -> None:
        self._parents[one] = other
        if one in self._characters:
            self._characters.setdefault(other, self._characters[one])
        self._traits[other] |= self._traits[one]
        self._barred[other] |= self._barred[one]


def _doubt_the_way(chains: Chains, cut: int, anchors: Container[int]) -> None:
    """Any link from the cut back to the last anchor may be the one that went wrong."""
    mention = chains.links[cut].antecedent
    while mention not in anchors and (link := chains.links[mention]).antecedent != NULL:
        if link.log_odds == _DRIFT_LOG_ODDS:
            return
        chains.links[mention] = link._replace(log_odds=min(link.log_odds, _DRIFT_LOG_ODDS))
        mention = link.antecedent
