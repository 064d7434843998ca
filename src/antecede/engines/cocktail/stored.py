"""The stored form of COCKTAIL."""

from typing import Literal

from pydantic import BaseModel

from antecede.chaining.first_choice import FirstChoice
from antecede.chaining.scorer import Scorer
from antecede.engines.cocktail.partition import HillClimbing
from antecede.engines.cocktail.rules import Rule
from antecede.engines.cocktail.scorers import EntropyScorer, OrderedScorer, ScorerBySelection
from antecede.engines.engine import ClassicalModel, Engine, Pairing

Combination = Literal["order", "entropy"]
# Entity ranking adds up exponents, so a pair to which no rule applies must lie well below 0.
_FOR_RANKING = Pairing(scale=32.0, shift=-5.0)


class RuleSet(BaseModel):
    """Rules as text, and how they are weighed."""

    leniency: float = 1.0  # how many times a rule's right applications count
    negative_scale: float = 1.0  # of the weights below 0
    path_threshold: float = 0.6  # t_R for release 0.3.0's `path` conditions; later rules state their own
    rules: list[str]

    def parsed_rules(self) -> list[Rule]:
        """The rules, in their fixed order."""
        return [Rule.parse(text) for text in self.rules]

    def entropy_scorer(self) -> EntropyScorer:
        """Sums the weights of the rules that apply."""
        return EntropyScorer(self.parsed_rules(), self.path_threshold, self.leniency, self.negative_scale)

    def ordered_scorer(self, *, every_rule: bool = False) -> OrderedScorer:
        """Takes the first rule that applies: of those that are mostly right or, as in the paper, of all."""
        rules = [rule for rule in self.parsed_rules() if rule.name.startswith("filter")]
        kept = [rule for rule in rules if every_rule or rule.relevance(self.leniency) > 0]
        return OrderedScorer(kept, self.path_threshold)


class CocktailModel(RuleSet, ClassicalModel):
    """A rule set, and how it is applied."""

    combination: Combination = "entropy"
    orders_every_rule: bool = False  # the paper's fixed order heeds no counts
    without_singletons: RuleSet | None = None  # for given mentions that all corefer with another

    def engine(self) -> Engine:
        """Rules in order with the first choice, or entropy weights with hill climbing."""
        return self._engine(self.combination)

    def engine_for(self, chainer: str) -> Engine:
        """The first choice goes with the fixed order, and every other chainer with the entropy weights."""
        return self._engine("order" if chainer == "first" else "entropy")

    def pairing(self, chainer: str) -> Pairing:
        """How its scores suit the chainer of this name."""
        return self.pairings.get(chainer, _FOR_RANKING if chainer == "ranking" else Pairing())

    def _engine(self, combination: Combination) -> Engine:
        def scorer_of(rules: RuleSet) -> Scorer:
            if combination == "order":
                return rules.ordered_scorer(every_rule=self.orders_every_rule)
            return rules.entropy_scorer()

        scorer = scorer_of(self)
        if self.without_singletons:
            scorer = ScorerBySelection(scorer, scorer_of(self.without_singletons))
        chainer = FirstChoice(HillClimbing.window) if combination == "order" else HillClimbing()
        return Engine("cocktail", scorer, chainer, self.confidence, self.constraints)
