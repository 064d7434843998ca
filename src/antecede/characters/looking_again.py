"""A second look at the chains that reach nobody, with the cast as their candidates."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import pairwise
from math import exp

import numpy as np

from antecede.analysis.mentions import NONE
from antecede.arrays import ints
from antecede.chaining.chains import Attribution, Chains, Decision
from antecede.chaining.scorer import Scorer
from antecede.characters.gathering import join_if_allowed, move_mentions
from antecede.characters.people import LONGEST_PAUSE, people_of
from antecede.english.categories import Level
from antecede.evidence import NULL, Pairs

LOOKED_AGAIN = "a second look at the cast"
_LEAST_MENTIONS = 3  # by name, of someone who is in the cast
_CANDIDATES = 6  # characters of the pronoun's gender, the latest named first
_REACH = 150  # names that are searched for those
_LEAST_SCORE, _MOST_LOG_ODDS = -4.0, 1.0
_SURE = 0.8  # of who speaks, or is spoken to
_LEAST_CROSSINGS, _DOMINANCE = 1.0, 2.0
_CROSSING_SHARE = 0.03  # of a nameless chain's mentions
_PAIRS_AT_ONCE = 256


def look_again(chains: Chains, scorer: Scorer, anchored: Iterable[int]) -> None:
    """Give nameless chains to named characters, where the scorer leads to one. Those of anchored mentions stay."""
    if sum(map(bool, people_of(chains.analysis).names)) < _LEAST_MENTIONS:
        return
    _follow_runners_up(chains, {chains.entity_of[mention] for mention in anchored})
    _join_lone_pronouns(chains, scorer)


def _follow_runners_up(chains: Chains, anchored: set[int]) -> None:
    """A stranger who is later named has two chains, and the runners-up of their links keep crossing between them."""
    people, entity_of = people_of(chains.analysis), chains.entity_of
    named = Counter(entity_of[mention] for mention, name in enumerate(people.names) if name)
    is_third = people.is_he_or_she | (people.is_one & ~people.is_i & ~people.is_you)
    crossings: dict[int, dict[int, float]] = defaultdict(lambda: defaultdict(float))
    for mention in np.flatnonzero(is_third).tolist():
        own, candidates = entity_of[mention], chains.links[mention].candidates
        for other, score in {entity_of[each]: score for each, score in reversed(candidates) if is_third[each]}.items():
            if (own in named) != (other in named) and not (own in anchored and other in anchored):
                nameless, character = (other, own) if own in named else (own, other)
                crossings[nameless][character] += 1 / (1 + exp(min(20, max(candidates[0][1], 0) / 2 - score)))
    answers, sizes = _answers(chains), Counter(entity_of)
    for nameless, counts in crossings.items():
        (character, most), (_, next_most), *_ = [*sorted(counts.items(), key=lambda each: -each[1]), (NULL, 0.0)]
        least = max(_LEAST_CROSSINGS, _CROSSING_SHARE * sizes[nameless], _DOMINANCE * next_most)
        if most >= least and named[character] >= _LEAST_MENTIONS and frozenset((nameless, character)) not in answers:
            join_if_allowed(chains, character, nameless, Decision(LOOKED_AGAIN, _MOST_LOG_ODDS), tolerance=0)


def _answers(chains: Chains) -> set[frozenset[int]]:
    """The pairs of entities whose tagged turns follow each other."""
    turns = people_of(chains.analysis).outer.turns
    tags = ((one.tag, other.tag) for one, other in pairwise(turns) if other.first - one.last <= LONGEST_PAUSE)
    return {frozenset((chains.entity_of[one], chains.entity_of[other])) for one, other in tags if one and other}


def look_again_at_speech(chains: Chains, scorer: Scorer, attributions: list[Attribution]) -> None:
    """Find another character for a "he" or "she" in speech that has become the turn's own speaker or addressee."""
    people, entity_of = people_of(chains.analysis), chains.entity_of
    parties = {}
    for pronoun in np.flatnonzero(people.is_he_or_she & (people.outer.turn_of != NONE)).tolist():
        turn = attributions[people.outer.turn_of[pronoun]]
        sure = ((turn.speaker, turn.confidence), (turn.addressee, turn.addressee_probability))
        present = {entity_of[mention] for mention, probability in sure if mention is not None and probability >= _SURE}
        if entity_of[pronoun] in present:
            parties[pronoun] = present
    # The others follow the pronoun that they link to.
    openers = [pronoun for pronoun in parties if chains.links[pronoun].antecedent not in parties]
    moves = {}
    for opener, options in _cast_scores(chains, scorer, openers).items():
        if best := _best([(score, name) for score, name in options if entity_of[name] not in parties[opener]]):
            moves[opener] = entity_of[best[0]], best[1]
    is_in_speech = people.is_he_or_she & (people.outer.turn_of != NONE)
    move_mentions(chains, moves, staying=set(np.flatnonzero(~is_in_speech).tolist()))


def _join_lone_pronouns(chains: Chains, scorer: Scorer) -> None:
    """Give each chain of "he" or "she" alone to the character whom the scorer likes best for it."""
    people, entities = people_of(chains.analysis), np.array(chains.entity_of)
    is_anchored = (chains.analysis.mentions.level != Level.PRONOUN) | (people.is_i & people.is_narration)
    pronouns = np.flatnonzero(people.is_he_or_she & ~np.isin(entities, entities[is_anchored]))
    openers = np.sort(pronouns[np.unique(entities[pronouns], return_index=True)[1]])
    for opener, options in _cast_scores(chains, scorer, openers.tolist()).items():
        if best := _best(
            [each for each in options if not chains.constraints.against(opener, chains.entity_of[each[1]])]
        ):
            join_if_allowed(chains, best[0], opener, best[1])


def _cast_scores(chains: Chains, scorer: Scorer, pronouns: list[int]) -> dict[int, list[tuple[float, int]]]:
    """For each pronoun, its score with the latest name of each recent character of its gender, and that name."""
    options: dict[int, list[tuple[float, int]]] = defaultdict(list)
    if not pronouns:
        return options
    analysis, people = chains.analysis, people_of(chains.analysis)
    entities, genders = np.array(chains.entity_of), analysis.gender.likely
    names = ints(mention for mention, name in enumerate(people.names) if name)
    is_narrator = np.isin(entities[names], entities[people.is_i & people.is_narration])
    names = names[(np.bincount(entities[names])[entities[names]] >= _LEAST_MENTIONS) & ~is_narrator]
    pairs = []
    for pronoun in pronouns:
        earlier = names[: np.searchsorted(names, pronoun)][-_REACH:][::-1]
        earlier = earlier[genders[earlier] == genders[pronoun]]
        latest = np.sort(np.unique(entities[earlier], return_index=True)[1])[:_CANDIDATES]
        pairs += [(pronoun, name) for name in earlier[latest].tolist()]
    for start in range(0, len(pairs), _PAIRS_AT_ONCE):
        anaphors, antecedents = np.array(pairs[start : start + _PAIRS_AT_ONCE]).T
        scores = scorer.score(Pairs(analysis, anaphors, antecedents))
        for pronoun, name, score in zip(anaphors.tolist(), antecedents.tolist(), scores.tolist(), strict=True):
            options[pronoun].append((score, name))
    return options


def _best(options: list[tuple[float, int]]) -> tuple[int, Decision] | None:
    """The name with the best score, if that is good enough, and how sure the choice is."""
    (score, name), *rivals = sorted([*options, (_LEAST_SCORE, NULL)], reverse=True)
    if name == NULL:
        return None
    return name, Decision(
        LOOKED_AGAIN, min(_MOST_LOG_ODDS, score - float(np.logaddexp.reduce([each for each, _ in rivals])))
    )
