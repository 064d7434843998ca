"""Running the commands that turn files into one stream of output."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from itertools import chain
from pathlib import Path

from antecede.cli.console import complain, progress
from antecede.document import Document
from antecede.errors import InputError
from antecede.files import encode, refuse_overwriting, replacing, write_whole
from antecede.formats.inputs import Reading, Record, list_files, read_records
from antecede.formats.outputs import Piece, process
from antecede.parallel import ordered_map
from antecede.resolver import Resolver


def run_files(
    resolver: Resolver,
    paths: list[Path] | None,
    reading: Reading,
    render: Callable[[Record, Document, int], Piece],
    output: Path | None,
    frame: tuple[str, str] = ("", ""),
) -> int:
    if not paths and sys.stdin.isatty():
        raise InputError("name a file, or pipe text in")
    files = list(list_files(paths or [Path("-")], skip=[output] if output and output.is_dir() else []))
    refuse_overwriting([*(paths or []), *(path for path, _ in files)], output)
    with progress() as report:

        def work(item: tuple[int, Record | InputError]) -> Piece | InputError:
            return process(
                resolver, render, item, lambda done, total: total > 20 and report("reading a long text", done, total)
            )

        def counted() -> Iterator[Piece | InputError]:
            for done, piece in enumerate(
                ordered_map(work, enumerate(read_records(files, reading), 1), resolver.threads), 1
            ):
                if done > 1 and (output or not sys.stdout.isatty()):
                    report("documents", done, 0)
                yield piece

        return write_pieces(counted(), output, frame)


def write_pieces(pieces: Iterable[Piece | InputError], output: Path | None, frame: tuple[str, str] = ("", "")) -> int:
    """Returns the exit status. If nothing could be read, an existing output stays as it was."""
    failures = 0

    def good() -> Iterator[Piece]:
        nonlocal failures
        for piece in pieces:
            if isinstance(piece, InputError):
                complain(piece)
                failures += 1
            else:
                yield piece

    results = good()
    first = next(results, None)
    if first is None and failures:
        return 1
    if isinstance(first, dict):
        if output is None:
            raise InputError("this format writes two files for each document: name a folder with -o")
        for files in chain([first], results):
            for name, text in dict(files).items():  # type: ignore[arg-type]
                write_whole(output / name, text)
    else:
        with ExitStack() as stack:
            stream = (
                stack.enter_context(stack.enter_context(replacing(output)).open("wb")) if output else sys.stdout.buffer
            )
            for piece in chain([frame[0], first or ""], results, [frame[1]]):
                stream.write(encode(str(piece)))
                stream.flush()
    return int(failures > 0)
