"""The headings of a book's chapters, found from its text alone.

Many lines look like a heading: entries in a table of contents, stanzas' numbers, a chapter's own sections, the items
of a list. They are told apart by their numbering, and by how much text each stands over.
"""

from bisect import bisect_left
from collections import Counter, defaultdict
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import regex

from antecede.english.heading_lines import (
    CONTENTS,
    LONGEST_ENTRY,
    SHORTEST_CHAPTER,
    HeadingLine,
    Rank,
    end_of_title_below,
    find_heading_lines,
    is_title,
    on_one_line,
)
from antecede.english.markup import BREAK, HIDDEN, mask_boilerplate, mask_markup
from antecede.english.view import without_controls

_LONGEST_PART_PAGE = 1000  # a part's title page, with its motto or an act's setting
_CLOSERS = ("epilogue", "afterword", "conclusion", "finale", "postscript", "appendix")  # these are in no part
_HTML_HEADING = regex.compile(r"<[hH][1-6][\s>]")


class Heading(NamedTuple):
    """The heading of a chapter, a letter or a scene.

    Attributes:
        start: Its first character; or that of a part's heading, where one stands just above it.
        end: One past the last character of its title.
        title: Its number and title as printed, on one line: "CHAPTER II. The Pool of Tears".
        part: The headings of the volume, book, part or act that it is in, with " / " between them; or "".
    """

    start: int
    end: int
    title: str
    part: str = ""


def find_headings(text: str) -> list[Heading]:
    r"""The chapter-level headings of a text, in order. Most texts that are not books have none.

    Args:
        text: Plain text, Markdown or HTML, which the offsets index.

    Example:
        >>> [heading.title for heading in find_headings("Chapter 1\n\nAna came.\n\nChapter 2\n\nShe left.")]
        ['Chapter 1', 'Chapter 2']
    """
    text = _as_plain_lines(text)
    lines = _without_contents(text, find_heading_lines(text))
    lines = _without_strays(text, _with_numerals_ranked(lines))
    if all(line.rank == Rank.NAMED for line in lines):
        if len(text) < SHORTEST_CHAPTER:
            return []
        from antecede.english.heading_titles import find_unnumbered

        lines = find_unnumbered(text) or lines
    return _gather(text, _with_titles_below(text, lines))


def _as_plain_lines(text: str) -> str:
    """A text of the same length with LF at each line's end, and without tags or Project Gutenberg's licence."""
    text = without_controls(text)
    if _HTML_HEADING.search(text):
        text = mask_markup(text, "html").replace(HIDDEN, " ")
    return mask_boilerplate(text).replace(BREAK, "\n")


def _without_contents(text: str, lines: list[HeadingLine]) -> list[HeadingLine]:
    """A table of contents is a run of headings with little or nothing under them, whose numbers come again."""
    last_of = {_identity(line): index for index, line in enumerate(lines)}
    entries: set[int] = set()
    first = 0
    for index, line in enumerate(lines):
        is_last = index + 1 == len(lines)
        if not is_last and lines[index + 1].start - line.end <= LONGEST_ENTRY:
            continue
        run = _entries_among(text, lines, range(first, index + 1))
        if 2 * sum(last_of[_identity(lines[entry])] > run[-1] for entry in run) > len(run):
            entries.update(run)
        first = index + 1
    return [line for index, line in enumerate(lines) if index not in entries]


def _identity(line: HeadingLine) -> int | str:
    """The contents may have "IV." where the book has "Chapter 4"."""
    return line.number or line.kind


def _entries_among(text: str, lines: list[HeadingLine], run: range) -> range:
    """The part of a run of close headings that would be the contents. The book's first headings may end the run."""
    first = lines[run[0]]
    is_labelled = CONTENTS.search(text, max(first.start - LONGEST_ENTRY, 0), first.start) is not None
    is_plainly_list = is_labelled or _is_bare_list(text, lines, run)
    end = run.stop
    if is_plainly_list:
        # Where the first entry comes again, the book has begun.
        again = (index for index in run[2:] if (lines[index].kind, lines[index].number) == (first.kind, first.number))
        end = next((index for index in again if not _is_bare_list(text, lines, range(index, run.stop))), end)
    last = lines[end - 1]
    is_opening = last.number == 1 or (last.rank == Rank.NAMED and last.kind not in _CLOSERS)
    is_in_later_part = len(run) > 1 and lines[end - 2].rank == Rank.PART and lines[end - 2].number not in (None, 1)
    if end == run.stop and is_opening and not is_in_later_part:
        end -= 1
    if end < run.stop:
        while end > run.start and lines[end - 1].rank == Rank.PART and lines[end - 1].number == 1:
            end -= 1
    most_of_a_kind = max(Counter(line.kind for line in lines[run.start : end]).values(), default=0)
    opens_list = first.number in (None, 1)
    is_list = opens_list and most_of_a_kind >= (2 if is_plainly_list else 3)
    return range(run.start, end) if is_list else range(0)


def _is_bare_list(text: str, lines: list[HeadingLine], run: range) -> bool:
    """Whether a run opens with two headings of a kind that have no prose between them."""
    for above, below in pairwise(lines[run.start : min(run.stop, run.start + 5)]):
        between = text[above.end : below.start].strip()
        if between and (above.has_title or not is_title(between)):
            return False
        if above.kind == below.kind:
            return True
    return False


def _with_numerals_ranked(lines: list[HeadingLine]) -> list[HeadingLine]:
    """Keep the bare numerals that count chapters, or parts, and give them that rank."""
    labelled = [line for line in lines if line.rank != Rank.NUMERAL]
    by_kind = defaultdict(list)
    for sequence in _sequences(lines):
        if _are_chapters(sequence, labelled):
            by_kind[sequence[0].kind].append(sequence)
    if not by_kind:
        return labelled

    def longest(kind: str) -> int:
        return max(map(len, by_kind[kind]))

    # Sections count from 1 in each chapter, so the kind that starts again least often numbers the chapters.
    kind = min(by_kind, key=lambda kind: (len(by_kind[kind]), -longest(kind)))
    chapters = [replace(line, rank=Rank.CHAPTER) for sequence in by_kind.pop(kind) for line in sequence]
    starts = [line.start for line in chapters]
    parts = [
        replace(line, rank=Rank.PART)
        for sequences in by_kind.values()
        for sequence in sequences
        if all(any(0 < start - line.end < LONGEST_ENTRY for start in starts) for line in sequence)
        for line in sequence
    ]
    return sorted([*labelled, *chapters, *parts], key=lambda line: line.start)


def _sequences(lines: list[HeadingLine]) -> list[list[HeadingLine]]:
    """The runs of bare numerals that count upward. One number may be missing or misprinted."""
    sequences: list[list[HeadingLine]] = []
    open_sequences: dict[str, list[list[HeadingLine]]] = defaultdict(list)  # the latest few of each kind
    for line in lines:
        if line.rank == Rank.CHAPTER:
            open_sequences.clear()
        if line.rank != Rank.NUMERAL or not line.number:
            continue
        recent = open_sequences[line.kind]
        steps = [(line.number - (each[-1].number or 0), -age) for age, each in enumerate(recent)]
        if fits := [step for step in steps if step[0] in (1, 2)]:
            recent[-min(fits)[1]].append(line)
        elif line.number <= 2:
            sequences.append([line])
            recent[:] = [*sorted(recent, key=len)[-3:], sequences[-1]]
    return [sequence for sequence in sequences if len(sequence) > 1]


def _are_chapters(sequence: list[HeadingLine], labelled: list[HeadingLine]) -> bool:
    if count := bisect_left(labelled, sequence[0].start, key=lambda line: line.start):
        above = labelled[count - 1]
        opens_named = above.rank == Rank.NAMED and sequence[0].start - above.end < LONGEST_ENTRY
        if above.rank == Rank.CHAPTER or opens_named:
            return False  # sections
    sizes = [below.start - line.end for line, below in pairwise(sequence)]
    return bool(np.median(sizes) >= SHORTEST_CHAPTER)


def _without_strays(text: str, lines: list[HeadingLine]) -> list[HeadingLine]:
    """Drop "Conclusion" as the title of a numbered chapter, and the chapters that notes at the end refer to."""
    kept: list[HeadingLine] = []
    for line, limit in zip(lines, _limits(text, lines), strict=True):
        above = kept[-1] if kept else None
        if above is not None and above.rank == Rank.CHAPTER:
            is_its_title = line.rank == Rank.NAMED and not above.has_title and text[above.end : line.start].isspace()
            goes_back = line.kind == above.kind and 1 < (line.number or 0) < (above.number or 0)
            if is_its_title or (goes_back and limit - line.end < SHORTEST_CHAPTER):
                continue
        kept.append(line)
    return kept


def _limits(text: str, lines: list[HeadingLine]) -> list[int]:
    """Where the text under each line ends."""
    return [*(line.start for line in lines), len(text)][1:]


def _with_titles_below(text: str, lines: list[HeadingLine]) -> list[HeadingLine]:
    """The line under a number is its title if that holds for most of its kind. Else it is a cry, or an address."""
    ends = [
        None if line.has_title else end_of_title_below(text, line, limit)
        for line, limit in zip(lines, _limits(text, lines), strict=True)
    ]
    votes: Counter[str] = Counter()
    for line, end in zip(lines, ends, strict=True):
        if not line.has_title:
            votes[line.kind] += -1 if end is None else 1
    return [
        replace(line, end=end) if end is not None and votes[line.kind] > 0 else line
        for line, end in zip(lines, ends, strict=True)
    ]


def _gather(text: str, lines: list[HeadingLine]) -> list[Heading]:
    """A part's heading joins that of its first chapter. A part with text of its own is a chapter too."""
    headings = []
    parts: dict[str, str] = {}  # the title of each kind that is open, the outermost first
    start = None
    for line, below in zip(lines, [*lines[1:], None], strict=False):
        title = _title_of(text, line)
        start = line.start if start is None else start
        if line.rank == Rank.PART:
            kinds = list(parts)
            outer = kinds[: kinds.index(line.kind)] if line.kind in parts else kinds
            parts = {kind: parts[kind] for kind in outer} | {line.kind: title}
            if below is not None and below.kind != line.kind and below.start - line.end < _LONGEST_PART_PAGE:
                continue
        around = [] if line.kind in _CLOSERS else [each for kind, each in parts.items() if kind != line.kind]
        headings.append(Heading(start, line.end, title, " / ".join(around)))
        start = None
    return headings


def _title_of(text: str, line: HeadingLine) -> str:
    number, _, below = text[line.start : line.end].partition("\n")
    number, below = on_one_line(number), on_one_line(below)
    needs_stop = below and not line.has_title and number[-1].isalnum()
    return f"{number}. {below}" if needs_stop else f"{number} {below}".strip()
