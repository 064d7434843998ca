"""The records of annotation kept as JSON: one a line, an array, or one indented object; gzipped or not."""

import gzip
import json
import re
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import IO, Any

from antecede.corpora.annotation import AnnotatedText
from antecede.corpora.options import AnnotationOptions
from antecede.corpora.results import drop_unread
from antecede.errors import InputError
from antecede.files import HEAD_BYTES, check_decoded, codec_for, error_handler

MAX_RECORD = 200_000_000  # characters
_PART = 1 << 20
_NOT_ASCII = re.compile(r"[^\x00-\x7f]+")
_SPREAD_OVER_LINES = re.compile(r'\s*(\[|\{\s*$|\{.*[\[{][ \t]*\n|\{\s*"format":\s*[0-9]+,\s*$)')
_MALFORMED = (ValueError, LookupError, TypeError, AttributeError, RecursionError)

Build = Callable[[Any, str], list[AnnotatedText]]  # from a record, and the id to use if it has none


def read_json_records(path: Path, options: AnnotationOptions, build: Build) -> list[AnnotatedText]:
    """The documents of each record of a file.

    Args:
        path: The file.
        options: How to read it. A bad line goes to `options.fail`, and costs only itself.
        build: Makes the documents of one record.
    """
    documents = []
    for number, records in parsed_lines(path, options, drop_unread):
        for index, record in enumerate(records):
            try:
                documents += build(record, f"{path.stem}-{number + index}")
            except _MALFORMED as error:
                place = f"record {index + 1}" if len(records) > 1 else f"line {number}"
                cause = f"it has no {error}" if isinstance(error, KeyError) else error
                options.fail(InputError(f"{path}, {place}: not valid annotation: {cause}"))
    return documents


def parsed_lines(
    path: Path, options: AnnotationOptions, object_hook: Callable[[dict[str, Any]], Any] | None = None
) -> Iterator[tuple[int, list[Any]]]:
    """The records of each JSON value in a file, with the number of its first line."""
    opener: Callable[..., IO[Any]] = gzip.open if path.suffix.lower() == ".gz" else open
    try:
        with opener(path, "rb") as stream:
            codec = codec_for(stream.read(HEAD_BYTES), str(path), options.encoding)
        with opener(path, "rt", encoding=codec, errors=error_handler(codec)) as stream:
            for number, source in _sources(stream, path, codec):
                if isinstance(source, InputError):
                    options.fail(source)
                    continue
                try:
                    value = json.loads(source, object_hook=object_hook)
                except (ValueError, RecursionError) as error:
                    line = number + source.rstrip().count("\n", 0, getattr(error, "pos", 0))
                    options.fail(InputError(f"{path}, line {line}: not valid JSON: {getattr(error, 'msg', error)}"))
                else:
                    yield number, value if isinstance(value, list) else [value]
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise InputError(f"{path} is damaged: {error}") from error


def _sources(stream: IO[str], path: Path, codec: str) -> Iterator[tuple[int, str | InputError]]:
    """Each JSON value's text, with the number of its first line."""
    is_one_value = None
    number = 1
    while part := stream.readline(_PART):
        first_line, source, bad_byte = number, "", None
        part = part.removeprefix("\ufeff")  # files that were joined keep their marks
        if is_one_value is None and part.strip():
            is_one_value = bool(_SPREAD_OVER_LINES.match(part))
        while part:
            try:
                check_decoded(part, str(path), codec, number)
            except InputError as error:
                bad_byte = bad_byte or error
            number += part.count("\n")
            source += _as_ascii(part)  # it grows in place, where joining parts would need the memory twice
            if len(source) > MAX_RECORD:
                raise InputError(f"{path}, line {first_line}: a record may have up to {MAX_RECORD:,} characters")
            if part.endswith("\n") and not is_one_value:
                break
            part = stream.read(_PART) if is_one_value else stream.readline(_PART)
        if source and not source.isspace():
            yield first_line, bad_byte or source


def _as_ascii(source: str) -> str:
    """The same JSON. With one curly quote in it, Python would take two bytes for each character of a novel's line."""
    return source if source.isascii() else _NOT_ASCII.sub(lambda match: json.dumps(match[0])[1:-1], source)
