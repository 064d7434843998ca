"""A book's counts as rows. docs/books.md explains each column."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from antecede.books.chapters import chapter_at
from antecede.books.counts import BookCounts
from antecede.books.networks import Network
from antecede.books.speech import count_words, speeches_in
from antecede.books.words import Word, list_words

Row = tuple[object, ...]
_MOST_LISTED = 15  # in one cell; traits.csv has them all


class BookTable(NamedTuple):
    """A table's headings, with spaces between them, and what gives its rows."""

    headings: str
    rows: Callable[[BookCounts], Iterable[Row]]


def _characters(book: BookCounts) -> Iterator[Row]:
    for each in book.characters:
        entity = each.entity
        identity = entity.id, each.name, entity.key, entity.type, each.gender, entity.is_named
        counts = each.mentions, each.quotations, each.words_spoken, len(each.appearances)
        places = (
            each.first_chapter.number,
            each.last_chapter.number,
            entity.mentions[0].start,
            entity.mentions[-1].start,
        )
        lists = each.called, each.does, each.undergoes, each.owns, each.described_as
        yield *identity, *counts, *places, *map(_commonest, lists)


def _commonest(counts: Counter[str]) -> str:
    return "; ".join(f"{item} ({count})" for item, count in counts.most_common(_MOST_LISTED))


def _traits(book: BookCounts) -> Iterator[Row]:
    for character in book.characters:
        for trait in character.traits:
            place = chapter_at(book.chapters, trait.start).number, trait.word, trait.start, trait.end
            yield character.entity.id, character.name, trait.role, trait.lemma, trait.is_negated, *place


def _chapters(book: BookCounts) -> Iterator[Row]:
    present = Counter(each.chapter for character in book.characters for each in character.appearances)
    for chapter in book.chapters:
        words = count_words(book.document.syntax.words, chapter.start, chapter.end)
        spoken = [speech.words for speech in speeches_in(book.document, (chapter.start, chapter.end))]
        counts = words, len(spoken), sum(spoken), present[chapter]
        yield chapter.number, chapter.part, chapter.title, chapter.start, chapter.end, *counts


def _appearances(book: BookCounts) -> list[Row]:
    appearances = [(each, character) for character in book.characters for each in character.appearances]
    appearances.sort(key=lambda pair: pair[0].chapter.number)
    return [
        (each.chapter.number, character.entity.id, character.name, each.mentions, each.quotations, each.words_spoken)
        for each, character in appearances
    ]


def _edges(network: Network) -> Iterator[Row]:
    for source, target, weight, words in network.edges:
        row = source.id, source.name, target.id, target.name, weight
        yield (*row, words) if network.is_directed else row


def _chapter_conversations(book: BookCounts) -> Iterator[Row]:
    return ((chapter.number, *row) for chapter in book.chapters for row in _edges(book.conversations(chapter)))


def _chapter_cooccurrences(book: BookCounts) -> Iterator[Row]:
    return ((chapter.number, *row) for chapter in book.chapters for row in _edges(book.cooccurrences(chapter)))


_EDGE = "source source_name target target_name weight"
BOOK_TABLES = {
    "characters": BookTable(
        "entity name key type gender is_named mentions quotations words_spoken chapters first_chapter last_chapter "
        "first_offset last_offset called does undergoes owns described_as",
        _characters,
    ),
    "traits": BookTable("entity name role lemma is_negated chapter word start end", _traits),
    "chapters": BookTable("chapter part title start end words quotations words_spoken characters", _chapters),
    "appearances": BookTable("chapter entity name mentions quotations words_spoken", _appearances),
    "conversations": BookTable(f"{_EDGE} words", lambda book: _edges(book.conversations())),
    "cooccurrences": BookTable(_EDGE, lambda book: _edges(book.cooccurrences())),
    "chapter-conversations": BookTable(f"chapter {_EDGE} words", _chapter_conversations),
    "chapter-cooccurrences": BookTable(f"chapter {_EDGE}", _chapter_cooccurrences),
    "words": BookTable(" ".join(Word._fields), lambda book: list_words(book.document, book.chapters)),
}
