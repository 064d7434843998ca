"""Antecede's own JSON output, read as annotation so that it can be scored, converted or trained on."""

from pathlib import Path
from typing import Any

from antecede.config import FORMAT
from antecede.corpora.annotation import (
    AnnotatedEntity,
    AnnotatedMention,
    AnnotatedSentence,
    AnnotatedText,
    EmptyNode,
    Token,
)
from antecede.corpora.jsonlines import read_json_lines

_TOKEN_COLUMNS = ("start", "end", "upos", "xpos", "features", "parent", "relation")


def read_results(path: Path) -> list[AnnotatedText]:
    return read_json_lines(path, from_result, "Antecede output")


def from_result(record: Any, name: str) -> AnnotatedText:
    if record.get("format", FORMAT) > FORMAT:
        raise ValueError(f"it has format {record['format']}, and this release reads {FORMAT}: upgrade Antecede")
    words = record.get("words")
    tokens = [] if not words else [Token(*row) for row in zip(*(words[key] for key in _TOKEN_COLUMNS), strict=True)]

    def mention(data: Any, kind: str | None) -> AnnotatedMention:
        head = (int(data["head_start"]), int(data["head_end"])) if "head_start" in data else None
        root = (tokens[data["root"]].start, tokens[data["root"]].end) if "root" in data else None
        return AnnotatedMention(((int(data["start"]), int(data["end"])),), head, kind, data.get("level"), root=root)

    entities = [
        AnnotatedEntity(
            str(entity["id"]),
            [mention(data, entity.get("type")) for data in entity["mentions"]],
            [str(member) for member in entity.get("members", [])],
        )
        for entity in record["entities"]
        if len(entity["mentions"]) > 1 or record.get("singletons", True)
    ]
    sentences = [AnnotatedSentence(start, end) for start, end in record.get("sentences", [])]
    return AnnotatedText(str(record.get("id", name)), record["text"] + "", entities, tokens, sentences)


def to_result(document: AnnotatedText) -> dict[str, Any]:
    """Annotation in the shape of `--to jsonl`."""

    def mention(each: AnnotatedMention) -> dict[str, Any]:
        start, end = each.span
        head = (
            {"head_start": each.head[0], "head_end": each.head[1]}
            if each.head and not isinstance(each.head, EmptyNode)
            else {}
        )
        return {
            "start": start,
            "end": end,
            "text": document.text[start:end],
            "level": each.level,
            "confidence": 1.0,
            **head,
        }

    entities = [
        {
            "id": e.id,
            "name": mentions[0]["text"],
            "type": e.mentions[0].type,
            "members": e.members,
            "mentions": mentions,
        }
        for e in document.entities
        if (mentions := [mention(each) for each in e.mentions if each.parts])
    ]
    sentences = [[sentence.start, sentence.end] for sentence in document.sentences]
    return {"format": FORMAT, "id": document.id, "text": document.text, "entities": entities, "sentences": sentences}
