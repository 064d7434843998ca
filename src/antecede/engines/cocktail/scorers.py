"""COCKTAIL's two ways to combine its rules into a score."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from antecede.arrays import Floats
from antecede.chaining.scorer import Reason, Scorer
from antecede.engines.cocktail.rules import Rule, RuleMatcher
from antecede.engines.cocktail.selection import omits_singletons
from antecede.evidence import NULL, Pairs
from antecede.evidence.salience import surface_distance

_NEVER = -4.0  # the rules have nothing to say against NULL
# Scaled down, these would let two people in one sentence become one.
ONE_VERB, ONE_SENTENCE = "against, arguments of one verb", "against, another noun in the sentence"


class EntropyScorer:
    """The sum of the weights of the rules that apply."""

    def __init__(self, rules: Sequence[Rule], path_threshold: float, leniency: float, negative_scale: float) -> None:
        self.rules, self._match = rules, RuleMatcher(rules, path_threshold)
        weights = np.array([rule.relevance(leniency) for rule in rules])
        scaled = np.array([rule.name not in (ONE_VERB, ONE_SENTENCE) for rule in rules], bool)
        self.weights = np.where((weights < 0) & scaled, negative_scale * weights, weights)

    def score(self, pairs: Pairs) -> Floats:
        """The summed weights of the rules that apply to each pair."""
        rows, rules = np.divmod(np.flatnonzero(self._match(pairs.later_first())), max(1, len(self.rules)))
        return np.where(pairs.antecedents == NULL, _NEVER, np.bincount(rows, self.weights[rules], len(pairs)))

    def reasons(self, pairs: Pairs) -> list[list[Reason]]:
        """Each rule that applies, with its weight."""
        return [
            [Reason(str(self.rules[rule]), float(self.weights[rule])) for rule in np.flatnonzero(applies).tolist()]
            for applies in self._match(pairs.later_first())
        ]


class OrderedScorer:
    """The rules in the order in which they were devised, and then the least Surface_Distance."""

    def __init__(self, rules: Sequence[Rule], path_threshold: float) -> None:
        self.rules = rules
        self._match = RuleMatcher(self.rules, path_threshold)
        families = list(dict.fromkeys(rule.name for rule in self.rules))
        self._ranks = np.array([len(families) - families.index(rule.name) for rule in self.rules], np.int16)

    def score(self, pairs: Pairs) -> Floats:
        """The rank of the first rule that applies to each pair, with nearness to break ties."""
        ordered = pairs.later_first()
        ranks = (self._match(ordered) * self._ranks).max(axis=1, initial=0)
        scores = ranks - 1 + 1 / (1 + np.abs(surface_distance(ordered)))
        return np.where((ranks == 0) | (pairs.antecedents == NULL), _NEVER, scores)

    def reasons(self, pairs: Pairs) -> list[list[Reason]]:
        """The first rule that applies, with its rank."""
        return [
            [Reason(str(self.rules[rule]), float(self._ranks[rule])) for rule in np.flatnonzero(applies)[:1]]
            for applies in self._match(pairs.later_first())
        ]


@dataclass(frozen=True)
class ScorerBySelection:
    """One scorer for most texts, and another where the caller's mentions leave out the singletons."""

    usual: Scorer
    without_singletons: Scorer

    def score(self, pairs: Pairs) -> Floats:
        """The numbers of the scorer that suits the text."""
        return self._suited(pairs).score(pairs)

    def reasons(self, pairs: Pairs) -> list[list[Reason]]:
        """The reasons of the scorer that suits the text."""
        return self._suited(pairs).reasons(pairs)

    def _suited(self, pairs: Pairs) -> Scorer:
        return self.without_singletons if omits_singletons(pairs.analysis) else self.usual
