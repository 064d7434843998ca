"""Finding quoted speech, and the quotations within it."""

from itertools import pairwise
from typing import NamedTuple

from antecede.english.verbs import SPEECH_VERBS
from antecede.english.words import ATTACHED, BROKEN, Words

_CLOSING_PUNCTUATION = ".,!?;:—-"
_MOST_INNER_MARKS = 50  # searched for the one that closes a quotation
# Up to these lengths, quoted words may be a title or a borrowed term.
_LONGEST_TERM = 8
_LONGEST_INTRODUCED_TERM = 4


class Quote(NamedTuple):
    """A stretch of quoted speech within one paragraph."""

    first: int  # words, with the quotation marks
    last: int
    paragraph: int
    continues: bool  # the paragraph before left this speech open


def paragraphs_of(words: Words) -> list[range]:
    """The words of each paragraph, or of each line that was ended on purpose."""
    starts = [word for word, gap in enumerate(words.gaps) if gap == BROKEN or word == 0]
    return [range(start, end) for start, end in pairwise([*starts, len(words)])]


def find_quotes(words: Words) -> list[Quote]:
    """The outermost quotations that are speech, rather than titles or borrowed terms."""
    quotes: list[Quote] = []
    left_open = False
    for number, paragraph in enumerate(paragraphs_of(words)):
        marks = [word for word in paragraph if words.forms[word] in ('"', "'")]
        continues, left_open = left_open, False
        if not continues and (last := _dashed_speech(words, paragraph)):
            quotes.append(Quote(paragraph.start, last, number, continues=False))
            continue
        place = 0
        while place < len(marks):
            first = marks[place]
            place += 1
            if not _opens(words, first, paragraph):
                continue
            closing = _closing_mark(words, marks, place, paragraph)
            if closing is not None:
                last, place = marks[closing], closing + 1
            elif words.forms[first] == '"' or words.forms[first + 1][0].isupper():
                last, place = paragraph[-1], len(marks)
                left_open = True
            else:
                continue  # an apostrophe, as in 'cause
            if _is_speech(words, first, last):
                quotes.append(Quote(first, last, number, continues and first == paragraph.start))
    return quotes


def find_inner_quotes(words: Words, outer: Quote) -> list[Quote]:
    """The speech that a quotation quotes, in marks of the other kind."""
    inside = range(outer.first + 1, outer.last + (words.forms[outer.last] != words.forms[outer.first]))
    other_mark = "'" if words.forms[outer.first] == '"' else '"'
    marks = [word for word in inside if words.forms[word] == other_mark]
    quotes = []
    place = 0
    while place < len(marks):
        first = marks[place]
        place += 1
        opens = first == inside.start or _opens(words, first, inside)
        if opens and (closing := _closing_mark(words, marks, place, inside)) is not None:
            place = closing + 1
            is_sentence = words.forms[marks[closing] - 1][-1] in _CLOSING_PUNCTUATION
            if _is_speech(words, first, marks[closing]) or (first == inside.start and is_sentence):
                quotes.append(Quote(first, marks[closing], outer.paragraph, continues=False))
    return quotes


def _dashed_speech(words: Words, paragraph: range) -> int | None:
    """The last word of speech that a dash opens: the paragraph's, or the one before "he said"."""
    forms = words.forms
    if forms[paragraph.start] != "—" or len(paragraph) < 3 or words.gaps[paragraph.start + 1] != ATTACHED:
        return None
    pauses = (word for word in paragraph[1:-1] if forms[word][0] in ",!?")
    tagged = (
        word for word in pauses if not SPEECH_VERBS.isdisjoint(words.lower[word + 1 : min(word + 4, paragraph.stop)])
    )
    return next(tagged, paragraph[-1] if forms[paragraph[-1]][0] in ".!?" else None)


def _opens(words: Words, mark: int, paragraph: range) -> bool:
    if mark == paragraph[-1]:
        return False
    if words.gaps[mark] == ATTACHED and words.forms[mark - 1] not in ("—", "(", "[", ":", "-"):
        return False
    return words.forms[mark] == '"' or words.gaps[mark + 1] == ATTACHED


def _closing_mark(words: Words, marks: list[int], place: int, paragraph: range) -> int | None:
    quotation_mark = words.forms[marks[place - 1]]
    after_a_word = None  # may be an apostrophe, as in "the boys' room"
    for later in range(place, min(len(marks), place + _MOST_INNER_MARKS)):
        mark = marks[later]
        if words.forms[mark] != quotation_mark:
            continue
        if quotation_mark == '"':
            return later
        if words.gaps[mark] == ATTACHED and words.forms[mark - 1][-1] in _CLOSING_PUNCTUATION:
            return later
        if _opens(words, mark, paragraph):
            if after_a_word is not None:
                break
        elif after_a_word is None:
            after_a_word = later
    return after_a_word


def _is_speech(words: Words, first: int, last: int) -> bool:
    if last - first < 2:
        return False
    lead = words.lower[max(0, first - 1)]
    if words.gaps[first] == BROKEN or lead[-1] in _CLOSING_PUNCTUATION or lead in SPEECH_VERBS:
        punctuated = any(form[-1] in _CLOSING_PUNCTUATION for form in words.forms[last - 1 : last + 2])
        is_said = lead in ("said", "cried", "answered", "replied") and words.forms[first + 1][0].isupper()
        return punctuated or is_said or last - first > _LONGEST_INTRODUCED_TERM
    is_exclaimed = words.forms[last - 1][-1] in "!?" and words.forms[first + 1][0].isupper()
    is_title = all(form[0].isupper() for form in words.forms[first + 1 : last] if form.isalpha() and len(form) > 3)
    return last - first > _LONGEST_TERM or (is_exclaimed and (not is_title or words.forms[last - 2].islower()))
