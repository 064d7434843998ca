"""What a rule's conditions may name: the shared evidence, and the columns that only COCKTAIL reads."""

from functools import partial
from itertools import product
from typing import cast

import numpy as np

from antecede.arrays import Ints
from antecede.engines.cocktail.semantic_paths import other_nouns, semantic_paths, thing_nouns
from antecede.engines.cocktail.wordnet_paths import RELATIONS
from antecede.evidence import COLUMNS, Pairs, filters
from antecede.evidence.block import PairBlock, Values
from antecede.evidence.columns import Column, mention_columns

_SPELT_STEPS = 3  # longer patterns are too rare to count one by one
_PATTERNS = (
    *("none", "longer", "SYNONYM"),
    *(":".join(steps) for count in range(_SPELT_STEPS) for steps in product(RELATIONS[1:], repeat=count + 1)),
)
_PATTERN_NUMBERS = {pattern: number for number, pattern in enumerate(_PATTERNS)}
_CONFIDENCES = ("none", "low", "0.5", "0.6", "0.7", "0.8", "0.9")  # R, rounded down

PATH_LABELS = {
    "pattern": _PATTERNS,
    "path_steps": ("none", "0", "1", "2", "3", "4", "5"),
    "path_start": ("none", *RELATIONS),
    "path_confidence": _CONFIDENCES,
}


def describe_path(pattern: str, confidence: float) -> tuple[int, int, int, int]:
    """A path's values in the columns of `PATH_LABELS`."""
    relations = pattern.split(":")
    return (
        _PATTERN_NUMBERS.get(pattern, _PATTERN_NUMBERS["longer"]),
        1 if pattern == "SYNONYM" else 1 + len(relations),
        1 + RELATIONS.index(relations[0]),
        min(max(1, int(10 * confidence) - 3), len(_CONFIDENCES) - 1),
    )


def _other_nouns(pairs: PairBlock) -> Values:
    return other_nouns(cast(Pairs, pairs))


def _paths(block: PairBlock) -> Ints:
    """(columns, pairs). A pair that is not worth a search has "none" throughout."""
    pairs = cast(Pairs, block)
    values = np.zeros((len(pairs), len(PATH_LABELS)), np.int16)
    rows = np.flatnonzero(pairs.cached(_other_nouns))
    for row, found in zip(rows.tolist(), semantic_paths(pairs.subset(rows)), strict=True):
        if found:
            values[row] = describe_path(found[0].pattern, found[1])
    return values.T


def _path_column(pairs: PairBlock, *, number: int) -> Values:
    values: Values = pairs.cached(_paths)[number]
    return values


def _both_things(pairs: PairBlock) -> Values:
    both: Values = np.logical_and(*pairs.both(thing_nouns(pairs.analysis)))
    return both


RULE_COLUMNS: dict[str, Column] = {
    **COLUMNS,
    "same_head_word": Column(filters.same_head_word),
    "same_last_name": Column(filters.same_last_name),
    **mention_columns("solved", filters.solved),
    **mention_columns("repeated_later", filters.repeated_later),
    **{
        name: Column(partial(_path_column, number=number), labels)
        for number, (name, labels) in enumerate(PATH_LABELS.items())
    },
    "other_nouns": Column(_other_nouns),
    "common_nouns": Column(_both_things),  # for things, which are all that the paper's third filter takes
}


def values_of(pairs: Pairs, name: str) -> Ints:
    """Each pair's value in one of `RULE_COLUMNS`, which indexes its labels."""
    values = pairs.cached(RULE_COLUMNS[name].compute)
    return values.view(np.int8) if values.dtype == bool else values
