"""Choosing settings on dev data, and calibrating confidence there."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from sklearn.linear_model import LogisticRegression

from antecede.assembly import link_kinds
from antecede.chaining.chains import Chainer
from antecede.config import Confidence
from antecede.corpora.catalogue import Corpus
from antecede.engines import Engine
from antecede.evaluation.labelled import Labelled, mean_f1
from antecede.evaluation.report import rewriting_curve
from antecede.metrics.partitions import Overlap
from antecede.resolver import Resolver
from antecede.scoring.scorer import Scorer

_RIGHT_EDITS = 0.93
_THRESHOLDS = [step / 100 for step in range(30, 91, 2)]
_LEAST_EXAMPLES = 5  # of right and of wrong decisions, to fit a line


@dataclass(frozen=True)
class Dev:
    resolver: Resolver
    corpus: Corpus
    texts: Sequence[Labelled]

    def overlaps(self, scorer: Scorer, chainer: Chainer) -> list[Overlap]:
        threshold = self.resolver.analyser.config.schemes[self.resolver.scheme].singleton_threshold
        kept = threshold if self.corpus.has_singletons else None
        return [text.overlap(chainer(text.analysis, scorer), kept) for text in self.texts]

    def f1(self, scorer: Scorer, chainer: Chainer) -> float:
        return mean_f1(self.overlaps(scorer, chainer))

    def calibrate(self, engine: Engine) -> Confidence:
        """Fit each kind of decision's line, then take the lowest threshold at which edits are right often enough."""
        examples = defaultdict(list)
        for text in self.texts:
            chains = engine.chainer(text.analysis, engine.scorer)
            for kind, link, right in zip(link_kinds(chains), chains.links, text.right_decisions(chains), strict=True):
                examples[kind].append((link.log_odds, right))
        confidence = Confidence(lines={kind: _fit_line(found) for kind, found in sorted(examples.items())})
        calibrated = replace(engine, confidence=confidence)
        results = [(t.document, self.resolver.link(t.document.text, t.analysis, calibrated)) for t in self.texts]
        curve = rewriting_curve(self.corpus, results)
        enough = (threshold for threshold in _THRESHOLDS if curve.at(threshold)[0] >= _RIGHT_EDITS)
        confidence.rewrite_threshold = next(enough, _THRESHOLDS[-1])
        return confidence


def _fit_line(examples: list[tuple[float, bool]]) -> tuple[float, float]:
    scores, right = np.array(examples).T
    if min(right.sum(), len(right) - right.sum()) < _LEAST_EXAMPLES:
        return 0.0, round(float(np.log((right.sum() + 1) / (len(right) - right.sum() + 1))), 3)
    fitted = LogisticRegression().fit(scores[:, None], right)
    return round(float(fitted.coef_[0, 0]), 3), round(float(fitted.intercept_[0]), 3)


def ascend(
    start: Mapping[str, Any],
    choices: Mapping[str, Sequence[Any]],
    merit: Callable[[dict[str, Any]], float],
    rounds: int = 2,
) -> dict[str, Any]:
    """Coordinate ascent: each setting in turn takes its best value while the others stay."""
    best = dict(start)
    known: dict[tuple[Any, ...], float] = {}

    def remembered(settings: dict[str, Any]) -> float:
        key = tuple(settings.values())
        if key not in known:
            known[key] = merit(settings)
        return known[key]

    for _ in range(rounds):
        for name, values in choices.items():
            best = max([best, *(best | {name: value} for value in values)], key=remembered)
    return best
