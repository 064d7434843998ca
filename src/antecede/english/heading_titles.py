"""The headings of a book whose chapters have titles and no numbers."""

from collections import Counter
from itertools import pairwise

import numpy as np
import regex

from antecede.english.heading_lines import CONTENTS, LONGEST_ENTRY, SHORTEST_CHAPTER, HeadingLine, Rank, on_one_line

_LONGEST_TITLE = 70  # of a chapter that has no number
_MARKDOWN_HEADING = regex.compile(r"^(?P<level>#{1,3}) +\S[^\n]{0,120}$", regex.MULTILINE)
_PARAGRAPH = regex.compile(r"\G\s*+(?P<title>[^\n]++(?:\n[ \t]*+\S[^\n]*+)*+)")
_ENTRY = regex.compile(r"^[ \t]*+(?P<title>\S[^\n]*+)", regex.MULTILINE)


def find_unnumbered(text: str) -> list[HeadingLine]:
    """Markdown's headings, those that the contents list, or lines of capitals."""
    marked = list(_MARKDOWN_HEADING.finditer(text)) if "# " in text else []
    counts = Counter(match["level"] for match in marked)
    level = min((level for level, count in counts.items() if count > 1), default=None)
    spans = [match.span() for match in marked if match["level"] == level]
    if not spans:
        lone = [match for match in _PARAGRAPH.finditer(text) if _is_lone_line(match["title"])]
        spans = _listed_in_contents(text, lone) or _set_apart(lone)
    sizes = [below[0] - above[1] for above, below in pairwise(spans)]
    if not sizes or np.median(sizes) < SHORTEST_CHAPTER:
        return []
    return [HeadingLine(start, end, Rank.CHAPTER, "title", None, has_title=True) for start, end in spans]


def _is_lone_line(paragraph: str) -> bool:
    return len(paragraph) <= _LONGEST_TITLE and "\n" not in paragraph


def _listed_in_contents(text: str, lone: list[regex.Match[str]]) -> list[tuple[int, int]]:
    contents = CONTENTS.search(text)
    if contents is None:
        return []
    last_of = {on_one_line(match["title"].rstrip(" .")).lower(): match.span("title") for match in lone}
    spans: list[tuple[int, int]] = []
    for entry in _ENTRY.finditer(text, contents.end()):
        span = last_of.get(on_one_line(entry["title"].rstrip(" .0123456789")).lower())
        if span is not None and span[0] > entry.end():
            spans.append(span)
        elif entry.start() - contents.end() > LONGEST_ENTRY * (len(spans) + 1) or (spans and entry.end() > spans[0][0]):
            break
    return sorted(set(spans))


def _set_apart(lone: list[regex.Match[str]]) -> list[tuple[int, int]]:
    """Lines of capitals under two blank lines or more. One that comes twice names a speaker, or heads each page."""
    apart = [
        match
        for match in lone
        if (match.start() == 0 or match[0].count("\n") > 2)
        and match["title"].isupper()
        and regex.fullmatch(r"(?!THE END|FINIS)\p{L}.*[\p{L}\d.]\s*", match["title"])
    ]
    counts = Counter(match["title"].strip() for match in apart)
    spans = [match.span("title") for match in apart if counts[match["title"].strip()] == 1]
    while len(spans) > 1 and spans[1][0] - spans[0][1] < LONGEST_ENTRY:
        del spans[0]  # the title page
    return spans if len(spans) > 2 else []
