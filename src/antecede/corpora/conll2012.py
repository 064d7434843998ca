"""The column format of the CoNLL-2012 shared task."""

import re
from collections import defaultdict
from pathlib import Path

from antecede.corpora.annotation import AnnotatedEntity, AnnotatedMention, AnnotatedSentence, AnnotatedText, Token
from antecede.corpora.heads import head_by_rule
from antecede.corpora.spacing import join_tokens
from antecede.corpora.tokenised import Tokenised, brackets
from antecede.errors import InputError
from antecede.files import read_lines

_BEGIN = re.compile(r"#\s*begin document\s*(?:\((.*)\))?;?\s*(?:part (\d+))?")
_BRACKET = re.compile(r"\(([^()|]+)(\))?|([^()|]+)\)")
_SPEAKER_COLUMN = 9

_Row = tuple[int, list[str]]  # a line's number, and its columns


def read_conll2012(path: Path) -> list[AnnotatedText]:
    documents: list[tuple[str, list[list[_Row]]]] = [(path.stem, [[]])]
    for number, line in enumerate(read_lines(path), 1):
        if begin := _BEGIN.match(line):
            name = begin[1] or path.stem
            documents.append((f"{name}_{int(begin[2])}" if int(begin[2] or 0) else name, [[]]))
        elif not line.strip():
            documents[-1][1].append([])
        elif not line.startswith("#"):
            columns = line.split()
            if len(columns) < 2:
                raise InputError(f"{path}, line {number}: not valid CoNLL-2012: too few columns")
            documents[-1][1][-1].append((number, columns))
    return [_build(path, name, list(filter(None, sentences))) for name, sentences in documents if any(sentences)]


def _build(path: Path, name: str, sentences: list[list[_Row]]) -> AnnotatedText:
    rows = [row for sentence in sentences for row in sentence]
    forms = [columns[3 if len(columns) > 4 else -2] for _, columns in rows]
    text, spans = join_tokens(forms)
    opened: dict[str, list[int]] = defaultdict(list)
    entities: dict[str, AnnotatedEntity] = {}
    for last, (number, columns) in enumerate(rows):
        for opening, closes, closing in _BRACKET.findall(columns[-1]):
            entity = opening or closing
            if opening:
                opened[entity].append(last)
                entities.setdefault(entity, AnnotatedEntity(entity))
            if closes or closing:
                if not opened[entity]:
                    raise InputError(f"{path}, line {number}: the mention {entity}) was never opened")
                first = opened[entity].pop()
                head = spans[first + head_by_rule(forms[first : last + 1], is_name=False)[-1]]
                entities[entity].mentions.append(AnnotatedMention(((spans[first][0], spans[last][1]),), head))
    for entity, firsts in opened.items():
        if firsts:
            raise InputError(f"{path}, line {rows[firsts[0]][0]}: the mention ({entity} is never closed")
    document = AnnotatedText(name, text, list(entities.values()), [Token(*span) for span in spans])
    first = 0
    for sentence in sentences:
        columns = sentence[0][1]
        speaker = columns[_SPEAKER_COLUMN].strip("-_") if len(columns) > _SPEAKER_COLUMN + 1 else ""
        end = spans[first + len(sentence) - 1][1]
        document.sentences.append(AnnotatedSentence(spans[first][0], end, speaker or None))
        first += len(sentence)
    return document


def write_conll2012(document: AnnotatedText) -> str:
    tokenised = Tokenised(document)
    numbers = {entity.id: str(number) for number, entity in enumerate(document.entities)}
    marks = brackets([(*tokenised.range_of(m.span), numbers[entity.id], "") for entity, m in tokenised.mentions])
    name = "_".join(document.id.split()).lstrip("#") or "_"
    lines = [f"#begin document ({name}); part 000"]
    for sentence, speaker in zip(tokenised.sentences, tokenised.speakers(), strict=True):
        for place, token in enumerate(sentence):
            word = [name, "0", str(place), tokenised.form(token), tokenised.tokens[token].xpos or "-", *"----"]
            lines.append("\t".join([*word, "_".join((speaker or "-").split()), "*", "|".join(marks.get(token, "-"))]))
        lines.append("")
    return "\n".join([*lines, "#end document", ""])
