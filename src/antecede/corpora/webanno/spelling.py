"""How the format spells text and values, and how a sentence's id keeps what it has no place for."""

import re
from typing import NamedTuple, Self

FORMAT_LINE = "#FORMAT=WebAnno TSV "
NO_ANNOTATION, NO_VALUE = "_", "*"

_LETTERS = {"\t": "t", "\n": "n", "\r": "r", "\f": "f", "\b": "b"}
_CONTROLS = {letter: control for control, letter in _LETTERS.items()}
_RESERVED_IN_TEXT = re.compile(r"[\\\x00-\x0a\x0c-\x1f]")
_RESERVED_IN_VALUES = re.compile(r"[\\\[\]|_;*\t\n]|-(?=>)")
_ESCAPE = re.compile(r"(?:\\u[0-9A-Fa-f]{4})+|\\[\\\[\]|_;*\-\"'tnrfb\x00-\x1f]")
_STACKED = re.compile(r"(?:\\.|[^|])+")
_HEX = "((?:[0-9a-f]{2})*)"
_SENTENCE_ID = re.compile(f"s[0-9]+x{_HEX}x{_HEX}x{_HEX}")


def escape_text(text: str) -> str:
    """One line of a sentence, for `#Text=`. INCEpTION undoes fewer escapes there than in a value."""
    return _RESERVED_IN_TEXT.sub(_escaped, text)


def escape_value(value: str) -> str:
    """A feature's value, for a column."""
    return _RESERVED_IN_VALUES.sub(_escaped, value)


def _escaped(match: re.Match[str]) -> str:
    return "\\" + _LETTERS.get(match[0], match[0])


def unescape(escaped: str) -> str:
    """Of text and values alike. Versions 3.0 and 3.1 also wrote Java's escapes for UTF-16 units."""

    def character(match: re.Match[str]) -> str:
        if match[0][1] == "u":
            return bytes.fromhex(match[0].replace("\\u", "")).decode("utf-16-be", "surrogatepass")
        return _CONTROLS.get(match[0][1], match[0][1])

    return _ESCAPE.sub(character, escaped)


def stacked(cell: str) -> list[str]:
    """The values of a cell, one for each annotation there, and still escaped."""
    return [] if cell == NO_ANNOTATION else _STACKED.findall(cell)


def utf16_length(text: str) -> int:
    """What the format's offsets count."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


class SentenceNote(NamedTuple):
    """What would be lost around a sentence. It goes into the sentence's id, which INCEpTION keeps.

    An id has only letters and digits, so each part is in hexadecimal.
    """

    before: str = ""  # the white space before it, if that is not one space
    after: str = ""  # the white space after the last sentence
    identity: str = ""  # of the first sentence: the note that names the document

    def as_id(self, number: int) -> str:
        """The id of the sentence with this number."""
        return "x".join([f"s{number}", *(part.encode().hex() for part in self)])

    @classmethod
    def from_id(cls, id: str) -> Self:
        """The note in an id. It is empty if the id is someone else's."""
        match = _SENTENCE_ID.fullmatch(id.strip())
        return cls(*(bytes.fromhex(part).decode(errors="replace") for part in match.groups())) if match else cls()
