"""Every `--to` format. Each turns one document into its share of the output, so any runner can stream them."""

import json
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from antecede.config import FORMAT
from antecede.corpora.annotation import AnnotatedText
from antecede.document import Document, Entity
from antecede.errors import InputError, check_choice
from antecede.formats import stored, terminal
from antecede.formats.inputs import Record
from antecede.formats.tables import TABLES, as_csv
from antecede.resolver import Progress, Resolver
from antecede.rewriting.edits import Edit
from antecede.rewriting.rewriter import Options, Rewriter

Piece = str | dict[str, str]  # text to append, or whole files by name
CORPUS_FORMATS = ("conllu", "conll", "jsonlines", "muc", "apf", "brat")
ANNOTATION_FORMATS = (*CORPUS_FORMATS, "jsonl")
FOLDER_FORMATS = ("apf", "brat")
JSON_FORMATS = ("jsonl", "json", "chunks", "rewrite")
FORMATS = ("text", *JSON_FORMATS, "html", *TABLES, *CORPUS_FORMATS)
ENDINGS = {"text": "txt", "json": "jsonl", "chunks": "jsonl", "rewrite": "jsonl", "muc": "sgml"}


def write_annotation(name: str, document: AnnotatedText, number: int) -> Piece:
    from antecede.corpora import apf, brat, conll2012, conllu_writer, jsonlines, muc, results

    # An id comes from the user's data, so it must not lead out of the output folder.
    stem = re.sub(r"[^\w-]+", "_", re.sub(r"\.(txt|md)$", "", document.id)).strip("_")[-100:] or "text"
    writers: dict[str, Callable[[], Piece]] = {
        "conllu": lambda: conllu_writer.write_conllu(document, number),
        "conll": lambda: conll2012.write_conll2012(document),
        "jsonlines": lambda: jsonlines.write_jsonlines(document),
        "jsonl": lambda: json_line(results.to_result(document)),
        "muc": lambda: muc.write_muc(document),
        "apf": lambda: apf.write_apf(document, f"{number}-{stem}" if number > 1 else stem),
        "brat": lambda: brat.write_brat(document, f"{number}-{stem}" if number > 1 else stem),
    }
    return writers[name]()


def json_line(data: dict[str, Any]) -> str:
    return json.dumps(data, ensure_ascii=False, default=str) + "\n"


def edit_data(edit: Edit) -> dict[str, Any]:
    return {"start": edit.start, "end": edit.end, "text": edit.text, "confidence": edit.confidence}


@dataclass(frozen=True)
class Output:
    format: str = "jsonl"
    rewriting: Options = field(default_factory=Options)
    chunk_size: int = 1000
    types: tuple[str, ...] = ()
    min_mentions: int = 1
    colour: bool = False

    def __post_init__(self) -> None:
        check_choice("format", self.format, FORMATS)

    def check_types(self, resolver: Resolver) -> None:
        config = resolver.analyser.config
        for kind in self.types:
            check_choice("type", kind, config.schemes[config.typing_scheme(resolver.scheme)].types)

    @property
    def ending(self) -> str:
        return ENDINGS.get(self.format, self.format.rpartition(".")[2])

    def frame(self) -> tuple[str, str]:
        """What stands before the first document and after the last."""
        if self.format == "html":
            from antecede.viewer.page import page_frame

            return page_frame()
        return as_csv([("document", *TABLES[self.format].headings.split())]) if self.format in TABLES else "", ""

    def entities(self, document: Document) -> list[Entity]:
        return [
            entity
            for entity in document.entities
            if len(entity.mentions) >= self.min_mentions and (not self.types or entity.type in self.types)
        ]

    def render(self, record: Record, document: Document, number: int) -> Piece:
        if self.format in JSON_FORMATS:
            return "".join(json_line(_with_fields(record, data)) for data in self.data(record, document))
        if self.format in TABLES:
            return as_csv((record.id, *row) for row in TABLES[self.format].rows(document, self.entities(document)))
        if self.format == "html":
            from antecede.viewer.page import render_document

            return render_document(str(record.id), document, record.annotation)
        if self.format == "text":
            heading = f"# {terminal.printable(str(record.id))}\n" if number > 1 or record.fields is not None else ""
            return "\n" * (number > 1) + heading + terminal.show_chains(document, self.entities(document), self.colour)
        return write_annotation(self.format, stored.as_annotation(document, str(record.id), record.annotation), number)

    def data(self, record: Record, document: Document) -> list[dict[str, Any]]:
        if self.format == "json":
            return [document.to_dict()]
        if self.format == "jsonl":
            return [stored.summary(document, self.entities(document))]
        if self.format == "chunks":
            return [
                {
                    "chunk": number,
                    "start": chunk.start,
                    "end": chunk.end,
                    "text": chunk.text,
                    "original": chunk.original,
                    "entities": [
                        {"id": entity.id, "name": entity.name, "type": entity.type} for entity in chunk.entities
                    ],
                }
                for number, chunk in enumerate(document.chunks(self.chunk_size, **vars(self.rewriting)))
            ]
        rewriter = Rewriter(document, self.rewriting)
        whole = rewriter.rewrite(0, len(document.text))
        messages = (
            {"rewritten_messages": [rewriter.rewrite(*turn).text for turn in record.turns]} if record.turns else {}
        )
        return [
            {"text": document.text, "rewritten": whole.text, "edits": list(map(edit_data, whole.edits)), **messages}
        ]


def _with_fields(record: Record, data: dict[str, Any]) -> dict[str, Any]:
    """A field of the input whose name we need is kept as `input_<name>`."""
    result = {"format": FORMAT, "id": record.id, **data}
    for name, value in (record.fields or {}).items():
        while name in result:
            name = f"input_{name}"
        result[name] = value
    return result


def resolve_record(resolver: Resolver, record: Record, progress: Progress | None = None) -> Document:
    """Input that is already tokenised keeps its tokens, sentences and speakers."""
    source = record.annotation
    if source is None or not source.tokens:
        return resolver(record.text, progress=progress)
    return resolver(
        record.text,
        words=dict.fromkeys((token.start, token.end) for token in source.tokens),
        sentences=[sentence[:2] for sentence in source.sentences] or None,
        speakers=[(start, end, speaker) for start, end, speaker in source.sentences if speaker] or None,
        progress=progress,
    )


def process(
    resolver: Resolver,
    render: Callable[[Record, Document, int], Piece],
    item: tuple[int, Record | InputError],
    progress: Progress | None = None,
) -> Piece | InputError:
    """One numbered record, from text to output."""
    number, record = item
    if isinstance(record, InputError):
        return record
    try:
        return render(record, resolve_record(resolver, record, progress), number)
    except InputError as error:
        return InputError(f"{record.where}: {error}")
