"""Scoring whole engines on dev data, many times over."""

from dataclasses import replace

import numpy as np

from antecede.analysis.result import Analysis
from antecede.arrays import Floats
from antecede.chaining.scorer import Reason, Scorer
from antecede.engines.engine import Engine
from antecede.evaluation.labelled import mean_f1
from antecede.evidence import NULL, Pairs
from antecede.formats.stored import as_annotation
from antecede.metrics.ace import ace_value
from antecede.metrics.partitions import Overlap
from antecede.metrics.scorer import ace_scores
from antecede.training.significance import Measure, ratio
from antecede.training.tuning import DevSet

_MOST_CACHED_MENTIONS = 2000  # a text's table grows with their square


def overlaps(engine: Engine, dev: DevSet) -> list[Overlap]:
    """For each text, how its gold chains overlap those that the engine makes, with the constraints that it has."""
    threshold = dev.resolver.analyser.config.schemes[dev.resolver.scheme].singleton_threshold
    kept = threshold if dev.corpus.has_singletons else None
    return [text.overlap(engine.chain(text.analysis), kept) for text in dev.texts]


def conll_f1(engine: Engine, dev: DevSet) -> float:
    """The engine's CoNLL F1."""
    return mean_f1(overlaps(engine, dev))


def ace_measure(engine: Engine, dev: DevSet) -> Measure:
    """The engine's ACE-style value, on documents that mark each mention's level."""
    counts = []
    for text in dev.texts:
        result = dev.resolver.link(text.document.text, text.analysis, engine)
        value, _ = ace_scores([(text.document, as_annotation(result, text.document.id))])
        _, possible = ace_value(text.document, replace(text.document, entities=[]))
        counts.append(((value or 0) * possible, possible))
    return Measure("ACE-style value", np.array(counts), lambda totals: ratio(*totals))


class CachingScorer:
    """Scores each pair once with `scorer`, since tuning asks for the same pairs again and again."""

    def __init__(self, scorer: Scorer) -> None:
        self._scorer = scorer
        self._tables: dict[Analysis, Floats] = {}

    def score(self, pairs: Pairs) -> Floats:
        """The wrapped scorer's numbers."""
        count = len(pairs.mentions)
        if count > _MOST_CACHED_MENTIONS:
            return self._scorer.score(pairs)
        if pairs.analysis not in self._tables:
            self._tables[pairs.analysis] = np.full((count, count - NULL), np.nan, np.float32)  # NULL is the last column
        table = self._tables[pairs.analysis]
        new = pairs.subset(np.isnan(table[pairs.anaphors, pairs.antecedents]))
        if len(new):
            table[new.anaphors, new.antecedents] = self._scorer.score(new)
        return table[pairs.anaphors, pairs.antecedents]

    def reasons(self, pairs: Pairs) -> list[list[Reason]]:
        """The wrapped scorer's reasons."""
        return self._scorer.reasons(pairs)
