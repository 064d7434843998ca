"""From pairs and templates to a weight for each feature that is seen often enough."""

import warnings
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from scipy.sparse import csc_array
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression

from antecede.arrays import Bools, Floats, Ints, ints
from antecede.engines.tracker.maximum_entropy import PRIOR, Weights
from antecede.engines.tracker.templates import LEXICAL, Template
from antecede.evidence import Pairs

CUTOFF = 20  # a feature must occur this often
_MOST_VALUES = 300  # of one column, so that a template's table of words stays small
_SMALL_DATA_STRENGTH = 5  # over the root of the rows: a penalty that suits a corpus would flatten a few documents
_MOST_STEPS = 150


class Feature(NamedTuple):
    """One combination of a template's values."""

    template: str
    values: str
    rows: Ints  # the pairs that have it


def find_features(blocks: Sequence[Pairs], templates: Sequence[Template], *, by_mentions: bool) -> Iterator[Feature]:
    """Each feature that passes the cutoff.

    Args:
        blocks: Each text's pairs. Rows are numbered through all of them.
        templates: The columns to combine.
        by_mentions: Count distinct mentions on each side, and not pairs. One mention stands in dozens of pairs,
            so a count of those passes words that occur only once.
    """
    columns = {name: _column(blocks, name) for name in dict.fromkeys(name for each in templates for name in each)}
    offsets = np.cumsum([0, *(len(pairs.mentions) for pairs in blocks[:-1])])
    anaphors = np.concatenate([pairs.anaphors + offset for pairs, offset in zip(blocks, offsets, strict=True)])
    antecedents = np.concatenate([pairs.antecedents + offset for pairs, offset in zip(blocks, offsets, strict=True)])
    for template in templates:
        (left, left_labels), (right, right_labels) = (columns[name] for name in template)
        cells = np.where((left >= 0) & (right >= 0), left * len(right_labels) + right + 1, 0)
        counts = np.bincount(cells)
        order = np.argsort(cells.astype(np.uint16) if len(counts) < 2**16 else cells, kind="stable").astype(np.int32)
        ends = counts.cumsum()
        width = len(set(template))
        for cell in np.flatnonzero(counts[1:] >= CUTOFF).tolist():
            rows = order[ends[cell] : ends[cell + 1]]
            if not by_mentions or (_has_many(anaphors, rows) and _has_many(antecedents, rows)):
                values = left_labels[cell // len(right_labels)], right_labels[cell % len(right_labels)]
                yield Feature(" ".join(template[:width]), " ".join(values[:width]), rows)


def _has_many(mentions: Ints, rows: Ints) -> bool:
    return len(set(mentions[rows[: CUTOFF * 100]].tolist())) >= CUTOFF


def _column(blocks: Sequence[Pairs], name: str) -> tuple[Ints, list[str]]:
    """A column over all blocks, numbered alike. Its rarer values become -1."""
    numbers: dict[str, int] = {}
    codes = np.concatenate(
        [
            ints(numbers.setdefault(label, len(numbers)) for label in pairs.labels(name))[pairs[name]]
            for pairs in blocks
            if len(pairs)
        ]
    )
    commonest = np.argsort(-np.bincount(codes), kind="stable")[:_MOST_VALUES]
    renumbered = np.full(len(numbers), -1, np.int32)
    renumbered[commonest] = np.arange(len(commonest))
    labels = list(numbers)
    return renumbered[codes], [labels[number] for number in commonest]


def fit_features(
    features: Sequence[Feature], truth: Bools, strength: float, *, lexical_scale: float = 1.0, most: int | None = None
) -> Weights:
    """The weights of a logistic regression.

    Args:
        features: What `find_features` gave.
        truth: Each row's outcome.
        strength: The weight of each row against the L2 penalty. It is raised where rows are few.
        lexical_scale: The prior's width for a feature of words or hypernyms, against 1 for any other.
        most: How many of the weightiest features are kept; None keeps all.
    """
    if not features or truth.all() or not truth.any():
        return {PRIOR: {"": round(float(np.log((truth.sum() + 1) / ((~truth).sum() + 1))), 3)}}
    strength = max(strength, _SMALL_DATA_STRENGTH / len(truth) ** 0.5)
    weights, prior = _regress(features, truth, strength, lexical_scale)
    if most and len(features) > most:
        influence = np.abs(weights) * np.array([len(feature.rows) for feature in features]) ** 0.25
        features = [features[index] for index in np.sort(np.argsort(-influence, kind="stable")[:most])]
        weights, prior = _regress(features, truth, strength, lexical_scale)
    tables: Weights = {PRIOR: {"": round(prior, 3)}}
    for (template, values, _), weight in zip(features, weights.tolist(), strict=True):
        tables.setdefault(template, {})[values] = round(weight, 3)
    return tables


def _regress(features: Sequence[Feature], truth: Bools, strength: float, lexical_scale: float) -> tuple[Floats, float]:
    # A feature that most pairs have is entered as its absence, which is the same model with a far sparser matrix.
    common = np.array([2 * len(feature.rows) > len(truth) for feature in features])
    everyone = np.arange(len(truth), dtype=np.int32)
    columns = [np.delete(everyone, rows) if flip else rows for (_, _, rows), flip in zip(features, common, strict=True)]
    starts = np.cumsum([0, *map(len, columns)], dtype=np.int32)
    # Scaling a feature's value scales its prior.
    scales = np.where([LEXICAL.isdisjoint(each.template.split()) for each in features], 1, lexical_scale)
    values = np.repeat(scales.astype(np.float32), np.diff(starts))
    matrix = csc_array((values, np.concatenate(columns), starts), (len(truth), len(features)))
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        # Weighting the examples is the same as setting C, an option that scikit-learn is replacing.
        fitted = LogisticRegression(max_iter=_MOST_STEPS).fit(matrix, truth, np.full(len(truth), strength, np.float32))
    weights = fitted.coef_[0] * scales
    return np.where(common, -weights, weights), float(fitted.intercept_[0] + weights[common].sum())
