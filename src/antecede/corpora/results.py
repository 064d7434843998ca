"""Antecede's own JSON output, read as annotation so that it can be scored, converted or trained on."""

from pathlib import Path
from typing import Any

from antecede.config import FORMAT
from antecede.corpora.annotation import AnnotatedEntity, AnnotatedMention, AnnotatedSentence, AnnotatedText, Token
from antecede.corpora.jsonlines import read_json_lines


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


_TOKEN_COLUMNS = ("start", "end", "upos", "xpos", "features", "parent", "relation")
