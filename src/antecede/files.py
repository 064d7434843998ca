"""Reading users' files as text."""

from pathlib import Path

from antecede.errors import InputError


def decode(data: bytes, name: str) -> str:
    from charset_normalizer import from_bytes

    match = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1.0).best()
    if match is None:
        raise InputError(f"{name}: not text in UTF-8, UTF-16 or Windows-1252")
    return str(match)


def read_text(path: Path) -> str:
    """The file's characters, with its line ends as they are, so that offsets index the file."""
    return decode(path.read_bytes(), str(path))


def read_lines(path: Path) -> list[str]:
    return read_text(path).replace("\r\n", "\n").split("\n")
