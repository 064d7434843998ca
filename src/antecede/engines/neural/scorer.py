"""The neural pair scorer, over mention vectors and the evidence columns."""

from functools import cached_property
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from antecede.arrays import Bools, Floats, Ints
from antecede.chaining.scorer import Reason
from antecede.evidence import COLUMNS, NULL, Pairs
from antecede.models.config import ModelConfig
from antecede.models.runtime import RunGraph
from antecede.models.schemes import SCHEMES

_NO_VALUE = -1  # matches none of a column's values, and so leaves the column out
_CONTEXT = "the mentions in their context"


class NeuralScorer:
    """With `ranking`, a score is the log-odds of that antecedent against none, and is comparable within an anaphor."""

    def __init__(self, graph: RunGraph, config: ModelConfig, scheme: str, *, ranking: bool) -> None:
        self._graph = graph
        self.columns = list(config.evidence)
        self._scheme = np.array([SCHEMES.index(scheme)])
        self._output = 0 if ranking else 1

    def score(self, pairs: Pairs) -> Floats:
        """Log-odds for each pair; against NULL, that the anaphor is mentioned only once."""
        if not len(pairs):
            return np.empty(0, np.float32)
        ordered = pairs.later_first()
        scores, single = self._run(ordered, self.evidence(ordered))
        return np.where(pairs.antecedents == NULL, single, scores)

    def evidence(self, pairs: Pairs) -> Ints:
        """The (columns, pairs) table that the graph reads."""
        return np.array([pairs[name] for name in self.columns], np.int32)

    def score_from(self, pairs: Pairs, evidence: Ints) -> Floats:
        """As `score`, given their evidence, for pairs whose antecedents are all earlier mentions."""
        return self._run(pairs, evidence)[0]

    def reasons(self, pairs: Pairs) -> list[list[Reason]]:
        """A column's weight is how far the score falls without it."""
        names, weights = self.reason_table(pairs)
        return [list(map(Reason, *row)) for row in zip(names.tolist(), weights.tolist(), strict=True)]

    def reason_table(self, pairs: Pairs) -> tuple[NDArray[np.object_], Floats]:
        """The names and the weights of `reasons`, with a row for each pair."""
        pairs = pairs.later_first()
        evidence = self.evidence(pairs)
        # One run scores each pair with all its evidence, with none, and without each column in turn.
        trials = np.where(self._is_left_out, _NO_VALUE, evidence[:, :, None])  # (columns, pairs, trials)
        scores = self._run(pairs, trials.reshape(len(trials), -1), repeats=trials.shape[2])[0].reshape(len(pairs), -1)
        weights = scores[:, :1] - scores[:, 1:]
        weights[:, 0] = scores[:, 1]
        names, firsts = self._names
        places = np.zeros(weights.shape, np.int64)
        places[:, 1:] = evidence.T + firsts
        return names[places], weights

    @cached_property
    def _is_left_out(self) -> Bools:
        count = len(self.columns)
        return np.column_stack([np.zeros(count, bool), np.ones(count, bool), np.eye(count, dtype=bool)])[:, None]

    @cached_property
    def _names(self) -> tuple[NDArray[np.object_], Ints]:
        """The name of every reason, and where each column's begin."""
        names = [[f"{name}={label}" for label in COLUMNS[name].labels] for name in self.columns]
        return np.array([_CONTEXT, *chain(*names)], object), np.cumsum([1, *map(len, names[:-1])])

    def _run(self, pairs: Pairs, evidence: Ints, repeats: int = 1) -> tuple[Floats, Floats]:
        anaphors, rows = _distinct(pairs.anaphors)
        antecedents, columns = _distinct(pairs.antecedents)
        vectors = pairs.mentions.vectors
        scores, single = self._graph(
            anaphors=vectors[anaphors],
            antecedents=vectors[antecedents],
            rows=rows.repeat(repeats),
            columns=columns.repeat(repeats),
            evidence=evidence,
            scheme=self._scheme,
        )
        return scores[:, self._output], single[rows]


def _distinct(mentions: Ints) -> tuple[Ints, Ints]:
    """As `np.unique` with its inverse, without the sort."""
    least = mentions.min()
    offsets = mentions - least
    present = np.bincount(offsets) > 0
    return present.nonzero()[0] + least, (present.cumsum() - 1)[offsets]
