"""Evidence for several short texts at once, since on a few dozen pairs NumPy's time goes on the calls themselves."""

from collections.abc import Callable, Sequence
from itertools import accumulate
from typing import Any, cast

import numpy as np

from antecede.analysis.result import Analysis
from antecede.arrays import Ints
from antecede.evidence.pairs import Pairs

# These only compare the two mentions' values in per-mention arrays, so it does no harm that each text numbers its
# words for itself. Any other column is worked out for each text.
JOINABLE = frozenset(
    {
        *("mention_distance", "sentence_distance", "word_distance", "nested", "appositive", "copula", "co_arguments"),
        *("exact_match", "same_lemma", "same_text", "shared_words", "acronym", "binding", "clause"),
        *("number_agreement", "gender_agreement", "same_type", "speaker", "participant"),
        *(f"{side}_{name}" for side in ("anaphor", "antecedent") for name in ("role", "voice", "repeats")),
    }
)


class _Joined:
    """Stands for the same part of several analyses. Its arrays are theirs, end to end."""

    def __init__(self, parts: Sequence[Any]) -> None:
        self._parts = parts

    def __getattr__(self, name: str) -> Any:
        values = [getattr(part, name) for part in self._parts]
        joined = np.concatenate(values, axis=-1) if isinstance(values[0], np.ndarray) else _Joined(values)
        setattr(self, name, joined)
        return joined

    def cached(self, compute: Callable[[Analysis], Any]) -> Any:
        return np.concatenate([part.cached(compute) for part in self._parts])


def evidence_of_each(blocks: Sequence[Pairs], columns: Sequence[str]) -> list[Ints]:
    """For each text's block of pairs, the (columns, pairs) table that it would give by itself."""
    firsts = list(accumulate((len(block.mentions) for block in blocks[:-1]), initial=0))
    sizes = [len(block) for block in blocks]
    shifts = np.repeat(firsts, sizes)
    joined = Pairs(
        cast(Analysis, _Joined([block.analysis for block in blocks])),
        np.concatenate([block.anaphors for block in blocks]) + shifts,
        np.concatenate([block.antecedents for block in blocks]) + shifts,
    )
    rows = [joined[name] if name in JOINABLE else np.concatenate([block[name] for block in blocks]) for name in columns]
    return list(np.split(np.stack(rows, dtype=np.int32), np.cumsum(sizes[:-1], dtype=int), axis=1))
