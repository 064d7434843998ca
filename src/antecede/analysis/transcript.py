"""Writing turns as one text, with the `Name:` labels that analysis takes for speakers."""

import re

from antecede.analysis.labels import label_for
from antecede.arrays import Span
from antecede.english.markup import closing_fence

# These are Markdown only at the start of a line.
_OPENS_BLOCK = re.compile(r"\s*(```|~~~)|( {4}|\t)")


class Transcript:
    """A text that grows by turns. `str` gives it."""

    def __init__(self) -> None:
        self._parts: list[str] = []
        self.length = 0

    def add(self, speaker: str, text: str) -> Span:
        """Appends what a speaker says, and gives the place of that text."""
        if self._parts:
            self._append("\n\n")
        self._append(label_for(speaker) + (":\n\n" if _OPENS_BLOCK.match(text) else ": "))
        start = self.length
        self._append(text)
        self._append(closing_fence(text))  # or code that was cut short would swallow the later turns
        return start, start + len(text)

    def _append(self, text: str) -> None:
        self._parts.append(text)
        self.length += len(text)

    def __str__(self) -> str:
        return "".join(self._parts)
