"""Running the commands that turn files into one stream of output."""

import sys
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from pathlib import Path

from antecede.cli.console import complain, progress, show
from antecede.errors import InputError
from antecede.files import check_encoding
from antecede.formats.annotation_output import FOLDER_FORMATS, Piece, file_names
from antecede.formats.inputs import ReadOptions
from antecede.formats.output_file import OutputFile
from antecede.formats.outputs import Output
from antecede.formats.places import Place, Places
from antecede.formats.processing import Placed, Render, process_all, process_and_render_here, with_places
from antecede.formats.sources import Sources
from antecede.formats.tool_configuration import write_configuration
from antecede.models.locations import find_model
from antecede.resolver import Resolver
from antecede.writing import STANDARD_STREAM, OutputFolder, real_path

NOTHING_READ = "the input gave no texts, so nothing was written"
_LONG_TEXT = 20  # windows
Pieces = Iterable[Piece | InputError]


def open_sources(
    paths: list[Path] | None,
    output: Path | None,
    reading: ReadOptions,
    resolver: Resolver | None = None,
    known_file: Path | None = None,
) -> Sources:
    """List what a command reads, and say what is left out.

    Args:
        paths: Files and folders; none is standard input.
        output: It may not replace any of them. None is standard output.
        reading: How they are read.
        resolver: Its model's files may not be replaced either.
        known_file: Nor may the file of known entities, which is no text even if it lies in an input folder.
    """
    if not paths and sys.stdin.isatty():
        raise InputError("name a file, or pipe text in")
    check_encoding(reading.encoding)
    also_read = _model_files(resolver) if resolver else []
    sources = Sources(
        paths or [STANDARD_STREAM], output, reading, [*also_read, known_file] if known_file else also_read
    )
    if known_file:
        known_place = real_path(known_file)
        sources.files = [
            each for each in sources.files if each.path.name != known_file.name or real_path(each.path) != known_place
        ]
    if sources.left_out:
        more = f" and {len(sources.left_out) - 1:,} more" if len(sources.left_out) > 1 else ""
        complain(f"not reading {sources.left_out[0]}{more}: an earlier output is read only if it is named")
    return sources


def _model_files(resolver: Resolver) -> list[Path]:
    """An engine's own file can lie in another folder than its network."""
    folders = {resolver.analyser.folder, find_model(resolver.options["model"])}
    return [file for folder in folders for pattern in ("*.onnx", "*.json", "*.npz") for file in folder.glob(pattern)]


def run_files(
    resolver: Resolver,
    paths: list[Path] | None,
    reading: ReadOptions,
    form: Output,
    output: Path | None,
    *,
    render: Render | None = None,
    force: bool = False,
    known_file: Path | None = None,
) -> int:
    """Resolve the texts of files, and write the results. Returns the exit status.

    Args:
        resolver: Does the work.
        paths: Files and folders; none is standard input.
        reading: How they are read.
        form: The format to write.
        output: None is standard output.
        render: Writes each document in place of `form`.
        force: Replace files in a folder that were edited or are not ours.
        known_file: Where the resolver's known entities were read from.
    """
    sources = open_sources(paths, output, reading, resolver, known_file)

    def placed(again: bool) -> Iterator[Placed | InputError]:
        places = Places(several_files=len(sources.files) > 1, named=form.format in FOLDER_FORMATS)
        return with_places(sources.read_all(again=again), places)

    with progress() as report:

        def report_windows(done: int, total: int) -> None:
            if total > _LONG_TEXT:
                report("reading a long text", done, total)

        def pieces() -> Iterator[Piece | InputError]:
            process = process_and_render_here if render else process_all
            results = process(resolver, render or form.render, placed(again=False), report_windows)
            for done, piece in enumerate(results, 1):
                if done > 1 and (output or not sys.stdout.isatty()):
                    report("documents", done, 0)
                yield piece

        def places() -> Iterator[Place]:
            return (item[1] for item in placed(again=True) if not isinstance(item, InputError))

        return write_pieces(pieces(), places, form, output, sources, force=force)


def write_pieces(
    pieces: Pieces,
    places: Callable[[], Iterable[Place]],
    form: Output,
    output: Path | None,
    sources: Sources,
    *,
    force: bool = False,
) -> int:
    """Write the pieces and report the errors. Returns the exit status. Without any piece, nothing is written.

    Args:
        pieces: Lazy, so that a refusal comes before their work.
        places: Gives the places that the pieces will have, without that work.
        form: Their format.
        output: None is standard output.
        sources: What they are made from.
        force: Replace files in a folder that were edited or are not ours.
    """
    failures = 0

    def good() -> Iterator[Piece]:
        nonlocal failures
        for piece in pieces:
            if isinstance(piece, InputError):
                complain(piece)
                failures += 1
            else:
                yield piece

    if form.format not in FOLDER_FORMATS:
        file = OutputFile(output, form.format, sources.made_from(real_path(output).parent)) if output else None
        has_written = _write_stream(map(str, good()), form, file)
    elif output is None:
        raise InputError("this format writes each document to files of its own: name a folder with -o")
    else:
        with OutputFolder(output, sources.protected, force=force, made_from=sources.made_from(output)) as folder:
            if folder.names():
                folder.check(name for place in places() for name in file_names(form.format, place.stem))
            has_written = False
            for files in good():
                assert isinstance(files, dict)
                folder.write(files)
                has_written = True
            if has_written:
                write_configuration(form.format, folder)
    if not has_written and not failures:
        raise InputError(NOTHING_READ)
    return 1 if failures else 0


def _write_stream(texts: Iterator[str], form: Output, file: OutputFile | None) -> bool:
    """Returns whether there was anything to write."""
    first = next(texts, None)
    if first is None:
        return False
    opening, closing = form.frame()
    framed = chain([opening, first], texts, [closing])
    if file:
        file.write(framed)
    else:
        for text in framed:
            show(text, is_coloured=form.colour)
    return True
