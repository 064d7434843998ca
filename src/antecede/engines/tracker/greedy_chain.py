"""Greedy-Chain, from the mention tracker's section 2."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from antecede.analysis.result import Analysis
from antecede.arrays import Floats, Ints, ints, logit
from antecede.chaining.candidates import recent_pairs
from antecede.chaining.chains import Chains, rank
from antecede.chaining.constraints import CONSTRAINTS, Constraint
from antecede.chaining.scorer import Scorer
from antecede.english.categories import Level
from antecede.evidence import NULL, Pairs

_BLOCK = 64
_CONSIDERED = 24
ENTITIES_A_KEY = 4
_SCORED_AT_ONCE = 2000


@dataclass(frozen=True)
class GreedyChain:
    """Links each mention to the best entity on its left, then joins like entities that lie far apart."""

    thresholds: tuple[float, float, float] = (0.5, 0.5, 0.5)  # probabilities, for a name, a nominal and a pronoun
    single_threshold: float = 0.9
    window: int = 40  # mentions
    look_right: bool = True
    second_pass: bool = True
    compare_latest: bool = False  # beyond the paper: an entity's latest mention stands beside its canonical ones

    def __call__(self, analysis: Analysis, scorer: Scorer, constraints: Sequence[Constraint] = CONSTRAINTS) -> Chains:
        """The entities of an analysed text."""
        chains = Chains(analysis, constraints)
        everyone = np.arange(len(analysis.mentions))
        if not len(everyone):
            return chains
        thresholds = np.array([logit(threshold) for threshold in self.thresholds])[analysis.mentions.level]
        null_scores = scorer.score(Pairs(analysis, everyone, np.full_like(everyone, NULL)))
        single = (null_scores >= logit(self.single_threshold)).tolist()
        recent, best_to_the_right = self._score_window(chains, scorer)
        wanted_later = ((best_to_the_right > thresholds) | (not self.look_right)).tolist()
        closed = list(single)
        for block in chains.blocks(min(_BLOCK, self.window)):
            pairs, scores = self._candidates(chains, scorer, block, recent)
            for mention, candidates in enumerate(
                rank(pairs, scores, block, thresholds.min() - 2, _CONSIDERED), int(block[0])
            ):
                eligible = [
                    each for each in candidates if not closed[each[0]] and self.stands_for_entity(chains, each[0])
                ]
                best = eligible[0][1] if eligible else thresholds.min() - 2
                link = chains.allowed_link([] if single[mention] else eligible, thresholds[mention], eligible, -best)
                chains.add(link)
                closed[mention] = link.antecedent == NULL and (single[mention] or not wanted_later[mention])
        if self.second_pass:
            self._join_entities(chains, scorer, thresholds)
        return chains

    def stands_for_entity(self, chains: Chains, mention: int) -> bool:
        """Whether a mention is one of those by which its entity is compared."""
        entity = chains.entity_of[mention]
        return (self.compare_latest and chains.members[entity][-1] == mention) or mention in chains.canonical(entity)

    def _score_window(self, chains: Chains, scorer: Scorer) -> tuple[Floats, Floats]:
        """Each mention against the window on its left, by distance; and its best score with one on its right."""
        count = len(chains.analysis.mentions)
        recent = np.full((count, self.window), -np.inf, np.float32)
        best_to_the_right = np.full(count, -np.inf, np.float32)
        for block in chains.blocks(_BLOCK):
            anaphors, antecedents = recent_pairs(block, self.window)
            scores = scorer.score(Pairs(chains.analysis, anaphors, antecedents)).astype(np.float32)
            recent[anaphors, anaphors - antecedents - 1] = scores
            np.maximum.at(best_to_the_right, antecedents, scores)
        return recent, best_to_the_right

    def _candidates(self, chains: Chains, scorer: Scorer, block: Ints, recent: Floats) -> tuple[Pairs, Floats]:
        """The window, and the canonical mentions of its entities however far back those lie."""
        anaphors, antecedents = recent_pairs(block, self.window)
        scores = recent[anaphors, anaphors - antecedents - 1]
        entities = dict.fromkeys(chains.entity_of[-self.window :])
        canonical = ints(m for entity in entities if len(chains.members[entity]) > 1 for m in chains.canonical(entity))
        rows, places = np.nonzero(canonical < block[:, None] - self.window)
        if len(rows):
            distant = Pairs(chains.analysis, block[rows], canonical[places])
            anaphors, antecedents = (
                np.concatenate([anaphors, distant.anaphors]),
                np.concatenate([antecedents, distant.antecedents]),
            )
            scores = np.concatenate([scores, scorer.score(distant)])
        return Pairs(chains.analysis, anaphors, antecedents), scores

    def _join_entities(self, chains: Chains, scorer: Scorer, thresholds: Floats) -> None:
        """The second pass: each entity of names or nominals joins the earlier one that it best matches."""
        table = np.array(list(distant_pairs(chains)), np.int64).reshape(-1, 2)
        best: dict[int, tuple[float, int, int]] = {}
        for start in range(0, len(table), _SCORED_AT_ONCE):
            pairs = Pairs(chains.analysis, *table[start : start + _SCORED_AT_ONCE].T)
            scores = scorer.score(pairs)
            for row in np.flatnonzero(scores > thresholds[pairs.anaphors]).tolist():
                found = float(scores[row]), int(pairs.antecedents[row]), int(pairs.anaphors[row])
                entity = chains.entity_of[found[2]]
                best[entity] = max(best.get(entity, found), found)
        for score, other, mention in best.values():
            if chains.entity_of[mention] != chains.entity_of[other]:
                objection = chains.constraints.against_merging(chains.entity_of[mention], chains.entity_of[other])
                if not objection or score - objection.penalty > thresholds[mention]:
                    chains.merge(mention, other, score)


def distant_pairs(chains: Chains) -> Iterator[tuple[int, int]]:
    """What the second pass compares: canonical names and nominals of two entities that share a key."""
    levels = chains.analysis.mentions.level
    earlier: dict[str, list[int]] = {}
    for entity in chains.members:
        canonical = [mention for mention in chains.canonical(entity) if levels[mention] != Level.PRONOUN]
        keyed = [(key, mention) for mention in canonical for key in chains.index.keys[mention]]
        yield from sorted(
            {(mention, other) for key, mention in keyed for other in earlier.get(key, [])[-ENTITIES_A_KEY:]}
        )
        for key, mention in keyed:
            earlier.setdefault(key, []).append(mention)
