"""Antecede's own JSON output, read as annotation so that it can be scored, converted or trained on."""

import sys
from typing import Any

from antecede.corpora.annotation import (
    AnnotatedEntity,
    AnnotatedMention,
    AnnotatedQuotation,
    AnnotatedSentence,
    AnnotatedText,
    Origin,
    Token,
)
from antecede.corpora.identity import Identity, conll_name_field, conll_name_in
from antecede.versions import FORMAT

_MENTION_KEYS = ("start", "end", "text", "level", "head_start", "head_end", "root")
_TAG_COLUMNS = ("upos", "xpos", "features", "relation")
_TOKEN_COLUMNS = ("start", "end", "upos", "xpos", "features", "parent", "relation")


def drop_unread(fields: dict[str, Any]) -> dict[str, Any]:
    """An `object_hook` for JSON that keeps only what `from_result` reads, as a novel needs."""
    if "evidence" in fields and "head_start" in fields:
        return {key: fields[key] for key in _MENTION_KEYS if key in fields}
    if all(isinstance(fields.get(key), list) for key in _TOKEN_COLUMNS):
        for key in _TAG_COLUMNS:
            fields[key] = [sys.intern(str(tag)) for tag in fields[key]]
        return {key: fields[key] for key in _TOKEN_COLUMNS}
    return fields


def from_result(record: Any, name: str) -> AnnotatedText:
    """The annotation in an object of `--to jsonl` or `--to json`. `name` is for one that has no id."""
    if record.get("format", FORMAT) > FORMAT:
        raise ValueError(f"it has format {record['format']}, and this release reads {FORMAT}: upgrade Antecede")
    tokens = []
    if isinstance(words := record.get("words"), dict):  # in `--to jsonl`, it can only be a field of the input
        columns = [words[key] for key in _TOKEN_COLUMNS]
        tokens = [Token(*row) for row in zip(*columns, strict=True)]

    def mention(data: Any, kind: str | None) -> AnnotatedMention:
        start, end = int(data["start"]), int(data["end"])
        if data.get("text") not in (None, record["text"][start:end]):
            raise ValueError(f"the text does not have {data['text']!r} at {start}; was it edited?")
        head = (int(data["head_start"]), int(data["head_end"])) if "head_start" in data else None
        root = (tokens[data["root"]].start, tokens[data["root"]].end) if "root" in data else None
        return AnnotatedMention(((start, end),), head, kind, data.get("level"), root=root)

    entities = [
        AnnotatedEntity(
            str(entity["id"]),
            [mention(data, entity.get("type")) for data in entity["mentions"]],
            [str(member) for member in entity.get("members", [])],
        )
        for entity in record["entities"]
        if len(entity["mentions"]) > 1 or record.get("singletons", True)
    ]
    sentences = [AnnotatedSentence(*span) for span in _sentence_spans(record)]
    if not isinstance(record["text"], str):
        raise ValueError("`text` is not a string")
    id = name if record.get("id") is None else str(record["id"])
    quotations = [
        AnnotatedQuotation(each["start"], each["end"], str(each["speaker"]))
        for each in record.get("quotations", [])
        if each.get("speaker") is not None
    ]
    return AnnotatedText(
        id,
        record["text"],
        entities,
        tokens,
        sentences,
        predicted_quotations=quotations,
        conll_name=conll_name_in(record),
        origin=Origin.PREDICTED,
    )


def _sentence_spans(record: dict[str, Any]) -> list[Any]:
    """`--to jsonl` writes none, but may have kept a field of that name from its input."""
    spans = record.get("sentences")
    if isinstance(spans, list) and all(
        isinstance(span, list) and list(map(type, span)) == [int, int] for span in spans
    ):
        return spans
    return []


def to_result(document: AnnotatedText) -> dict[str, Any]:
    """Annotation in the shape of `--to jsonl`."""

    def mention(each: AnnotatedMention) -> dict[str, Any]:
        start, end = each.span
        data = {"start": start, "end": end, "text": document.text[start:end], "level": each.level, "confidence": 1.0}
        if each.written_head:
            data["head_start"], data["head_end"] = each.written_head
        return data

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
    result = {"format": FORMAT, "id": document.id, "text": document.text, "entities": entities, "sentences": sentences}
    return result | conll_name_field(document, Identity.plain(document.id))
