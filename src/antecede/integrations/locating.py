"""Finding the pieces that another framework's splitter gave in the text that they were cut from.

Splitters overlap their pieces, change white space, drop tags, headings and soft hyphens, cut an emoji in two, and
move a bold word to the end of its paragraph. So a piece is sought whole, then by its letters, and then part by part.
"""

import html
import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from antecede.arrays import Span

_VISIBLE = re.compile(r"\S+")
_LETTERS = re.compile(r"[^\W_]+")
_HTML_PART = re.compile(r"(?P<tag><[^<>]*>)|(?P<reference>&#?\w+;)|[^\W_]+")
# In letters.
_TELLING = 12  # a shorter part says nothing of where its piece begins
_UNIQUE = 32  # a shorter part could be found anywhere, so it is sought only nearby
_NEARBY = 200


class _View:
    """Some of a text's characters as one string, and the way between its offsets and the text's."""

    def __init__(self, runs: Iterable[tuple[int, str]]) -> None:
        kept = list(runs)
        self.text = "".join(run for _, run in kept)
        self._sources = [start for start, _ in kept]
        self._starts = [0, *accumulate(len(run) for _, run in kept)]

    def source(self, offset: int) -> int:
        """Where one of its characters lies in the text."""
        run = bisect_right(self._starts, offset) - 1
        return self._sources[run] + offset - self._starts[run]

    def span(self, start: int, end: int) -> Span:
        """Where a part of it lies in the text."""
        return self.source(start), self.source(end - 1) + 1

    def offset(self, source: int) -> int:
        """How many of its characters come before an offset of the text."""
        run = bisect_right(self._sources, source) - 1
        return 0 if run < 0 else min(self._starts[run] + source - self._sources[run], self._starts[run + 1])


class _Match(NamedTuple):
    """A stretch that a piece's view and the text's have in common."""

    in_piece: int
    in_text: int
    length: int


class Place(NamedTuple):
    """Where a piece lies in its text."""

    start: int
    end: int
    piece: _View
    text: _View
    matches: Sequence[_Match]

    def within_piece(self, start: int, end: int) -> Span | None:
        """Where a span of the text lies in the piece, or None if the piece does not have it whole."""
        first, stop = self.text.offset(start), self.text.offset(end)
        for in_piece, in_text, length in self.matches:
            if in_text <= first < stop <= in_text + length:
                return self.piece.span(first - in_text + in_piece, stop - in_text + in_piece)
        return None


def locate(text: str, pieces: Iterable[str]) -> list[Place | None]:
    """The place of each piece, or None for one that is blank or has next to nothing of the text."""
    finder = _Finder(text)
    places = []
    previous = (-1, 0)
    for piece in pieces:
        place = finder.find(piece, previous)
        places.append(place)
        if place:
            previous = (place.start, place.end)
    return places


class _Finder:
    def __init__(self, text: str) -> None:
        self._text, self._visible = text, _view(_VISIBLE, text)

    @cached_property
    def _loose_views(self) -> list[_View]:
        """The letters and digits: without HTML's tags if there are any, and with them."""
        with_tags = _view(_LETTERS, self._text)
        return [_View(_letters_of_html(self._text)), with_tags] if "<" in self._text else [with_tags]

    def find(self, piece: str, previous: Span) -> Place | None:
        """A piece's place, given that of the piece before it."""
        visible = _view(_VISIBLE, piece)
        if not visible.text:
            return None
        exact = _whole(visible, self._visible, previous, _onward)
        if exact and self._visible.offset(exact.start) <= self._visible.offset(previous[1]):
            return exact
        letters = _view(_LETTERS, piece)
        loose_views = self._loose_views if letters.text else []
        loose = (_whole(letters, view, previous, _onward) for view in loose_views)
        # A copy that is spelled exactly so may come later than the place itself.
        if onward := [place for place in (exact, *loose) if place]:
            nearest = min(onward, key=lambda place: place.start)
            return exact if exact and exact.start < nearest.end else nearest
        for own, view in [(visible, self._visible), *((letters, view) for view in loose_views)]:
            if earlier := _whole(own, view, previous, _backward):
                return earlier
        in_parts = (_in_parts(letters, view, previous) for view in loose_views)
        return max(filter(None, in_parts), key=lambda place: sum(match.length for match in place.matches), default=None)


def _view(pattern: re.Pattern[str], text: str) -> _View:
    return _View((match.start(), match[0]) for match in pattern.finditer(text))


def _letters_of_html(text: str) -> Iterator[tuple[int, str]]:
    for match in _HTML_PART.finditer(text):
        if match["reference"]:
            if (character := html.unescape(match[0])).isalnum():
                yield match.start(), character
        elif not match["tag"]:
            yield match.start(), match[0]


def _whole(piece: _View, text: _View, previous: Span, find: Callable[[str, str, int, int], int]) -> Place | None:
    start = find(text.text, piece.text, text.offset(previous[0] + 1), text.offset(previous[1]))
    if start < 0:
        return None
    return Place(*text.span(start, start + len(piece.text)), piece, text, [_Match(0, start, len(piece.text))])


def _onward(text: str, piece: str, earliest: int, previous_end: int) -> int:
    """A place that ends after the piece before: the latest that leaves no gap, else the next; else -1."""
    earliest = max(earliest, previous_end - len(piece) + 1)
    place = text.rfind(piece, earliest, previous_end + len(piece))
    return place if place >= 0 else text.find(piece, previous_end)


def _backward(text: str, piece: str, earliest: int, previous_end: int) -> int:
    """A place within the piece before or, for a splitter that starts again with smaller pieces, the first."""
    place = text.find(piece, max(0, earliest - 1), previous_end)
    return place if place >= 0 else text.find(piece)


def _in_parts(piece: _View, text: _View, previous: Span) -> Place | None:
    """Take the longest opening of what is left of a piece that the text has, again and again."""
    floor = text.offset(previous[0] + 1)
    matches: list[_Match] = []
    done, cursor = 0, text.offset(previous[1])
    while done < len(piece.text):
        length, start = _longest_opening(piece.text, done, text.text, cursor, floor)
        if length:
            matches.append(_Match(done, start, length))
            cursor = max(cursor, start + length)
        done += max(1, length)
    telling = [match for match in matches if match.length >= _TELLING] or matches
    if 2 * sum(match.length for match in matches) <= len(piece.text):
        return None
    start, end = min(match.in_text for match in telling), max(match.in_text + match.length for match in matches)
    return Place(*text.span(start, end), piece, text, matches)


def _longest_opening(piece: str, done: int, text: str, cursor: int, floor: int) -> tuple[int, int]:
    """Its length and its place: after the cursor or, if the splitter has changed the order, before it."""

    def place_of(length: int) -> int:
        part = piece[done : done + length]
        reach = _NEARBY if length < _UNIQUE else _NEARBY * len(piece)
        place = text.find(part, cursor, cursor + reach + length)
        if place == cursor or (place >= 0 and length >= _TELLING):
            return place
        earlier = text.rfind(part, floor, cursor + length)
        return earlier if earlier >= 0 else place

    least = min(3, len(piece) - done)
    length = bisect_left(range(least, len(piece) - done + 1), True, key=lambda each: place_of(each) < 0) + least - 1
    return (length, place_of(length)) if length >= least else (0, -1)
