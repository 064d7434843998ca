"""The stored form of the mention tracker, and of its rule baseline."""

from antecede.chaining.first_choice import FirstChoice
from antecede.engines.engine import ClassicalModel, Engine
from antecede.engines.tracker.greedy_chain import GreedyChain
from antecede.engines.tracker.maximum_entropy import MaxentScorer, Weights
from antecede.engines.tracker.rule_baseline import BaselineScorer, LastName


class BaselineModel(ClassicalModel):
    """The rules are fixed. All that is learnt is whom the last-name rule serves, and how far to trust them."""

    last_name: LastName = "all"  # what a file that does not say was calibrated for

    def engine(self) -> Engine:
        """The fixed rules, with the first choice."""
        return Engine(
            "rules", BaselineScorer(self.last_name), FirstChoice(window=160), self.confidence, self.constraints
        )


class MaxentModel(ClassicalModel):
    """Feature weights for pairs and for single mentions, with Greedy-Chain's thresholds."""

    chainer: GreedyChain
    weights: Weights
    null_weights: Weights

    def engine(self) -> Engine:
        """The maximum-entropy scorer, with Greedy-Chain."""
        scorer = MaxentScorer(self.weights, self.null_weights)
        return Engine("maxent", scorer, self.chainer, self.confidence, self.constraints)
