"""Lines that have the shape of a heading. Whether one is a heading depends on the others, as `headings` decides."""

from dataclasses import dataclass
from enum import IntEnum

import regex

from antecede.english.word_lists import word_set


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
_ROMAN_DIGITS = {"i": 1, "v": 5, "x": 10, "l": 50, "c": 100, "d": 500}

_PARTS = word_set("volume vol book part act actus phase period epoch narrative")
_CHAPTERS = word_set("chapter chap letter scene scena scoena stave canto episode adventure")
_NAMES = (
    "prologue|epilogue|preface|foreword|afterword|introduction|introductory|induction|prelude|interlude|conclusion"
    "|finale|postscript|appendix"
)
_WORD = "|".join(sorted([*_NUMBER_WORDS, "hundred", "hundredth"], key=len, reverse=True))
_IN_WORDS = rf"(?i:{_WORD})(?:(?:-|[ ]|[ ](?i:and)[ ])(?i:{_WORD})){{0,3}}"
_NUMBER = rf"(?:\d{{1,3}}|[IVXLCD]{{1,10}}|[ivxl]{{1,8}}|{_IN_WORDS}|(?i:last))(?![\p{{L}}\d'’])"
_KEYWORD = rf"(?=\p{{Lu}})(?i:{'|'.join(sorted(_PARTS | _CHAPTERS, key=len, reverse=True))})"
_ORNAMENT = r"[ \t_*=~\[\]—–-]"
_LINE = regex.compile(
    rf"""
    ^[ \t]*+ (?P<line> (?:\#{{1,6}}[ ])? {_ORNAMENT}*+
    (?: (?P<keyword>{_KEYWORD}) \.?[ ]++ (?:(?i:the)[ ])? (?P<number>{_NUMBER})
      | (?=\p{{Lu}}) (?i:the[ ])? (?P<number>(?i:{_WORD}|last))(?<=(?i:st|nd|rd|th))[ ](?P<keyword>{_KEYWORD})\b
      | (?=\p{{Lu}}) (?i:(?:the|author['’]s)[ ])? (?P<name>(?i:{_NAMES}))\b
      | (?:\d{{1,3}}[A-Z]?\.?[ ]++)? (?P<slug>INT|EXT|I/E)(?=[./ ])
      | (?P<numeral>\d{{1,3}}|[IVXLC]{{1,10}}|(?=\p{{Lu}}){_IN_WORDS})(?![\p{{L}}\d'’])
    ) (?P<rest>[^\n]{{0,200}}+) ) $
    """,
    regex.VERBOSE | regex.MULTILINE,
)
_SEPARATOR = regex.compile(r"[ \t_*\]]*+(?:[.:)—–]|--|(?<=[ ])-|,(?=[ ]++(?i:chap|scene)))")
_REST_OF_PARAGRAPH = regex.compile(r"(?:\n[ \t]*+\S[^\n]*+){0,4}")
_NEXT_PARAGRAPH = regex.compile(r"\s++(?P<title>[^\n]{1,120}+(?:\n[ \t]*+\S[^\n]{0,120}+){0,2}+)(?=\n[ \t]*+\n)")
_NOT_A_TITLE = regex.compile(r"^[IVX\d]++\W*+$|,\s*+$|\d(?:st|nd|rd|th), 1\d")  # a section, a greeting, a date
_ENDS_SENTENCE = regex.compile(r"""[.!?]["'”’)\]]*+\s*+$""", regex.REVERSE)
_LONGEST_LONE_LINE = 60  # where prose follows at once, a longer line is its first
_FULL_LINE = 55  # a title that is this long may go on in the next line


def find_heading_lines(text: str) -> list[HeadingLine]:
    """Each line that could be a heading, in a text whose lines end in LF."""
    lines: list[HeadingLine] = []
    for match in _LINE.finditer(text):
        above = text[text.rfind("\n", 0, max(match.start() - 1, 0)) + 1 : match.start()]
        is_stacked = bool(lines) and lines[-1].end >= match.start() - len(above)
        # A file with a paragraph on each line may have no blank lines at all.
        follows_sentence = bool(match["keyword"] or match["slug"]) and _ENDS_SENTENCE.search(above) is not None
        if (not above.strip() or is_stacked or follows_sentence) and (line := _read_line(text, match)):
            lines.append(line)
    return lines


def _read_line(text: str, match: regex.Match[str]) -> HeadingLine | None:
    start, end, rest = match.start("line"), match.start("line") + len(match["line"].rstrip()), match["rest"]
    has_title = any(character.isalnum() for character in rest)
    if match["slug"]:
        return HeadingLine(start, end, Rank.CHAPTER, "scene", None, has_title=True) if rest.isupper() else None
    if has_title:
        title_end = _end_of_title(text, match, end)
        if title_end is None:
            return None
        end = title_end
    elif regex.search(r"""[,;!?"”'’]""", rest):
        return None
    if match["name"]:
        return HeadingLine(start, end, Rank.NAMED, match["name"].lower(), None, has_title)
    if numeral := match["numeral"]:
        kind = "arabic" if numeral.isdigit() else "words" if numeral.lower().strip("ivxlc") else "roman"
        return HeadingLine(start, end, Rank.NUMERAL, kind, _value(numeral), has_title)
    keyword = match["keyword"].lower()
    rank = Rank.PART if keyword in _PARTS else Rank.CHAPTER
    return HeadingLine(start, end, rank, keyword[:3], _value(match["number"]), has_title)


def _end_of_title(text: str, match: regex.Match[str], end: int) -> int | None:
    """Where a title that starts on the number's line ends. None if the line opens a paragraph of prose."""
    rest = match["rest"]
    is_separated = _SEPARATOR.match(rest) is not None
    if not is_separated and not (rest[0] in " \t" and is_title(rest) and (match["keyword"] or _is_plain(rest))):
        return None
    following = _REST_OF_PARAGRAPH.match(text, match.end())
    below = following[0] if following else ""
    if not below or _LINE.match(below, 1):
        is_item = bool(match["numeral"] or match["name"]) and len(rest) > 2 * _FULL_LINE
        return None if is_item else end
    is_wrapped = len(match[0]) >= _FULL_LINE and below.count("\n") <= 3
    if is_wrapped and (is_title(rest + below) or (match["keyword"] and is_separated)):
        return match.end() + len(below.rstrip())
    opens_prose = len(match["line"]) > _LONGEST_LONE_LINE or below.lstrip()[0].islower()
    return None if opens_prose or not match["keyword"] else end


def _is_plain(title: str) -> bool:
    """Without a keyword or a full stop before it, only a lack of end marks tells a title from "I AM BORN!"."""
    return not title.lstrip()[0].islower() and _ENDS_SENTENCE.search(title) is None


def _value(number: str) -> int | None:
    number = number.lower()
    if number.isdigit():
        return int(number)
    if number == "last":
        return None
    if not number.strip("ivxlcd"):
        digits = [_ROMAN_DIGITS[letter] for letter in number]
        return sum(-digit if digit < after else digit for digit, after in zip(digits, [*digits[1:], 0], strict=True))
    value = 0
    for word in regex.split("[ -]", number):
        value = max(value, 1) * 100 if word.startswith("hundred") else value + _NUMBER_WORDS.get(word, 0)
    return value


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
