"""The head-word baseline, which has no model: mentions with the same head are one entity."""

import numpy as np

from antecede.arrays import Floats
from antecede.chaining.first_choice import FirstChoice
from antecede.chaining.scorer import Reason
from antecede.engines.engine import Engine
from antecede.evidence import NULL, Pairs
from antecede.models.schemes import Confidence

_SAME_HEAD, _OTHER_HEAD = Reason("the same head", 1.0), -4.0


class HeadWordScorer:
    """A name's head is the whole name, and all forms of a pronoun are one head."""

    def score(self, pairs: Pairs) -> Floats:
        """Above 0 where the heads are the same."""
        is_same = (pairs.later_first()["same_lemma"] > 0) & (pairs.antecedents != NULL)
        return np.where(is_same, _SAME_HEAD.weight, _OTHER_HEAD)

    def reasons(self, pairs: Pairs) -> list[list[Reason]]:
        """The one rule, where it applies."""
        return [[_SAME_HEAD] if score > 0 else [] for score in self.score(pairs).tolist()]


HEAD_WORD = Engine("head word", HeadWordScorer(), FirstChoice(window=64), Confidence(), constraints=())
