"""The work of `book`: texts and stored documents in, and a folder of each one's files out."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import chain
from pathlib import Path, PureWindowsPath

from antecede.cli.batch import counted
from antecede.cli.console import complain, progress, tell
from antecede.cli.streaming import NOTHING_READ
from antecede.errors import InputError
from antecede.formats.annotation_output import Piece
from antecede.formats.book_files import book_file_names, render_book
from antecede.formats.inputs import Record
from antecede.formats.json_output import as_string
from antecede.formats.outputs import Output
from antecede.formats.places import Place, Places
from antecede.formats.processing import process_all, with_places
from antecede.formats.sources import ListedFile, Sources
from antecede.formats.stored_input import holds_documents, read_documents
from antecede.resolver import Resolver
from antecede.writing import OutputFolder


class _BookPlaces(Places):
    """A book's files are named for its own file, without the folders that it lies in."""

    def __init__(self) -> None:
        super().__init__(several_files=True, named=True)

    def next(self, id: str) -> Place:
        name = PureWindowsPath(id).name  # which cuts at both kinds of slash
        return super().next(re.sub(r"(?i)\.(txt|md|x?html?)(\.gz)?$", "", name))


def write_books(
    resolver: Resolver, sources: Sources, form: Output, output: Path, *, force: bool, needs_texts: bool
) -> int:
    """Write each book as soon as it is resolved, and report those that cannot be read. Returns the exit status.

    Args:
        resolver: Resolves the texts. A stored document is taken as it is.
        sources: The books.
        form: Its filters choose the characters.
        output: The folder.
        force: Replace files that were edited or are not ours.
        needs_texts: Refuse stored documents, since the options ask for something that only resolving can give.
    """
    stored = [file for file in sources.files if holds_documents(sources, file)]
    texts = [file for file in sources.files if file not in stored]
    if stored and needs_texts:
        raise InputError(f"{stored[0].path} is already resolved, so --known and --narrator cannot change it")
    done = failures = 0
    made_from = sources.made_from(output)
    with OutputFolder(output, sources.protected, force=force, made_from=made_from) as folder, progress() as report:
        if folder.names():
            folder.check(_names_to_write(sources, stored, texts))
        places = _BookPlaces()
        records = with_places(chain.from_iterable(map(sources.read, texts)), places)
        resolved = process_all(resolver, partial(render_book, form), records, partial(report, "reading a book"))
        for files in chain(_from_stored(sources, stored, form, places), resolved):
            if isinstance(files, InputError):
                complain(files)
                failures += 1
            else:
                assert isinstance(files, dict)
                folder.write(files)
                done += 1
                report("books", done, 0)
    if not done and not failures:
        raise InputError(NOTHING_READ)
    if done:
        tell(f"wrote {counted(done, 'book')} to {output}")
    return 1 if failures else 0


def _from_stored(
    sources: Sources, files: list[ListedFile], form: Output, places: Places
) -> Iterator[Piece | InputError]:
    for file in files:
        for item in read_documents(sources, file):
            yield item if isinstance(item, InputError) else render_book(form, *item, places.next(_id_of(item.record)))


def _names_to_write(sources: Sources, stored: list[ListedFile], texts: list[ListedFile]) -> Iterator[str]:
    """So that a file in the way stops the run before any book is resolved."""
    documents = chain.from_iterable(read_documents(sources, file) for file in stored)
    records = chain(
        (item.record for item in documents if not isinstance(item, InputError)),
        chain.from_iterable(sources.read(file, again=True) for file in texts),
    )
    places = _BookPlaces()
    for record in records:
        if not isinstance(record, InputError):
            yield from book_file_names(places.next(_id_of(record)).stem)


def _id_of(record: Record) -> str:
    return as_string(record.id)
