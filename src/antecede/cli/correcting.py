"""The command `correct`. It imports its work when it runs, so that the others start quickly."""

from pathlib import Path
from typing import Annotated

from typer import Option

from antecede.cli import options

_DO = (
    "One correction, where A and B are mentions as START:END: 'merge A B', 'move A B', 'move A new', 'remove A', "
    "'confirm A B', 'confirm A new', 'add A', 'add A B', 'rename A NAME', 'speaker START:END B' or "
    "'speaker START:END none'. May be repeated."
)


def correct(
    files: options.Files = None,
    do: Annotated[list[str] | None, Option(metavar="CORRECTION", help=_DO)] = None,
    corrections: Annotated[Path | None, Option(help="A file of saved corrections, applied before any --do.")] = None,
    save: Annotated[Path | None, Option(help="A file of corrections to which those of --do are added.")] = None,
    id: Annotated[str | None, Option(help="Of several documents, the one that --do is for.")] = None,
    to: Annotated[
        str | None, Option(metavar="FORMAT", help="Any format of `resolve`. By default json, which loses nothing.")
    ] = None,
    output: options.Out = None,
    encoding: options.Encoding = None,
    force: options.Force = False,
) -> int:
    """Mend the documents that `resolve --to json` wrote."""
    from antecede.cli.converting import write_items
    from antecede.cli.correction_run import CorrectionRun
    from antecede.cli.streaming import open_sources
    from antecede.formats.inputs import ReadOptions
    from antecede.formats.output_file import choose_format
    from antecede.formats.outputs import Output

    chosen = choose_format(to, output, "json")
    # JSON Lines is also the ending of whole documents, and a summary could not be corrected again.
    form = Output("json" if to is None and chosen == "jsonl" else chosen)
    sources = open_sources(files, output, ReadOptions(encoding))
    run = CorrectionRun(sources, do or [], corrections, save, id)
    run.check_files(output)
    status = write_items(run.corrected(), run.read, form, output, sources, force=force)
    return max(status, run.finish())
