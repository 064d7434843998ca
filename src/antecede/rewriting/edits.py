"""A rewritten text, and the way between its offsets and the original's."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from antecede.arrays import Span
from antecede.resolved.parts import Mention
from antecede.rewriting.reasons import Skipped


@dataclass(frozen=True, slots=True)
class Edit:
    """One change to a text: `text` takes the place of `document.text[start:end]`.

    Attributes:
        start: The first character that is replaced.
        end: One past the last.
        text: What stands there instead.
        confidence: The probability that the name is right.
        mention: The mention that is replaced; for the edit of a verb, the one that the verb agrees with.
        sources: The mentions that the name came from. A verb has none.
    """

    start: int
    end: int
    text: str
    confidence: float
    mention: Mention = field(repr=False)
    sources: tuple[Mention, ...] = field(default=(), repr=False)


@dataclass(frozen=True)
class Rewritten:
    """A text with names in place of its pronouns, as `Document.rewrite` gives it.

    Attributes:
        text: The new text. `str` gives it too.
        edits: The changes, in order, with offsets into the original.
        start: Where it begins in the original.
        skipped: The pronouns that were left alone, each with its reason.

    Example:
        >>> import antecede
        >>> rewritten = antecede.resolve("Tom missed the bus. He walked.").rewrite()
        >>> rewritten.text, rewritten.to_rewritten(23), rewritten.to_original(24)
        ('Tom missed the bus. Tom walked.', 24, 23)
    """

    text: str
    edits: tuple[Edit, ...]
    start: int = 0
    skipped: tuple[Skipped, ...] = field(default=(), repr=False)

    @classmethod
    def apply(
        cls, original: str, edits: Sequence[Edit], start: int, end: int, skipped: Sequence[Skipped] = ()
    ) -> "Rewritten":
        """Make edits, which are in order and do not overlap, in `original[start:end]`."""
        parts = []
        place = start
        for edit in edits:
            parts += [original[place : edit.start], edit.text]
            place = edit.end
        parts.append(original[place:end])
        return cls(text="".join(parts), edits=tuple(edits), start=start, skipped=tuple(skipped))

    def to_rewritten(self, offset: int) -> int:
        """Where an offset of the original lies in `text`. One inside an edit goes to the edit's start."""
        original, rewritten = self._spans
        return _carry(offset, source=original, target=rewritten)

    def to_original(self, offset: int) -> int:
        """Where an offset of `text` lies in the original. One inside an edit goes to the edit's start."""
        original, rewritten = self._spans
        return _carry(offset, source=rewritten, target=original)

    @cached_property
    def _spans(self) -> tuple[list[Span], list[Span]]:
        """Each edit in the original and in `text`, after an empty one that aligns their starts."""
        original, rewritten = [(self.start, self.start)], [(0, 0)]
        for edit in self.edits:
            unchanged = edit.start - original[-1][1]
            start = rewritten[-1][1] + unchanged
            original.append((edit.start, edit.end))
            rewritten.append((start, start + len(edit.text)))
        return original, rewritten

    def __str__(self) -> str:
        return self.text


def _carry(offset: int, source: list[Span], target: list[Span]) -> int:
    edit = max(0, bisect_right(source, offset, key=lambda span: span[0]) - 1)
    past_edit = offset - source[edit][1]
    target_start, target_end = target[edit]
    return target_start if past_edit < 0 else target_end + past_edit
