"""What the wrappers of other frameworks' splitters share."""

from collections.abc import Sequence
from typing import Any

from antecede.arrays import Span
from antecede.document import Document, Entity
from antecede.errors import InputError
from antecede.rewriting.chunks import Chunk

ENTITIES_KEY = "entities"


def standalone_chunks(document: Document, pieces: Sequence[str], options: dict[str, Any]) -> list[Chunk | None]:
    """A chunk for each piece that a splitter cut from the text, or None for a blank one."""
    spans = locate(document.text, pieces)
    chunks = iter(document.chunks(spans=[span for span in spans if span], **options))
    return [span and next(chunks) for span in spans]


def locate(text: str, pieces: Sequence[str]) -> list[Span | None]:
    """Where each piece lies. Splitters overlap their pieces, and some change the white space in them."""
    offsets = [offset for offset, character in enumerate(text) if not character.isspace()]
    squeezed = "".join(text.split())
    spans: list[Span | None] = []
    start, end = -1, 0
    for piece in pieces:
        wanted = "".join(piece.split())
        if not wanted:
            spans.append(None)
            continue
        # The latest place that leaves no gap; else the next one, past what the splitter dropped; else any.
        places = squeezed.rfind(wanted, start + 1, end + len(wanted)), squeezed.find(wanted, start + 1)
        start = next((place for place in places if place >= 0), squeezed.find(wanted))
        if start < 0:
            raise InputError(f"the splitter gave a piece that is not in the text: {piece[:40]!r}")
        end = start + len(wanted)
        spans.append((offsets[start], offsets[end - 1] + 1))
    return spans


def entity_names(entities: Sequence[Entity]) -> list[str]:
    """Of those that have more than pronouns to go by."""
    return list(dict.fromkeys(e.name for e in entities if e.members or any(m.level != "pronoun" for m in e.mentions)))
