"""Whose words stand at a place in the text."""

from bisect import bisect_right
from functools import cached_property

from antecede.english.nouns import SPEAKER_ROLES
from antecede.english.words import BROKEN
from antecede.resolved.parts import Quotation
from antecede.resolved.text import ResolvedText, id_of

_OPENING_MARKS = ('"', "'", "“", "‘", "«", "„", "—")


class QuotedSpeech:
    """The words of one text that stand in quotation marks. A transcript's turn is not quoted, but may quote."""

    def __init__(self, document: ResolvedText) -> None:
        self._document = document

    def holds(self, word: int) -> bool:
        """Whether a word is quoted."""
        quotation = quotation_at(self._document, self._document.syntax.words.starts[word])
        return self._in_double_marks[word] or (quotation is not None and quotation.text.startswith(_OPENING_MARKS))

    @cached_property
    def _in_double_marks(self) -> list[bool]:
        """A few words that a report borrows are no speech, and yet must not be misquoted."""
        words, inside, flags = self._document.syntax.words, False, []
        for form, gap in zip(words.forms, words.gaps, strict=True):
            if gap == BROKEN:
                inside = False
            if form == '"':
                inside = not inside
            flags.append(inside)
        return flags


def quotations_over(document: ResolvedText, start: int, end: int) -> list[Quotation]:
    """The quotations and turns that overlap a span."""
    quotations = document.quotations
    first = bisect_right(quotations, start, key=lambda quotation: quotation.end)
    stop = bisect_right(quotations, end - 1, key=lambda quotation: quotation.start)
    return quotations[first:stop]


def quotation_at(document: ResolvedText, offset: int) -> Quotation | None:
    """The innermost quotation or turn that holds a character."""
    found = next(iter(quotations_over(document, offset, offset + 1)), None)
    while found and (inner := next((each for each in found.inner if each.start <= offset < each.end), None)):
        found = inner
    return found


def is_one_voice(one: Quotation | None, other: Quotation | None) -> bool:
    """Whether "I" and "you" mean the same in two quotations. None stands for the narration."""
    if one is None or other is None or one is other:
        return one is other
    return one.speaker is not None and (one.speaker.id, id_of(one.addressee)) == (
        id_of(other.speaker),
        id_of(other.addressee),
    )


def is_role_label(document: ResolvedText, index: int) -> bool:
    """Whether the mention at an index labels a turn with a role, as "User:" and "Speaker 2:" do."""
    record, syntax = document.records[index], document.syntax
    lower = syntax.words.lower
    is_label = syntax.opens_sentence[record.first] and lower[record.last + 1 : record.last + 2] == [":"]
    has_only_a_number = all(len(word) == 1 or word.isdigit() for word in lower[record.first + 1 : record.last + 1])
    return is_label and lower[record.first].rstrip("0123456789_") in SPEAKER_ROLES and has_only_a_number
