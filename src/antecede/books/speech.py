"""Counting what is said."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from antecede.arrays import Span
from antecede.english.words import ATTACHED, Words
from antecede.resolved.parts import Quotation
from antecede.resolved.text import ResolvedText


class Speech(NamedTuple):
    """A quotation, with the number of words that are its own speaker's."""

    quotation: Quotation
    words: int


def speeches_in(resolved: ResolvedText, span: Span | None = None) -> Iterator[Speech]:
    """The quotations that start in a span, each followed by those within it that have a speaker.

    Each word counts once, for the innermost speaker: a told story's dialogue is its characters', not the teller's.
    """
    start, end = span or (0, len(resolved.text))
    quotations = resolved.quotations
    first = max(bisect_left(quotations, start, key=lambda each: each.start) - 1, 0)  # it may hold some that do
    stop = bisect_left(quotations, end, key=lambda each: each.start)
    speeches = _speeches(resolved.syntax.words, quotations[first:stop])
    return (speech for speech in speeches if start <= speech.quotation.start < end)


def _speeches(words: Words, quotations: Sequence[Quotation]) -> Iterator[Speech]:
    for quotation in quotations:
        inner = list(_speeches(words, [each for each in quotation.inner if each.speaker]))
        count = count_words(words, quotation.start, quotation.end) - sum(speech.words for speech in inner)
        yield Speech(quotation, count)
        yield from inner


def count_words(words: Words, start: int, end: int) -> int:
    """The words between two offsets, as a reader counts them: no punctuation, and "don't" or "to-day" is one."""
    count = 0
    is_open = False  # whether something attached would go on with the last word
    for word in range(bisect_left(words.starts, start), bisect_left(words.starts, end)):
        form = words.forms[word]
        goes_on = is_open and words.gaps[word] == ATTACHED
        is_word = form.isalnum() or any(character.isalnum() for character in form)
        if is_word and not goes_on:
            count += 1
        is_open = is_word or (goes_on and form in ("-", "'"))
    return count
