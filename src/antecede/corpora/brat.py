"""brat standoff: a .txt file, and an .ann file of typed spans joined by coreference relations."""

import itertools
import re
from pathlib import Path

from antecede.corpora.annotation import TYPE_NAMES, AnnotatedEntity, AnnotatedMention, AnnotatedText
from antecede.corpora.muc import connect
from antecede.errors import InputError
from antecede.files import read_lines, read_text

_COREFERENCE = re.compile(r"(?i)co-?ref|anaph|alias|equiv|ident|same")
_UNTYPED = "Mention"


def read_brat(path: Path) -> list[AnnotatedText]:
    if not path.with_suffix(".txt").exists():
        raise InputError(f"{path}: its text, {path.with_suffix('.txt').name}, is not beside it")
    text = read_text(path.with_suffix(".txt"))
    mentions = {}
    links: list[tuple[str, str]] = []
    for number, line in enumerate(read_lines(path), 1):
        id, _, rest = line.partition("\t")
        annotation, _, quoted = rest.partition("\t")
        kind, _, arguments = annotation.partition(" ")
        if id.startswith("T"):
            if not re.fullmatch(r"[0-9]{1,9} [0-9]{1,9}(;[0-9]{1,9} [0-9]{1,9})*", arguments):
                raise InputError(f"{path}, line {number}: not a brat span")
            parts = tuple((int(start), int(end)) for start, end in map(str.split, arguments.split(";")))
            if quoted.split() != " ".join(text[start:end] for start, end in parts).split():
                cause = "were its line ends changed?" if "\r" in text else "was it edited?"
                raise InputError(f"{path}, line {number}: the text file does not have {quoted!r} there; {cause}")
            if all(text[a[1] : b[0]].isspace() for a, b in itertools.pairwise(parts)):
                parts = ((parts[0][0], parts[-1][1]),)  # brat cuts a span at each line end
            mentions[id] = AnnotatedMention(
                parts, type=None if kind == _UNTYPED else TYPE_NAMES.get(kind, kind.lower())
            )
        elif id[:1] in ("R", "*") and _COREFERENCE.search(kind):
            linked = [argument.rpartition(":")[2] for argument in arguments.split()]
            links += itertools.pairwise(linked)
    ids = sorted(mentions, key=lambda id: mentions[id].span)
    entity_of = connect(ids, links)
    entities: dict[str, AnnotatedEntity] = {}
    for id in ids:
        entities.setdefault(entity_of[id], AnnotatedEntity(entity_of[id])).mentions.append(mentions[id])
    return [AnnotatedText(path.stem, text, list(entities.values()))]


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
            kind = "_".join((mention.type or _UNTYPED).split())
            spans.append(f"T{len(spans) + 1}\t{kind} {offsets}\t{' '.join(piece[0] for piece in pieces)}\n")
        if len(spans) > first:
            chains.append(f"*\tCoreference {' '.join(f'T{id}' for id in range(first, len(spans) + 1))}\n")
    return {f"{stem}.txt": document.text, f"{stem}.ann": "".join(spans + chains)}
