"""A correction in one line, as the command line takes it: "move 14:17 0:3"."""

import re

from antecede.arrays import Span
from antecede.errors import InputError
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

_SPAN = re.compile(r"([0-9]{1,9}):([0-9]{1,9})")
_FORMS = (
    "merge A B, move A B, move A new, confirm A B, confirm A new, remove A, add A, add A B, rename A NAME, "
    "speaker A B or speaker A none"
)


def parse_correction(line: str) -> Correction:
    """The correction that a line states, with its places as START:END."""
    match line.split():
        case ["merge", entity, into]:
            return MergeEntities(_span(entity), _span(into))
        case ["move", mention, to]:
            return MoveMention(_span(mention), None if to == "new" else _span(to))
        case ["confirm", mention, to]:
            return ConfirmMention(_span(mention), None if to == "new" else _span(to))
        case ["remove", mention]:
            return RemoveMention(_span(mention))
        case ["add", span] | ["add", span, "new"]:
            return AddMention(_span(span))
        case ["add", span, to]:
            return AddMention(_span(span), _span(to))
        case ["rename", entity, *name] if name:
            return RenameEntity(_span(entity), " ".join(name))
        case ["speaker", quotation, speaker]:
            return SetSpeaker(_span(quotation), None if speaker == "none" else _span(speaker))
    raise InputError(f"{line!r} is not a correction: write {_FORMS}, where A and B are START:END")


def _span(written: str) -> Span:
    if match := _SPAN.fullmatch(written):
        return int(match[1]), int(match[2])
    raise InputError(f"{written!r} is not a span: write START:END, as in 14:17")
