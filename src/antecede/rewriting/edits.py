"""A rewritten text, and the way between its offsets and the original's."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate

from antecede.arrays import Span
from antecede.document import Mention


@dataclass(frozen=True, slots=True)
class Edit:
    """`text` takes the place of `doc.text[start:end]`."""

    start: int
    end: int
    text: str
    confidence: float  # that the name is right
    mention: Mention = field(repr=False)  # the one replaced, also for the edit of a verb that agrees with it
    sources: tuple[Mention, ...] = field(default=(), repr=False)  # where the name came from; none for a verb


@dataclass(frozen=True)
class Rewritten:
    text: str
    edits: tuple[Edit, ...]
    start: int = 0  # where it begins in the original

    @classmethod
    def apply(cls, original: str, edits: Sequence[Edit], start: int, end: int) -> "Rewritten":
        places = [start, *(edit.end for edit in edits)]
        parts = [original[place : edit.start] + edit.text for place, edit in zip(places, edits, strict=False)]
        return cls("".join(parts) + original[places[-1] : end], tuple(edits), start)

    @cached_property
    def _spans(self) -> tuple[list[Span], list[Span]]:
        """Each edit in the original and in `text`, after an empty one that aligns their starts."""
        shifts = list(accumulate((len(edit.text) - edit.end + edit.start for edit in self.edits), initial=-self.start))
        new = [
            (edit.start + shift, edit.start + shift + len(edit.text))
            for edit, shift in zip(self.edits, shifts, strict=False)
        ]
        return [(self.start, self.start), *((edit.start, edit.end) for edit in self.edits)], [(0, 0), *new]

    def to_rewritten(self, offset: int) -> int:
        """Where an offset of the original lies in `text`. One inside an edit goes to the edit's start."""
        return _carry(offset, *self._spans)

    def to_original(self, offset: int) -> int:
        """Where an offset of `text` lies in the original. One inside an edit goes to the edit's start."""
        return _carry(offset, *self._spans[::-1])

    def __str__(self) -> str:
        return self.text


def _carry(offset: int, here: list[Span], there: list[Span]) -> int:
    edit = max(0, bisect_right(here, offset, key=lambda span: span[0]) - 1)
    return there[edit][0] if offset < here[edit][1] else there[edit][1] + offset - here[edit][1]
