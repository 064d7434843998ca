"""Where a batch's results wait, and how they become the output."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import chain, count, groupby
from pathlib import Path
from typing import Any, NamedTuple

from antecede.batch.receipts import Files, Receipt, Receipts, open_receipts
from antecede.errors import InputError
from antecede.formats.annotation_output import FOLDER_FORMATS, Piece, file_names
from antecede.formats.output_file import OutputFile
from antecede.formats.outputs import Output
from antecede.formats.places import Place, Places
from antecede.formats.sources import Sources
from antecede.formats.tool_configuration import write_configuration
from antecede.writing import OutputFolder, encode, real_path

_PART = re.compile(r"part-\d{7,}\.\w+")


class RecordResult(NamedTuple):
    """One record's share of the output."""

    position: int  # of its record in the input
    place: Place
    piece: Piece


@contextmanager
def open_store(target: Path, output: Output, sources: Sources, *, force: bool) -> Iterator["PartStore"]:
    """Hold a batch's output for one run.

    Args:
        target: For a folder, the parts are the output. For a file, they lie in a hidden folder beside it until all
            are done without a failure.
        output: The format.
        sources: The inputs, which are never replaced.
        force: Replace what was edited, what is not ours, and what was made with other settings.
    """
    if output.format in FOLDER_FORMATS or not target.suffix or target.is_dir():
        file = None
        folder = OutputFolder(target, sources.protected, force=force, made_from=sources.made_from(target))
    else:
        real = real_path(target)
        file = OutputFile(target, output.format, sources.made_from(real.parent))
        folder = OutputFolder(real.with_name(f".{real.name}.parts"), sources.protected, force=force)
    with folder:
        if file and target.exists():
            folder.keep_private()  # as the file that is replaced may be
        with open_receipts(folder.workspace / "batch.sqlite", force=force) as receipts:
            store = PartStore(folder, file, receipts, output, sources)
            yield store
        if file and store.is_spent:
            folder.discard()


class PartStore:
    """A part is written before its records are marked as done, so one without receipts is deleted and done again."""

    def __init__(
        self, folder: OutputFolder, file: OutputFile | None, receipts: Receipts, output: Output, sources: Sources
    ) -> None:
        self.receipts = receipts
        self.is_spent = False  # no later run needs the saved work
        self._folder, self._file, self._output, self._sources = folder, file, output, sources
        self._target = file.path if file else folder.path
        self._has_parts = output.format not in FOLDER_FORMATS

    def check_settings(self, settings: dict[str, Any]) -> None:
        """Refuse to mix results that were made under other settings with new ones."""
        if self.receipts.is_published:  # nothing is lost by starting again
            return
        earlier = self.receipts.settings or settings
        changed = [name for name in settings | earlier if earlier.get(name) != settings.get(name)]
        if changed and not self._folder.force:
            raise InputError(
                f"{self._target} was begun with other settings ({', '.join(changed)}): "
                "use those, or --force to start again"
            )

    def prepare(self, settings: dict[str, Any], on_error: Callable[[str], object]) -> Places:
        """Delete the results that no longer hold, once the input is listed. Every refusal comes before any deletion.

        Returns what gives the pending records their places.
        """
        written = self.receipts.files()
        if self.receipts.settings == settings:
            self._check_sources()
            outdated = set(self.receipts.files(outdated=True))
        else:
            outdated = set(written)
        damaged = set()
        for files in written:
            changed = [name for name in files if not self._folder.is_intact(name)]
            if changed and self._may_redo(changed):
                damaged.add(files)
            elif changed and files not in outdated:
                self._report_edit(changed[0], on_error)
        dropped = outdated | damaged
        strays = self._strays(written)
        self._folder.check(chain.from_iterable(outdated - damaged))
        self._folder.check(name for name in strays if not (self._folder.is_listed(name) and self._may_redo([name])))
        if not self._has_parts:
            places = self._places(dropped)
            stems = (places.next(id).stem for id in self.receipts.ids_to_do(dropped))
            self._folder.check(name for stem in stems for name in file_names(self._output.format, stem))
        self._folder.remove([*strays, *chain.from_iterable(dropped)], force=True)
        self.receipts.start(settings, dropped)
        return self._places(set())

    def _check_sources(self) -> None:
        """Running other inputs into a folder must not cost the results that it holds."""
        lost = self.receipts.lost_sources(source.path for source in self._sources.files)
        if lost and not self._file and not self._folder.force:
            more = f" and {len(lost) - 1:,} more" if len(lost) > 1 else ""
            raise InputError(
                f"{self._target} holds results for {lost[0]}{more}, which the inputs no longer include: "
                "choose another output, or use --force to drop those results"
            )

    def _may_redo(self, names: list[str]) -> bool:
        """Whether writing these files again loses nothing that the user would keep."""
        if self._file or self._folder.force:
            return True
        paths = [self._folder.path / name for name in names]
        return all(not path.exists() or (self._has_parts and not path.stat().st_size) for path in paths)

    def _report_edit(self, name: str, on_error: Callable[[str], object]) -> None:
        """An edited part may have lost any of its records. A corrected document still stands for its own."""
        problem = f"{self._folder.path / name} has changed since Antecede wrote it"
        if self._has_parts:
            raise InputError(f"{problem}: move it away, or use --force, to have its records done again")
        on_error(f"{problem}, and is left as it is: --force would replace it")

    def _strays(self, written: list[Files]) -> list[str]:
        """Files that would pass for pieces of the output, and that have no receipts."""
        known = set(chain.from_iterable(written))
        parts = [name for name in self._folder.names() if _PART.fullmatch(name) and name not in known]
        lookalikes = [name for name in parts if self._has_parts and name.endswith(f".{self._output.ending}")]
        ours = [name for name in [*parts, *self.receipts.announced()] if self._folder.is_listed(name)]
        return sorted({*lookalikes, *ours})

    def _places(self, dropped: set[Files]) -> Places:
        return Places(
            several_files=len(self._sources.files) > 1, named=not self._has_parts, taken=self.receipts.places(dropped)
        )

    def free_parts(self) -> Iterator[str]:
        """Names for new parts, in order."""
        taken = set(self._folder.names())
        names = (f"part-{number:07}.{self._output.ending}" for number in count())
        return (name for name in names if name not in taken)

    def write(self, part: str, results: list[RecordResult]) -> None:
        """Write some records' results, and then mark those records as done."""
        if not results:
            return
        contents: dict[str, str | bytes] = {}
        opening, closing = ("", "") if self._file else self._output.frame()
        body, receipts = bytearray(encode(opening)), []
        for position, place, piece in results:
            if isinstance(piece, dict):
                contents |= piece
                receipts.append(Receipt(position, place, tuple(piece)))
            else:
                data = encode(piece)
                receipts.append(Receipt(position, place, (part,), len(body), len(data)))
                body += data
        if self._has_parts:
            contents[part] = bytes(body) + encode(closing)
        else:
            self.receipts.announce(contents)
        self._folder.write(contents)
        self.receipts.add(receipts)

    def finish(self, *, has_failures: bool) -> None:
        """Join the results into the one file, if that is the output, in the order of the input.

        Args:
            has_failures: Some input was bad, so the saved work is kept for the run after its repair.
        """
        if not self._file:
            if self.receipts.count_done():
                write_configuration(self._output.format, self._folder)
            return
        has_results = self.receipts.count_done() > 0
        if has_results:
            opening, closing = self._output.frame()
            self._file.write(chain([opening], self._read_results(), [closing]), self._folder.workspace)
            self.receipts.mark_published()
        self.is_spent = not (has_results and has_failures)

    def _read_results(self) -> Iterator[str]:
        for part, results in groupby(self.receipts.results(), key=lambda result: result[0]):
            if not self._folder.is_intact(part):
                raise InputError(f"{self._folder.path / part} changed while the batch ran: run the command again")
            content = (self._folder.path / part).read_bytes()
            for _, start, size in results:
                yield content[start : start + size].decode()
