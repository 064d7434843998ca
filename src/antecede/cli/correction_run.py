"""The work of `correct`: which corrections go to which document, and what is saved."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from antecede.cli.console import complain
from antecede.corrections.files import (
    FiledCorrection,
    FiledText,
    read_before_replacing,
    read_corrections,
    read_texts,
    write_corrections,
)
from antecede.corrections.notation import parse_correction
from antecede.document import Document
from antecede.errors import InputError
from antecede.formats.json_output import as_string
from antecede.formats.sources import Sources
from antecede.formats.stored_input import StoredDocument, read_documents
from antecede.resolved.corrections import Correction, shared_id
from antecede.writing import InputFiles, check_writable, real_path


class CorrectionRun:
    """One run of the command. Making it refuses bad corrections before any document is read.

    Args:
        sources: Files of stored documents.
        typed: The values of `--do`.
        file: Saved corrections to apply first.
        save: Where to add the typed ones.
        id: The document for the corrections that name none. It may be left out if there is only one.
    """

    def __init__(self, sources: Sources, typed: list[str], file: Path | None, save: Path | None, id: str | None):
        if not typed and file is None:
            raise InputError("give corrections with --do or --corrections")
        if save and not typed:
            raise InputError("--save adds the corrections of --do to a file, and there are none")
        self._sources, self._file, self._save = sources, file, save
        self._typed = [parse_correction(line) for line in typed]
        filed = read_corrections(file) if file else []
        needs_id = bool(typed) or any(each.document is None for each in filed)
        self._id = self._only_id() if id is None and needs_id else id
        self._filed: dict[str | None, list[Correction]] = defaultdict(list)
        for document, correction in filed:
            self._filed[self._id if document is None else document].append(correction)
        self._unseen = {*self._filed, self._id} - {None}
        self._made: list[Correction] = []
        self._made_on: FiledText | None = None
        self._has_failed = False

    def check_files(self, output: Path | None) -> None:
        """Refuse an output, or a file to save in, that would replace something else."""
        InputFiles(path for path in (self._file, self._save) if path).refuse(output)
        if self._save:
            if output and real_path(output) == real_path(self._save):
                raise InputError(f"{output} cannot take both the documents and the corrections")
            self._sources.protected.refuse(self._save)
            read_before_replacing(self._save)
            check_writable(self._save)

    def read(self) -> Iterator[StoredDocument | InputError]:
        """The documents as they are stored."""
        for file in self._sources.files:
            yield from read_documents(self._sources, file)

    def corrected(self) -> Iterator[StoredDocument | InputError]:
        """Each document with its corrections. One that does not apply is reported, and costs only itself."""
        for item in self.read():
            if isinstance(item, InputError):
                yield item
                continue
            id, document = as_string(item.record.id), item.document
            names = dict.fromkeys([shared_id(id), id])  # a page does not give away a full path
            self._unseen.difference_update(names)
            # A document that has had a correction does not get it twice.
            waiting = [each for name in names for each in self._filed.get(name, [])]
            if tuple(waiting[: len(document.corrections)]) == document.corrections:
                waiting = waiting[len(document.corrections) :]
            document = self._apply(document, waiting, f"{id}, {self._file}")
            if id == self._id:
                earlier = len(document.corrections)
                document = self._apply(document, self._typed, f"{id}, --do")
                self._made += document.corrections[earlier:]
                self._made_on = FiledText(id, document.text, document.setup.scheme)
            yield StoredDocument(item.record, document)

    def finish(self) -> int:
        """Save the new corrections, and report those that found no document. Returns the exit status."""
        if self._save and self._made and self._made_on:
            _add_to_file(self._save, self._made, self._made_on)
        for id in sorted(map(str, self._unseen)):
            complain(f"no document has the id {id!r}, so its corrections were not applied")
        return 1 if self._unseen or self._has_failed else 0

    def _only_id(self) -> str | None:
        documents = list(islice((each for each in self.read() if not isinstance(each, InputError)), 2))
        if len(documents) > 1:
            raise InputError("the input has several documents: say with --id which one is to be corrected")
        return as_string(documents[0].record.id) if documents else None

    def _apply(self, document: Document, corrections: list[Correction], where: str) -> Document:
        def report(error: InputError) -> None:
            complain(f"{where}: {error}")
            self._has_failed = True

        return document.correct(corrections, on_error=report) if corrections else document


def _add_to_file(path: Path, corrections: list[Correction], text: FiledText) -> None:
    """With their text, so that the file can be trained on. If it has that text already, they go by its id there."""
    texts, names = read_texts(path), (None, text.id, shared_id(str(text.id)))
    known = next((each for each in texts if each.id in names and each.text == text.text), None)
    if known is None and any(each.id == text.id for each in texts):
        raise InputError(f"{path} has corrections of another text with the id {text.id!r}: save these in another file")
    filed = [FiledCorrection((known or text).id, each) for each in corrections]
    write_corrections([*read_before_replacing(path), *filed], path, texts if known else [*texts, text])
