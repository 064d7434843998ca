"""Making a candidate pattern into rules, and judging those on labelled pairs that did not make them."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from antecede.arrays import Bools, Floats, Ints
from antecede.engines.cocktail.rules import Rule
from antecede.training.cocktail.noun_chains import NounChains
from antecede.training.cocktail.noun_pairs import LabelledPairs
from antecede.training.cocktail.splitting import Splitter, Table, satisfying

_FOLDS = 5
_MOST_UNCHAINED = 20_000  # pairs, as a sample of the far greater number


class Judged(NamedTuple):
    """The rules that a pattern gives.

    Attributes:
        rules: Those of its parts that speak for a link.
        held_out: Each labelled pair's weight, from rules that were made without its stretch of the texts.
        unlabelled_share: How much the unlabelled pairs counted in all, where the labelled ones count 1.
    """

    rules: list[Rule]
    held_out: Floats
    unlabelled_share: float


def weigh(rules: Sequence[Rule], table: Table, leniency: float) -> Floats:
    """The sum of the weights of the rules that apply to each pair of a table."""
    weights = np.zeros(len(table["pattern"]))
    for rule in rules:
        conditions = {name: labels for name, labels in rule.conditions.items() if name in table}
        weights += satisfying(table, conditions) * rule.relevance(leniency)
    return weights


class Judge:
    """Counts a rule's applications on the labelled pairs and in the unlabelled chains together.

    Args:
        labelled: The annotated pairs.
        unlabelled: The pairs of the other texts.
        outcomes: The rows of those that lie in one chain, and the rows that do not.
        splitter: Refines a rule.
        leniency: The model's.
    """

    def __init__(
        self,
        labelled: LabelledPairs,
        unlabelled: NounChains,
        outcomes: tuple[Ints, Ints],
        splitter: Splitter,
        leniency: float,
    ) -> None:
        chained, unchained = outcomes
        unchained = unchained[:: 1 + len(unchained) // _MOST_UNCHAINED]
        rows, count = np.concatenate([chained, unchained]), len(labelled.linked)
        self._labelled, self._leniency = labelled, leniency
        self._splitter = replace(splitter, columns=[name for name in splitter.columns if name in labelled.table])
        self._table = {name: np.append(values, unlabelled.table[name][rows]) for name, values in labelled.table.items()}
        self._linked: Bools = np.concatenate([labelled.linked, np.arange(len(rows)) < len(chained)])
        self._fold = np.arange(count) * _FOLDS // max(count, 1)
        # Rules miss most links between different nouns, so the chains say which pairs are likelier, not how likely.
        right = int(labelled.linked.sum())
        scales = [right / max(1, len(chained)), (count - right) / max(1, len(unchained))]
        self._unlabelled_weights = np.repeat(scales, [len(chained), len(unchained)])

    def __call__(self, seed: Rule, shares: Sequence[float]) -> Judged:
        """The seed's rules, with whichever of the `shares` for the unlabelled pairs best predicts held-out labels."""
        trials = [(share, *self._cross_validated(seed, share)) for share in shares]
        share, _, held_out = max(trials, key=lambda trial: trial[1])
        rules = self._linking(self._parts(seed, share, np.ones(len(self._fold))))
        scoped = [replace(rule, conditions=self._labelled.conditions | rule.conditions) for rule in rules]
        return Judged(scoped, held_out, share)

    def _cross_validated(self, seed: Rule, share: float) -> tuple[float, Floats]:
        """The log-likelihood of the held-out labels, and the held-out weights."""
        table, linked = self._labelled.table, self._labelled.linked
        weights, probabilities = np.zeros(len(linked)), np.full(len(linked), 0.5)
        for fold in range(_FOLDS):
            is_held_out = self._fold == fold
            for rule in self._parts(seed, share, 1.0 - is_held_out):
                applies = is_held_out & satisfying(table, rule.conditions)
                weights[applies] = max(0, rule.relevance(self._leniency))
                probabilities[applies] = (rule.right + 0.5) / (rule.right + rule.wrong + 1)
        return float(np.log(np.where(linked, probabilities, 1 - probabilities)).sum()), weights

    def _parts(self, seed: Rule, share: float, labelled_weights: Floats) -> list[Rule]:
        weights = np.append(labelled_weights, share * self._unlabelled_weights)
        return self._splitter(seed, self._table, self._linked, weights)

    def _linking(self, rules: list[Rule]) -> list[Rule]:
        return [rule for rule in rules if rule.relevance(self._leniency) > 0]
