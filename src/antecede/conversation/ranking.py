"""Choosing what a pronoun or a short description refers to, from the engine's scores and the referents' salience.

A referent's odds are the product of its fit, its salience and the square root of the engine's probability.
"""

from collections import defaultdict
from collections.abc import Iterable
from math import sqrt
from typing import NamedTuple

from antecede.conversation.state import UNENTERED, Referent

_LEAST_LINKED = 0.01  # so that a referent which the engine has not read of, or has ruled out, can still win
_LEAST_SALIENCE = 0.005
_FINALISTS, _SUPPORTERS = 5, 20
_PART_OF_THE_WORDS = 0.8  # how far "the heat pump" counts for "the pump"
_A_MODIFIER = 0.3  # how far "steroid" counts for "steroid use"
_PAIR_FIT = 0.5


class Candidate(NamedTuple):
    """A referent that a mention may mean."""

    referent: Referent
    linked: float  # the probability that the engine puts on its mentions
    fit: float  # how well it agrees with the mention, from 0 to 1
    salience: float


def choose(candidates: Iterable[Candidate], unlinked: float, weight_of_none: float) -> tuple[Referent, float] | None:
    """The likeliest referent, with an estimate of the probability that its words are the right ones.

    Args:
        candidates: All that are within reach.
        unlinked: The engine's probability that the mention has no antecedent.
        weight_of_none: What stands for fit and salience in the odds that it means none of the candidates.
    """
    # Those of one stem are pooled, since "heat pumps" in an answer are the question's "heat pump".
    pools: dict[str | int, list[Candidate]] = defaultdict(list)
    for candidate in candidates:
        pools[candidate.referent.stem or candidate.referent.id].append(candidate)
    ranked = sorted(map(_pooled, pools.values()), key=lambda each: -each[1])
    none = weight_of_none * sqrt(unlinked + _LEAST_LINKED)
    supported = [
        (referent, sum(odds * _support(referent, other) for other, odds in ranked[:_SUPPORTERS]))
        for referent, _ in ranked[:_FINALISTS]
    ]
    if not supported:
        return None
    referent, support = max(supported, key=lambda each: each[1])
    if support <= none:
        return None
    return referent, min(1.0, support / (none + sum(odds for _, odds in ranked)))


def _pooled(pool: list[Candidate]) -> tuple[Referent, float]:
    """The one that speaks for a pool, and the odds of them all."""
    best = max(pool, key=lambda each: _odds(each.fit, each.salience, each.linked))
    salience, linked = sum(each.salience for each in pool), sum(each.linked for each in pool)
    return best.referent, _odds(best.fit, salience, linked)


def _odds(fit: float, salience: float, linked: float) -> float:
    return fit * (salience + _LEAST_SALIENCE) * sqrt(linked + _LEAST_LINKED)


def _support(referent: Referent, meant: Referent) -> float:
    """How right one referent's words are if another is meant."""
    if meant is referent:
        return 1.0
    own, wanted = referent.stem.split(), meant.stem.split()
    if not own or not wanted:
        return 0.0
    if set(own) <= set(wanted):
        return 1.0 if own[-1] == wanted[-1] else _A_MODIFIER
    return _PART_OF_THE_WORDS if set(wanted) <= set(own) and own[-1] == wanted[-1] else 0.0


def pair_of_people(candidates: Iterable[Candidate]) -> Candidate | None:
    """The two most salient people together, whom "they" may mean although nothing has mentioned them so."""
    people = sorted(
        (each for each in candidates if _is_one_named_person(each.referent)), key=lambda each: -each.salience
    )
    if len(people) < 2:
        return None
    first, second = people[:2]
    phrase = f"{first.referent.phrase} and {second.referent.phrase}"
    pair = Referent(UNENTERED, phrase, phrase, is_plural=True, type="person")
    return Candidate(pair, first.linked + second.linked, _PAIR_FIT, sqrt(first.salience * second.salience))


def _is_one_named_person(referent: Referent) -> bool:
    is_one = not referent.is_plural and referent.pronoun != "they"
    return is_one and referent.type == "person" and referent.is_named and referent.phrase is not None
