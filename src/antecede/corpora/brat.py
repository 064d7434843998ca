"""brat standoff: a .txt file, and an .ann file of typed spans joined by coreference relations."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple
from unicodedata import normalize

from antecede.arrays import Span
from antecede.corpora.annotation import AnnotatedMention, AnnotatedText
from antecede.corpora.identity import Identity, note_for, read_note
from antecede.corpora.labels import COREFERENCE, UNTYPED, names_coreference, type_named
from antecede.corpora.links import connect
from antecede.corpora.offsets import Shift, best_shift
from antecede.corpora.options import AnnotationOptions
from antecede.errors import InputError
from antecede.files import read_lines, read_text

_LINE = re.compile(r"([TREAMN#*]\S*)\s+(\S+)\s*(.*)")
_OFFSETS = re.compile(r"([0-9]{1,9} [0-9]{1,9}(?:; ?[0-9]{1,9} [0-9]{1,9})*)\s+(.*)")
_OTHER_LINES = {"E": "event", "A": "attribute", "M": "attribute", "N": "normalisation"}


class TextBound(NamedTuple):
    """A labelled span, as a line of the file gives it."""

    line: int
    label: str
    parts: tuple[Span, ...]
    quoted: str

    def shifted(self, shift: Shift) -> "TextBound":
        """The same span, with `shift` applied to each offset."""
        return self._replace(parts=tuple((shift(start), shift(end)) for start, end in self.parts))

    def is_misquoted(self, text: str) -> bool:
        """Whether its offsets in `text` miss the words that it quotes."""
        found = " ".join(text[start:end] for start, end in self.parts)
        return normalize("NFC", self.quoted).split() != normalize("NFC", found).split()


@dataclass
class Standoff:
    """A text and its .ann file, before the links become entities."""

    text: str
    identity: Identity
    spans: dict[str, TextBound] = field(default_factory=dict)
    links: list[tuple[int, str, str]] = field(default_factory=list)  # a line's number, and two spans' ids
    unread: set[str] = field(default_factory=set)


def read_brat(path: Path, options: AnnotationOptions) -> list[AnnotatedText]:
    """The document of an .ann file and the .txt file beside it."""
    standoff = read_standoff(path, options)
    for number, *ids in standoff.links:
        if missing := [id for id in ids if id not in standoff.spans]:
            raise InputError(f"{path}, line {number}: there is no span {missing[0]} to link")
    mentions = [(id, _mention(span, standoff.text)) for id, span in standoff.spans.items()]
    mentions.sort(key=lambda item: item[1].span)
    entities = connect(mentions, [(one, other) for _, one, other in standoff.links])
    return [standoff.identity.give_to(AnnotatedText(path.stem, standoff.text, entities, unread=standoff.unread))]


def read_standoff(path: Path, options: AnnotationOptions) -> Standoff:
    """The lines of an .ann file, with offsets that index its text."""
    if not path.with_suffix(".txt").exists():
        raise InputError(f"{path}: its text, {path.with_suffix('.txt').name}, is not beside it")
    text = read_text(path.with_suffix(".txt"), options.encoding)
    standoff = Standoff(text, Identity.plain(path.stem))
    for number, line in enumerate(read_lines(path, options.encoding), 1):
        try:
            if line.strip():
                _read_line(line.strip(), number, standoff)
        except ValueError as error:
            raise InputError(f"{path}, line {number}: {error}") from error
    spans = standoff.spans
    shift = best_shift(text, lambda shift: sum(span.shifted(shift).is_misquoted(text) for span in spans.values()))
    standoff.spans = {id: span.shifted(shift) for id, span in spans.items()}
    for span in standoff.spans.values():
        if span.is_misquoted(text):
            raise InputError(
                f"{path}, line {span.line}: the text file does not have {span.quoted!r} there; was it edited?"
            )
    return standoff


def _read_line(line: str, number: int, standoff: Standoff) -> None:
    if line.startswith("#"):
        standoff.identity = read_note(line.rpartition("\t")[2]) or standoff.identity
        return
    if not (match := _LINE.fullmatch(line)):
        raise ValueError("not a line of brat's format")
    id, label, arguments = match.groups()
    if id.startswith("T"):
        if not (span := _OFFSETS.fullmatch(arguments)):
            raise ValueError("not a brat span: a label, offsets and the words there")
        if id in standoff.spans:
            raise ValueError(f"{id} is already the span of line {standoff.spans[id].line}")
        parts = tuple((int(start), int(end)) for start, end in map(str.split, span[1].split(";")))
        standoff.spans[id] = TextBound(number, label, parts, span[2])
    elif id[0] in _OTHER_LINES:
        standoff.unread.add(f"{_OTHER_LINES[id[0]]} {label.partition(':')[0]}")
    elif names_coreference(label):
        linked = [argument.rpartition(":")[2] for argument in arguments.split()]
        standoff.links += [(number, one, other) for one, other in pairwise(linked)]
    else:
        standoff.unread.add(f"relation {label}")


def _mention(span: TextBound, text: str) -> AnnotatedMention:
    parts: list[Span] = []
    for start, end in sorted(span.parts):
        if parts and not text[parts[-1][1] : start].strip():  # brat cuts a span at each line end
            parts[-1] = parts[-1][0], max(parts[-1][1], end)
        else:
            parts.append((start, end))
    return AnnotatedMention(tuple(parts), type=type_named(span.label))


def write_brat(document: AnnotatedText, stem: str) -> dict[str, str]:
    """The two files, by name."""
    spans: list[str] = []
    chains = []
    line = re.compile(r"[^\r\n]+")
    for entity in document.entities:
        first = len(spans) + 1
        for mention in (mention for mention in entity.mentions if mention.parts):
            pieces = [match for part in mention.parts for match in line.finditer(document.text, *part)]
            offsets = ";".join(f"{piece.start()} {piece.end()}" for piece in pieces)
            kind = "_".join((mention.type or UNTYPED).split())
            spans.append(f"T{len(spans) + 1}\t{kind} {offsets}\t{' '.join(piece[0] for piece in pieces)}\n")
        if len(spans) > first:
            chains.append(f"*\t{COREFERENCE} {' '.join(f'T{id}' for id in range(first, len(spans) + 1))}\n")
    note = note_for(document, Identity.plain(stem))
    notes = [f"#1\tAnnotatorNotes T1\t{note}\n"] if note else []  # brat has notes on spans only
    return {f"{stem}.txt": document.text, f"{stem}.ann": "".join(spans + chains + notes)}


def labels_in(content: str) -> set[str]:
    """The labels of the spans in an .ann file that `write_brat` made."""
    return set(re.findall(r"(?m)^T[0-9]+\t(\S+) ", content))


def configuration(labels: Iterable[str]) -> str:
    """An annotation.conf with these labels. Without one, brat marks every span of a draft as an error."""
    entities = "".join(f"{label}\n" for label in labels)
    return (
        f"[entities]\n{entities}\n"
        "[relations]\n"
        f"{COREFERENCE}\tArg1:<ENTITY>, Arg2:<ENTITY>, <REL-TYPE>:symmetric-transitive\n"
        "<OVERLAP>\tArg1:<ENTITY>, Arg2:<ENTITY>, <OVL-TYPE>:<ANY>\n\n"
        "[events]\n\n"
        "[attributes]\n"
    )
