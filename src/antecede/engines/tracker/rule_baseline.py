"""The mention tracker's rule baseline (its section 8)."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from antecede.arrays import Floats
from antecede.chaining.scorer import Reason
from antecede.english.categories import Level
from antecede.evidence import NULL, Pairs
from antecede.evidence.block import Values
from antecede.evidence.lexical import KINDS

_NO_RULE = -4.0
# Who joins the last name of its type. The paper's section 8 says all, and its introduction and its figures nobody.
LastName = Literal["nobody", "he_and_she", "all"]


@dataclass(frozen=True)
class BaselineScorer:
    """A pair scores as the first rule that applies to it; of equals, a chainer takes the nearest."""

    last_name: LastName = "nobody"

    def _rules(self, pairs: Pairs) -> dict[Reason, Values]:
        is_name = pairs["anaphor_level"] == Level.NAME
        are_names = is_name & (pairs["antecedent_level"] == Level.NAME)
        is_part = np.zeros(len(pairs), bool)
        rows = np.flatnonzero(are_names & pairs["same_type"])
        is_part[rows] = pairs.subset(rows)["word_run_match"]
        return {
            Reason("names with the same spelling", 3): are_names & pairs["exact_match"],
            Reason("one name is part of the other", 2): is_part,
            Reason("one name is the other's acronym", 2): are_names & pairs["acronym"],
            Reason("the last name of the same type", 1): self._takes_last_name(pairs) & pairs["last_name_of_type"],
            Reason("the same spelling", 0.5): ~is_name & pairs["same_text"],
        }

    def _takes_last_name(self, pairs: Pairs) -> Values:
        if self.last_name == "he_and_she":
            return np.isin(pairs["anaphor_kind"], [KINDS.index("he"), KINDS.index("she")])
        takes: Values = (pairs["anaphor_level"] != Level.NAME) & (self.last_name == "all")
        return takes

    def score(self, pairs: Pairs) -> Floats:
        """The weight of each pair's first rule."""
        rules = self._rules(pairs.later_first())
        scores = np.select([applies > 0 for applies in rules.values()], [rule.weight for rule in rules], _NO_RULE)
        return np.where(pairs.antecedents == NULL, _NO_RULE, scores)

    def reasons(self, pairs: Pairs) -> list[list[Reason]]:
        """Each pair's first rule, if any applies."""
        rules = self._rules(pairs.later_first())
        return [[rule for rule, applies in rules.items() if applies[row]][:1] for row in range(len(pairs))]
