"""The plainest chainer: each mention takes its best antecedent, if that scores above 0.

This is COCKTAIL's Cast_in_Chain: the mention joins whatever chain its antecedent is already in.
"""

from dataclasses import dataclass

from antecede.analysis.result import Analysis
from antecede.chaining.chains import RIVALS, Chains, Link, rank
from antecede.evidence import NULL
from antecede.scoring.scorer import Scorer


@dataclass(frozen=True)
class FirstChoice:
    window: int

    def __call__(self, analysis: Analysis, scorer: Scorer) -> Chains:
        chains = Chains(analysis)
        for block in chains.blocks(self.window):
            pairs = chains.candidates(block, self.window)
            for candidates in rank(pairs, scorer.score(pairs), block, 0, RIVALS):
                chains.add(Link(*candidates[0], candidates) if candidates else Link(NULL, 0, []))
        return chains
