"""Corrections in a file of versioned JSON. One file can hold those of many documents."""

import json
import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple

from antecede.errors import InputError
from antecede.files import read_text
from antecede.resolved.corrections import Correction, shared_id
from antecede.writing import write_whole

CORRECTIONS_FORMAT = 1


class FiledCorrection(NamedTuple):
    """A correction, with the id of its document if the file gives one."""

    document: str | None
    correction: Correction


class FiledText(NamedTuple):
    """A text that corrections point into. With it, their file alone is annotation for `train` and `evaluate`."""

    id: str | None
    text: str
    scheme: str | None = None


def save_corrections(corrections: Iterable[Correction], path: str | os.PathLike[str], text: str | None = None) -> None:
    """Write corrections to a JSON file, whole or not at all.

    Args:
        corrections: Such as a document's `corrections`.
        path: The file. If it exists, it has to be a file of one document's corrections, and is replaced.
        text: The document's text, to be saved with them. `train` and `evaluate` need it.

    Raises:
        InputError: An item is not a correction, or the file holds something else.
    """
    file, filed = Path(path), [FiledCorrection(None, correction) for correction in corrections]
    if not all(isinstance(each.correction, Correction) for each in filed):
        raise InputError("only corrections, such as MoveMention, can be saved")
    if len({each.document for each in read_before_replacing(file)}) > 1:
        raise InputError(f"{file} has the corrections of several documents, which would be lost: choose another file")
    write_corrections(filed, file, [] if text is None else [FiledText(None, text)])


def load_corrections(path: str | os.PathLike[str], document: str | int | None = None) -> list[Correction]:
    """Read what `save_corrections` or `antecede correct --save` wrote.

    Args:
        path: The file.
        document: If the file has the corrections of several documents, the id of the one that is wanted.

    Returns:
        The corrections, in order.

    Raises:
        InputError: The file is malformed or from a newer release, or it has several documents and none is named.
    """
    filed = read_corrections(Path(path))
    if document is not None:
        return [each.correction for each in filed if each.document in (None, str(document), shared_id(str(document)))]
    if len({each.document for each in filed} - {None}) > 1:
        raise InputError(f"{path} has the corrections of several documents: name one with document=")
    return [each.correction for each in filed]


def read_corrections(path: Path) -> list[FiledCorrection]:
    """All of a file's corrections, with their documents' ids."""
    items = _read(path)["corrections"]
    return [_filed(item, f"{path}, correction {number}") for number, item in enumerate(items, 1)]


def read_texts(path: Path) -> list[FiledText]:
    """The texts that a file of corrections holds. One that is missing or empty holds none."""
    if not path.is_file() or not path.stat().st_size:
        return []
    entries = _read(path).get("documents", [])
    if not isinstance(entries, list) or not all(
        isinstance(each, dict) and isinstance(each.get("text"), str) for each in entries
    ):
        raise InputError(f"{path}: `documents` is a list of objects, each with a `text`")
    return [
        FiledText(None if each.get("id") is None else str(each["id"]), each["text"], each.get("scheme"))
        for each in entries
    ]


def _read(path: Path) -> dict[str, Any]:
    try:
        data = json.loads(read_text(path))
    except (json.JSONDecodeError, RecursionError) as error:
        raise InputError(f"{path} is not a file of corrections: it is not valid JSON: {error}") from None
    if not isinstance(data, dict) or type(data.get("format")) is not int:
        raise InputError(f"{path} is not a file of corrections: it has no `format`")
    if data["format"] > CORRECTIONS_FORMAT:
        raise InputError(
            f"{path} has format {data['format']}, and this release reads {CORRECTIONS_FORMAT}: upgrade Antecede"
        )
    if not isinstance(data.get("corrections"), list) or "text" in data:
        raise InputError(f"{path} is not a file of corrections: it needs the list `corrections`, and no `text`")
    return data


def read_before_replacing(path: Path) -> list[FiledCorrection]:
    """What a file holds now, if it exists. One that holds anything but corrections is refused."""
    if not path.is_file() or not path.stat().st_size:
        return []
    try:
        return read_corrections(path)
    except InputError as error:
        raise InputError(f"{error}; so it is not replaced") from None


def write_corrections(filed: Iterable[FiledCorrection], path: Path, documents: Iterable[FiledText] = ()) -> None:
    """Write one correction or text a line, so that the file is easy to edit and to compare."""
    corrections = [
        correction.to_dict() if document is None else {"document": document, **correction.to_dict()}
        for document, correction in filed
    ]
    texts = [{key: value for key, value in each._asdict().items() if value is not None} for each in documents]
    fields = [f'"format": {CORRECTIONS_FORMAT}', f'"corrections": {_as_lines(corrections)}']
    if texts:
        fields.append(f'"documents": {_as_lines(texts)}')
    write_whole(path, "{\n" + ",\n".join(fields) + "\n}\n")


def _as_lines(items: list[dict[str, Any]]) -> str:
    return "[\n" + ",\n".join(f"  {json.dumps(item, ensure_ascii=False)}" for item in items) + "\n]"


def _filed(item: Any, where: str) -> FiledCorrection:
    document = item.pop("document", None) if isinstance(item, dict) else None
    try:
        return FiledCorrection(None if document is None else str(document), Correction.from_dict(item))
    except InputError as error:
        raise InputError(f"{where}: {error}") from None
