"""resolve, rewrite, explain and convert. Each imports its work when it runs, so that the others start quickly."""

import os
import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from antecede.cli import options
from antecede.cli.known import load_known
from antecede.errors import check_choice


def resolve(
    files: options.Files = None,
    engine: options.Engine = "neural",
    scheme: options.Scheme = "gum",
    singletons: options.Singletons = False,
    model: options.Model = None,
    known: options.KnownFile = None,
    narrator: options.Narrator = None,
    threads: options.Threads = None,
    to: options.To = None,
    output: options.Out = None,
    encoding: options.Encoding = None,
    field: options.Field = None,
    types: options.Types = None,
    min_mentions: options.MinMentions = 1,
    chunk_size: options.ChunkSize = 1000,
    title: options.Title = None,
    title_field: options.TitleField = None,
    threshold: options.Threshold = None,
    nominals: options.Nominals = False,
    persons: options.Persons = False,
    once: options.Once = False,
    keep_quotations: options.KeepQuotations = False,
    force: options.Force = False,
) -> int:
    """Find the chains of each text."""
    from antecede.cli.streaming import run_files
    from antecede.formats.inputs import ReadOptions
    from antecede.formats.output_file import choose_format
    from antecede.formats.outputs import Output
    from antecede.resolver import Resolver
    from antecede.rewriting.rewriter import RewriteOptions

    to = choose_format(to, output, "text")
    colour = to == "text" and output is None and sys.stdout.isatty() and not os.environ.get("NO_COLOR")
    rewriting = RewriteOptions(threshold, nominals, persons, once, keep_quotations)
    form = Output(to, rewriting, chunk_size, tuple(types or ()), min_mentions, colour, title, title_field)
    entities = load_known(known, encoding)
    resolver = Resolver(
        engine, scheme=scheme, singletons=singletons, model=model, threads=threads, known=entities, narrator=narrator
    )
    form.check_types(resolver)
    return run_files(resolver, files, ReadOptions(encoding, field), form, output, force=force, known_file=known)


def rewrite(
    files: options.Files = None,
    engine: options.Engine = "neural",
    scheme: options.Scheme = "gum",
    model: options.Model = None,
    known: options.KnownFile = None,
    narrator: options.Narrator = None,
    threads: options.Threads = None,
    to: Annotated[str | None, Option(help="text or jsonl. By default, text for a text and jsonl for records.")] = None,
    output: options.Out = None,
    encoding: options.Encoding = None,
    field: options.Field = None,
    threshold: options.Threshold = None,
    nominals: options.Nominals = False,
    persons: options.Persons = False,
    once: options.Once = False,
    keep_quotations: options.KeepQuotations = False,
    why: Annotated[
        bool, Option("--why", help="In place of the text, list the pronouns that are left alone, each with its reason.")
    ] = False,
) -> int:
    """Replace pronouns with what they stand for."""
    from antecede.cli.streaming import run_files
    from antecede.document import Document
    from antecede.formats.annotation_output import Piece
    from antecede.formats.inputs import ReadOptions, Record
    from antecede.formats.output_file import format_named_by
    from antecede.formats.outputs import Output, heading
    from antecede.formats.places import Place
    from antecede.formats.terminal import show_skipped
    from antecede.resolver import Resolver
    from antecede.rewriting.rewriter import RewriteOptions

    if to is None and format_named_by(output) == "jsonl":
        to = "jsonl"
    check_choice("format", to or "text", ("text", "jsonl"))
    as_json = Output("rewrite", RewriteOptions(threshold, nominals, persons, once, keep_quotations))

    def render(record: Record, document: Document, place: Place) -> Piece:
        if why and to != "jsonl":
            return heading(record, place) + show_skipped(document.rewrite(**vars(as_json.rewriting)).skipped)
        if to == "jsonl" or (to is None and record.fields is not None):
            return as_json.render(record, document, place)
        text = document.rewrite(**vars(as_json.rewriting)).text
        if output is None and sys.stdout.isatty():
            text = text.rstrip() + "\n"
        return "\n" + text if place.number > 1 else text

    entities = load_known(known, encoding)
    resolver = Resolver(engine, scheme=scheme, model=model, threads=threads, known=entities, narrator=narrator)
    form = as_json if to == "jsonl" else Output("text")
    return run_files(resolver, files, ReadOptions(encoding, field), form, output, render=render, known_file=known)


def explain(
    files: options.Files = None,
    mention: Annotated[str | None, Option(help="Explain only the mentions with this text.")] = None,
    at: Annotated[int | None, Option(min=0, help="Explain only the mentions that cover this offset.")] = None,
    engine: options.Engine = "neural",
    scheme: options.Scheme = "gum",
    model: options.Model = None,
    known: options.KnownFile = None,
    narrator: options.Narrator = None,
    output: options.Out = None,
    encoding: options.Encoding = None,
    field: options.Field = None,
) -> int:
    """Show each link's antecedent, its runners-up and its evidence."""
    from antecede.cli.streaming import run_files
    from antecede.document import Document
    from antecede.formats.inputs import ReadOptions, Record
    from antecede.formats.outputs import Output, heading
    from antecede.formats.places import Place
    from antecede.formats.terminal import show_explanation
    from antecede.resolver import Resolver

    def render(record: Record, document: Document, place: Place) -> str:
        chosen = [
            each
            for each, link in zip(document.all_mentions, document.records, strict=True)
            if (mention is None or each.text.lower() == mention.lower())
            and (at is None or each.start <= at < each.end)
            and (link.antecedent is not None or link.constraint is not None or mention is not None or at is not None)
        ]
        shown = "".join(show_explanation(document, each) for each in document.explain_all(chosen))
        nothing = "No links.\n" if mention is None and at is None else "No such mention.\n"
        return heading(record, place) + (shown or nothing)

    entities = load_known(known, encoding)
    resolver = Resolver(engine, scheme=scheme, model=model, known=entities, narrator=narrator)
    return run_files(
        resolver, files, ReadOptions(encoding, field), Output("text"), output, render=render, known_file=known
    )


def convert(
    files: Annotated[list[Path], Argument(metavar="FILE...", help="Annotated files or folders, or Antecede's JSON.")],
    to: Annotated[str, Option(metavar="FORMAT", help="Any format of `resolve`, such as conllu, html or entities.csv.")],
    output: options.Out = None,
    encoding: options.Encoding = None,
    types: options.Types = None,
    min_mentions: options.MinMentions = 1,
    chunk_size: options.ChunkSize = 1000,
    title: options.Title = None,
    title_field: options.TitleField = None,
    threshold: options.Threshold = None,
    nominals: options.Nominals = False,
    persons: options.Persons = False,
    once: options.Once = False,
    keep_quotations: options.KeepQuotations = False,
    force: options.Force = False,
) -> int:
    """Write annotation or stored documents in another format, without resolving."""
    from antecede.cli.converting import read_items, write_items
    from antecede.cli.streaming import open_sources
    from antecede.formats.inputs import ReadOptions
    from antecede.formats.outputs import Output
    from antecede.rewriting.rewriter import RewriteOptions

    rewriting = RewriteOptions(threshold, nominals, persons, once, keep_quotations)
    form = Output(to, rewriting, chunk_size, tuple(types or ()), min_mentions, title=title, title_field=title_field)
    sources = open_sources(files, output, ReadOptions(encoding))
    items = read_items(files, sources, to)
    return write_items(items, lambda: read_items(files, sources, to), form, output, sources, force=force)
