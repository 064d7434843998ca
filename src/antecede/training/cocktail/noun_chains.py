"""What bootstrapping keeps of unlabelled texts."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from sys import intern

import numpy as np

from antecede.analysis.result import Analysis
from antecede.arrays import Floats, Ints, ints
from antecede.training.cocktail.noun_pairs import heaviest, joined, open_pairs, tabulate

_EXAMPLES = 3


@dataclass(frozen=True)
class NounChains:
    """Pairs of different nouns, and the chains that they lie in, as parallel arrays.

    Attributes:
        table: The pairs' evidence.
        mentions: (2, pairs): the anaphors and the antecedents.
        chains: Each mention's chain, which is named by its first mention.
        heads: Each mention's head.
    """

    table: dict[str, Ints]
    mentions: Ints
    chains: Ints
    heads: list[str]

    @classmethod
    def of(cls, analysis: Analysis, chains: Sequence[int]) -> "NounChains":
        """The pairs of an analysed text, given each mention's chain."""
        blocks = open_pairs(analysis)
        anaphors = joined([pairs.anaphors for pairs in blocks], np.int32)
        antecedents = joined([pairs.antecedents for pairs in blocks], np.int32)
        heads = list(map(intern, analysis.spelling.head_texts))
        return cls(tabulate(blocks), np.stack([anaphors, antecedents]), np.array(chains, np.int32), heads)

    @classmethod
    def merged(cls, texts: Sequence["NounChains"]) -> "NounChains":
        """One or more texts as one, with their mentions numbered through."""
        offsets = np.cumsum([0, *(len(text.chains) for text in texts[:-1])]).tolist()
        return cls(
            table={name: np.concatenate([text.table[name] for text in texts]) for name in texts[0].table},
            mentions=np.hstack([text.mentions + offset for text, offset in zip(texts, offsets, strict=True)]),
            chains=np.concatenate([text.chains + offset for text, offset in zip(texts, offsets, strict=True)]),
            heads=[head for text in texts for head in text.heads],
        )

    def chained(self, weights: Floats) -> tuple[Ints, Ints]:
        """The rows that lie in one chain, and those that do not.

        First each noun that opens a chain takes its heaviest link above 0. Those links themselves count neither way,
        or a rule would vouch for itself.
        """
        anaphors, antecedents = self.mentions
        links = heaviest(np.where(self.chains[anaphors] == anaphors, anaphors, -1), weights)
        chains = self.chains.copy()
        chains[anaphors[links]] = chains[antecedents[links]]
        while (chains[chains] != chains).any():
            chains = chains[chains]
        together = chains[anaphors] == chains[antecedents]
        return np.setdiff1d(np.flatnonzero(together), links), np.flatnonzero(~together)

    def nouns(self, rows: Ints) -> tuple[int, list[str]]:
        """How many different pairs of heads these rows have, and the commonest, as "helicopter ~ chopper"."""
        later, earlier = self._head_numbers[self.mentions[:, rows]]
        _, firsts, counts = np.unique(later << 32 | earlier, return_index=True, return_counts=True)
        commonest = self.mentions[:, rows[firsts[np.argsort(-counts, kind="stable")[:_EXAMPLES]]]]
        return len(counts), [f"{self.heads[one]} ~ {self.heads[other]}" for other, one in commonest.T.tolist()]

    @cached_property
    def _head_numbers(self) -> Ints:
        numbers: dict[str, int] = {}
        return ints(numbers.setdefault(head, len(numbers)) for head in self.heads)
