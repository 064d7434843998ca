"""What the wrappers of other frameworks' splitters share."""

from collections.abc import Iterable, Sequence
from hashlib import sha256
from typing import Any

from antecede.document import Document
from antecede.index.entity_index import EntityIndex
from antecede.integrations.locating import Place, locate
from antecede.resolved.parts import Entity
from antecede.rewriting.chunks import Chunk

# With a prefix, so that they replace no metadata of the user's.
NAMES_KEY = "antecede_names"
ENTITIES_KEY = "antecede_entities"
ENTITY_IDS_KEY = "antecede_entity_ids"
SEPARATOR = "; "


def standalone_chunks(
    document: Document,
    pieces: Sequence[str],
    options: dict[str, Any],
    index: EntityIndex | None = None,
    id: str | None = None,
) -> list[tuple[Chunk, str] | None]:
    """For each piece that a splitter cut from the text, its chunk and the piece with the chunk's edits.

    A piece that is blank or is not from the text has None. With an index, the document is added to it under `id`, and
    the chunks have their `index_ids`.
    """
    places = locate(document.text, pieces)
    chunks = document.chunks(spans=[(place.start, place.end) for place in places if place], **options)
    if index is not None:
        id = id or _text_id(document)
        index.add(document, id)
        chunks = index.label(chunks, id)
    remaining = iter(chunks)
    results: list[tuple[Chunk, str] | None] = []
    for piece, place in zip(pieces, places, strict=True):
        if place:
            chunk = next(remaining)
            results.append((chunk, _with_edits(piece, place, chunk)))
        else:
            results.append(None)
    return results


def _with_edits(piece: str, place: Place, chunk: Chunk) -> str:
    """The piece as its splitter wrote it, which may be without tags, with the edits whose words it has."""
    spans = ((place.within_piece(edit.start, edit.end), edit.text) for edit in chunk.edits)
    parts, done = [], 0
    for (start, end), text in sorted((span, text) for span, text in spans if span):
        if start >= done:
            # Of the "'s" in "<b>He</b>'s", only the letter may have been found.
            is_clitic = text.startswith(" ") and piece[start - 1 : start] in ("'", "’")
            parts += [piece[done : start - 1 if is_clitic else start], text]
            done = end
    return "".join([*parts, piece[done:]])


def chunk_metadata(chunk: Chunk, index: EntityIndex | None, *, lists: bool) -> dict[str, Any]:
    """The names of a chunk's entities and, with an index, their ids."""
    return _metadata(chunk.entities, None if index is None else chunk.index_ids, lists=lists)


def document_metadata(document: Document, index: EntityIndex | None, id: str | None, *, lists: bool) -> dict[str, Any]:
    """As `chunk_metadata`, for a whole document, which is added to the index."""
    listed = {entity.id for entity in document.entities}
    entities = [entity for entity in document.all_entities if entity.is_named or entity.id in listed]
    ids = None if index is None else index.add(document, id or _text_id(document)).values()
    return _metadata(entities, ids, lists=lists)


def _metadata(entities: Sequence[Entity], ids: Iterable[int] | None, *, lists: bool) -> dict[str, Any]:
    """Every vector store takes a string. Some take a list, but not an empty one."""
    values: dict[str, list[Any]] = {ENTITIES_KEY: _names(entities)}
    if ids is not None:
        values[ENTITY_IDS_KEY] = list(dict.fromkeys(ids))
    if lists:
        return {key: items for key, items in values.items() if items}
    return {key: SEPARATOR.join(map(str, items)) for key, items in values.items()}


def own_metadata(metadata: dict[str, Any]) -> dict[str, Any]:
    """A source's metadata without what one of our earlier steps said of the whole of it."""
    return {key: value for key, value in metadata.items() if key not in (NAMES_KEY, ENTITIES_KEY, ENTITY_IDS_KEY)}


def _text_id(document: Document) -> str:
    """For a text that comes without an id. The same text is then indexed once."""
    return sha256(document.text.encode("utf-8", "surrogatepass")).hexdigest()[:16]


def _names(entities: Sequence[Entity]) -> list[str]:
    """The distinct names of those entities that have more than pronouns to go by."""
    names = (
        entity.name.replace(SEPARATOR, ", ")
        for entity in entities
        if entity.members or entity.is_named or any(mention.level != "pronoun" for mention in entity.mentions)
    )
    return list(dict.fromkeys(names))
