"""All that is counted in one book, each part worked out when it is first asked for."""

from collections.abc import Iterable
from functools import cached_property

from antecede.arrays import Span
from antecede.books.cast import find_cast
from antecede.books.chapters import Chapter, find_chapters
from antecede.books.characters import Character, describe_cast
from antecede.books.networks import Network, conversation_network, cooccurrence_network
from antecede.books.words import Word, list_words
from antecede.errors import InputError
from antecede.resolved.parts import Entity
from antecede.resolved.text import ResolvedText


class BookCounts:
    """The data of a `Book`."""

    def __init__(self, document: ResolvedText, *, cast: Iterable[Entity] | None = None) -> None:
        if not isinstance(document, ResolvedText):
            raise InputError(f"a book is made from a Document, not a {type(document).__name__}: resolve the text first")
        self.document = document
        chosen = find_cast(document) if cast is None else _own_entities(document, cast)
        self.cast = sorted(chosen, key=lambda entity: (-len(entity.mentions), entity.mentions[0].start))

    @cached_property
    def chapters(self) -> list[Chapter]:
        """The chapters, letters or scenes, in order. A text without headings is one chapter."""
        return find_chapters(self.document)

    @cached_property
    def characters(self) -> list[Character]:
        """The characters, the most mentioned first."""
        return describe_cast(self.document, self.cast, self.chapters)

    @cached_property
    def words(self) -> list[Word]:
        """Every word, with its lemma, its parse and its speaker."""
        return list(list_words(self.document, self.chapters))

    def character(self, name: str) -> Character:
        """The character who is most often called by a name.

        Args:
            name: A name, an alias or a description, in any case.

        Raises:
            InputError: No character is called that.
        """
        wanted = name.casefold()

        def uses(character: Character) -> int:
            names = [*character.called.items(), (character.name, 1), *((each, 1) for each in character.entity.aliases)]
            return sum(count for each, count in names if each.casefold() == wanted)

        best = max(self.characters, key=uses, default=None)
        if best is None or not uses(best):
            raise InputError(f"no character is called {name!r}")
        return best

    def conversations(self, chapter: Chapter | int | None = None) -> Network:
        """Who speaks to whom, weighted by quotations. Speech to or by a group counts for each of its members.

        Args:
            chapter: One of `chapters`, or its number. By default, the whole book.

        Raises:
            InputError: The book has no such chapter.
        """
        return conversation_network(self.document, self._span(chapter), cast=self.cast)

    def cooccurrences(self, chapter: Chapter | int | None = None, *, within: str = "paragraph") -> Network:
        """Who appears with whom, weighted by the paragraphs in which both are mentioned or speak.

        Args:
            chapter: One of `chapters`, or its number. By default, the whole book.
            within: "paragraph" or "sentence".

        Raises:
            InputError: The book has no such chapter, or `within` is neither.
        """
        return cooccurrence_network(self.document, self._span(chapter), cast=self.cast, within=within)

    def _span(self, chapter: Chapter | int | None) -> Span | None:
        if isinstance(chapter, int):
            number = chapter
            chapter = next((each for each in self.chapters if each.number == number), None)
            if chapter is None:
                raise InputError(f"this book has no chapter {number}")
        return None if chapter is None else (chapter.start, chapter.end)


def _own_entities(document: ResolvedText, cast: Iterable[Entity]) -> list[Entity]:
    by_id = {entity.id: entity for entity in document.all_entities}
    chosen = {}
    for entity in cast:
        if not isinstance(entity, Entity) or by_id.get(entity.id) != entity:
            raise InputError(f"the cast must be entities of this document, and {entity!r} is not")
        chosen[entity.id] = entity
    return list(chosen.values())
