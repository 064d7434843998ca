"""Lines that have the shape of a heading. Whether one is a heading depends on the others, as `headings` decides."""

from dataclasses import dataclass
from enum import IntEnum
from itertools import pairwise
from typing import NamedTuple

import regex

from antecede.english.word_lists import word_set

LONGEST_ENTRY = 600  # characters of a table of contents for one chapter, with its summary
SHORTEST_CHAPTER = 1000  # as a median, where no keyword says that it is one
CONTENTS = regex.compile(r"^[ \t_*#]*+(?:table of )?contents[ \t_*.:]*+$", regex.MULTILINE | regex.IGNORECASE)


class Rank(IntEnum):
    """How much of a book a heading stands over."""

    PART = 0  # "Volume II", "Act I"
    CHAPTER = 1  # "Chapter 3", "Letter IV", "Scene 2"
    NAMED = 2  # "Prologue"
    NUMERAL = 3  # "XII", which may be a part, a chapter, a section, a stanza or an item of a list


@dataclass(frozen=True)
class HeadingLine:
    """A possible heading. Those of one `kind` are numbered together."""

    start: int
    end: int
    rank: Rank
    kind: str  # its keyword, or how a bare numeral is written
    number: int | None
    has_title: bool


_UNITS = (
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen "
    "eighteen nineteen",
    "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth "
    "fifteenth sixteenth seventeenth eighteenth nineteenth",
    "primus secundus tertius quartus quintus",  # early plays
    "prima secunda tertia quarta quinta sexta septima",
)
_TENS = (
    "twenty thirty forty fifty sixty seventy eighty ninety",
    "twentieth thirtieth fortieth fiftieth sixtieth seventieth eightieth ninetieth",
)
_NUMBER_WORDS = {word: value for words in _UNITS for value, word in enumerate(words.split(), 1)}
_NUMBER_WORDS |= {word: 10 * value for words in _TENS for value, word in enumerate(words.split(), 2)}
_ROMAN_DIGITS = {"i": 1, "v": 5, "x": 10, "l": 50, "c": 100}
_ROMAN = regex.compile(r"C*+(?:XC|XL|L?X{0,4})(?:IX|IV|V?I{0,4})", regex.IGNORECASE)

_PARTS = word_set("volume vol book part act actus phase period epoch narrative")
_CHAPTERS = word_set("chapter chap letter scene scena scoena stave canto episode adventure")
_KEYWORDS = _PARTS | _CHAPTERS
_NAMES = word_set(
    "prologue epilogue preface foreword afterword introduction introductory induction prelude interlude conclusion "
    "finale postscript appendix"
)
# The pattern only cuts a line's opening into words, since one that listed them all would be slow to compile.
_LINE = regex.compile(
    r"""
    ^[ \t]*+ (?P<line> (?:\#{1,6}[ ])? [ \t_*=~\[\]—–-]*+
    (?: (?:\d{1,3}[A-Z]?\.?[ ]++)? (?P<slug>INT|EXT|I/E)(?=[./ ])
      | (?=[A-Z\d]) (?i:(?:the|author['’]s)[ ])? (?P<first>[A-Za-z]{1,12}+|\d{1,3}+)(?![\p{L}\d'’]|[.,:]\d) )
    [^\n]{0,200}+ ) $
    """,
    regex.VERBOSE | regex.MULTILINE,
)
_NEXT_WORD = regex.compile(r"(?P<gap>\.?[ ]++(?i:the[ ]|and[ ])?|-)(?P<word>[A-Za-z]++|\d{1,3}+)(?![\p{L}\d'’])")
_SEPARATOR = regex.compile(r"[ \t_*\]]*+(?:[.:)—–]|--|(?<=[ ])[-\[(]|,(?=[ ]++(?i:chap|scene)))")
_REST_OF_PARAGRAPH = regex.compile(r"(?:\n[ \t]*+\S[^\n]*+){0,4}")
_NEXT_PARAGRAPH = regex.compile(r"\s++(?P<title>[^\n]{1,120}+(?:\n[ \t]*+\S[^\n]{0,120}+){0,2}+)(?=\n[ \t]*+\n)")
_NOT_A_TITLE = regex.compile(r"^[IVX\d]++\W*+$|,\s*+$|\d(?:st|nd|rd|th), 1\d")  # a section, a greeting, a date
_ENDS_SENTENCE = regex.compile(r"""[.!?]["'”’)\]]*+\s*+$""", regex.REVERSE)
_LONGEST_LONE_LINE = 60  # where prose follows at once, a longer line is its first
_FULL_LINE = 55  # a title that is this long may go on in the next line


class _Label(NamedTuple):
    """How a heading opens: "Chapter IV", "The First Book", "Epilogue", "12" or "INT"."""

    end: int
    rank: Rank
    kind: str
    number: int | None


def find_heading_lines(text: str) -> list[HeadingLine]:
    """Each line that could be a heading, in a text whose lines end in LF."""
    lines: list[HeadingLine] = []
    for match in _LINE.finditer(text):
        label = _read_label(text, match)
        if label is None:
            continue
        above = text[text.rfind("\n", 0, max(match.start() - 1, 0)) + 1 : match.start()]
        is_stacked = bool(lines) and lines[-1].end >= match.start() - len(above)
        # A file with a paragraph on each line may have no blank lines at all.
        follows_sentence = label.rank <= Rank.CHAPTER and _ENDS_SENTENCE.search(above) is not None
        if (not above.strip() or is_stacked or follows_sentence) and (line := _read_line(text, match, label)):
            lines.append(line)
    return lines


def _read_label(text: str, match: regex.Match[str]) -> _Label | None:
    if match["slug"]:
        return _Label(match.end("slug"), Rank.CHAPTER, "scene", None) if match["line"].isupper() else None
    first, end = match["first"], match.end("first")
    if first.lower() in _NAMES:
        return _Label(end, Rank.NAMED, first.lower(), None)
    if first.lower() in _KEYWORDS:
        following = _NEXT_WORD.match(text, end)
        if following is None or following["gap"] == "-":
            return None
        number = _read_number(text, following["word"], following.end())
        return None if number is None else _with_keyword(first, *number)
    number = _read_number(text, first, end)
    if number is None:
        return None
    following = _NEXT_WORD.match(text, number[1])
    if text[number[1] - 2 : number[1]].lower() in ("st", "nd", "rd", "th"):
        has_keyword = following is not None and following["word"].lower() in _KEYWORDS
        return _with_keyword(following["word"], number[0], following.end()) if following and has_keyword else None
    kind = "arabic" if first.isdigit() else "words" if first.lower() in _NUMBER_WORDS else "roman"
    return _Label(number[1], Rank.NUMERAL, kind, number[0])


def _with_keyword(keyword: str, number: int | None, end: int) -> _Label:
    """Three letters make one kind of "Chap." and "Chapter", or of "Scena" and "Scene"."""
    return _Label(end, Rank.PART if keyword.lower() in _PARTS else Rank.CHAPTER, keyword[:3].lower(), number)


def _read_number(text: str, word: str, end: int) -> tuple[int | None, int] | None:
    """The value of the number that opens with a word, and where it ends. "Last" has no value."""
    if word.isdigit():
        return int(word), end
    if word.lower() == "last":
        return None, end
    if _ROMAN.fullmatch(word):
        digits = [_ROMAN_DIGITS[letter] for letter in word.lower()]
        return sum(-digit if digit < after else digit for digit, after in pairwise([*digits, 0])), end
    value = _NUMBER_WORDS.get(word.lower())
    if value is None:
        return None
    while (following := _NEXT_WORD.match(text, end)) and "." not in following["gap"]:
        word = following["word"].lower()
        if word in ("hundred", "hundredth") and value < 10:
            value *= 100
        elif word in _NUMBER_WORDS and value % 10 == 0 and value > max(_NUMBER_WORDS[word], 10):
            value += _NUMBER_WORDS[word]
        else:
            break
        end = following.end()
    return value, end


def _read_line(text: str, match: regex.Match[str], label: _Label) -> HeadingLine | None:
    start = match.start("line")
    end: int | None = start + len(match["line"].rstrip())
    rest = text[label.end : match.end()]
    has_title = any(character.isalnum() for character in rest)
    if has_title and not match["slug"]:
        end = _end_of_title(text, match, label)
    elif not has_title and any(mark in rest for mark in ",;!?\"”'’"):
        return None
    return None if end is None else HeadingLine(start, end, label.rank, label.kind, label.number, has_title)


def _end_of_title(text: str, match: regex.Match[str], label: _Label) -> int | None:
    """Where a title that starts on the number's line ends. None if the line opens a paragraph of prose."""
    rest, has_keyword = text[label.end : match.end()], label.rank <= Rank.CHAPTER
    is_capitals = has_keyword and text[match.start() : label.end].isupper() and rest[0] == " "
    is_separated = is_capitals or _SEPARATOR.match(rest) is not None
    if not is_separated and not (rest[0] in " \t" and is_title(rest) and (has_keyword or _is_plain(rest))):
        return None
    end = label.end + len(rest.rstrip())
    following = _REST_OF_PARAGRAPH.match(text, match.end())
    below = following[0] if following else ""
    next_line = _LINE.match(below, 1)
    if not below or (next_line and _read_label(below, next_line)):
        is_item = not has_keyword and len(rest) > 2 * _FULL_LINE
        return None if is_item else end
    is_wrapped = len(match[0]) >= _FULL_LINE and below.count("\n") <= 3
    is_set_apart = not "".join(text[max(match.start() - 200, 0) : match.start()].split("\n")[-3:]).strip()
    if is_wrapped and (is_title(rest + below) or (has_keyword and is_separated and is_set_apart)):
        return match.end() + len(below.rstrip())
    opens_prose = len(match["line"]) > _LONGEST_LONE_LINE or below.lstrip()[0].islower() or text[end - 1] == ","
    return None if opens_prose or not has_keyword else end


def _is_plain(title: str) -> bool:
    """Without a keyword or a full stop before it, only a lack of end marks tells a title from "I AM BORN!"."""
    return not title.lstrip()[0].islower() and _ENDS_SENTENCE.search(title) is None


def is_title(line: str) -> bool:
    """Whether most of a line's longer words, and its first, have capitals."""
    words = regex.findall(r"\p{L}[\p{L}'’-]*+", line)
    if not words or words[0][0].islower():
        return False
    long_words = [word for word in words if len(word) > 3] or words
    return 3 * sum(word[0].isupper() for word in long_words) >= 2 * len(long_words)


def end_of_title_below(text: str, line: HeadingLine, limit: int) -> int | None:
    """Where the paragraph under a heading's number ends, if it could be its title and lies before `limit`."""
    match = _NEXT_PARAGRAPH.match(text, line.end, limit)
    if match is None or _NOT_A_TITLE.search(match["title"]):
        return None
    title = match["title"].rstrip()
    is_bare_phrase = "\n" not in title and title[-1].isalnum() and title[0].isupper()
    is_setting = line.kind == "sce" and "\n" not in title and title.endswith(".") and ":" not in title
    return match.start("title") + len(title) if is_title(title) or is_bare_phrase or is_setting else None


def on_one_line(title: str) -> str:
    """A title without its line ends, its marks of emphasis and its rules."""
    return " ".join(regex.sub(r"^[#=\s]++|[=\s]++$|[_*]", "", title).split())
