"""The names that a piece of a text leans on, for a search index. Mentions are given by their index."""

from collections.abc import Iterator

from antecede.resolved.text import ResolvedText
from antecede.rewriting.phrasing import content_words
from antecede.rewriting.replacements import Replacement, Replacements
from antecede.rewriting.voices import quotations_over

# A wrong name costs a search little, and misleads no reader.
SEARCH_THRESHOLD = 0.2


class SearchNames:
    """Finds them for any pieces of one text."""

    def __init__(self, document: ResolvedText, replacements: Replacements) -> None:
        self._document, self._replacements = document, replacements.for_search()

    def of(self, start: int, end: int, indexes: range) -> tuple[str, ...]:
        """The names that would add a word to a piece, in the order in which it leans on them.

        Args:
            start: The piece's first character.
            end: One past its last.
            indexes: Its mentions.
        """
        present = content_words(self._document.text[start:end])
        names = []
        for name in self._candidates(start, end, indexes):
            terms = content_words(name.text)
            if name.confidence >= SEARCH_THRESHOLD and not terms <= present:
                names.append(name.text)
                present |= terms
        return tuple(names)

    def _candidates(self, start: int, end: int, indexes: range) -> Iterator[Replacement]:
        for index in indexes:
            if name := self._replacements.of(index):
                yield name
        for quotation in quotations_over(self._document, start, end):
            if quotation.speaker and (name := self._replacements.near(quotation.speaker, quotation.start)):
                yield name
