"""Evidence from the words around and between two heads, which the mention tracker's pattern model reads."""

import numpy as np

from antecede.analysis.result import Analysis, once_a_text
from antecede.arrays import Ints, ints
from antecede.evidence.block import PairBlock, Values
from antecede.evidence.columns import Bins
from antecede.evidence.structure import words_between

CLOSE = 6  # words between two heads, up to which the words between stand for the context
HEAD_DISTANCES = Bins(0, 1, 2, 3, 4, 5, 11, 21, 51)
_NO_WORD, _EDGE, _COMMA = range(3)  # the first numbers of every text's vocabulary


def head_distance(pairs: PairBlock) -> Values:
    """The number of words between the heads, binned."""
    return HEAD_DISTANCES(pairs.cached(_words_between_heads))


def heads_close(pairs: PairBlock) -> Values:
    """At most `CLOSE` words lie between the heads."""
    return pairs.cached(_words_between_heads) <= CLOSE


def comma(pairs: PairBlock) -> Values:
    """Nothing but a comma stands between the two mentions, or between their heads."""
    words, _ = _numbered_words(pairs.analysis)
    after_mention = words[np.minimum(*pairs.both(pairs.mentions.last)) + 1]
    after_head = words[pairs.cached(_earlier_head_end) + 1]
    parts_mentions = (pairs.cached(words_between) == 1) & (after_mention == _COMMA)
    parts_heads = (pairs.cached(_words_between_heads) == 1) & (after_head == _COMMA)
    either: Values = parts_mentions | parts_heads
    return either


def word_around(pairs: PairBlock, *, offset: int, of_antecedent: bool) -> Values:
    """The word at an offset from the anaphor's head or the antecedent's, if the heads are not close."""
    words, _ = _numbered_words(pairs.analysis)
    edges = _head_ends(pairs.analysis) if offset > 0 else _head_starts(pairs.analysis)
    places = edges[pairs.antecedents if of_antecedent else pairs.anaphors] + offset
    return np.where(pairs.cached(heads_close), _NO_WORD, words[places])


def word_beside(pairs: PairBlock, *, offset: int) -> Values:
    """The word at an offset from the anaphor's head, whatever the other mention is."""
    words, _ = _numbered_words(pairs.analysis)
    edges = _head_ends(pairs.analysis) if offset > 0 else _head_starts(pairs.analysis)
    beside: Values = words[edges[pairs.anaphors] + offset]
    return beside


def word_between(pairs: PairBlock, *, offset: int) -> Values:
    """The word at an offset after the earlier head, if it lies between two close heads."""
    words, _ = _numbered_words(pairs.analysis)
    is_between = pairs.cached(heads_close) & (pairs.cached(_words_between_heads) >= offset)
    return np.where(is_between, words[pairs.cached(_earlier_head_end) + offset], _NO_WORD)


def vocabulary(analysis: Analysis) -> list[str]:
    """The words that the values of `word_around`, `word_beside` and `word_between` stand for."""
    return _numbered_words(analysis)[1]


@once_a_text
def _numbered_words(analysis: Analysis) -> tuple[Ints, list[str]]:
    """Each word's number, and the vocabulary. The padding at the end serves negative indexes too."""
    numbers = {"none": _NO_WORD, "edge": _EDGE, ",": _COMMA}
    words = [numbers.setdefault(word, len(numbers)) for word in analysis.syntax.words.lower]
    return np.array(words + [_EDGE] * (CLOSE + 1)), list(numbers)


@once_a_text
def _head_starts(analysis: Analysis) -> Ints:
    return ints(words[0] for words in analysis.mentions.head_words)


@once_a_text
def _head_ends(analysis: Analysis) -> Ints:
    return ints(words[-1] for words in analysis.mentions.head_words)


def _earlier_head_end(pairs: PairBlock) -> Values:
    earlier: Values = np.minimum(*pairs.both(_head_ends(pairs.analysis)))
    return earlier


def _words_between_heads(pairs: PairBlock) -> Values:
    first, other_first = pairs.both(_head_starts(pairs.analysis))
    last, other_last = pairs.both(_head_ends(pairs.analysis))
    between: Values = np.maximum(first - other_last, other_first - last) - 1
    return between
