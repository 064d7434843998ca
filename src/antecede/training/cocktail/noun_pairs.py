"""Pairs of different nouns, as a table without text. Bootstrapping works on these."""

from collections.abc import Sequence
from dataclasses import astuple, dataclass, replace
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

import numpy as np

from antecede.analysis.result import Analysis
from antecede.arrays import Bools, Floats, Ints
from antecede.chaining.candidates import recent_pairs
from antecede.engines.cocktail.columns import PATH_LABELS, describe_path, values_of
from antecede.engines.cocktail.partition import HillClimbing
from antecede.engines.cocktail.rules import Conditions, parse_conditions
from antecede.engines.cocktail.semantic_paths import other_nouns
from antecede.engines.engine import Engine
from antecede.errors import ModelError
from antecede.evaluation.labelled import LabelledText
from antecede.evidence import Pairs
from antecede.metrics.partitions import Score, Tally, muc
from antecede.models.locations import engine_file

# What bootstrapping may add to a pattern, to tell its right applications from its wrong ones.
PATTERN_REFINING_COLUMNS = (
    *("path_confidence", "path_steps", "common_nouns", "anaphor_level", "antecedent_level", "anaphor_definiteness"),
    *("anaphor_category", "shared_words", "last_of_type", "alias"),
    *("anaphor_repeated_later", "antecedent_repeated_later", "antecedent_solved"),
)
_COLUMNS = ("other_nouns", "pattern", *PATTERN_REFINING_COLUMNS)
_ANAPHORS_AT_ONCE = 1000
# Release 0.3.0 stored only such pairs, and nothing of them but their paths.
_OLD_SCOPE = "common_nouns=yes and anaphor_definiteness=definite|demonstrative and sentence_distance=0|1|2"


def pairs_file(folder: Path, engine: str, scheme: str) -> Path:
    """Where a model folder keeps the labelled pairs of "cocktail" or "cocktail-paper"."""
    return engine_file(folder, engine, scheme).with_suffix(".npz")


def open_pairs(analysis: Analysis) -> list[Pairs]:
    """In blocks, each unsolved noun with the earlier ones that it could describe anew, the nearest first."""
    blocks = []
    for start in range(0, len(analysis.mentions), _ANAPHORS_AT_ONCE):
        anaphors = np.arange(start, min(len(analysis.mentions), start + _ANAPHORS_AT_ONCE))
        pairs = Pairs(analysis, *recent_pairs(anaphors, HillClimbing.window))
        blocks.append(pairs.subset(other_nouns(pairs)))
    return blocks


def tabulate(blocks: Sequence[Pairs]) -> dict[str, Ints]:
    """The values of these pairs in the columns that bootstrapping reads."""
    return {name: joined([values_of(pairs, name) for pairs in blocks], np.int16) for name in _COLUMNS}


def joined(parts: Sequence[Any], dtype: type) -> Any:
    """The arrays as one, even if there are none."""
    return np.concatenate([np.empty(0, dtype), *parts]).astype(dtype)


@dataclass(frozen=True)
class LabelledPairs:
    """Pairs from annotated texts, as parallel arrays in the texts' order.

    Attributes:
        table: Their evidence.
        anaphors: Numbered through all texts; -1 where the model's rules have already linked the noun.
        linked: Whether the annotation has the two in one chain.
        base: MUC's tally for the model's rules.
        scope: Conditions that every pair meets, although the table has no column for them.
    """

    table: dict[str, Ints]
    anaphors: Ints
    linked: Bools
    base: Floats
    scope: str = ""

    @classmethod
    def collect(cls, texts: Sequence[LabelledText], engine: Engine) -> "LabelledPairs":
        """The pairs of annotated texts, and what `engine` leaves open among them."""
        blocks, anaphors, linked = [], [], []
        tally, offset = Tally(), 0
        for text in texts:
            chains = engine.chain(text.analysis)
            tally += muc(text.overlap(chains, None))
            for pairs in open_pairs(text.analysis):
                is_open = np.array(chains.entity_of)[pairs.anaphors] == pairs.anaphors
                blocks.append(pairs)
                anaphors.append(np.where(is_open, offset + pairs.anaphors, -1))
                linked.append(pairs.same(text.entities))
            offset += len(text.entities)
        return cls(tabulate(blocks), joined(anaphors, np.int32), joined(linked, bool), np.array(astuple(tally)))

    @classmethod
    def read(cls, path: Path) -> "LabelledPairs":
        """Open an .npz file, of this release or of 0.3.0.

        Raises:
            ModelError: The file is damaged.
        """
        try:
            with np.load(path) as file:
                arrays = dict(file)
            anaphors, linked, base = (arrays.pop(name) for name in ("anaphors", "linked", "base"))
            if "scope" in arrays:
                scope = str(arrays.pop("scope"))
                return cls(arrays, anaphors, linked, base, scope)
            paths = zip(arrays["names"][arrays["patterns"]].tolist(), arrays["confidences"].tolist(), strict=True)
        except (OSError, ValueError, KeyError, EOFError, BadZipFile) as error:
            raise ModelError(f"{path} is damaged: give annotated files with --dev") from error
        columns = np.array([describe_path(*each) for each in paths], np.int16).reshape(-1, len(PATH_LABELS)).T
        table: dict[str, Ints] = {
            name: values for name, values in zip(PATH_LABELS, columns, strict=True) if name in _COLUMNS
        }
        table["other_nouns"] = np.ones(len(linked), np.int16)
        return cls(table, anaphors, linked, base, _OLD_SCOPE)

    def write(self, path: Path) -> None:
        """Save the arrays as an .npz file."""
        arrays: dict[str, Any] = vars(self) | self.table
        del arrays["table"]
        np.savez_compressed(path, **arrays)

    @property
    def conditions(self) -> Conditions:
        """The scope, which a rule that was counted on these pairs must keep to."""
        return parse_conditions(self.scope) if self.scope else {}

    def chosen(self, weights: Floats) -> Ints:
        """The rows that would be linked: each open anaphor's heaviest above 0, the nearest on a tie."""
        return heaviest(self.anaphors, weights)

    def score(self, weights: Floats) -> Score:
        """MUC's score, if the pairs had these weights."""
        return self._tally(self.chosen(weights)).score

    def after(self, weights: Floats) -> "LabelledPairs":
        """The same pairs, once the model has rules that give these weights."""
        rows = self.chosen(weights)
        anaphors = np.where(np.isin(self.anaphors, self.anaphors[rows]), -1, self.anaphors)
        return replace(self, anaphors=anaphors, base=np.array(astuple(self._tally(rows))))

    def _tally(self, rows: Ints) -> Tally:
        right = int(self.linked[rows].sum())
        return Tally(*self.base.tolist()) + Tally(right, 0, right, len(rows))


def heaviest(anaphors: Ints, weights: Floats) -> Ints:
    """The row with the greatest weight above 0 for each anaphor that is not -1; of several, the first."""
    rows = np.flatnonzero((weights > 0) & (anaphors >= 0))
    rows = rows[np.argsort(-weights[rows], kind="stable")]
    return rows[np.unique(anaphors[rows], return_index=True)[1]]
