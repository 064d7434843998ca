"""resolve, rewrite, explain and convert. Each imports its work when it runs, so that the others start quickly."""

import os
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from antecede.cli import options as o
from antecede.errors import InputError, check_choice

if TYPE_CHECKING:
    from antecede.corpora.annotation import AnnotatedText


def resolve(
    files: o.Files = None,
    engine: o.Engine = "neural",
    scheme: o.Scheme = "gum",
    singletons: o.Singletons = False,
    model: o.Model = None,
    threads: o.Threads = None,
    to: o.To = "text",
    output: o.Out = None,
    encoding: o.Encoding = None,
    field: o.Field = None,
    types: o.Types = None,
    min_mentions: o.MinMentions = 1,
    chunk_size: o.ChunkSize = 1000,
    threshold: o.Threshold = None,
    nominals: o.Nominals = False,
    persons: o.Persons = False,
) -> int:
    """Find the chains of each text."""
    from antecede.cli.streaming import run_files
    from antecede.formats.inputs import Reading
    from antecede.formats.outputs import Output
    from antecede.resolver import Resolver
    from antecede.rewriting.rewriter import Options

    colour = output is None and sys.stdout.isatty() and not os.environ.get("NO_COLOR")
    form = Output(to, Options(threshold, nominals, persons), chunk_size, tuple(types or ()), min_mentions, colour)
    resolver = Resolver(engine, scheme=scheme, singletons=singletons, model=model, threads=threads)
    form.check_types(resolver)
    return run_files(resolver, files, Reading(encoding, field), form.render, output, form.frame())


def rewrite(
    files: o.Files = None,
    engine: o.Engine = "neural",
    scheme: o.Scheme = "gum",
    model: o.Model = None,
    threads: o.Threads = None,
    to: Annotated[str | None, Option(help="text or jsonl. By default, text for a text and jsonl for records.")] = None,
    output: o.Out = None,
    encoding: o.Encoding = None,
    field: o.Field = None,
    threshold: o.Threshold = None,
    nominals: o.Nominals = False,
    persons: o.Persons = False,
) -> int:
    """Replace pronouns with what they stand for."""
    from antecede.cli.streaming import run_files
    from antecede.document import Document
    from antecede.formats.inputs import Reading, Record
    from antecede.formats.outputs import Output, Piece
    from antecede.formats.terminal import printable
    from antecede.resolver import Resolver
    from antecede.rewriting.rewriter import Options

    check_choice("format", to or "text", ("text", "jsonl"))
    as_json = Output("rewrite", Options(threshold, nominals, persons))

    def render(record: Record, document: Document, number: int) -> Piece:
        if to == "jsonl" or (to is None and record.fields is not None):
            return as_json.render(record, document, number)
        text = "\n" * (number > 1) + document.rewrite(**vars(as_json.rewriting)).text
        return printable(text.rstrip()) + "\n" if output is None and sys.stdout.isatty() else text

    resolver = Resolver(engine, scheme=scheme, model=model, threads=threads)
    return run_files(resolver, files, Reading(encoding, field), render, output)


def explain(
    files: o.Files = None,
    mention: Annotated[str | None, Option(help="Explain only the mentions with this text.")] = None,
    at: Annotated[int | None, Option(min=0, help="Explain only the mentions that cover this offset.")] = None,
    engine: o.Engine = "neural",
    scheme: o.Scheme = "gum",
    model: o.Model = None,
    output: o.Out = None,
    encoding: o.Encoding = None,
    field: o.Field = None,
) -> int:
    """Show each link's antecedent, its runners-up and its evidence."""
    from antecede.cli.streaming import run_files
    from antecede.document import Document
    from antecede.formats.inputs import Reading, Record
    from antecede.formats.terminal import printable, show_explanation
    from antecede.resolver import Resolver

    def render(record: Record, document: Document, number: int) -> str:
        chosen = [
            each
            for each, link in zip(document.all_mentions, document.records, strict=True)
            if (mention is None or each.text.lower() == mention.lower())
            and (at is None or each.start <= at < each.end)
            and (link.antecedent is not None or mention is not None or at is not None)
        ]
        heading = f"# {printable(str(record.id))}\n" if number > 1 or record.fields is not None else ""
        shown = "".join(show_explanation(document, each) for each in document.explain_all(chosen))
        return heading + (shown or ("No links.\n" if mention is None and at is None else "No such mention.\n"))

    return run_files(Resolver(engine, scheme=scheme, model=model), files, Reading(encoding, field), render, output)


def convert(
    files: Annotated[list[Path], Argument(metavar="FILE...", help="Annotated files or folders, or Antecede's JSON.")],
    to: Annotated[str, Option(metavar="FORMAT", help="conllu, conll, jsonlines, muc, apf, brat, jsonl or json.")],
    output: o.Out = None,
) -> int:
    """Turn annotation from one format into another, without resolving."""
    from antecede.cli.streaming import write_pieces
    from antecede.corpora.catalogue import read_annotated
    from antecede.files import refuse_overwriting
    from antecede.formats.outputs import ANNOTATION_FORMATS, Piece, write_annotation

    check_choice("format", to, (*ANNOTATION_FORMATS, "json"))
    refuse_overwriting(files, output)

    def pieces() -> Iterator[Piece | InputError]:
        number = 0
        for path in files:
            try:
                for document in read_annotated(path):
                    number += 1
                    yield _as_stored(document) if to == "json" else write_annotation(to, document, number)
            except InputError as error:
                yield error

    return write_pieces(pieces(), output)


def _as_stored(annotation: "AnnotatedText") -> str:
    """A whole document has syntax and names too, which the model supplies."""
    from antecede.evaluation.gold import gold_document
    from antecede.evaluation.labelled import label
    from antecede.formats.outputs import json_line
    from antecede.resolver import shared_resolver

    resolver = shared_resolver(singletons=True)
    [text] = label(resolver, [annotation], "true")
    return json_line({"id": annotation.id} | gold_document(resolver, text).to_dict())
