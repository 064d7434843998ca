"""Deciding a conversation's speakers together: a conditional random field in which a turn depends on the last two."""

import numpy as np

from antecede.arrays import Bools, Floats, Ints


def turn_marginals(candidates: Ints, scores: Floats, repeats: Floats, opens: Bools) -> tuple[Floats, Floats]:
    """The probability of each candidate for each turn, over all the ways of casting its conversation.

    Args:
        candidates: (turns, candidates) entities. A negative one is never the same person twice.
        scores: (turns, candidates) log-odds, from each turn's own evidence.
        repeats: (turns, 2) log-odds that are added if a turn's speaker spoke the turn before it; the one before that.
        opens: (turns,) whether a turn opens a conversation, and so depends on no other.

    Returns:
        The (turns, candidates) probabilities, and the (turns, 2) probabilities of those two kinds of repeat.
    """
    count, width = candidates.shape
    starts = np.flatnonzero(opens)
    place = np.arange(count) - starts[np.cumsum(opens) - 1]
    # (turns, the earlier turn's candidate, this one's)
    same = [
        (np.roll(candidates, back, axis=0)[:, :, None] == candidates[:, None])
        & (candidates >= 0)[:, None]
        & (place >= back)[:, None, None]
        for back in (1, 2)
    ]
    odds = np.exp(scores - scores.max(axis=1, keepdims=True), dtype=np.float64)
    after_last = np.exp(same[0] * repeats[:, 0, None, None]) * odds[:, None]
    after_last_but_one = np.exp(same[1] * repeats[:, 1, None, None])
    # All conversations advance together. A state is the candidates of a turn and of the one before it.
    steps = np.split(np.argsort(place, kind="stable"), np.cumsum(np.bincount(place))[:-1])
    forward, backward = after_last.copy(), np.ones((count, width, width))
    for turns in steps[1:]:
        forward[turns] = _normalised(forward[turns - 1].swapaxes(1, 2) @ after_last_but_one[turns] * after_last[turns])
    for turns in reversed(steps[1:]):
        backward[turns - 1] = _normalised(
            after_last_but_one[turns] @ (after_last[turns] * backward[turns]).swapaxes(1, 2)
        )
    pairs = _normalised(forward * backward)
    over_one = _normalised(np.roll(forward, 1, axis=0) @ (after_last * backward) * after_last_but_one)
    return pairs.sum(axis=1), np.column_stack(
        [(pairs * same[0]).sum(axis=(1, 2)), (over_one * same[1]).sum(axis=(1, 2))]
    )


def _normalised(tables: Floats) -> Floats:
    return np.asarray(tables / tables.sum(axis=(1, 2), keepdims=True))
