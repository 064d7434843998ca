"""A book's chapters, as stretches of its text."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass

from antecede.english.headings import Heading, find_headings
from antecede.resolved.text import ResolvedText


@dataclass(frozen=True, slots=True)
class Chapter:
    """A chapter, a letter or a scene. Together they hold every word of the book.

    Attributes:
        start: The first character of its heading.
        end: One past the last character of its last word.
        title: Its heading on one line, such as "CHAPTER II. The Pool of Tears". Empty if it has none.
        number: Its place in the book, from 1, whatever its heading says. 0 for what precedes the first heading.
        part: The headings of the volume, book, part or act that it is in, with " / " between them; or "".
    """

    start: int
    end: int
    title: str
    number: int
    part: str = ""


def find_chapters(resolved: ResolvedText) -> list[Chapter]:
    """The chapters in order. A text without headings is one chapter, and a text without words has none."""
    words = resolved.syntax.words
    if not words:
        return []
    headings = [each for each in find_headings(resolved.text) if each.start < words.ends[-1]]
    first_number = 1
    if not headings or words.starts[0] < headings[0].start:
        first_number = 0 if headings else 1
        headings.insert(0, Heading(words.starts[0], words.starts[0], title=""))
    limits = [*(heading.start for heading in headings[1:]), len(resolved.text)]
    chapters = []
    for number, (heading, limit) in enumerate(zip(headings, limits, strict=True), first_number):
        last_word = max(bisect_left(words.starts, limit) - 1, 0)
        end = min(max(words.ends[last_word], heading.end), limit)
        chapters.append(Chapter(heading.start, end, heading.title, number, heading.part))
    return chapters


def chapter_at(chapters: Sequence[Chapter], offset: int) -> Chapter:
    """The chapter that holds a character of the text."""
    return chapters[max(bisect_right(chapters, offset, key=lambda chapter: chapter.start) - 1, 0)]
