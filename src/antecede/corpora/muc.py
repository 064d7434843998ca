"""The SGML of the MUC coreference task: COREF tags with ID, REF, MIN and STATUS."""

import html
import re
from collections import defaultdict
from pathlib import Path

from antecede.corpora.annotation import AnnotatedEntity, AnnotatedMention, AnnotatedText, EmptyNode
from antecede.errors import InputError
from antecede.files import read_text

_TAG = re.compile(r"<(/?)([A-Za-z][\w-]*+)([^<>]*+)>")
_ENTITY = re.compile(r"&(?:amp|lt|gt|quot|apos);", re.IGNORECASE)


def _unescape(text: str) -> str:
    """Only the five built-in entities: whatever a file declares for itself stays unexpanded."""
    return _ENTITY.sub(lambda match: html.unescape(match[0].lower()), text)


def read_muc(path: Path) -> list[AnnotatedText]:
    source = read_text(path)
    blocks = re.split(r"(?i)<DOC>", source)
    return [_build(path, block) for block in blocks[1:] or blocks]


def _build(path: Path, block: str) -> AnnotatedText:
    name = re.search(r"(?i)<DOC(?:NO|ID)>([^<]*)<", block)
    body = re.search(r"(?is)<TEXT>(?:\r?\n)?(.*?)\n?</TEXT>", block)
    # MUC also marks mentions in headlines and datelines, outside <TEXT>.
    if body and block.upper().count("<COREF") == body[1].upper().count("<COREF"):
        block = body[1]
    parts: list[str] = []
    opened: list[tuple[int, dict[str, str]]] = []
    marked = []
    length = place = 0
    for tag in _TAG.finditer(block):
        parts.append(_unescape(block[place : tag.start()]))
        length, place = length + len(parts[-1]), tag.end()
        if tag[2].upper() == "COREF" and not tag[1]:
            opened.append(
                (length, {key.upper(): _unescape(value) for key, value in re.findall(r'\b(\w+)="([^"]*)"', tag[3])})
            )
        elif tag[2].upper() == "COREF":
            if not opened:
                raise InputError(f"{path}: a </COREF> has no opening tag")
            marked.append((*opened.pop(), length))
    if opened:
        raise InputError(f"{path}: the COREF with ID {opened[0][1].get('ID')} is never closed")
    text = "".join(parts) + _unescape(block[place:])
    marked.sort(key=lambda mark: (mark[0], -mark[2]))
    ids = [values.get("ID", f"unnamed {index}") for index, (_, values, _) in enumerate(marked)]
    refs = [
        (id, values["REF"].split()[0])
        for id, (_, values, _) in zip(ids, marked, strict=True)
        if values.get("REF", "").strip()
    ]
    entity_of = connect(ids, refs)
    entities: dict[str, AnnotatedEntity] = {}
    for id, (start, values, end) in zip(ids, marked, strict=True):
        least = values.get("MIN", "").split("|")[0]
        offset = text.find(least, start, end) if least else -1
        head = (offset, offset + len(least)) if offset >= 0 else (start, end)
        mention = AnnotatedMention(((start, end),), head, optional=values.get("STATUS") == "OPT")
        entities.setdefault(entity_of[id], AnnotatedEntity(entity_of[id])).mentions.append(mention)
    return AnnotatedText(_unescape(name[1]).strip() if name else path.stem, text, list(entities.values()))


def connect(ids: list[str], links: list[tuple[str, str]]) -> dict[str, str]:
    """For each id, the first id that links lead to, in either direction."""
    neighbours = defaultdict(list)
    for one, other in links:
        neighbours[one].append(other)
        neighbours[other].append(one)
    first_of: dict[str, str] = {}
    for first in ids:
        waiting = [first]
        while waiting:
            if (id := waiting.pop()) not in first_of:
                first_of[id] = first
                waiting += neighbours[id]
    return first_of


def write_muc(document: AnnotatedText) -> str:
    text = document.text
    tags: dict[int, str] = defaultdict(str)
    latest: dict[int, int] = {}
    ends: list[int] = []
    mentions = sorted(document.written_mentions(), key=lambda item: (item[1].span[0], -item[1].span[1]))
    for id, (entity, mention) in enumerate(mentions, 1):
        start, end = mention.span
        ends = [outer for outer in ends if outer > start]
        if ends and end > ends[-1]:
            raise InputError(
                f"{document.id}: MUC's tags cannot hold the mention at {mention.span}, which crosses another"
            )
        ends.append(end)
        tag = f'<COREF ID="{id}"' + (f' TYPE="IDENT" REF="{latest[entity]}"' if entity in latest else "")
        if mention.head and not isinstance(mention.head, EmptyNode) and mention.head != mention.span:
            least = html.escape(text[slice(*mention.head)], quote=False).replace('"', "&quot;")
            tag += f' MIN="{least}"'
        tags[start] += tag + ' STATUS="OPT"' * mention.optional + ">"
        tags[end] = "</COREF>" + tags[end]
        latest[entity] = id
    places = sorted({0, len(text), *tags})
    pieces = (tags[a] + html.escape(text[a:b], quote=False) for a, b in zip(places, [*places[1:], None], strict=True))
    return (
        f"<DOC>\n<DOCNO> {html.escape(document.id, quote=False)} </DOCNO>\n<TEXT>\n{''.join(pieces)}\n</TEXT>\n</DOC>\n"
    )
