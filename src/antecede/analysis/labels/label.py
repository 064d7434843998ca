"""A label, and what transcripts and scripts have in common."""

from enum import Enum
from typing import NamedTuple

from antecede.english.word_lists import word_set
from antecede.english.words import Words

MOST_LABEL_WORDS = 4
LATEST_LONE_LABEL = 3  # words from the text's start
_LONGEST_DIRECTION = 200  # words in brackets
LONGEST_SPEECH = 700  # words from one label to the next, where they may be strays in prose
TALK = word_set("i my me we you your thou thy thee ? !")
BRACKETS = {"[": "]", "(": ")"}


class Style(Enum):
    """How a label is set off from its speech."""

    COLON = "Ana: Hello."
    STOP = "Ana. Hello."
    ALONE = "Ana, on a line of its own"
    CAPITALS = "ANA Hello."


class Label(NamedTuple):
    """The name that opens a turn. All numbers are words."""

    first: int
    last: int
    style: Style
    paragraph: int  # where its paragraph starts, perhaps with a timestamp
    speech: int  # where what follows it starts


def name_of(words: Words, label: Label) -> tuple[str, ...]:
    """A label's words, in lower case."""
    return tuple(words.lower[label.first : label.last + 1])


def after_brackets(forms: list[str], word: int, stop: int) -> int:
    """Where the direction in brackets that opens at a word ends; the word itself, if none does."""
    if word == stop or forms[word] not in BRACKETS:
        return word
    inside = range(word + 1, min(stop, word + _LONGEST_DIRECTION))
    # Printers leave the bracket of an exit open.
    unclosed = stop if forms[word] == "[" and len(inside) < _LONGEST_DIRECTION - 1 else word
    return next((each + 1 for each in inside if forms[each] == BRACKETS[forms[word]]), unclosed)
