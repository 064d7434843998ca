"""How far a figure or a change in it is more than noise, by a paired bootstrap over documents."""

from collections.abc import Callable, Sequence
from dataclasses import astuple, dataclass
from typing import NamedTuple

import numpy as np

from antecede.arrays import Floats
from antecede.metrics.partitions import Overlap, Score, Tally

_RESAMPLES = 1000
_GAIN_CERTAINTY = 0.95
_HARM_CERTAINTY = 0.84  # one standard error: a loss is believed sooner than a gain
_NEGLIGIBLE = 0.002  # a loss of a fifth of a point, which the other measures' gain may outweigh
LEAST_DOCUMENTS = 5  # resampling fewer says nothing of the noise


class Interval(NamedTuple):
    """A figure, with the range that holds it in 95% of the resamplings."""

    value: float
    low: float
    high: float


@dataclass(frozen=True)
class Measure:
    """A figure that follows from counts summed over documents. Higher is better."""

    name: str
    counts: Floats  # (documents, counts)
    from_totals: Callable[[Floats], Floats]  # from (counts, samples) to (samples,)
    sample: int = 0  # measures of the same documents share this number, and are resampled together
    guard_only: bool = False  # it may forbid a change, but does not argue for one

    @property
    def value(self) -> float:
        """The figure over all the documents."""
        return float(self.from_totals(self.counts.sum(0)[:, None])[0])

    def resampled(self) -> Floats:
        """The figure for each of a fixed series of resamplings of the documents."""
        documents = len(self.counts)
        draws = np.random.default_rng(self.sample).multinomial(documents, [1 / documents] * documents, _RESAMPLES)
        return self.from_totals((draws @ self.counts).T)


def interval(measure: Measure, baseline: Measure | None = None) -> Interval:
    """A measure with its interval or, given a baseline on the same documents, its lead over that."""
    value, resampled = measure.value, measure.resampled()
    if baseline:
        value, resampled = value - baseline.value, resampled - baseline.resampled()
    low, high = np.percentile(resampled, [2.5, 97.5])
    return Interval(value, float(low), float(high))


def metric_measure(
    overlaps: Sequence[Overlap], metrics: Sequence[Callable[[Overlap], Tally]], part: str = "f1"
) -> Measure:
    """The mean of some coreference metrics, such as `[muc]` or `CONLL_METRICS`.

    Args:
        overlaps: One for each document.
        metrics: Functions of `metrics.partitions`.
        part: "recall", "precision" or "f1".
    """
    counts = np.array([[astuple(metric(overlap)) for metric in metrics] for overlap in overlaps], float)
    return Measure(part, counts.reshape(len(overlaps), -1), lambda totals: mean_of_metrics(totals, part))


def mean_of_metrics(totals: Floats, part: str = "f1") -> Floats:
    """Each sample's mean recall, precision or F1, from the four counts of each metric's `Tally` in turn."""
    recalled, in_key, precise, in_response = totals.reshape(-1, 4, totals.shape[-1]).swapaxes(0, 1)
    recall, precision = ratio(recalled, in_key), ratio(precise, in_response)
    parts = recall, precision, ratio(2 * recall * precision, recall + precision)
    mean: Floats = parts[Score._fields.index(part)].mean(0)
    return mean


def ratio(numerator: Floats, denominator: Floats) -> Floats:
    """Zero where there is nothing to count."""
    return numerator / np.maximum(denominator, 1e-9)


def reliable_gain(before: Sequence[Measure], after: Sequence[Measure]) -> float:
    """The measures' summed gain, if it beats the noise and none of them is harmed; otherwise 0."""
    changes = [(new.resampled() - old.resampled(), old, new) for old, new in zip(before, after, strict=True)]
    if any(np.mean(change < -_NEGLIGIBLE) > _HARM_CERTAINTY for change, _, _ in changes):
        return 0.0
    counted = [each for each in changes if not each[1].guard_only and len(each[1].counts) >= LEAST_DOCUMENTS]
    if not counted or np.mean(sum(change for change, _, _ in counted) > 0) < _GAIN_CERTAINTY:
        return 0.0
    return max(0.0, sum(new.value - old.value for _, old, new in counted))
