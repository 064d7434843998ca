"""Refining a rule: splitting it, and then its parts, wherever that lowers the entropy most."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from scipy.special import xlogy

from antecede.arrays import Bools, Floats, Ints
from antecede.engines.cocktail.columns import RULE_COLUMNS
from antecede.engines.cocktail.rules import Conditions, Rule

Table = Mapping[str, Ints]  # each column's values, for one list of pairs


class _Split(NamedTuple):
    """A division of a rule in two by the values of one column."""

    gain: float  # in log-likelihood
    column: str = ""
    values: Sequence[int] = ()  # those of the half that is more often right


class _Part(NamedTuple):
    """A rule, the pairs that it applies to, and the best way to divide it."""

    rule: Rule
    rows: Ints
    split: _Split


def satisfying(table: Table, conditions: Conditions) -> Bools:
    """Which pairs meet all the conditions."""
    meets: Bools = np.logical_and.reduce(
        [_allowed(name, labels).take(table[name]) for name, labels in conditions.items()]
    )
    return meets


@lru_cache(maxsize=2000)
def _allowed(column: str, labels: tuple[str, ...]) -> Bools:
    return np.array([label in labels for label in RULE_COLUMNS[column].labels])


@dataclass(frozen=True)
class Splitter:
    """How a rule is refined.

    Attributes:
        columns: Those that may be added to its conditions. With none, it is only counted.
        most_parts: The most rules that are made of one.
        least_gain: In log-likelihood, for a split to be made.
        least_support: The fewest pairs in either half.
    """

    columns: Sequence[str] = ()
    most_parts: int = 24
    least_gain: float = 12.0
    least_support: float = 15

    def __call__(self, seed: Rule, table: Table, linked: Bools, weights: Floats | None = None) -> list[Rule]:
        """The parts of a rule, each with its right and wrong applications.

        Args:
            seed: The rule to split.
            table: Has the seed's columns and this splitter's.
            linked: Whether each pair corefers.
            weights: How much each pair counts; None is once.
        """
        counts = np.ones(len(linked), np.float32) if weights is None else weights

        def counted(rule: Rule, rows: Ints) -> _Part:
            totals = counts[rows].astype(float)
            rights = totals * linked[rows]
            splits = [self._best_split(name, table[name][rows], rights, totals) for name in self.columns]
            right, wrong = round(rights.sum()), round(totals.sum() - rights.sum())
            return _Part(replace(rule, right=right, wrong=wrong), rows, max([_Split(0.0), *splits]))

        parts = [counted(seed, np.flatnonzero(satisfying(table, seed.conditions) & (counts > 0)))]
        while len(parts) < self.most_parts:
            place = max(range(len(parts)), key=lambda index: parts[index].split.gain)
            rule, rows, split = parts[place]
            if split.gain < self.least_gain:
                break
            better, worse = _halves(rule, split)
            in_better = np.isin(table[split.column][rows], split.values)
            parts[place : place + 1] = [counted(better, rows[in_better]), counted(worse, rows[~in_better])]
        return [part.rule for part in parts if part.rule.right + part.rule.wrong]

    def _best_split(self, name: str, values: Ints, rights: Floats, totals: Floats) -> _Split:
        """The best division of a column's values in two."""
        totals, rights = (np.bincount(values, each).astype(float) for each in (totals, rights))
        present = np.flatnonzero(totals)
        order = present[np.argsort(-rights[present] / totals[present], kind="stable")]
        if len(order) < 2:
            return _Split(0.0)
        total, right = totals[order].cumsum()[:-1], rights[order].cumsum()[:-1]
        gains = _likelihood(right, total) + _likelihood(rights.sum() - right, totals.sum() - total)
        gains -= _likelihood(rights.sum(), totals.sum())
        gains[np.minimum(total, totals.sum() - total) < self.least_support] = 0
        return _Split(float(gains.max()), name, order[: gains.argmax() + 1].tolist())


def _halves(rule: Rule, split: _Split) -> tuple[Rule, Rule]:
    labels = RULE_COLUMNS[split.column].labels
    allowed = rule.conditions.get(split.column, labels)
    inside = tuple(label for label in allowed if labels.index(label) in split.values)
    outside = tuple(label for label in allowed if label not in inside)
    return (
        replace(rule, conditions=rule.conditions | {split.column: inside}),
        replace(rule, conditions=rule.conditions | {split.column: outside}),
    )


def _likelihood(right: Any, total: Any) -> Floats:
    share = np.clip(right / total, 0, 1)
    likelihood: Floats = total * (xlogy(share, share) + xlogy(1 - share, 1 - share))
    return likelihood
