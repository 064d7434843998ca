"""Tuning Greedy-Chain's thresholds on dev data."""

from dataclasses import replace
from typing import Any

from antecede.chaining.scorer import Scorer
from antecede.engines.tracker.greedy_chain import GreedyChain
from antecede.training.engine_scores import CachingScorer
from antecede.training.tuning import DevSet, coordinate_ascent

_THRESHOLDS = (0.1, 0.15, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8)


def tune_chainer(chainer: GreedyChain, scorer: Scorer, dev: DevSet) -> GreedyChain:
    """The chainer with the thresholds that are best on dev.

    Args:
        chainer: Its other settings stay as they are.
        scorer: What it will be used with.
        dev: Gives the CoNLL F1 to raise.
    """
    caching = CachingScorer(scorer)

    def with_settings(settings: dict[str, Any]) -> GreedyChain:
        thresholds = settings["name"], settings["nominal"], settings["pronoun"]
        return replace(chainer, thresholds=thresholds, single_threshold=settings["single"])

    choices = {
        "pronoun": _THRESHOLDS,
        "nominal": _THRESHOLDS[2:],
        "name": _THRESHOLDS[2:],
        "single": (0.7, 0.8, 0.95, 0.99),
    }
    start = {"name": 0.5, "nominal": 0.5, "pronoun": 0.3, "single": 0.9}
    return with_settings(
        coordinate_ascent(start, choices, lambda settings: dev.f1(caching, with_settings(settings)), rounds=1)
    )
