"""Choosing settings on dev data, and calibrating confidence there."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from sklearn.linear_model import LogisticRegression

from antecede.arrays import Bools, Floats
from antecede.chaining.chains import Chainer
from antecede.chaining.confidence import decision_cues, decision_kinds
from antecede.config import Confidence
from antecede.corpora.catalogue import Corpus
from antecede.engines import Engine
from antecede.evaluation.labelled import Labelled, mean_f1
from antecede.evaluation.report import rewriting_curve
from antecede.metrics.partitions import Overlap
from antecede.resolver import Resolver
from antecede.scoring.scorer import Scorer

_COST_OF_A_WRONG_NAME = 3  # in right ones; a pronoun left alone costs nothing
_THRESHOLDS = [step / 100 for step in range(50, 91, 5)]
_LEAST_EXAMPLES = 5  # of right and of wrong decisions, to fit anything
_OWN_SCALE = 0.4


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
        """Fit each kind of decision's weights, then take the threshold at which rewriting is worth most."""
        chained = [(text, engine.chainer(text.analysis, engine.scorer)) for text in self.texts]
        confidence = Confidence(
            weights=_fit_weights(
                np.array([kind for _, chains in chained for kind in decision_kinds(chains)]),
                np.concatenate([decision_cues(chains) for _, chains in chained]),
                np.array([right for text, chains in chained for right in text.right_decisions(chains)]),
            )
        )
        calibrated = replace(engine, confidence=confidence)
        results = [(t.document, self.resolver.link(t.document.text, t.analysis, calibrated)) for t in self.texts]
        curve = rewriting_curve(self.corpus, results)
        # Neighbouring thresholds count too, since a dev set holds few wrong edits.
        confidence.rewrite_threshold = max(
            _THRESHOLDS, key=lambda at: sum(_worth(*curve.at(at + step)) for step in (-0.05, 0, 0.05))
        )
        return confidence


def _worth(right: float, replaced: float) -> float:
    return replaced * (right - _COST_OF_A_WRONG_NAME * (1 - right))


def _fit_weights(kinds: Any, cues: Floats, right: Bools) -> dict[str, list[float]]:
    """Each kind's weights are shared ones plus its own departure from them, so a rare kind stays near the rest."""
    weights: dict[str, list[float]] = {}
    for outcome in ("linked", "new"):
        rows = np.char.endswith(kinds.astype(str), outcome)
        names = np.unique(kinds[rows])
        if min(right[rows].sum(), (~right[rows]).sum()) >= _LEAST_EXAMPLES:
            shared = np.column_stack([cues[rows], np.ones(rows.sum())])
            own = [_OWN_SCALE * shared * (kinds[rows] == name)[:, None] for name in names]
            fitted = LogisticRegression(fit_intercept=False, max_iter=500).fit(np.hstack([shared, *own]), right[rows])
            common, *departures = fitted.coef_.reshape(len(names) + 1, -1)
            weights |= {
                str(name): (common + _OWN_SCALE * d).round(3).tolist()
                for name, d in zip(names, departures, strict=True)
            }
    return weights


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
