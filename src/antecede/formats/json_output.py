"""Results as JSON Lines that any parser reads."""

import json
from base64 import b64encode
from dataclasses import asdict
from typing import Any

from antecede.compact_json import compact_json
from antecede.document import Document
from antecede.errors import InputError
from antecede.formats.controls import CONTROLS
from antecede.formats.inputs import Record
from antecede.resolved.stored import APPLIED
from antecede.rewriting.edits import Edit
from antecede.rewriting.reasons import Skipped
from antecede.rewriting.rewriter import RewriteOptions, Rewriter
from antecede.versions import FORMAT

JSON_FORMATS = ("jsonl", "json", "chunks", "rewrite")
# The control codes that JSON does not escape itself, and two characters at which some readers end a line.
_LEFT_BY_JSON = [*CONTROLS.findall("".join(map(chr, range(0x20, 0x2100)))), "\u2028", "\u2029"]


def as_string(value: object) -> str:
    """Bytes in Base64, and anything else, such as a date or a decimal, as Python writes it."""
    return b64encode(value).decode() if isinstance(value, bytes) else str(value)


def json_line(data: dict[str, Any], *, compact: bool = False) -> str:
    """One line of strict JSON. NaN and the infinities, which JSON lacks, become null."""
    line = (compact and compact_json(data)) or _spaced_json(data)
    for character in _LEFT_BY_JSON:  # a search for each is quicker than one pattern for all
        if character in line:
            line = line.replace(character, f"\\u{ord(character):04x}")
    return line + "\n"


def _spaced_json(data: dict[str, Any]) -> str:
    try:
        return json.dumps(data, ensure_ascii=False, allow_nan=False, check_circular=False, default=as_string)
    except ValueError:
        finite = json.loads(json.dumps(data, default=as_string), parse_constant=lambda name: None)
        return json.dumps(finite, ensure_ascii=False)


def with_fields(record: Record, data: dict[str, Any]) -> dict[str, Any]:
    """A result beside its record's id and other fields. A field whose name we need is kept as `input_<name>`."""
    result = {"format": FORMAT, "id": record.id, **data}
    for name, value in (record.fields or {}).items():
        while name in result or name == APPLIED:
            name = f"input_{name}"
        result[name] = value
    return result


def edit_data(edit: Edit) -> dict[str, Any]:
    """An edit as a JSON object."""
    return {"start": edit.start, "end": edit.end, "text": edit.text, "confidence": edit.confidence}


def skipped_data(skipped: Skipped) -> dict[str, Any]:
    """A pronoun that was left alone, as a JSON object."""
    return asdict(skipped) | {"reason": skipped.reason.value}


def title_of(record: Record, title: str | None, title_field: str | None) -> str | None:
    """A record's own title, in the field of that name; or else the one that was given for all.

    Raises:
        InputError: The record has no such field, and no title was given for all.
    """
    fields = record.fields or {}
    if title_field is not None and title_field not in fields and title is None:
        raise InputError(f"there is no field {title_field!r} to take a title from; --title gives one to fall back on")
    own = None if title_field is None else fields.get(title_field)
    return title if own in (None, "") else as_string(own)


def chunk_data(
    document: Document, size: int, options: RewriteOptions, title: str | None = None
) -> list[dict[str, Any]]:
    """The objects of `--to chunks`, one for each chunk.

    Args:
        document: The resolved text.
        size: The most characters of the original in a chunk.
        options: Which mentions are rewritten.
        title: For each chunk's `search_text`.
    """
    return [
        {
            "chunk": number,
            "start": chunk.start,
            "end": chunk.end,
            "text": chunk.text,
            "original": chunk.original,
            "search_text": chunk.search_text,
            "names": list(chunk.names),
            "entities": [{"id": entity.id, "name": entity.name, "type": entity.type} for entity in chunk.entities],
        }
        for number, chunk in enumerate(document.chunks(size, title, **vars(options)))
    ]


def rewrite_data(record: Record, document: Document, options: RewriteOptions) -> dict[str, Any]:
    """The object of `--to rewrite`.

    Args:
        record: The input. If it is a chat, each message is also given by itself.
        document: Its resolved text.
        options: Which mentions are rewritten.
    """
    rewriter = Rewriter(document, options)
    whole = rewriter.rewrite(0, len(document.text))
    data: dict[str, Any] = {"text": document.text, "rewritten": whole.text, "edits": list(map(edit_data, whole.edits))}
    data["skipped"] = list(map(skipped_data, whole.skipped))
    if record.turns:
        data["rewritten_messages"] = [rewriter.rewrite(*turn).text for turn in record.turns]
    return data
