"""The names that a piece of a text leans on, for a search index. Mentions are given by their index."""

from collections.abc import Iterator
from typing import NamedTuple

from antecede.resolved.text import ResolvedText
from antecede.rewriting.phrasing import content_words
from antecede.rewriting.replacements import Replacement, Replacements
from antecede.rewriting.voices import quotations_over

# A wrong name costs a search little, and misleads no reader.
_THRESHOLD = 0.2
_RIVAL_THRESHOLD = 0.15  # for the second reading of a doubtful pronoun
_REPEAT_THRESHOLD = 0.5  # for a name that the piece already has


class _Lean(NamedTuple):
    """A name that a mention or a speech leans on."""

    name: Replacement
    may_repeat: bool = False  # it is worth adding even if the piece has it, since the piece is the more about it


class SearchNames:
    """Finds them for any pieces of one text."""

    def __init__(self, document: ResolvedText, replacements: Replacements) -> None:
        self._document, self._replacements = document, replacements.for_search()

    def of(self, start: int, end: int, indexes: range) -> tuple[str, ...]:
        """Each name once and without its article: those that the piece lacks, then those that it has.

        Args:
            start: The piece's first character.
            end: One past its last.
            indexes: Its mentions.
        """
        leans = [*self._of_mentions(indexes), *self._of_speakers(start, end)]
        written = content_words(self._document.text[start:end])
        names: list[str] = []
        added: set[str] = set()
        for lean in leans:
            words = content_words(lean.name.text)
            if not words - added <= written:
                names.append(lean.name.text)
                added |= words
        for name in (_shortest(lean.name) for lean in leans if lean.may_repeat):
            words = content_words(name)
            if not words <= added:
                names.append(name)
                added |= words
        return tuple(name.removeprefix("the ") for name in names)

    def _of_mentions(self, indexes: range) -> Iterator[_Lean]:
        for index in indexes:
            mention = self._document.all_mentions[index]
            level, entity = mention.level, self._document.entity_of(mention)
            if len(entity.mentions) == 1 and level != "pronoun" and not entity.is_name_fixed:
                continue  # it has no words but its own
            name = self._replacements.of(index)
            if name and name.confidence >= _THRESHOLD:
                stands_in = level == "pronoun" or (level == "nominal" and name.is_name)
                yield _Lean(name, may_repeat=stands_in and name.confidence >= _REPEAT_THRESHOLD)
            if level == "pronoun" and (rival := self._rival(index)):
                yield _Lean(rival)

    def _rival(self, index: int) -> Replacement | None:
        """The name of the likeliest other entity, if a pronoun's own link leaves enough over for it."""
        mentions = self._document.all_mentions
        doubt = 1 - mentions[index].confidence
        if doubt < _RIVAL_THRESHOLD:
            return None
        for other, score in self._document.records[index].candidates:
            if score > 0 and mentions[other].entity_id != mentions[index].entity_id:
                name = self._replacements.of(other)
                if name and name.confidence * doubt >= _RIVAL_THRESHOLD:
                    return name
        return None

    def _of_speakers(self, start: int, end: int) -> Iterator[_Lean]:
        for quotation in quotations_over(self._document, start, end):
            name = quotation.speaker and self._replacements.near(quotation.speaker, quotation.start)
            chance = 1.0 if quotation.confidence is None else quotation.confidence
            if name and name.confidence * chance >= _THRESHOLD:
                yield _Lean(name)


def _shortest(name: Replacement) -> str:
    """A name as it is, and a description by its noun."""
    return name.text if name.is_name or len(name.sources) != 1 else " ".join(name.sources[0].head.split())
