"""The files that one command reads, kept apart from what it writes."""

import gzip
import os
import re
import sys
import zlib
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from antecede.errors import InputError
from antecede.formats.annotation_output import STANDOFF_FORMATS
from antecede.formats.inputs import ReadOptions, Record, list_files, read_records
from antecede.writing import STANDARD_STREAM, EarlierOutputs, InputFiles, identity, is_stream, real_path

_OUR_JSON = re.compile(rb'\{"format": \d+, "id": ')


class ListedFile(NamedTuple):
    """A file to read."""

    path: Path
    name: str  # becomes the id of its text, or part of its records' ids


class Sources:
    """Making one refuses an output that is an input, or that holds one.

    Args:
        paths: Files and folders; `-` is standard input.
        output: A file or a folder; None is standard output.
        reading: How the files are read.
        also_read: Other files and folders that the command needs, such as its model.

    Attributes:
        files: What to read, each file once.
        outputs: The files in input folders that are outputs, and so are not read.
        left_out: Those of them that this run does not write.
        protected: What must not be replaced.
    """

    def __init__(
        self, paths: Sequence[Path], output: Path | None, reading: ReadOptions, also_read: Iterable[Path] = ()
    ) -> None:
        self.reading, self._output = reading, output and real_path(output)
        self._earlier = EarlierOutputs()
        self._held: dict[ListedFile, list[Record | InputError]] = {}
        self._around_output = [path for path in paths if self._lies_in(path) and path.is_dir()]
        self.outputs: set[Path] = set()
        self.left_out: list[Path] = []
        found: dict[Path, ListedFile] = {}
        for path in paths:
            for source in self._list(path):
                found.setdefault(source.path.absolute(), source)
        self.files = list(found.values())
        read = [source.path for source in self.files]
        self.protected = InputFiles([*read, *_companions(read), *self.left_out, *also_read])
        self.protected.refuse(output)
        if output and output.is_dir():
            for path in (*paths, *read):
                if path != STANDARD_STREAM and real_path(path).is_relative_to(real_path(output)):
                    verb = "is" if real_path(path) == real_path(output) else "holds"
                    raise InputError(f"{output} {verb} the input {path}: choose another output")

    def made_from(self, folder: Path) -> list[str]:
        """The input folders that the output lies in, relative to `folder`, where its files go."""
        return [os.path.relpath(real_path(path), real_path(folder)) for path in self._around_output]

    def read(self, source: ListedFile, *, again: bool = False) -> Iterator[Record | InputError]:
        """The records of a file. With `again`, it will be read once more, so a pipe's are held in memory."""
        if source in self._held:
            return iter(self._held[source])
        records = read_records([source], self.reading)
        if again and (source.path == STANDARD_STREAM or is_stream(source.path)):
            self._held[source] = list(records)
            return iter(self._held[source])
        return records

    def read_all(self, *, again: bool = False) -> Iterator[Record | InputError]:
        """As `read`, for each file in turn."""
        for source in self.files:
            yield from self.read(source, again=again)

    def _lies_in(self, folder: Path) -> bool:
        return self._output is not None and self._output.is_relative_to(real_path(folder))

    def _list(self, path: Path) -> Iterator[ListedFile]:
        for file, name in list_files([path]):
            if file != path and self._is_output(file, path):
                self.outputs.add(file)
            else:
                yield ListedFile(file, name)

    def _is_output(self, file: Path, folder: Path) -> bool:
        """Whether a file found in an input folder is an output, of this run or of an earlier one."""
        if self._output is None and identity(file) and identity(file) == identity(sys.stdout):
            return file.stat().st_size == 0  # the shell has just made it, for `> folder/file`
        if self._earlier.was_made_from(file, folder):
            # In the output folder, edits are guarded when the file is about to be replaced.
            if real_path(file.parent) == self._output:
                return True
            if self._earlier.is_intact(file):
                if real_path(file) != self._output:
                    self.left_out.append(file)
                return True
        # A folder that takes outputs can hold some that no list names: copies, or those of an older release.
        if folder in self._around_output and _holds_our_json(file):
            self.left_out.append(file)
            return True
        return False


def _companions(files: Iterable[Path]) -> Iterator[Path]:
    """The texts that standoff annotation is read with."""
    for file in files:
        for annotation, text in STANDOFF_FORMATS.values():
            if file.name.lower().endswith(annotation):
                yield file.with_name(file.name[: -len(annotation)] + text)


def _holds_our_json(file: Path) -> bool:
    try:
        with gzip.open(file) if file.suffix.lower() == ".gz" else file.open("rb") as stream:
            return bool(_OUR_JSON.match(stream.read(32)))
    except (OSError, EOFError, zlib.error):  # reported when the file is read
        return False
