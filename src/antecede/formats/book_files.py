"""All the files that are written for one book."""

from collections.abc import Iterable

from antecede.books.cast import find_cast
from antecede.books.counts import BookCounts
from antecede.books.graph_files import as_gexf, as_graphml
from antecede.books.tables import BOOK_TABLES
from antecede.document import Document
from antecede.formats.annotation_output import Piece
from antecede.formats.inputs import Record
from antecede.formats.json_output import as_string
from antecede.formats.outputs import Output
from antecede.formats.places import Place
from antecede.formats.tables import TABLES, TableRow, as_csv

_NETWORKS = {"conversations": BookCounts.conversations, "cooccurrences": BookCounts.cooccurrences}
_WHOLE_FORMATS = ("json", "html")
_ENDINGS = (*TABLES, *(f"{name}.{kind}" for name in _NETWORKS for kind in ("graphml", "gexf")), *_WHOLE_FORMATS)


def book_file_names(stem: str) -> list[str]:
    """The names of a book's files."""
    return [f"{stem}.{ending}" for ending in _ENDINGS]


def table_rows(name: str, document: Document, counts: BookCounts) -> Iterable[TableRow]:
    """The rows of one of `TABLES`, named without its ending, for a book whose counts are at hand."""
    if name in BOOK_TABLES:
        return BOOK_TABLES[name].rows(counts)
    return TABLES[f"{name}.csv"].rows(document, document.entities)


def book_files(record: Record, document: Document, counts: BookCounts, stem: str) -> dict[str, str]:
    """Each file's content, by its name. A table is as `--to` writes it, so that several books' can be joined.

    Args:
        record: The input, whose id and fields are kept.
        document: Its resolved text.
        counts: What is counted in that.
        stem: How the files' names begin.
    """
    files = {}
    id = record.id if isinstance(record.id, int) else as_string(record.id)
    for ending in TABLES:
        rows = table_rows(ending.removesuffix(".csv"), document, counts)
        files[ending] = Output(ending).frame()[0] + as_csv((id, *row) for row in rows)
    for name, network_of in _NETWORKS.items():
        whole = network_of(counts)
        by_chapter = {chapter.number: network_of(counts, chapter) for chapter in counts.chapters}
        files[f"{name}.graphml"], files[f"{name}.gexf"] = as_graphml(whole), as_gexf(whole, by_chapter)
    for ending in _WHOLE_FORMATS:
        form = Output(ending)
        opening, closing = form.frame()
        files[ending] = f"{opening}{form.render(record, document)}{closing}"
    return {f"{stem}.{ending}": content for ending, content in files.items()}


def render_book(form: Output, record: Record, document: Document, place: Place) -> Piece:
    """The files of one of a command's books, whose characters are those that pass the filters of `form`."""
    cast = find_cast(document, among=form.entities(document))
    return book_files(record, document, BookCounts(document, cast=cast), place.stem)
