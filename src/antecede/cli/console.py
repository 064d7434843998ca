"""Messages, progress and tables. Results go to standard output, and all else to standard error."""

import sys
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

_QUIET_SECONDS = 1.5  # quick jobs show no progress
_LOG_SECONDS = 20  # between lines, where there is no terminal to redraw


def complain(problem: object) -> None:
    line = "".join(character if character.isprintable() else " " for character in str(problem))
    print(f"antecede: {line}", file=sys.stderr)


@contextmanager
def progress() -> Iterator[Callable[[str, int, int], None]]:
    """A function that takes what is going on, the steps done, and the steps in all (0 if unknown)."""
    due = time.monotonic() + _QUIET_SECONDS
    bar: Any = None

    def report(what: str, done: int, total: int) -> None:
        nonlocal bar, due
        if time.monotonic() < due:
            return
        if not sys.stderr.isatty():
            print(f"{what}: {done:,}" + f" of {total:,}" * bool(total), file=sys.stderr, flush=True)
            due = time.monotonic() + _LOG_SECONDS
            return
        if bar is None:
            from rich.console import Console
            from rich.progress import MofNCompleteColumn, Progress, TextColumn

            columns = (
                TextColumn("{task.description}", markup=False),
                *Progress.get_default_columns()[1:],
                MofNCompleteColumn(),
            )
            bar = Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False)
            bar.add_task("")
            bar.start()
        bar.update(bar.task_ids[0], description=what, completed=done, total=total or None)

    try:
        yield report
    finally:
        if bar:
            bar.stop()


def print_table(headings: Sequence[str], rows: Iterable[Sequence[object]], digits: int = 1) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table = Table(*headings, box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False)
    for row in rows:
        table.add_row(
            *(
                Text(f"{cell:.{digits}f}", justify="right") if isinstance(cell, float) else Text(str(cell))
                for cell in row
            )
        )
    Console(width=None if sys.stdout.isatty() else 240).print(table)
