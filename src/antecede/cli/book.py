"""The command `book`. It imports its work when it runs, so that the others start quickly."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from antecede.cli import options
from antecede.cli.known import load_known
from antecede.errors import InputError


def book(
    files: Annotated[
        list[Path], Argument(metavar="FILE...", help="Books or folders of them: texts, or what `--to json` stored.")
    ],
    output: Annotated[Path, Option("-o", "--output", help="The folder. Each book's files begin with its name.")],
    engine: options.Engine = "neural",
    scheme: options.Scheme = "litbank",
    singletons: options.Singletons = False,
    model: options.Model = None,
    known: options.KnownFile = None,
    narrator: options.Narrator = None,
    threads: options.Threads = None,
    encoding: options.Encoding = None,
    field: options.Field = None,
    min_mentions: Annotated[int, Option(min=1, help="Leave out characters with fewer mentions than this.")] = 1,
    force: options.Force = False,
) -> int:
    """Write each book's characters, chapters, quotations, words and networks into a folder."""
    from antecede.cli.book_run import write_books
    from antecede.cli.streaming import open_sources
    from antecede.formats.inputs import ReadOptions
    from antecede.formats.outputs import Output
    from antecede.resolver import Resolver
    from antecede.writing import STANDARD_STREAM, is_stream

    if output == STANDARD_STREAM or is_stream(output):
        raise InputError("a book has many files, so name a folder; `resolve --to characters.csv` writes one table")
    entities = load_known(known, encoding)
    resolver = Resolver(
        engine, scheme=scheme, singletons=singletons, model=model, threads=threads, known=entities, narrator=narrator
    )
    sources = open_sources(files, output, ReadOptions(encoding, field), resolver, known)
    is_told_of_cast = known is not None or narrator is not None
    return write_books(
        resolver, sources, Output(min_mentions=min_mentions), output, force=force, needs_texts=is_told_of_cast
    )
