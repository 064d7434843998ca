"""The commands, and the one place where errors become messages."""

import signal
import sys
from typing import Annotated

import typer

from antecede import __version__
from antecede.cli import adapting, batch, book, correcting, index, measuring, resolving, serve, training
from antecede.cli.console import complain, discard_stream, report_warnings, set_up_streams
from antecede.errors import AntecedeError
from antecede.parallel.garbage import collect_seldom
from antecede.writing import delete_scratch_files

app = typer.Typer(
    add_completion=False, pretty_exceptions_enable=False, context_settings={"help_option_names": ["-h", "--help"]}
)
for command in (
    resolving.resolve,
    resolving.rewrite,
    resolving.explain,
    batch.batch,
    book.book,
    measuring.score,
    measuring.evaluate,
    resolving.convert,
    correcting.correct,
    training.train,
    adapting.adapt,
    adapting.bootstrap,
    serve.serve,
):
    app.command()(command)
app.add_typer(index.app, name="index")


@app.callback(invoke_without_command=True)
def about(
    context: typer.Context, version: Annotated[bool, typer.Option("--version", help="Show the version.")] = False
) -> None:
    """Find which words in an English text refer to the same thing."""
    if version or context.invoked_subcommand is None:
        typer.echo(__version__ if version else context.get_help())
        raise typer.Exit


def run(arguments: list[str] | None = None) -> int:
    """Returns 0, or 1 if some input was bad, or 2 for a bad option."""
    set_up_streams()
    report_warnings()
    try:
        return int(app(arguments, prog_name="antecede", standalone_mode=False) or 0)
    except BrokenPipeError:  # the reader, such as `head`, has had enough
        discard_stream(sys.stdout)
        return 0
    except AntecedeError as error:
        complain(error)
    except OSError as error:
        complain(f"{error.filename}: {error.strerror}" if error.filename else error)
    except typer.Abort:
        return 130
    except Exception as error:
        if not hasattr(error, "format_message"):  # typer does not export its usage errors' base
            raise
        complain(error.format_message())
        return 2
    return 1


def _end_at_once(number: int, frame: object) -> None:
    """As the signal would by itself, but without leaving half-written files about."""
    delete_scratch_files()
    signal.signal(number, signal.SIG_DFL)
    signal.raise_signal(number)


def main() -> None:
    """The `antecede` command."""
    signal.signal(signal.SIGTERM, _end_at_once)
    collect_seldom()
    sys.exit(run())
