"""What a result keeps of each decision, and the evidence for it.

A mention's row is its place in the analysis's table. Its index is its place among the mentions that are kept.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from antecede.analysis.result import Analysis
from antecede.arrays import Floats, ints
from antecede.chaining.chains import Chains
from antecede.chaining.scorer import Scorer
from antecede.engines.neural.scorer import NeuralScorer
from antecede.evidence import Pairs
from antecede.resolved.text import Evidence, MentionRecord

_REASONS_KEPT = 12
_LEAST_WEIGHT = 0.005
_PAIRS_AT_ONCE = 192


def mention_records(chains: Chains, kept: list[int]) -> list[MentionRecord]:
    """The words and the link of the mention in each kept row."""
    table = chains.analysis.mentions
    index_of = {row: index for index, row in enumerate(kept)}
    links = [chains.links[row] for row in kept]
    scores = [score for link in links for other, score in link.candidates if other in index_of]
    rounded = iter(np.array(scores, float).round(3).tolist())  # far quicker than one at a time
    records = []
    for row, link in zip(kept, links, strict=True):
        span = table.predicted[row]
        record = MentionRecord(
            first=span.first,
            last=span.last,
            root=table.heads[row],
            antecedent=index_of.get(link.antecedent),
            candidates=[(index_of[other], next(rounded)) for other, _ in link.candidates if other in index_of],
            constraint=link.constraint,
            overruled=None if link.overruled is None else index_of.get(link.overruled),
        )
        records.append(record)
    return records


@dataclass(frozen=True)
class ReasonFinder:
    """Asks the scorer what the scores of some mentions' links were made of."""

    analysis: Analysis
    scorer: Scorer
    kept: list[int]  # the row of each index
    records: list[MentionRecord]

    def __call__(self, indexes: Sequence[int]) -> list[Evidence]:
        """For the mention at each index, the evidence on its antecedent or, without one, on its best candidate."""
        links = [(index, other) for index in indexes if (other := self._counterpart(index)) is not None]
        reasons: dict[int, Evidence] = {}
        for start in range(0, len(links), _PAIRS_AT_ONCE):
            block = links[start : start + _PAIRS_AT_ONCE]
            anaphors = ints(self.kept[index] for index, _ in block)
            antecedents = ints(self.kept[other] for _, other in block)
            table = _reason_table(self.scorer, Pairs(self.analysis, anaphors, antecedents))
            reasons.update(zip((index for index, _ in block), _weightiest(*table), strict=True))
        return [reasons.get(index, []) for index in indexes]

    def _counterpart(self, index: int) -> int | None:
        record = self.records[index]
        if record.antecedent is None and record.candidates:
            best_candidate, _ = record.candidates[0]
            return best_candidate
        return record.antecedent


def _reason_table(scorer: Scorer, pairs: Pairs) -> tuple[NDArray[np.object_], Floats]:
    """The names and the weights of each pair's reasons. Short rows end in weights of 0."""
    if isinstance(scorer, NeuralScorer):
        return scorer.reason_table(pairs)
    rows = scorer.reasons(pairs)
    shape = len(rows), max(map(len, rows))
    names, weights = np.empty(shape, object), np.zeros(shape)
    for place, row in enumerate(rows):
        if row:
            names[place, : len(row)], weights[place, : len(row)] = zip(*row, strict=True)
    return names, weights


def _weightiest(names: NDArray[np.object_], weights: Floats) -> list[Evidence]:
    order = np.argsort(-np.abs(weights), axis=1, kind="stable")[:, :_REASONS_KEPT]
    cells = np.arange(len(order))[:, None], order
    names, weights = names[cells], weights[cells]
    is_kept = np.abs(weights) >= _LEAST_WEIGHT
    rounded = weights[is_kept].astype(float).round(3)
    reasons = zip(names[is_kept].tolist(), rounded.tolist(), strict=True)
    return [list(islice(reasons, count)) for count in is_kept.sum(axis=1).tolist()]
