"""Any scorer with any chainer."""

from dataclasses import dataclass, replace

import numpy as np

from antecede.arrays import Floats
from antecede.chaining.chains import Chainer
from antecede.chaining.first_choice import FirstChoice
from antecede.chaining.scorer import Reason, Scorer
from antecede.engines.cocktail.partition import HillClimbing
from antecede.engines.engine import Engine, Pairing
from antecede.engines.neural.entity_ranking import EntityRanking
from antecede.engines.tracker.greedy_chain import GreedyChain
from antecede.evidence import NULL, Pairs

# Each takes a score of 0 as the point from which a link pays.
CHAINER_OF: dict[str, Chainer] = {
    "ranking": EntityRanking(),
    "greedy": GreedyChain(single_threshold=0.99, window=64, look_right=False, compare_latest=True),
    "first": FirstChoice(window=64),
    "partition": HillClimbing(),
}


@dataclass(frozen=True)
class RescaledScorer:
    """Another scorer's numbers for pairs, on the scale that a chainer expects. Those against NULL stay."""

    scorer: Scorer
    pairing: Pairing

    def score(self, pairs: Pairs) -> Floats:
        """The wrapped scorer's numbers: scaled, shifted, and no lower than the floor."""
        scores = self.scorer.score(pairs)
        rescaled = np.maximum(self.pairing.scale * scores + self.pairing.shift, self.pairing.floor)
        return np.where(pairs.antecedents == NULL, scores, rescaled)

    def reasons(self, pairs: Pairs) -> list[list[Reason]]:
        """The wrapped scorer's reasons, on the same scale."""
        return [
            [Reason(evidence, self.pairing.scale * weight) for evidence, weight in reasons]
            for reasons in self.scorer.reasons(pairs)
        ]


def has_chainer(engine: Engine, chainer: str) -> bool:
    """Whether the engine's own chainer is the one of this name."""
    return type(engine.chainer) is type(CHAINER_OF[chainer])


def paired(engine: Engine, chainer: str, pairing: Pairing) -> Engine:
    """The engine's scorer and constraints, with another chainer.

    Args:
        engine: Is returned as it stands if its own chainer is of that kind.
        chainer: One of `CHAINERS`.
        pairing: How the scores are put on that chainer's scale.
    """
    if has_chainer(engine, chainer):
        return engine
    return replace(
        engine,
        scorer=RescaledScorer(engine.scorer, pairing),
        chainer=CHAINER_OF[chainer],
        confidence=pairing.confidence or engine.confidence,
    )
