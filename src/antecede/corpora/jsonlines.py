"""The jsonlines of e2e-coref: tokens by sentence, and clusters of inclusive token ranges."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

from antecede.corpora.annotation import AnnotatedEntity, AnnotatedMention, AnnotatedSentence, AnnotatedText, Token
from antecede.corpora.heads import head_by_rule
from antecede.corpora.spacing import join_tokens
from antecede.corpora.tokenised import Tokenised
from antecede.errors import InputError
from antecede.files import read_lines


def read_json_lines(path: Path, build: Callable[[Any, str], AnnotatedText], kind: str) -> list[AnnotatedText]:
    documents = []
    for number, line in enumerate(read_lines(path), 1):
        try:
            documents += [build(json.loads(line), f"{path.stem}-{number}")] if line.strip() else []
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
            raise InputError(f"{path}, line {number}: not valid {kind}: {error}") from error
    return documents


def read_jsonlines(path: Path) -> list[AnnotatedText]:
    return read_json_lines(path, _build, "jsonlines")


def _build(record: Any, name: str) -> AnnotatedText:
    forms = [form for sentence in record["sentences"] for form in sentence]
    text, spans = join_tokens(forms)

    def mention(first: int, last: int) -> AnnotatedMention:
        if not 0 <= first <= last < len(forms):
            raise ValueError(f"no tokens from {first} to {last}")
        head = spans[first + head_by_rule(forms[first : last + 1], is_name=False)[-1]]
        return AnnotatedMention(((spans[first][0], spans[last][1]),), head)

    clusters = enumerate(record.get("clusters", []))
    entities = [AnnotatedEntity(str(index), [mention(*span) for span in cluster]) for index, cluster in clusters]
    document = AnnotatedText(str(record.get("doc_key", name)), text, entities, [Token(*span) for span in spans])
    first = 0
    for index, sentence in enumerate(record["sentences"]):
        if sentence:
            speaker = record["speakers"][index][0].strip("-_") if record.get("speakers") else ""
            end = spans[first + len(sentence) - 1][1]
            document.sentences.append(AnnotatedSentence(spans[first][0], end, speaker or None))
        first += len(sentence)
    return document


def write_jsonlines(document: AnnotatedText) -> str:
    tokenised = Tokenised(document)
    spoken = zip(tokenised.sentences, tokenised.speakers(), strict=True)
    clusters = ([tokenised.range_of(m.span) for m in entity.mentions if m.parts] for entity in document.entities)
    record = {
        "doc_key": document.id,
        "sentences": [[tokenised.form(token) for token in sentence] for sentence in tokenised.sentences],
        "speakers": [[speaker or "-"] * len(sentence) for sentence, speaker in spoken],
        "clusters": list(filter(None, clusters)),
    }
    return json.dumps(record, ensure_ascii=False) + "\n"
