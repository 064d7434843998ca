"""Entities, mentions, quotations and a book's counts as rows for a spreadsheet."""

import csv
import io
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from antecede.document import Document, Entity, Quotation

TableRow = tuple[object, ...]


class Table(NamedTuple):
    """A table's headings, with spaces between them, and what gives its rows for a document's chosen entities."""

    headings: str
    rows: Callable[[Document, list[Entity]], Iterator[TableRow]]


def _entities(document: Document, entities: list[Entity]) -> Iterator[TableRow]:
    for entity in entities:
        count, first_offset = len(entity.mentions), entity.mentions[0].start
        aliases = "; ".join(entity.aliases)
        members = "; ".join(member.name for member in entity.members)
        yield entity.id, entity.name, entity.type, entity.gender, count, first_offset, aliases, members


def _mentions(document: Document, entities: list[Entity]) -> Iterator[TableRow]:
    chosen = {entity.id: entity for entity in entities}
    for m in document.all_mentions:
        if entity := chosen.get(m.entity_id):
            yield entity.id, entity.name, entity.type, m.start, m.end, m.text, m.head, m.level, m.confidence


def _quotations(document: Document, entities: list[Entity]) -> Iterator[TableRow]:
    chosen = {entity.id for entity in entities}
    unfiltered = len(entities) == len(document.entities)
    for quotation, outer_start in _with_inner(document.quotations, None):
        if unfiltered or (quotation.speaker and quotation.speaker.id in chosen):
            people = *_id_and_name(quotation.speaker), *_id_and_name(quotation.addressee)
            mention = quotation.attribution
            attribution = (mention.text, mention.start, mention.end) if mention else (None, None, None)
            yield (
                quotation.start,
                quotation.end,
                *people,
                quotation.text,
                quotation.confidence,
                *attribution,
                outer_start,
            )


def _with_inner(quotations: Iterable[Quotation], outer_start: int | None) -> Iterator[tuple[Quotation, int | None]]:
    for quotation in quotations:
        yield quotation, outer_start
        yield from _with_inner(quotation.inner, quotation.start)


def _id_and_name(entity: Entity | None) -> tuple[int | None, str | None]:
    return (entity.id, entity.name) if entity else (None, None)


class _BookTable(NamedTuple):
    """A table of `books`, which is imported only if the table is written."""

    name: str

    @property
    def headings(self) -> str:
        from antecede.books.tables import BOOK_TABLES

        return BOOK_TABLES[self.name].headings

    def rows(self, document: Document, entities: list[Entity]) -> Iterable[TableRow]:
        from antecede.books.cast import find_cast
        from antecede.books.counts import BookCounts
        from antecede.books.tables import BOOK_TABLES

        cast = find_cast(document, among=entities)
        return BOOK_TABLES[self.name].rows(BookCounts(document, cast=cast))


_BOOK_TABLES = (
    "characters traits chapters appearances conversations cooccurrences chapter-conversations chapter-cooccurrences "
    "words"
)
TABLES: dict[str, Table | _BookTable] = {
    "entities.csv": Table("entity name type gender mentions first_offset aliases members", _entities),
    "mentions.csv": Table("entity name type start end text head level confidence", _mentions),
    "quotations.csv": Table(
        "start end speaker speaker_name addressee addressee_name text confidence attribution attribution_start "
        "attribution_end outer_start",
        _quotations,
    ),
    **{f"{name}.csv": _BookTable(name) for name in _BOOK_TABLES.split()},
}


def as_csv(rows: Iterable[TableRow]) -> str:
    """The rows as lines of CSV that are safe to open in a spreadsheet."""
    buffer = io.StringIO()
    csv.writer(buffer).writerows([_as_text(cell) for cell in row] for row in rows)
    return buffer.getvalue()


def _as_text(cell: object) -> object:
    """A leading apostrophe stops a spreadsheet from reading a cell as a formula."""
    is_formula = isinstance(cell, str) and (cell.lstrip()[:1] in tuple("=+-@＝＋－＠") or cell[:1] in tuple("\t\r"))
    return f"'{cell}" if is_formula and cell != "-" else cell
