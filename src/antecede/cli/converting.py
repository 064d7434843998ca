"""The work of `convert`: annotation and stored documents, written in any format."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from antecede.cli.streaming import write_pieces
from antecede.corpora.annotation import AnnotatedText
from antecede.corpora.identity import Identity, conll_name_field
from antecede.corpora.readers import is_annotated, read_annotated
from antecede.errors import InputError
from antecede.formats.annotation_output import (
    ANNOTATION_FORMATS,
    CORPUS_FORMATS,
    FOLDER_FORMATS,
    Piece,
    write_annotation,
)
from antecede.formats.inputs import Record
from antecede.formats.json_output import as_string
from antecede.formats.outputs import Output
from antecede.formats.places import Place, Places
from antecede.formats.sources import Sources
from antecede.formats.stored_input import StoredDocument, holds_documents, is_json, read_documents
from antecede.writing import STANDARD_STREAM

Item = StoredDocument | AnnotatedText | InputError


def read_items(paths: list[Path], sources: Sources, to: str) -> Iterator[Item]:
    """The documents of files and folders, and an error for each bad file or line."""
    for path in dict.fromkeys(paths):
        files = [file for file in sources.files if file.path.absolute().is_relative_to(path.absolute())]
        # For the formats of corpora, a stored document is read as annotation, which takes far less memory.
        is_read_whole = to not in CORPUS_FORMATS or path == STANDARD_STREAM or path.suffix.lower() == ".parquet"
        stored = [file for file in files if is_read_whole and holds_documents(sources, file)]
        for file in stored:
            yield from read_documents(sources, file)
        others = {file.path for file in files} - {file.path for file in stored}
        if not stored or any(is_annotated(other) or is_json(other) for other in others):
            yield from _read_annotation(path, sources, skip=sources.outputs | {file.path for file in stored})


def write_items(
    items: Iterable[Item],
    read_again: Callable[[], Iterable[Item]],
    form: Output,
    output: Path | None,
    sources: Sources,
    *,
    force: bool,
) -> int:
    """Write documents and report errors. Returns the exit status.

    Args:
        items: What to write.
        read_again: Gives the same documents, so that a folder's files can be checked before any is written.
        form: The format.
        output: None is standard output.
        sources: What they were read from.
        force: Replace files in a folder that were edited or are not ours.
    """

    def new_places() -> Places:
        return Places(several_files=len(sources.files) > 1, named=form.format in FOLDER_FORMATS)

    def pieces() -> Iterator[Piece | InputError]:
        places = new_places()
        for item in items:
            yield item if isinstance(item, InputError) else _render(item, form, places.next(_id_of(item)))

    def all_places() -> Iterator[Place]:
        places = new_places()
        return (places.next(_id_of(item)) for item in read_again() if not isinstance(item, InputError))

    return write_pieces(pieces(), all_places, form, output, sources, force=force)


def _id_of(item: StoredDocument | AnnotatedText) -> str:
    return as_string(item.record.id) if isinstance(item, StoredDocument) else item.id


def _render(item: StoredDocument | AnnotatedText, form: Output, place: Place) -> Piece | InputError:
    try:
        if isinstance(item, StoredDocument):
            record, document = item
        elif item.judgements:
            raise InputError("corrections mark only part of a text: `antecede correct` applies them to its result")
        elif form.format in ANNOTATION_FORMATS:
            return write_annotation(form.format, item, place.number, place.stem)
        else:
            record, document = _as_stored(item)
        if form.format == "text" and not record.fields:
            record = replace(record, fields=None)  # a lone text needs no heading
        return form.render(record, document, place)
    except InputError as error:
        return InputError(f"{_id_of(item)}: {error}")


def _read_annotation(path: Path, sources: Sources, skip: set[Path]) -> Iterator[AnnotatedText | InputError]:
    errors: list[InputError] = []
    try:
        yield from read_annotated(path, sources.reading.encoding, skip=skip, on_error=errors.append)
    except InputError as error:
        errors.append(error)
    except OSError as error:
        errors.append(InputError(f"{path}: {error.strerror}"))
    yield from errors


def _as_stored(annotation: AnnotatedText) -> StoredDocument:
    """A whole document has syntax and names too, which the model supplies."""
    from antecede.evaluation.gold import gold_document
    from antecede.evaluation.labelled import label
    from antecede.resolver import shared_resolver

    resolver = shared_resolver(singletons=True)
    [text] = label(resolver, [annotation], "true")
    document = gold_document(resolver, text)
    fields = conll_name_field(annotation, Identity.plain(annotation.id))
    return StoredDocument(Record(annotation.id, document.text, annotation.id, dict(fields)), document)
