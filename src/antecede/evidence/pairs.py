"""A block of candidate pairs, whose evidence is read as named columns."""

import itertools
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from antecede.analysis.result import Analysis
from antecede.arrays import Ints, ints

NULL = -1  # the antecedent of a mention that is linked to nothing
Values = NDArray[Any]
Kept = TypeVar("Kept")


class Pairs:
    """`pairs["acronym"]` has one small integer a pair, which indexes that column's labels."""

    def __init__(self, analysis: Analysis, anaphors: Ints, antecedents: Ints) -> None:
        self.analysis, self.anaphors, self.antecedents = analysis, anaphors, antecedents
        self.mentions = analysis.mentions
        self._columns: dict[str, Ints] = {}

    def __len__(self) -> int:
        return len(self.anaphors)

    def __getitem__(self, name: str) -> Ints:
        if name not in self._columns:
            self._columns[name] = (
                values.view(np.int8) if (values := COLUMNS[name].compute(self)).dtype == bool else values
            )
        return self._columns[name]

    def both(self, values: Values) -> tuple[Values, Values]:
        """A per-mention array or word table, for the anaphors and for the antecedents."""
        return values.take(self.anaphors, axis=-1), values.take(self.antecedents, axis=-1)

    def same(self, values: Ints) -> Values:
        """Where both mentions have the same value, and it is not NONE."""
        anaphor, antecedent = self.both(values)
        same: Values = (anaphor == antecedent) & (anaphor >= 0)
        return same

    def subset(self, rows: Values) -> "Pairs":
        return Pairs(self.analysis, self.anaphors[rows], self.antecedents[rows])

    def later_first(self) -> "Pairs":
        """The same pairs with the later mention as the anaphor. NULL becomes the anaphor itself."""
        if ((self.antecedents >= 0) & (self.antecedents < self.anaphors)).all():
            return self
        others = np.where(self.antecedents == NULL, self.anaphors, self.antecedents)
        return Pairs(self.analysis, np.maximum(self.anaphors, others), np.minimum(self.anaphors, others))

    def labels(self, name: str) -> Sequence[str]:
        column = COLUMNS[name]
        return column.open_labels(self.analysis) if column.open_labels else column.labels

    def label(self, name: str, row: int) -> str:
        return self.labels(name)[int(self[name][row])]


@dataclass(frozen=True)
class Column:
    labels: tuple[str, ...]
    compute: Callable[[Pairs], Values]
    open_labels: Callable[[Analysis], Sequence[str]] | None = None  # for values such as words, which each text numbers


COLUMNS: dict[str, Column] = {}


def column(labels: str = "no yes") -> Callable[[Callable[[Pairs], Values]], Callable[[Pairs], Values]]:
    """Make a function the column of its name."""

    def register(compute: Callable[[Pairs], Values]) -> Callable[[Pairs], Values]:
        COLUMNS[compute.__name__] = Column(tuple(labels.split()), compute)
        return compute

    return register


def mention_column(name: str, labels: Sequence[str], values: Callable[[Analysis], Values]) -> None:
    """Make a property of mentions the columns `anaphor_<name>` and `antecedent_<name>`."""
    values = once_a_text(values)
    COLUMNS[f"anaphor_{name}"] = Column(tuple(labels), lambda pairs: values(pairs.analysis)[pairs.anaphors])
    COLUMNS[f"antecedent_{name}"] = Column(tuple(labels), lambda pairs: values(pairs.analysis)[pairs.antecedents])


def word_column(name: str, words: Callable[[Analysis], Sequence[str]]) -> None:
    """As `mention_column`, for a property with an open set of values."""

    @once_a_text
    def numbered(analysis: Analysis) -> tuple[Ints, list[str]]:
        numbers: dict[str, int] = {}
        return ints(numbers.setdefault(word, len(numbers)) for word in words(analysis)), list(numbers)

    mention_column(name, (), lambda analysis: numbered(analysis)[0])
    for side in ("anaphor", "antecedent"):
        COLUMNS[f"{side}_{name}"] = replace(COLUMNS[f"{side}_{name}"], open_labels=lambda a: numbered(a)[1])


def once_a_text(compute: Callable[[Analysis], Kept]) -> Callable[[Analysis], Kept]:
    """Keep a function's result with the analysis, for the later blocks of pairs."""

    def remembered(analysis: Analysis) -> Kept:
        if compute not in analysis.memory:
            analysis.memory[compute] = compute(analysis)
        kept: Kept = analysis.memory[compute]
        return kept

    return remembered


class Bins:
    """Ranges of counts, given by their lowest values."""

    def __init__(self, *lowest: int) -> None:
        self._table = (np.searchsorted(lowest, np.arange(lowest[-1] + 1), "right") - 1).clip(0).astype(np.int8)
        ranges = itertools.pairwise(lowest)
        closed = [str(low) if low + 1 == above else f"{low}-{above - 1}" for low, above in ranges]
        self.labels = " ".join([*closed, f"{lowest[-1]}+"])

    def __call__(self, counts: Ints) -> Ints:
        return self._table.take(counts, mode="clip")
