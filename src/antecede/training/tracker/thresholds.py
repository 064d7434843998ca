"""Tuning Greedy-Chain on dev data."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache
from typing import Any

from antecede.chaining.constraints import CONSTRAINTS, Constraint
from antecede.chaining.scorer import Scorer
from antecede.engines.engine import Engine
from antecede.engines.tracker.greedy_chain import GreedyChain
from antecede.metrics.ace import has_levels
from antecede.metrics.partitions import b_cubed
from antecede.models.schemes import Confidence
from antecede.training.engine_scores import CachingScorer, ace_measure, conll_f1, overlaps
from antecede.training.significance import metric_measure
from antecede.training.tuning import DevSet

Objective = Callable[[Engine, DevSet], float]

_THRESHOLDS = (0.05, 0.1, 0.15, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9)
_CHOICES: dict[str, Sequence[Any]] = {
    "pronoun": _THRESHOLDS,
    "nominal": _THRESHOLDS,
    "name": _THRESHOLDS,
    "single_threshold": (0.3, 0.4, 0.5, 0.7, 0.8, 0.9, 0.95, 0.99),
}
_START = {"pronoun": 0.2, "nominal": 0.4, "name": 0.5, "single_threshold": 0.9}
_STEPS_DOWNHILL = 2  # in a row, after which nothing further out is tried


def papers_objective(engine: Engine, dev: DevSet) -> float:
    """The ACE-style value where the documents mark levels, and elsewhere cluster F."""
    if all(has_levels(text.document) for text in dev.texts):
        return ace_measure(engine, dev).value
    return metric_measure(overlaps(engine, dev), [b_cubed]).value


def tune_chainer(
    chainer: GreedyChain,
    scorer: Scorer,
    dev: DevSet,
    *,
    objective: Objective = conll_f1,
    constraints: Sequence[Constraint] = CONSTRAINTS,
    switches: Sequence[str] = (),
) -> GreedyChain:
    """The chainer with the thresholds that are best on dev.

    Args:
        chainer: Its other settings stay as they are.
        scorer: What it will be used with.
        dev: The documents to score.
        objective: The figure to raise.
        constraints: Those that it will obey.
        switches: Steps of the chainer, such as "look_right", that are turned on or off as dev prefers.
    """
    engine = Engine("maxent", CachingScorer(scorer), chainer, Confidence(), tuple(constraints))

    @cache
    def figure_of(tried: GreedyChain) -> float:
        return objective(replace(engine, chainer=tried), dev)

    def with_settings(name: float, nominal: float, pronoun: float, **others: Any) -> GreedyChain:
        return replace(chainer, thresholds=(name, nominal, pronoun), **others)

    best = _START | {switch: getattr(chainer, switch) for switch in switches}
    for setting, values in (_CHOICES | dict.fromkeys(switches, (False, True))).items():
        best = _climb(best, setting, values, lambda settings: figure_of(with_settings(**settings)))
    return with_settings(**best)


def _climb(
    start: dict[str, Any], setting: str, values: Sequence[Any], figure_of: Callable[[dict[str, Any]], float]
) -> dict[str, Any]:
    """Moves one setting outwards from where it is, each way until that only does harm."""
    best, place = start, values.index(start[setting])
    for outwards in (values[place + 1 :], values[:place][::-1]):
        downhill = 0
        for value in outwards:
            tried = start | {setting: value}
            downhill = downhill + 1 if figure_of(tried) < figure_of(best) else 0
            best = max(best, tried, key=figure_of)
            if downhill == _STEPS_DOWNHILL:
                break
    return best
