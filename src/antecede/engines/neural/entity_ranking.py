"""The default engine's chainer: each mention joins the entity on which most of its antecedents' probability falls."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import exp, log

import numpy as np

from antecede.analysis.result import Analysis
from antecede.chaining.candidates import BLOCK, WINDOW
from antecede.chaining.chains import RIVALS, Chains, Link, Ranked, rank
from antecede.chaining.constraints import CONSTRAINTS, FORBIDDEN, Constraint
from antecede.chaining.scorer import Scorer
from antecede.english.categories import Person
from antecede.evidence import NULL

_CONSIDERED = 12
_LEAST_SCORE, _MOST_SCORE = -8, 50
_NEGLIGIBLE = 0.05  # of the odds of a new entity
_FORBIDDEN_SHARE = 0.3  # of those odds, which a forbidden entity keeps, so that the choice stays less than sure


@dataclass(frozen=True)
class EntityRanking:
    """Takes a scorer whose scores rank one anaphor's antecedents against a new entity's 0.

    Attributes:
        new_entity_bias: Added to that 0.
        new_pronoun_bias: In its place for "he", "she" and "they", which seldom open an entity.
    """

    new_entity_bias: float = 0.0
    new_pronoun_bias: float = 0.0

    def __call__(self, analysis: Analysis, scorer: Scorer, constraints: Sequence[Constraint] = CONSTRAINTS) -> Chains:
        """The entities of an analysed text."""
        chains = Chains(analysis, constraints)
        for block in chains.blocks(BLOCK):
            pairs = chains.candidates(block, WINDOW)
            scores = np.minimum(scorer.score(pairs), _MOST_SCORE)
            for candidates in rank(pairs, scores, block, _LEAST_SCORE, _CONSIDERED):
                chains.add(chains.required_link(candidates) or self._choose(chains, candidates))
        return chains

    def _choose(self, chains: Chains, candidates: Ranked) -> Link:
        mention = len(chains.links)
        pronoun = chains.analysis.mentions.pronouns[mention]
        needs_antecedent = pronoun is not None and pronoun.person == Person.THIRD and pronoun.lemma != "it"
        odds = {NULL: exp(self.new_pronoun_bias if needs_antecedent else self.new_entity_bias)}
        best_in = {NULL: NULL}
        for antecedent, score in candidates:
            entity = chains.entity_of[antecedent]
            odds[entity] = odds.get(entity, 0) + exp(score)
            best_in.setdefault(entity, antecedent)
        favourite = max(odds, key=odds.__getitem__)
        objections = {}
        for entity, value in odds.items():
            if entity == NULL or value < _NEGLIGIBLE * odds[NULL]:
                continue
            if objection := chains.constraints.against(mention, entity):
                objections[entity] = objection.constraint
                if objection.penalty == FORBIDDEN:
                    odds[entity] = _FORBIDDEN_SHARE * min(value, odds[NULL])
                else:
                    odds[entity] = value / exp(objection.penalty)
        chosen = max(odds, key=odds.__getitem__)
        against = sum(value for entity, value in odds.items() if entity != chosen)
        link = Link(best_in[chosen], log(odds[chosen] / (against + 1e-4)), candidates[:RIVALS])
        if chosen == favourite:
            return link
        return link._replace(constraint=objections[favourite], overruled=best_in[favourite])
