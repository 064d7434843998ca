"""The batch command."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from antecede.cli import options
from antecede.cli.console import complain, progress, tell
from antecede.cli.known import load_known
from antecede.errors import InputError

if TYPE_CHECKING:
    from antecede.batch.runners import Runner


def batch(
    inputs: Annotated[
        list[Path], Argument(metavar="IN...", help="Folders, JSON Lines (gzipped too), Parquet or any input.")
    ],
    output: Annotated[Path, Option("-o", "--output", help="A file or, without an ending, a folder of parts.")],
    engine: options.Engine = "neural",
    scheme: options.Scheme = "gum",
    singletons: options.Singletons = False,
    model: options.Model = None,
    known: options.KnownFile = None,
    narrator: options.Narrator = None,
    threads: options.Threads = None,
    to: options.To = None,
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
    part_size: Annotated[int, Option(min=1, help="Documents in a part. Work is saved a part at a time.")] = 200,
    processes: Annotated[
        int | None, Option(min=1, help="Use this many separate processes. Linux needs no option to use processes.")
    ] = None,
    ray: Annotated[
        str | None, Option(metavar="ADDRESS", help="Join this running Ray cluster. `local` is a process on each core.")
    ] = None,
    force: options.Force = False,
) -> int:
    """Resolve a whole corpus. Run it again after a kill or a repair, and it does what is left."""
    from antecede.batch.job import BatchJob
    from antecede.cli.streaming import NOTHING_READ, open_sources
    from antecede.formats.inputs import ReadOptions
    from antecede.formats.output_file import choose_format
    from antecede.formats.outputs import Output
    from antecede.resolver import Resolver
    from antecede.rewriting.rewriter import RewriteOptions
    from antecede.writing import STANDARD_STREAM, is_stream

    if output == STANDARD_STREAM or is_stream(output):
        raise InputError("batch keeps its work beside its output, so name a file or a folder; `resolve` can stream")
    runner = choose_runner(processes, ray)
    to = choose_format(to, output, "jsonl")
    rewriting = RewriteOptions(threshold, nominals, persons, once, keep_quotations)
    form = Output(to, rewriting, chunk_size, tuple(types or ()), min_mentions, title=title, title_field=title_field)
    entities = load_known(known, encoding)
    resolver = Resolver(
        engine, scheme=scheme, singletons=singletons, model=model, threads=threads, known=entities, narrator=narrator
    )
    form.check_types(resolver)
    for path in inputs:
        path.lstat()  # a mistyped name stops a long job before it starts
    sources = open_sources(inputs, output, ReadOptions(encoding, field), resolver, known)
    with progress() as report:
        job = BatchJob(sources, output, resolver, form, part_size, report, complain, force)
        done = job.run(runner)
    if not done:
        raise InputError(NOTHING_READ)
    summary = f"{output} holds {counted(done, 'document')}"
    if job.failures:
        summary += f"; {counted(job.failures, 'problem')} reported above"
    tell(summary)
    return 1 if job.failures else 0


def choose_runner(processes: int | None, ray: str | None) -> "Runner":
    """Where documents are resolved, given `--processes` and `--ray`."""
    from antecede.batch.on_ray import RayRunner
    from antecede.batch.runners import ProcessPool, run_on_threads
    from antecede.parallel import available_cores

    if ray == "local":
        return ProcessPool(processes or available_cores())
    if ray is not None and processes:
        raise InputError("choose either --processes or --ray")
    if ray is not None:
        return RayRunner(ray)
    return ProcessPool(processes) if processes else run_on_threads


def counted(number: int, noun: str) -> str:
    """A number with its noun: "1 document", "2 documents"."""
    return f"1 {noun}" if number == 1 else f"{number:,} {noun}s"
