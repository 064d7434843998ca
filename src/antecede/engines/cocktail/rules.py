"""COCKTAIL's rules: their text, their entropy weights, and which pairs each applies to."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from math import log2

import numpy as np
from numpy.typing import NDArray

from antecede.arrays import Bools
from antecede.engines.cocktail.columns import RULE_COLUMNS, values_of
from antecede.engines.cocktail.semantic_paths import needs_semantics, semantic_paths
from antecede.errors import ModelError
from antecede.evidence import Pairs

Conditions = dict[str, tuple[str, ...]]  # the values that each column may have
PATH = "path"  # in rules of release 0.3.0: a WordNet pattern, for the pairs that `needs_semantics`
_TEXT = re.compile(r"(?P<name>[^:]+): if (?P<conditions>.+) \(right (?P<right>\d+), wrong (?P<wrong>\d+)\)")


@dataclass(frozen=True)
class Rule:
    """Conditions on a pair's evidence, with how often they were right in training."""

    name: str  # begins with its filter: "filter 1 repetition"
    conditions: Conditions
    right: int = 0  # training pairs that it applies to and that corefer
    wrong: int = 0

    @classmethod
    def parse(cls, text: str) -> "Rule":
        """The rule that `str` wrote as this text.

        Raises:
            ModelError: If the text is no rule.
        """
        match = _TEXT.fullmatch(text)
        if not match:
            raise ModelError(f"not a rule: {text}")
        return cls(match["name"], parse_conditions(match["conditions"]), int(match["right"]), int(match["wrong"]))

    def __str__(self) -> str:
        conditions = " and ".join(f"{name}={'|'.join(values)}" for name, values in self.conditions.items())
        return f"{self.name}: if {conditions} (right {self.right}, wrong {self.wrong})"

    @property
    def pattern(self) -> str | None:
        """The WordNet pattern of a rule whose condition is `PATH`."""
        return self.conditions[PATH][0] if PATH in self.conditions else None

    def allows(self, column: str, label: str) -> bool:
        """Whether the rule can apply to a pair that has this label in this column."""
        return column not in self.conditions or label in self.conditions[column]

    def relevance(self, leniency: float = 1.0) -> float:
        """The paper's rel: 1 less the entropy, negative for a rule that is mostly wrong.

        A leniency above 1 counts each right application that many times.
        """
        right = leniency * self.right
        if not self.wrong:
            return 1.0 if right else 0.0
        if not right:
            return -1.0
        share = right / (right + self.wrong)
        entropy = -share * log2(share) - (1 - share) * log2(1 - share)
        return 1 - entropy if share >= 0.5 else entropy - 1


def parse_conditions(text: str) -> Conditions:
    """Reads conditions such as "alias=part|same and same_type=yes".

    Raises:
        ModelError: If they name a column or a label that does not exist.
    """
    conditions = {}
    for condition in text.split(" and "):
        name, _, labels = condition.partition("=")
        conditions[name] = tuple(labels.split("|"))
        if name != PATH and (name not in RULE_COLUMNS or set(conditions[name]) - set(RULE_COLUMNS[name].labels)):
            raise ModelError(f"a rule names evidence that this release lacks: {name}={labels}")
    return conditions


class RuleMatcher:
    """Tests all rules at once: each value of a column has a bit for every rule that allows it.

    Args:
        rules: In the order of the result's columns.
        path_threshold: The confidence R from which a WordNet path satisfies a `PATH` condition.
    """

    def __init__(self, rules: Sequence[Rule], path_threshold: float = 0.0) -> None:
        self._count, self._path_threshold = len(rules), path_threshold
        self._semantic = {rule.pattern: number for number, rule in enumerate(rules) if rule.pattern}
        self._plain = _bits([not rule.pattern for rule in rules])
        columns = dict.fromkeys(name for rule in rules for name in rule.conditions if name != PATH)
        self._allowed = {
            name: np.stack([_bits([rule.allows(name, label) for rule in rules]) for label in RULE_COLUMNS[name].labels])
            for name in columns
        }

    def __call__(self, pairs: Pairs) -> Bools:
        """(pairs, rules): where each rule applies."""
        bits = np.tile(self._plain, (len(pairs), 1))
        for name, allowed in self._allowed.items():
            bits &= allowed.take(values_of(pairs, name), axis=0)
        applies = np.unpackbits(bits.view(np.uint8), axis=1, count=self._count).view(bool)
        if self._semantic:
            self._match_paths(pairs, applies)
        return applies

    def _match_paths(self, pairs: Pairs, applies: Bools) -> None:
        rows = np.flatnonzero(needs_semantics(pairs))
        if not len(rows):
            return
        for row, scored in zip(rows, semantic_paths(pairs.subset(rows)), strict=True):
            if scored is None:
                continue
            path, confidence = scored
            if path.pattern in self._semantic and confidence >= self._path_threshold:
                applies[row, self._semantic[path.pattern]] = True


def _bits(flags: list[bool]) -> NDArray[np.uint64]:
    padding = [False] * (64 - len(flags) % 64)
    return np.packbits(flags + padding).view(np.uint64)
