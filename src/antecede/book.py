"""The public front to what is counted in a book."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from antecede.books.counts import BookCounts
from antecede.document import Document
from antecede.errors import check_choice
from antecede.formats.book_files import book_file_names, book_files, table_rows
from antecede.formats.inputs import Record
from antecede.formats.places import file_stem
from antecede.formats.tables import TABLES
from antecede.resolved.parts import Entity
from antecede.writing import OutputFolder


class Book(BookCounts):
    r"""A novel or a play: its chapters, its characters, and who speaks to and appears with whom.

    It needs no model, so a stored or corrected document serves as well as a new one.

    Args:
        document: The resolved text. The scheme "litbank" suits fiction best.
        cast: The document's entities to take as its characters. By default, the single people and animals among
            `document.entities` who are named, who speak, or who are mentioned five times or more.

    Attributes:
        document: As it was given.
        cast: The characters' entities, the most mentioned first.
        characters: A `Character` for each, with its counts.
        chapters: Each `Chapter`, in order.
        words: Every word, with its lemma, its parse and its speaker.

    Raises:
        InputError: `document` is no `Document`, or `cast` has something that is not one of its entities.

    Example:
        >>> import antecede
        >>> book = antecede.Book(antecede.resolve("Chapter 1\n\nAna opened her door. She smiled."))
        >>> book.chapters[0].title, book.character("Ana").does, book.character("Ana").owns
        ('Chapter 1', Counter({'open': 1, 'smile': 1}), Counter({'door': 1}))
    """

    document: Document

    def __init__(self, document: Document, *, cast: Iterable[Entity] | None = None) -> None:
        super().__init__(document, cast=cast)

    def table(self, name: str) -> list[dict[str, Any]]:
        """A table's rows, as `pandas.DataFrame` takes them.

        Args:
            name: "characters", "traits", "chapters", "appearances", "conversations", "cooccurrences",
                "chapter-conversations", "chapter-cooccurrences", "words", "entities", "mentions" or "quotations".

        Raises:
            InputError: There is no such table.

        Example:
            >>> import antecede
            >>> book = antecede.Book(antecede.resolve("Ana opened her doors."))
            >>> [row["lemma"] for row in book.table("words")]
            ['Ana', 'open', 'her', 'door', '.']
        """
        check_choice("table", name, [each.removesuffix(".csv") for each in TABLES])
        headings = TABLES[f"{name}.csv"].headings.split()
        return [dict(zip(headings, row, strict=True)) for row in table_rows(name, self.document, self)]

    def save(self, folder: str | os.PathLike[str], name: str = "book", *, force: bool = False) -> list[Path]:
        """Write every table, the networks for Gephi, the page and the stored document, as `antecede book` does.

        Args:
            folder: It need not exist, and may hold other books.
            name: The book's id. Its files' names begin with it: "emma.characters.csv".
            force: Also replace files that were edited since they were written, or that are not Antecede's.

        Returns:
            The files.

        Raises:
            InputError: Such a file is in the way, and then nothing is written.
        """
        stem = file_stem(name)
        with OutputFolder(Path(folder), force=force) as output:
            output.check(book_file_names(stem))
            output.write(book_files(Record(name, self.document.text, name), self.document, self, stem))
        return [Path(folder, each) for each in book_file_names(stem)]

    def __repr__(self) -> str:
        return f"<Book of {len(self.chapters)} chapters and {len(self.cast)} characters>"
