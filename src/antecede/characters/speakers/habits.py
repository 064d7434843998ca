"""How far a turn's words are those that a candidate uses in the turns which a tag gives to them."""

from collections.abc import Hashable, Iterable

import numpy as np

from antecede.analysis.mentions import NONE
from antecede.arrays import Floats, Ints, ints

_MOST_SPEAKERS = 60  # whose habits are counted
_LEAST_TAGS = 4


def habit_scores(words: Iterable[Iterable[Hashable]], tagged: Ints, candidates: Ints, smoothing: float) -> Floats:
    """(turns, candidates): the naive Bayes log-odds of a turn's words for a candidate, against any speaker.

    Args:
        words: Each turn's distinct words.
        tagged: Each turn's speaker by its tag, or NONE. A turn is never evidence on itself.
        candidates: (turns, candidates) entities.
        smoothing: How many words of the common usage are added to each speaker's own.
    """
    if np.count_nonzero(tagged != NONE) < _LEAST_TAGS:
        return np.zeros(candidates.shape)
    numbers: dict[Hashable, int] = {}
    rows = [[numbers.setdefault(word, len(numbers)) for word in own] for own in words]
    lengths = ints(map(len, rows))
    used, turn_of = ints(word for row in rows for word in row), np.repeat(np.arange(len(rows)), lengths)
    entities, turns = np.unique(tagged[tagged != NONE], return_counts=True)
    speakers = np.sort(entities[np.argsort(-turns, kind="stable")[:_MOST_SPEAKERS]])
    if not len(used):
        return np.zeros(candidates.shape)

    def row_of(entities: Ints) -> Ints:
        """The last row is everyone else's, and stays empty."""
        return np.where(np.isin(entities, speakers), np.searchsorted(speakers, entities), len(speakers))

    counts = np.zeros((len(speakers) + 1, len(numbers)), np.float32)
    np.add.at(counts, (row_of(tagged)[turn_of], used), 1)
    counts[-1] = 0
    candidate_rows = row_of(candidates)
    is_own = (candidates == tagged[:, None]) & (candidate_rows < len(speakers))
    totals = counts.sum(axis=1)[candidate_rows] - is_own * lengths[:, None]
    usual = (np.bincount(used) / len(used))[used, None]
    uses = counts[candidate_rows[turn_of], used[:, None]] - is_own[turn_of]
    log_odds = np.log((uses / usual + smoothing) / (totals[turn_of] + smoothing))
    sums = np.column_stack([np.bincount(turn_of, column, len(rows)) for column in log_odds.T])
    return np.asarray(sums / np.sqrt(lengths + 1)[:, None])
