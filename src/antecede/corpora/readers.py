"""Reading annotated files and folders, each by the reader of its format."""

import logging
import os
import re
from collections import Counter
from collections.abc import Callable, Container
from functools import partial
from pathlib import Path
from typing import Any

from antecede.corpora.annotation import AnnotatedText, Origin
from antecede.corpora.apf import read_apf
from antecede.corpora.brat import read_brat
from antecede.corpora.chains import from_chains
from antecede.corpora.conll2012 import read_conll2012
from antecede.corpora.conllu import read_conllu
from antecede.corpora.corrections import from_corrections, is_corrections
from antecede.corpora.json_records import read_json_records
from antecede.corpora.jsonlines import from_jsonlines
from antecede.corpora.label_studio import as_task, from_task
from antecede.corpora.litbank import is_litbank_format, read_litbank
from antecede.corpora.muc import read_muc
from antecede.corpora.options import AnnotationOptions, OnError
from antecede.corpora.pronoun_sets import read_gap, read_winobias
from antecede.corpora.results import from_result
from antecede.corpora.universal_anaphora import read_universal_anaphora
from antecede.corpora.webanno import FORMAT_LINE, read_webanno
from antecede.errors import InputError
from antecede.files import HEAD_BYTES, check_encoding, codec_for, read_text
from antecede.folders import files_under

logger = logging.getLogger(__name__)

Reader = Callable[[Path, AnnotationOptions], list[AnnotatedText]]

_JSON_ENDINGS = (".jsonl", ".ndjson", ".json", ".jsonl.gz", ".json.gz", ".jsonlines.gz")
_BEGINNING = 100_000  # bytes, which show a file's format
_KINDS_SHOWN = 5


def read_annotated(
    path: Path,
    encoding: str | None = None,
    *,
    gold: bool = False,
    is_response: bool = False,
    text_only: bool = False,
    on_error: OnError | None = None,
    skip: Container[Path] = (),
) -> list[AnnotatedText]:
    """The documents of one file, or of every annotated file under a folder.

    Args:
        path: The file or folder.
        encoding: For files without a byte-order mark; by default UTF-8.
        gold: Of a file that holds both gold and predicted chains, read the gold ones.
        is_response: They are to be scored, so a task of Label Studio gives its prediction, if it has one.
        text_only: The texts are to be resolved, so annotation that is not understood does not matter.
        on_error: Takes the error of each bad file in a folder, and of each bad line of JSON. Without it, the first
            is raised.
        skip: Files under the folder to leave out.

    Raises:
        InputError: There is no document to give.
    """
    check_encoding(encoding)
    if not path.exists():
        raise InputError(f"{path}: no such file or folder")
    options = AnnotationOptions(
        encoding, gold=gold or text_only, on_error=on_error, text_only=text_only, is_response=is_response
    )
    if path.is_dir():
        documents = []
        for file in _annotated_files(path, skip, options):
            try:
                documents += _read_file(file, options)
            except InputError as error:
                options.fail(error)
            except OSError as error:
                options.fail(InputError(f"{error.filename or file}: {error.strerror}"))
    else:
        documents = _read_file(path, options)
    if not documents:
        raise InputError(f"{path}: no annotated documents found")
    if not text_only:
        if not is_response:
            documents = _without_unfinished(path, documents, gold)
        _report_unread(path, documents)
        [(id, count)] = Counter(document.id for document in documents).most_common(1)
        if count > 1:
            logger.warning("%s: %d documents have the id %s, which other scorers take for one", path, count, id)
    return documents


def is_annotated(path: Path) -> bool:
    """Whether a file is in a format which holds nothing but annotated text. Its ending tells, unless that is .tsv."""
    reader = _reader_by_name(path)
    if reader is _read_table:
        try:
            return path.is_file() and _is_webanno(_beginning(path, AnnotationOptions()))
        except (InputError, OSError):
            return False  # the reader of tables reports it
    return reader not in (None, read_winobias)


def _without_unfinished(path: Path, documents: list[AnnotatedText], gold: bool) -> list[AnnotatedText]:
    """A model's drafts must not pass for annotation, alone or among it."""
    finished = [document for document in documents if document.origin is not Origin.UNFINISHED]
    if not finished and gold:
        raise InputError(f"{path}: no task has a submitted annotation, and predictions do not count as one")
    if finished and len(finished) < len(documents):
        counts = len(documents) - len(finished), len(documents)
        logger.warning("%s: left out %d of %d tasks, which were skipped or have no submitted annotation", path, *counts)
    return finished or documents


def _read_file(path: Path, options: AnnotationOptions) -> list[AnnotatedText]:
    reader = _read_json if _is_json(path) else _reader_by_name(path) or _reader_by_content(path, options)
    documents = reader(path, options)
    if not documents and reader is not _read_json:
        raise InputError(f"{path}: no annotated documents found")
    return documents


def _annotated_files(folder: Path, skip: Container[Path], options: AnnotationOptions) -> list[Path]:
    """JSON counts only where nothing else does: beside other formats it is most likely metadata, or a response."""
    files = [file for file in files_under(folder) if file not in skip]
    for closed in filter(os.path.isdir, files):
        options.fail(InputError(f"{closed}: the folder cannot be opened"))
    known = [file for file in files if _reader_by_name(file) and not _is_other_table(file, options)]
    json_files = [file for file in files if _is_json(file)]
    if known and json_files:
        logger.warning("%s: skipped %s, as JSON beside other formats: name it to read it", folder, json_files[0].name)
    return known or json_files


def _is_other_table(path: Path, options: AnnotationOptions) -> bool:
    """GAP and WebAnno share their ending with every other table."""
    if _reader_by_name(path) is not _read_table:
        return False
    try:
        beginning = _beginning(path, options)
        return "pronoun-offset" not in beginning.lower() and not _is_webanno(beginning)
    except (InputError, OSError):
        return False  # its reader reports it


def _report_unread(path: Path, documents: list[AnnotatedText]) -> None:
    unread = sorted({kind for document in documents for kind in document.unread})
    if not unread:
        return
    if any(len(entity.mentions) > 1 for document in documents for entity in document.entities):
        logger.warning("%s: not read as coreference: %s", path, ", ".join(unread[:_KINDS_SHOWN]))
    else:
        raise InputError(
            f"{path} has no chains, only the {', '.join(unread[:_KINDS_SHOWN])}: "
            "links must be relations with a name such as Coreference"
        )


def _read_standoff(path: Path, options: AnnotationOptions) -> list[AnnotatedText]:
    """LitBank and brat share an ending."""
    if is_litbank_format(read_text(path, options.encoding)):
        return read_litbank(path, options)
    return read_brat(path, options)


def _read_table(path: Path, options: AnnotationOptions) -> list[AnnotatedText]:
    reader = read_webanno if _is_webanno(_beginning(path, options)) else read_gap
    return reader(path, options)


def _is_webanno(beginning: str) -> bool:
    return beginning.lstrip("\ufeff \n").startswith(FORMAT_LINE)


def _read_columns(path: Path, options: AnnotationOptions) -> list[AnnotatedText]:
    """People give the formats of one word a line each other's endings."""
    by_ending = read_conllu if path.suffix.lower() == ".conllu" else read_conll2012
    reader = _column_reader(_beginning(path, options)) or by_ending
    return reader(path, options)


def _read_json(path: Path, options: AnnotationOptions) -> list[AnnotatedText]:
    return read_json_records(path, options, partial(_from_record, path=path, options=options))


def _from_record(record: Any, name: str, path: Path, options: AnnotationOptions) -> list[AnnotatedText]:
    if not isinstance(record, dict):
        raise ValueError("expected an object")
    return from_corrections(record, path) if is_corrections(record) else [_one_document(record, name, options)]


def _one_document(record: dict[str, Any], name: str, options: AnnotationOptions) -> AnnotatedText:
    # Our output keeps its input's fields, which may be gold `chains` or `clusters`, so our own keys decide first.
    if "entities" in record and ("format" in record or not {"chains", "clusters"} & record.keys()):
        return from_result(record, name)
    if "chains" in record:
        return from_chains(record, name)
    if "sentences" in record:
        return from_jsonlines(record, name, options)
    if task := as_task(record):
        return from_task(task, name, is_response=options.is_response)
    if {"annotation_id", "annotator"} <= record.keys():
        raise ValueError("Label Studio's JSON-MIN leaves out relations: export as JSON")
    raise ValueError("expected `entities`, `chains`, `sentences` with `clusters`, or a task of Label Studio")


_READERS: dict[str, Reader] = {
    ".conllu": _read_columns,
    "conll": _read_columns,
    ".ann": _read_standoff,
    ".jsonlines": _read_json,
    ".apf.xml": read_apf,
    ".sgml": read_muc,
    ".tsv": _read_table,
    ".txt.dev": read_winobias,
    ".txt.test": read_winobias,
}


def _is_json(path: Path) -> bool:
    return path.name.lower().endswith(_JSON_ENDINGS)


def _reader_by_name(path: Path) -> Reader | None:
    return next((reader for ending, reader in _READERS.items() if path.name.lower().endswith(ending)), None)


def _beginning(path: Path, options: AnnotationOptions) -> str:
    with path.open("rb") as stream:
        data = stream.read(_BEGINNING)
    return data.decode(codec_for(data[:HEAD_BYTES], str(path), options.encoding), "replace").replace("\r", "\n")


def _column_reader(beginning: str) -> Reader | None:
    if re.search(r"(?m)^# global.columns.* IDENTITY", beginning):
        return read_universal_anaphora
    if re.search(r"(?m)^#\s?begin document", beginning):
        return read_conll2012
    if re.search(r"(?m)^1(\t[^\t\n]*+){5}\t([0-9]+|_)(\t[^\t\n]*+){3}[ \t]*$", beginning):
        return read_conllu
    return None


def _reader_by_content(path: Path, options: AnnotationOptions) -> Reader:
    beginning = _beginning(path, options)
    if re.match(r'[\s\[]*\{\s*"', beginning):
        return _read_json
    if _is_webanno(beginning):
        return read_webanno
    if reader := _column_reader(beginning):
        return reader
    if re.search(r"(?i)<COREF\s", read_text(path, options.encoding)):
        return read_muc
    raise InputError(f"{path}: not in an annotation format that Antecede reads")
