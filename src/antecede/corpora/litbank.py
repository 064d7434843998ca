"""LitBank's tsv files, aligned with the whole novels to recover their real spacing."""

import re
from pathlib import Path

from antecede.arrays import Span
from antecede.corpora.annotation import (
    TYPE_NAMES,
    AnnotatedEntity,
    AnnotatedMention,
    AnnotatedQuotation,
    AnnotatedSentence,
    AnnotatedText,
    Token,
)
from antecede.corpora.heads import head_by_rule
from antecede.corpora.spacing import join_tokens
from antecede.errors import InputError
from antecede.files import read_lines, read_text

_LEVELS = {"PROP": "name", "NOM": "nominal", "PRON": "pronoun"}


def read_litbank(path: Path) -> list[AnnotatedText]:
    """One `coref/tsv/*.ann` file. `original/` and `quotations/` are used where they stand as in LitBank."""
    root = path.resolve().parent.parent.parent
    name = path.stem.removesuffix("_brat")
    sentences = _read_sentences(path)
    forms = [form for sentence in sentences for form in sentence]
    novel = root / "original" / f"{name}.txt"
    text, spans = _align(forms, novel) if novel.exists() else join_tokens(forms)
    firsts = _first_tokens(sentences)
    mentions, entity_of = {}, {}
    for number, line in enumerate(read_lines(path), 1):
        kind, *values = line.split("\t")
        try:
            if kind == "MENTION":
                first, last = _token_range(values[1:5], firsts)
                level = _LEVELS[values[7]]
                head = head_by_rule(forms[first : last + 1], level == "name")
                head_span = spans[first + head[0]][0], spans[first + head[-1]][1]
                parts = ((spans[first][0], spans[last][1]),)
                mentions[values[0]] = AnnotatedMention(parts, head_span, TYPE_NAMES[values[6]], level)
                if first > last:
                    raise ValueError(line)
            elif kind == "COREF":
                entity_of[values[0]] = values[1]
            elif kind.strip() and kind not in ("COP", "APPOS"):
                raise ValueError(kind)
        except (ValueError, LookupError) as error:
            raise InputError(f"{path}, line {number}: not a line of LitBank's tsv format") from error
    entities: dict[str, AnnotatedEntity] = {}
    for key, mention in sorted(mentions.items(), key=lambda item: item[1].span):
        entity = entity_of.get(key, key)  # predicatives and appositives stand alone
        entities.setdefault(entity, AnnotatedEntity(entity)).mentions.append(mention)
    document = AnnotatedText(name, text, list(entities.values()), [Token(*span) for span in spans], group="fiction")
    document.sentences = [
        AnnotatedSentence(spans[first][0], spans[first + len(sentence) - 1][1])
        for first, sentence in zip(firsts, sentences, strict=True)
        if sentence
    ]
    if (quotations := root / "quotations" / "tsv" / path.name).exists():
        document.quotations = _read_quotations(quotations, spans)
    return [document]


def _read_sentences(annotations: Path) -> list[list[str]]:
    return [line.split() for line in read_lines(annotations.with_suffix(".txt"))]


def _first_tokens(sentences: list[list[str]]) -> list[int]:
    firsts = [0]
    for sentence in sentences[:-1]:
        firsts.append(firsts[-1] + len(sentence))
    return firsts


def _token_range(values: list[str], firsts: list[int]) -> tuple[int, int]:
    first_sentence, first, last_sentence, last = map(int, values)
    return firsts[first_sentence] + first, firsts[last_sentence] + last


def _align(forms: list[str], novel: Path) -> tuple[str, list[Span]]:
    whole = read_text(novel)
    before = "".join(whole.split()).find("".join(forms))
    if before < 0:
        raise InputError(f"{novel} does not contain its annotated excerpt")
    skipped = re.compile(rf"(?:\s*+\S){{{before}}}+\s*").match(whole)
    assert skipped
    spans = []
    start = end = skipped.end()
    for form in forms:
        while whole[end].isspace():
            end += 1
        first = end
        for character in form:
            end = whole.index(character, end) + 1
        spans.append((first - start, end - start))
    return whole[start:end], spans


def _read_quotations(path: Path, spans: list[Span]) -> list[AnnotatedQuotation]:
    firsts = _first_tokens(_read_sentences(path))
    rows = [line.split("\t") for line in read_lines(path)]
    speakers = {row[1]: row[2] for row in rows if row[0] == "ATTRIB"}
    quoted = [(*_token_range(row[2:6], firsts), speakers[row[1]]) for row in rows if row[0] == "QUOTE"]
    return sorted(AnnotatedQuotation(spans[first][0], spans[last][1], speaker) for first, last, speaker in quoted)
