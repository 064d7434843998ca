"""Every `--to` format. Each turns one document into its share of the output, so any runner can stream them."""

from dataclasses import dataclass, field
from typing import Any

from antecede.corpora.identity import Identity, conll_name_field
from antecede.document import Document, Entity
from antecede.errors import check_choice
from antecede.formats import stored, terminal
from antecede.formats.annotation_output import CORPUS_FORMATS, Piece, write_annotation
from antecede.formats.differences import find_differences
from antecede.formats.inputs import Record
from antecede.formats.json_output import (
    JSON_FORMATS,
    as_string,
    chunk_data,
    json_line,
    rewrite_data,
    title_of,
    with_fields,
)
from antecede.formats.places import Place
from antecede.formats.tables import TABLES, as_csv
from antecede.resolved.stored import to_stored
from antecede.resolver import Resolver
from antecede.rewriting.rewriter import RewriteOptions

FORMATS = ("text", *JSON_FORMATS, "html", *TABLES, *CORPUS_FORMATS)
ENDINGS = {"text": "txt", "json": "jsonl", "chunks": "jsonl", "rewrite": "jsonl", "muc": "sgml"}
_ALONE = Place()


@dataclass(frozen=True)
class Output:
    """A format, with the options that shape it.

    Attributes:
        format: One of `FORMATS`.
        rewriting: For "rewrite", "chunks" and "html".
        chunk_size: The most characters of the original in a chunk.
        types: If any are given, list only entities of these types.
        min_mentions: List only entities with at least this many mentions.
        colour: Whether "text" has a terminal's colour codes.
        title: For the `search_text` of "chunks".
        title_field: The field of a record that holds its own title.
    """

    format: str = "jsonl"
    rewriting: RewriteOptions = field(default_factory=RewriteOptions)
    chunk_size: int = 1000
    types: tuple[str, ...] = ()
    min_mentions: int = 1
    colour: bool = False
    title: str | None = None
    title_field: str | None = None

    def __post_init__(self) -> None:
        check_choice("format", self.format, FORMATS)

    def check_types(self, resolver: Resolver) -> None:
        """Refuse a type of entity that the resolver never gives."""
        config = resolver.analyser.config
        for kind in self.types:
            check_choice("type", kind, config.schemes[config.typing_scheme(resolver.scheme)].types)

    @property
    def ending(self) -> str:
        """That of a file in this format, without its dot."""
        return ENDINGS.get(self.format, self.format.rpartition(".")[2])

    def frame(self) -> tuple[str, str]:
        """What stands before the first document and after the last."""
        if self.format == "html":
            from antecede.viewer.page import page_frame

            return page_frame()
        if self.format in TABLES:
            return as_csv([("document", *TABLES[self.format].headings.split())]), ""
        return "", ""

    def entities(self, document: Document) -> list[Entity]:
        """The entities that pass the filters."""
        return [
            entity
            for entity in document.entities
            if len(entity.mentions) >= self.min_mentions and (not self.types or entity.type in self.types)
        ]

    def render(self, record: Record, document: Document, place: Place = _ALONE) -> Piece:
        """One record's share of the output.

        Args:
            record: The input, whose id and fields are kept.
            document: Its resolved text.
            place: Where it stands in the output.
        """
        if self.format in JSON_FORMATS:
            objects = (with_fields(record, data) for data in self.data(record, document))
            return "".join(json_line(each, compact=self.format == "json") for each in objects)
        name = as_string(record.id)
        if self.format in TABLES:
            id = record.id if isinstance(record.id, int) else name  # a negative number is no formula
            return as_csv((id, *row) for row in TABLES[self.format].rows(document, self.entities(document)))
        if self.format == "html":
            from antecede.viewer.page import render_document

            differences = find_differences(document, record.annotation)
            entities = self.entities(document) if self.types or self.min_mentions > 1 else None
            return render_document(name, document, differences, entities=entities, rewriting=self.rewriting)
        if self.format == "text":
            gap = "\n" if place.number > 1 else ""
            return gap + heading(record, place) + terminal.show_chains(document, self.entities(document), self.colour)
        annotation = stored.as_annotation(document, name, record.annotation)
        return write_annotation(self.format, annotation, place.number, place.stem)

    def data(self, record: Record, document: Document) -> list[dict[str, Any]]:
        """The objects of one of `JSON_FORMATS`, without the record's own fields."""
        if self.format == "json":
            return [to_stored(document, only_to_write=True) | _conll_name(record)]
        if self.format == "jsonl":
            return [stored.summary(document, self.entities(document)) | _conll_name(record)]
        if self.format == "chunks":
            return chunk_data(document, self.chunk_size, self.rewriting, title_of(record, self.title, self.title_field))
        return [rewrite_data(record, document, self.rewriting)]


def _conll_name(record: Record) -> dict[str, str]:
    """The name and part that the record had in CoNLL-2012, which `convert` needs to give them back."""
    if record.annotation is None or record.annotation.conll_name is None:
        return {}
    return conll_name_field(record.annotation, Identity.plain(record.annotation.id))


def heading(record: Record, place: Place) -> str:
    """A line that names the document for a reader. A lone plain text needs none."""
    if place.alone and record.fields is None:
        return ""
    return terminal.show_heading(as_string(record.id))
