"""Tuning a scorer for a chainer other than its own."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from antecede.engines.engine import Engine, Pairing
from antecede.engines.pairing import paired
from antecede.training.engine_scores import CachingScorer, conll_f1
from antecede.training.tuning import DevSet, coordinate_ascent

_SHIFTS = (-2.0, -1.0, -0.5, 0.0, 0.5, 1.0)
_CHOICES: dict[str, dict[str, Sequence[float]]] = {
    "ranking": {"scale": (1.0, 2.0, 4.0, 8.0, 32.0), "shift": (-4.0, -3.0, *_SHIFTS[:-1])},
    "greedy": {"shift": _SHIFTS},
    "first": {"shift": _SHIFTS},
    "partition": {"floor": (-1.0, -0.25, 0.0), "shift": _SHIFTS[2:]},
}


def tune_pairing(engine: Engine, chainer: str, start: Pairing, dev: DevSet) -> Pairing:
    """The scale, shift and floor with which a chainer does best on dev.

    Args:
        engine: Gives the scorer and the constraints.
        chainer: One of `CHAINERS`.
        start: The settings that win a tie.
        dev: Gives the CoNLL F1 to raise.
    """
    caching = replace(engine, scorer=CachingScorer(engine.scorer))

    def objective(settings: dict[str, Any]) -> float:
        return conll_f1(paired(caching, chainer, Pairing(**settings)), dev)

    settings = start.model_dump(exclude={"confidence"})
    return Pairing(**coordinate_ascent(settings, _CHOICES[chainer], objective, rounds=1))
