"""Reading users' files as text, and writing files whole or not at all."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from antecede.errors import InputError

_KINDS = {"pdf": "a PDF", "doc": "a Word file", "docx": "a Word file", "rtf": "an RTF file", "xlsx": "an Excel file"}


def decode(data: bytes, name: str, encoding: str | None = None) -> str:
    """The characters, with line ends as they are, so that offsets index the file."""
    import filetype
    from charset_normalizer import from_bytes

    # Prose can begin as a binary format does: "BM" opens a bitmap.
    if (kind := filetype.guess(data[:8192] or b" ")) and (kind.extension in _KINDS or b"\0" in data[:8192]):
        what = (
            _KINDS.get(kind.extension)
            or f"{'an image' if 'image' in kind.mime else 'a binary file'} ({kind.extension})"
        )
        raise InputError(f"{name} is {what}, not text: extract its text first")
    if encoding:
        try:
            return data.decode(encoding).removeprefix("\ufeff")
        except (LookupError, UnicodeError) as error:
            raise InputError(f"{name}: {error}") from error
    matches = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=float("inf"))
    match = min(matches, key=lambda each: each.could_be_from_charset == ["cp1252"], default=None)  # Unicode first
    if match is None or str(match)[:8].count("\0") > 2:
        raise InputError(f"{name} is not text in UTF-8, UTF-16 or Windows-1252: name its encoding with --encoding")
    return str(match)


def read_text(path: Path) -> str:
    return decode(path.read_bytes(), str(path))


def read_lines(path: Path) -> list[str]:
    return read_text(path).replace("\r\n", "\n").split("\n")


def encode(text: str) -> bytes:
    """UTF-8. A lone surrogate becomes its escape, which JSON reads back."""
    return text.encode("utf-8", "backslashreplace")


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A scratch path beside `path`, which takes its place if the block ends well."""
    path = path.resolve()
    if path.exists() and not path.is_file() and not path.is_dir():
        yield path  # a device or a pipe cannot be replaced
        return
    path.parent.mkdir(parents=True, exist_ok=True)
    scratch = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    try:
        yield scratch
        scratch.replace(path)
    finally:
        scratch.unlink(missing_ok=True)


def write_whole(path: Path, text: str) -> None:
    with replacing(path) as scratch:
        scratch.write_bytes(encode(text))


def refuse_overwriting(inputs: Iterable[Path], output: Path | None) -> None:
    """An output must not be an input, nor a folder that holds one."""
    for path in inputs if output and output.exists() else ():
        if output and path.exists() and (output.samefile(path) or path.resolve().is_relative_to(output.resolve())):
            raise InputError(f"{output} {'holds' if output.is_dir() else 'is'} the input {path}: choose another output")
