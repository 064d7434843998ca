"""Pieces of a text that can be read, embedded and retrieved without the rest."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from antecede.analysis.supplied import checked_span
from antecede.arrays import Span
from antecede.english.view import authored_spans
from antecede.english.words import BROKEN
from antecede.errors import InputError
from antecede.resolved.parts import Entity
from antecede.resolved.text import ResolvedText
from antecede.rewriting.edits import Edit
from antecede.rewriting.rewriter import RewriteOptions, Rewriter
from antecede.rewriting.search_names import SearchNames


@dataclass(frozen=True)
class Chunk:
    """A piece of a text, with what it needs to stand alone. `Document.chunks` makes them.

    Index or embed `search_text`, and show `original`.

    Attributes:
        start: Its first character in the original text.
        end: One past its last.
        text: The piece with names in place of its pronouns.
        original: The piece as it was written, to show and cite.
        entities: Every named entity that it mentions, alone or in a group, and the others of `Document.entities`.
        edits: What was changed, with offsets into the whole original text.
        index_ids: The ids in an `EntityIndex` of the named entities that it mentions, once `EntityIndex.label` has
            filled them in.
        names: The names that its pronouns, descriptions, short names and speeches lean on, each once.
        title: The document's title, if one was given.
    """

    start: int
    end: int
    text: str
    original: str
    entities: tuple[Entity, ...]
    edits: tuple[Edit, ...]
    index_ids: tuple[int, ...] = ()
    names: tuple[str, ...] = ()
    title: str | None = None

    @property
    def search_text(self) -> str:
        """The original words, then a line with the title and a line with `names`, where there are any."""
        return "\n".join(line for line in (self.original, self.title, "; ".join(self.names)) if line)


def make_chunks(
    document: ResolvedText, size: int, spans: Iterable[Span] | None, options: RewriteOptions, title: str | None = None
) -> list[Chunk]:
    """A chunk for each of `spans` or, without those, chunks of at most `size` original characters.

    Raises:
        InputError: The size is not positive, or a span is empty or outside the text.
    """
    if size < 1:
        raise InputError(f"a chunk's size must be positive, not {size}")
    if spans is None:
        spans = _spans_of_size(document, size)
    rewriter = Rewriter(document, options)
    search_names = SearchNames(document, rewriter.replacements)
    listed = {entity.id for entity in document.entities}
    chunks = []
    for span in spans:
        start, end = checked_span(document.text, span, "chunk")
        rewritten = rewriter.rewrite(start, end, stand_alone=True)
        indexes = rewriter.indexes_within(start, end)
        chunk = Chunk(
            start=start,
            end=end,
            text=rewritten.text,
            original=document.text[start:end],
            entities=tuple(each for each in _entities(document, indexes) if each.is_named or each.id in listed),
            edits=rewritten.edits,
            names=search_names.of(start, end, indexes),
            title=title,
        )
        chunks.append(chunk)
    return chunks


def _entities(document: ResolvedText, indexes: range) -> Iterable[Entity]:
    """The entities of some mentions, each group followed by its members."""
    mentioned = (document.entity_of(document.all_mentions[index]) for index in indexes)
    return {each.id: each for entity in mentioned for each in (entity, *entity.members)}.values()


def _spans_of_size(document: ResolvedText, size: int) -> Iterator[Span]:
    """Spans of at most `size` characters that hold all but white space, and Project Gutenberg's header and licence."""
    text = document.text
    for first, last in authored_spans(text):
        stretch = text[first:last]
        start, stop = last - len(stretch.lstrip()), first + len(stretch.rstrip())
        while start < stop:
            end = stop if stop - start <= size else _best_cut(document, start, size)
            yield start, end
            start = end
            while start < stop and text[start].isspace():
                start += 1


def _best_cut(document: ResolvedText, start: int, size: int) -> int:
    """Where to end a span: at the last paragraph in its second half, else sentence, else space, else at its size."""
    words, opens_sentence = document.syntax.words, document.syntax.opens_sentence
    limit = start + size
    if not len(words):
        return limit
    first, last = words.covering((start + 1, limit + 2))
    choices = []
    for word in range(first + 1, last + 1):
        if not words.gaps[word]:
            continue
        cut = _past_markup(document.text, words.ends[word - 1], words.starts[word])
        if start < cut <= limit:
            is_late_paragraph = opens_sentence[word] and words.gaps[word] == BROKEN and 2 * (cut - start) > size
            choices.append((opens_sentence[word], is_late_paragraph, cut))
    return max(choices)[-1] if choices else limit


def _past_markup(text: str, offset: int, limit: int) -> int:
    while offset < limit and not text[offset].isspace():
        offset += 1
    return offset
