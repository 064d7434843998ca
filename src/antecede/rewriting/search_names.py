"""The names that a piece of a text leans on, for a search index. Mentions are given by their index."""

import re
from bisect import bisect_right
from collections.abc import Iterator

from antecede.resolved.parts import Quotation
from antecede.resolved.text import ResolvedText
from antecede.rewriting.replacements import Replacement, Replacements

# A wrong name costs a search little, and misleads no reader.
SEARCH_THRESHOLD = 0.2
_WORD = re.compile(r"\w+")
_FUNCTION_WORDS = frozenset({"the", "a", "an", "of", "and", "s"})


class SearchNames:
    """Finds them for any pieces of one text."""

    def __init__(self, document: ResolvedText, replacements: Replacements) -> None:
        self._document, self._replacements = document, replacements

    def of(self, start: int, end: int, indexes: range) -> tuple[str, ...]:
        """The names that would add a word to a piece, in the order in which it leans on them.

        Args:
            start: The piece's first character.
            end: One past its last.
            indexes: Its mentions.
        """
        present = _terms(self._document.text[start:end])
        names = []
        for name in self._candidates(start, end, indexes):
            terms = _terms(name.text)
            if name.confidence >= SEARCH_THRESHOLD and not terms <= present:
                names.append(name.text)
                present |= terms
        return tuple(names)

    def _candidates(self, start: int, end: int, indexes: range) -> Iterator[Replacement]:
        for index in indexes:
            if name := self._replacements.of(index):
                yield name
        for quotation in self._quotations_over(start, end):
            if quotation.speaker and (name := self._replacements.near(quotation.speaker, quotation.start)):
                yield name

    def _quotations_over(self, start: int, end: int) -> list[Quotation]:
        quotations = self._document.quotations
        first = bisect_right(quotations, start, key=lambda quotation: quotation.end)
        stop = bisect_right(quotations, end - 1, key=lambda quotation: quotation.start)
        return quotations[first:stop]


def _terms(text: str) -> set[str]:
    return set(_WORD.findall(text.lower())) - _FUNCTION_WORDS
