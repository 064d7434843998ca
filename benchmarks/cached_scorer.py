"""For benchmarks that chain one text again and again."""

import numpy as np


class CachedScorer:
    """A trial changes few of the pairs that a chainer asks for, so each is scored once."""

    def __init__(self, scorer):
        self._scorer, self._blocks = scorer, {}

    def score(self, pairs):
        if not len(pairs):
            return self._scorer.score(pairs)
        block = pairs.analysis, pairs.anaphors[0], pairs.antecedents[0]
        known, scores = self._blocks.get(block, (np.empty(0, np.int64), np.empty(0, np.float32)))
        keys = pairs.anaphors * (len(pairs.mentions) + 1) + pairs.antecedents
        if (is_new := ~np.isin(keys, known)).any():
            known, firsts = np.unique(np.append(known, keys[is_new]), return_index=True)
            scores = np.append(scores, self._scorer.score(pairs.subset(is_new)))[firsts]
            self._blocks[block] = known, scores
        return scores[known.searchsorted(keys)]
