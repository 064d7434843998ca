"""The stored form of the mention tracker, and of its rule baseline."""

from antecede.chaining.first_choice import FirstChoice
from antecede.engines.engine import ClassicalModel, Engine
from antecede.engines.tracker.greedy_chain import GreedyChain
from antecede.engines.tracker.maximum_entropy import MaxentScorer, Weights
from antecede.engines.tracker.rule_baseline import BaselineScorer


class BaselineModel(ClassicalModel):
    """The rules are fixed, so all that is learnt is how far to trust them."""

    def engine(self) -> Engine:
        """The fixed rules, with the first choice."""
        return Engine("rules", BaselineScorer(), FirstChoice(window=160), self.confidence, self.constraints)


class MaxentModel(ClassicalModel):
    """Feature weights for pairs and for single mentions, with Greedy-Chain's thresholds."""

    chainer: GreedyChain
    weights: Weights
    null_weights: Weights

    def engine(self) -> Engine:
        """The maximum-entropy scorer, with Greedy-Chain."""
        scorer = MaxentScorer(self.weights, self.null_weights)
        return Engine("maxent", scorer, self.chainer, self.confidence, self.constraints)
