"""Records' way from their texts to their shares of the output."""

from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from functools import partial

from antecede.document import Document
from antecede.errors import InputError
from antecede.formats.annotation_output import Piece
from antecede.formats.inputs import Record
from antecede.formats.json_output import as_string
from antecede.formats.places import Place, Places
from antecede.resolver import Progress, Request, Resolver

Render = Callable[[Record, Document, Place], Piece]
Placed = tuple[Record, Place]


def with_places(records: Iterable[Record | InputError], places: Places) -> Iterator[Placed | InputError]:
    """Each record with its place in the output. Errors pass through, and take none."""
    for record in records:
        yield record if isinstance(record, InputError) else (record, places.next(as_string(record.id)))


def process_all(
    resolver: Resolver, render: Render, items: Iterable[Placed | InputError], progress: Progress | None = None
) -> Generator[Piece | InputError, None, None]:
    """Each record's share of the output or, if the record is bad, its error. Lazy, in order, and on all cores.

    Args:
        resolver: Resolves them.
        render: Writes a result, in the process that resolved it. It should be picklable.
        items: The records with their places. Errors pass through.
        progress: Is told how far a long text has been read.
    """
    return resolver.spread(partial(_process_group, render), items, _length, progress)


def process_and_render_here(
    resolver: Resolver, render: Render, items: Iterable[Placed | InputError], progress: Progress | None = None
) -> Iterator[Piece | InputError]:
    """As `process_all`, for a `render` that must run in this process."""
    begun: deque[Placed | InputError] = deque()

    def requests() -> Iterator[Request]:
        for item in items:
            begun.append(item)
            yield ("", {}) if isinstance(item, InputError) else _request(item[0])

    for result in resolver.resolve_all(requests(), progress):
        item = begun.popleft()
        yield item if isinstance(item, InputError) else _rendered(render, item, result)


def _length(item: Placed | InputError) -> int:
    return 0 if isinstance(item, InputError) else len(item[0].text)


def _process_group(
    render: Render, resolver: Resolver, items: Sequence[Placed | InputError], progress: Progress | None
) -> list[Piece | InputError]:
    requests = [_request(item[0]) for item in items if not isinstance(item, InputError)]
    results = iter(resolver.resolve_together(requests, progress))
    return [item if isinstance(item, InputError) else _rendered(render, item, next(results)) for item in items]


def _request(record: Record) -> Request:
    """A record that is already tokenised keeps its tokens, sentences and speakers."""
    source = record.annotation
    if source is None or not source.tokens:
        return record.text, record.given
    return record.text, {
        "words": dict.fromkeys((token.start, token.end) for token in source.tokens),
        "sentences": [sentence[:2] for sentence in source.sentences] or None,
        "speakers": [(start, end, speaker) for start, end, speaker in source.sentences if speaker] or None,
    }


def _rendered(render: Render, item: Placed, result: Document | InputError) -> Piece | InputError:
    record, place = item
    if isinstance(result, InputError):
        return InputError(f"{record.where}: {result}")
    try:
        return render(record, result, place)
    except InputError as error:
        return InputError(f"{record.where}: {error}")
