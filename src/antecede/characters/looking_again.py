"""A second look at the chains that reach nobody, with the cast as their candidates."""

from collections import Counter, defaultdict
from itertools import pairwise
from math import exp

import numpy as np

from antecede.arrays import ints
from antecede.chaining.chains import Chains, Decision
from antecede.chaining.scorer import Scorer
from antecede.characters.gathering import join_if_allowed
from antecede.characters.people import people_of
from antecede.english.categories import Level
from antecede.evidence import NULL, Pairs

LOOKED_AGAIN = "a second look at the cast"
_LEAST_MENTIONS = 3  # by name, of someone who is in the cast
_CANDIDATES = 6  # characters of the pronoun's gender, the latest named first
_REACH = 150  # names that are searched for those
_LEAST_SCORE = -4.0
_LEAST_CROSSINGS, _DOMINANCE = 1.0, 2.0
_LONGEST_PAUSE = 30  # words between a turn and its answer
_PAIRS_AT_ONCE = 256


def look_again(chains: Chains, scorer: Scorer) -> None:
    """Give nameless chains to named characters, where the scorer leads to one."""
    _follow_runners_up(chains)
    _score_the_cast(chains, scorer)


def _follow_runners_up(chains: Chains) -> None:
    """A stranger who is later named has two chains, and the runners-up of their links keep crossing between them."""
    people, entity_of = people_of(chains.analysis), chains.entity_of
    named = Counter(entity_of[mention] for mention, name in enumerate(people.names) if name)
    is_third = people.is_he_or_she | (people.is_one & ~people.is_i & ~people.is_you)
    crossings: dict[int, dict[int, float]] = defaultdict(lambda: defaultdict(float))
    for mention in np.flatnonzero(is_third).tolist():
        own, candidates = entity_of[mention], chains.links[mention].candidates
        for other, score in {entity_of[each]: score for each, score in reversed(candidates) if is_third[each]}.items():
            if (own in named) != (other in named):
                nameless, character = (other, own) if own in named else (own, other)
                crossings[nameless][character] += 1 / (1 + exp(min(20, max(candidates[0][1], 0) / 2 - score)))
    answers = _answers(chains)
    for nameless, counts in crossings.items():
        (character, most), (_, next_most), *_ = [*sorted(counts.items(), key=lambda each: -each[1]), (NULL, 0.0)]
        least = max(_LEAST_CROSSINGS, _DOMINANCE * next_most)
        if most >= least and named[character] >= _LEAST_MENTIONS and frozenset((nameless, character)) not in answers:
            join_if_allowed(chains, character, nameless, Decision(LOOKED_AGAIN, 1.0), tolerance=0)


def _answers(chains: Chains) -> set[frozenset[int]]:
    """The pairs of entities whose tagged turns follow each other."""
    turns = people_of(chains.analysis).outer.turns
    tags = ((one.tag, other.tag) for one, other in pairwise(turns) if other.first - one.last <= _LONGEST_PAUSE)
    return {frozenset((chains.entity_of[one], chains.entity_of[other])) for one, other in tags if one and other}


def _score_the_cast(chains: Chains, scorer: Scorer) -> None:
    """Give each chain of "he" or "she" alone to the character whose last name the scorer likes best for it."""
    analysis, people = chains.analysis, people_of(chains.analysis)
    entities, genders = np.array(chains.entity_of), analysis.gender.likely
    has_noun = np.bincount(entities[analysis.mentions.level != Level.PRONOUN], minlength=len(entities)) > 0
    is_narrator = np.bincount(entities[people.is_i & people.is_narration], minlength=len(entities)) > 0
    pronouns = np.flatnonzero(people.is_he_or_she & ~has_noun[entities] & ~is_narrator[entities])
    openers = pronouns[np.unique(entities[pronouns], return_index=True)[1]]
    names = ints(mention for mention, name in enumerate(people.names) if name)
    names = names[np.bincount(entities[names])[entities[names]] >= _LEAST_MENTIONS]
    pairs = []
    for opener in np.sort(openers).tolist():
        earlier = names[: np.searchsorted(names, opener)][-_REACH:][::-1]
        earlier = earlier[(genders[earlier] == genders[opener]) & ~is_narrator[entities[earlier]]]
        latest = np.sort(np.unique(entities[earlier], return_index=True)[1])[:_CANDIDATES]
        pairs += [(opener, name) for name in earlier[latest].tolist()]
    options: dict[int, list[tuple[float, int]]] = defaultdict(list)
    for start in range(0, len(pairs), _PAIRS_AT_ONCE):
        anaphors, antecedents = np.array(pairs[start : start + _PAIRS_AT_ONCE]).T
        scores = scorer.score(Pairs(analysis, anaphors, antecedents))
        for opener, name, score in zip(anaphors.tolist(), antecedents.tolist(), scores.tolist(), strict=True):
            options[opener].append((score, name))
    for opener, own in options.items():
        allowed = sorted(
            (each for each in own if not chains.constraints.against(opener, chains.entity_of[each[1]])), reverse=True
        )
        if allowed and allowed[0][0] > _LEAST_SCORE:
            rivals = np.logaddexp.reduce([_LEAST_SCORE, *(score for score, _ in allowed[1:])])
            join_if_allowed(
                chains, allowed[0][1], opener, Decision(LOOKED_AGAIN, min(1.0, allowed[0][0] - float(rivals)))
            )
