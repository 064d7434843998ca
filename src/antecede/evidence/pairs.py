"""A block of candidate pairs, whose evidence is read as named columns."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from antecede.analysis.result import Analysis
from antecede.arrays import Ints

NULL = -1  # the antecedent of a mention that is linked to nothing
Values = NDArray[Any]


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
            self._columns[name] = COLUMNS[name].compute(self).astype(np.int8, copy=False)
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

    def label(self, name: str, row: int) -> str:
        return COLUMNS[name].labels[self[name][row]]


@dataclass(frozen=True)
class Column:
    labels: tuple[str, ...]
    compute: Callable[[Pairs], Values]


COLUMNS: dict[str, Column] = {}


def column(labels: str = "no yes") -> Callable[[Callable[[Pairs], Values]], Callable[[Pairs], Values]]:
    """Make a function the column of its name."""

    def register(compute: Callable[[Pairs], Values]) -> Callable[[Pairs], Values]:
        COLUMNS[compute.__name__] = Column(tuple(labels.split()), compute)
        return compute

    return register


def mention_column(name: str, labels: Sequence[str], values: Callable[[Analysis], Values]) -> None:
    """Make a property of mentions the columns `anaphor_<name>` and `antecedent_<name>`."""
    COLUMNS[f"anaphor_{name}"] = Column(tuple(labels), lambda pairs: values(pairs.analysis)[pairs.anaphors])
    COLUMNS[f"antecedent_{name}"] = Column(tuple(labels), lambda pairs: values(pairs.analysis)[pairs.antecedents])


class Bins:
    """Ranges of counts, given by their lowest values."""

    def __init__(self, *lowest: int) -> None:
        self._table = (np.searchsorted(lowest, np.arange(lowest[-1] + 1), "right") - 1).clip(0).astype(np.int8)
        ranges = zip(lowest, lowest[1:], strict=False)
        closed = [str(low) if low + 1 == above else f"{low}-{above - 1}" for low, above in ranges]
        self.labels = " ".join([*closed, f"{lowest[-1]}+"])

    def __call__(self, counts: Ints) -> Ints:
        return self._table.take(counts, mode="clip")
