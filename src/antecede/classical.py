"""The stored form of the three engines that need no neural scorer."""

from typing import Literal

from antecede.chaining.first_choice import FirstChoice
from antecede.chaining.greedy import GreedyChain
from antecede.chaining.partition import HillClimbing
from antecede.config import Confidence, Source, Stored
from antecede.engines import Engine
from antecede.scoring.baseline import BaselineScorer
from antecede.scoring.cocktail import EntropyScorer, OrderedScorer
from antecede.scoring.maxent import MaxentScorer, Weights
from antecede.scoring.rules import Rule


class BaselineModel(Stored):
    """The rules are fixed, so all that is learnt is how far to trust them."""

    sources: list[Source] = []
    confidence: Confidence = Confidence()

    def engine(self) -> Engine:
        return Engine("rules", BaselineScorer(), FirstChoice(window=160), self.confidence)


class MaxentModel(BaselineModel):
    chainer: GreedyChain
    weights: Weights
    null_weights: Weights

    def engine(self) -> Engine:
        return Engine("maxent", MaxentScorer(self.weights, self.null_weights), self.chainer, self.confidence)


class CocktailModel(BaselineModel):
    combination: Literal["order", "entropy"] = "entropy"
    leniency: float = 1.0  # how many times a rule's right applications count
    negative_scale: float = 1.0  # of the weights below 0
    path_threshold: float = 0.6  # t_R
    rules: list[str]

    def parsed_rules(self) -> list[Rule]:
        return [Rule.parse(text) for text in self.rules]

    def engine(self) -> Engine:
        if self.combination == "order":
            ordered = OrderedScorer(self.parsed_rules(), self.path_threshold, self.leniency)
            return Engine("cocktail", ordered, FirstChoice(HillClimbing.window), self.confidence)
        scorer = EntropyScorer(self.parsed_rules(), self.path_threshold, self.leniency, self.negative_scale)
        return Engine("cocktail", scorer, HillClimbing(), self.confidence)


STORED_AS: dict[str, type[BaselineModel]] = {"rules": BaselineModel, "maxent": MaxentModel, "cocktail": CocktailModel}
