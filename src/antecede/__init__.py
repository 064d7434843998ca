"""Antecede finds which words in an English text refer to the same thing.

`resolve` and `pipe` use the default model, and `Resolver` has the options. Each gives a `Document`.

Example:
    >>> import antecede
    >>> antecede.resolve("Tom missed the bus. He walked.").rewrite().text
    'Tom missed the bus. Tom walked.'
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from antecede.errors import AntecedeError, CorrectionError, InputError, ModelError
from antecede.versions import RELEASE

if TYPE_CHECKING:
    from antecede.analysis.supplied import GivenMention
    from antecede.book import Book
    from antecede.books.chapters import Chapter
    from antecede.books.characters import Character
    from antecede.books.networks import Network
    from antecede.conversation.conversation import Conversation, Turn
    from antecede.corrections.files import load_corrections, save_corrections
    from antecede.document import Document
    from antecede.formats.inputs.known import read_known
    from antecede.index.entity_index import EntityIndex
    from antecede.index.results import IndexedEntity, IndexedMention, IndexLink
    from antecede.known.entities import KnownEntities
    from antecede.known.entity import Known
    from antecede.resolved.corrections import (
        AddMention,
        ConfirmMention,
        Correction,
        MergeEntities,
        MoveMention,
        RemoveMention,
        RenameEntity,
        SetSpeaker,
    )
    from antecede.resolved.explanation import Explanation
    from antecede.resolved.parts import Entity, Mention, Quotation, Sentence
    from antecede.resolver import Resolver, pipe, resolve
    from antecede.rewriting.chunks import Chunk
    from antecede.rewriting.edits import Edit, Rewritten
    from antecede.rewriting.reasons import Skipped, SkipReason

__version__ = RELEASE
__all__ = [
    "AddMention",
    "AntecedeError",
    "Book",
    "Chapter",
    "Character",
    "Chunk",
    "ConfirmMention",
    "Conversation",
    "Correction",
    "CorrectionError",
    "Document",
    "Edit",
    "Entity",
    "EntityIndex",
    "Explanation",
    "GivenMention",
    "IndexLink",
    "IndexedEntity",
    "IndexedMention",
    "InputError",
    "Known",
    "KnownEntities",
    "Mention",
    "MergeEntities",
    "ModelError",
    "MoveMention",
    "Network",
    "Quotation",
    "RemoveMention",
    "RenameEntity",
    "Resolver",
    "Rewritten",
    "Sentence",
    "SetSpeaker",
    "SkipReason",
    "Skipped",
    "Turn",
    "load_corrections",
    "pipe",
    "read_known",
    "resolve",
    "save_corrections",
]

# spaCy imports this package whenever it builds any pipeline, so nothing heavy loads until it is asked for.
_HOMES = {
    "analysis.supplied": ["GivenMention"],
    "book": ["Book"],
    "books.chapters": ["Chapter"],
    "books.characters": ["Character"],
    "books.networks": ["Network"],
    "conversation.conversation": ["Conversation", "Turn"],
    "corrections.files": ["load_corrections", "save_corrections"],
    "document": ["Document"],
    "formats.inputs.known": ["read_known"],
    "known.entities": ["KnownEntities"],
    "index.entity_index": ["EntityIndex"],
    "index.results": ["IndexLink", "IndexedEntity", "IndexedMention"],
    "known.entity": ["Known"],
    "resolved.corrections": [
        "AddMention",
        "ConfirmMention",
        "Correction",
        "MergeEntities",
        "MoveMention",
        "RemoveMention",
        "RenameEntity",
        "SetSpeaker",
    ],
    "resolved.explanation": ["Explanation"],
    "resolved.parts": ["Entity", "Mention", "Quotation", "Sentence"],
    "resolver": ["Resolver", "pipe", "resolve"],
    "rewriting.chunks": ["Chunk"],
    "rewriting.edits": ["Edit", "Rewritten"],
    "rewriting.reasons": ["Skipped", "SkipReason"],
}


def __getattr__(name: str) -> Any:
    for module, names in _HOMES.items():
        if name in names:
            return getattr(import_module(f"antecede.{module}"), name)
    raise AttributeError(f"module 'antecede' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
