"""Scoring pairs before the chainer asks for them.

Most of a mention's candidates are the mentions just before it, which do not depend on the chains so far. So short
texts can share the work of their evidence, and a long text's pairs can be scored on other cores while it is chained.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from antecede.analysis.result import Analysis
from antecede.arrays import Floats, Ints
from antecede.chaining.candidates import BLOCK, WINDOW, recent_pairs
from antecede.chaining.chains import Chains
from antecede.chaining.scorer import Reason
from antecede.engines.engine import Engine
from antecede.engines.neural.entity_ranking import EntityRanking
from antecede.engines.neural.scorer import NeuralScorer
from antecede.evidence import Pairs
from antecede.evidence.joined import evidence_of_each
from antecede.parallel import ordered_map

_LONG_TEXT = 8 * BLOCK  # mentions
_MOST_THREADS = 2  # which keep well ahead of a chainer


class _ScoredAhead:
    """A scorer that has the scores of the pairs with which each of the chainer's next blocks will begin."""

    def __init__(self, scorer: NeuralScorer, blocks: Iterator[tuple[Pairs, Floats]]) -> None:
        self._scorer, self._blocks = scorer, blocks
        self._next = next(blocks, None)

    def score(self, pairs: Pairs) -> Floats:
        if self._next is None or not _begins_with(pairs, self._next[0]):
            return self._scorer.score(pairs)
        _, scores = self._next
        self._next = next(self._blocks, None)
        if len(scores) == len(pairs):
            return scores
        return np.concatenate([scores, self._scorer.score(pairs.subset(np.arange(len(scores), len(pairs))))])

    def reasons(self, pairs: Pairs) -> list[list[Reason]]:
        return self._scorer.reasons(pairs)


def chain_all(engine: Engine, analyses: Sequence[Analysis], threads: int) -> list[Chains]:
    """`engine.chain` for each text. No result depends on the other texts, or on the number of threads."""
    scorer = engine.scorer
    if not isinstance(scorer, NeuralScorer) or not isinstance(engine.chainer, EntityRanking):
        return [engine.chain(analysis) for analysis in analyses]
    short = {place: each for place, each in enumerate(analyses) if 1 < len(each.mentions) <= BLOCK}
    scored = dict(zip(short, _short_texts(scorer, list(short.values())), strict=True)) if len(short) > 1 else {}
    all_chains = []
    for place, analysis in enumerate(analyses):
        blocks: Iterator[tuple[Pairs, Floats]] = iter([scored[place]] if place in scored else [])
        if len(analysis.mentions) >= _LONG_TEXT:
            blocks = _long_text(scorer, analysis, threads)
        all_chains.append(replace(engine, scorer=_ScoredAhead(scorer, blocks)).chain(analysis))
    return all_chains


def _short_texts(scorer: NeuralScorer, analyses: Sequence[Analysis]) -> list[tuple[Pairs, Floats]]:
    blocks = [_recent(analysis, 0) for analysis in analyses]
    tables = evidence_of_each(blocks, scorer.columns)
    return [(pairs, scorer.score_from(pairs, table)) for pairs, table in zip(blocks, tables, strict=True)]


def _long_text(scorer: NeuralScorer, analysis: Analysis, threads: int) -> Iterator[tuple[Pairs, Floats]]:
    """Evidence is worked out in the chainer's own thread. Only the graph, which needs no lock, runs beside it."""

    def score(block: tuple[Pairs, Ints]) -> tuple[Pairs, Floats]:
        return block[0], scorer.score_from(*block)

    blocks = (_recent(analysis, start) for start in range(0, len(analysis.mentions), BLOCK))
    return ordered_map(score, ((pairs, scorer.evidence(pairs)) for pairs in blocks), min(threads, _MOST_THREADS))


def _recent(analysis: Analysis, start: int) -> Pairs:
    return Pairs(analysis, *recent_pairs(np.arange(start, min(start + BLOCK, len(analysis.mentions))), WINDOW))


def _begins_with(pairs: Pairs, first: Pairs) -> bool:
    count = len(first)
    return np.array_equal(pairs.anaphors[:count], first.anaphors) and np.array_equal(
        pairs.antecedents[:count], first.antecedents
    )
