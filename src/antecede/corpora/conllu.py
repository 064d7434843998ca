"""CoNLL-U with CorefUD entities."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from antecede.analysis.syntax import find_head
from antecede.arrays import Span
from antecede.corpora.annotation import (
    AnnotatedEntity,
    AnnotatedMention,
    AnnotatedSentence,
    AnnotatedText,
    EmptyNode,
    Token,
)
from antecede.errors import InputError
from antecede.files import read_lines

_BRACKET = re.compile(r"\(([^()]+)(\))?|([^()]+)\)")
_PART = re.compile(r"(.+?)(?:\[(\d+)/(\d+)\])?")
SPACE_ESCAPES = {r"\s": " ", r"\t": "\t", r"\n": "\n", r"\r": "\r"}
_DEFAULT_FIELDS = ["eid", "etype", "head", "other"]


def read_conllu(path: Path) -> list[AnnotatedText]:
    documents = []
    reader = _DocumentReader(path.stem, _DEFAULT_FIELDS)
    for number, line in enumerate([*read_lines(path), "", "# newdoc"], 1):
        try:
            if line.startswith("# newdoc"):
                if reader.tokens:
                    documents.append(reader.finish())
                reader = _DocumentReader(line.partition("=")[2].strip() or path.stem, reader.fields)
            reader.read(line)
        except (ValueError, IndexError) as error:
            raise InputError(f"{path}, line {number}: not valid CoNLL-U: {error}") from error
    return documents


@dataclass
class _OpenMention:
    values: dict[str, str]
    nodes: list[int] = field(default_factory=list)


class _DocumentReader:
    def __init__(self, name: str, fields: list[str]) -> None:
        self.name, self.fields = name, fields
        self.lines: list[str] = []
        self.text: list[str] = []
        self.length = 0
        self.tokens: list[Token] = []
        self.nodes: list[int | EmptyNode] = []  # tokens, by index, with the empty nodes among them
        self.sentences: list[AnnotatedSentence] = []
        self.comments: dict[str, str] = {}
        self.genre = ""
        self.sentence_start = 0
        self.separator = ""
        self.multiword: tuple[int, int] = (0, 0)  # its last word's id, and where its next word starts
        self.open: dict[str, list[tuple[_OpenMention, int]]] = defaultdict(list)
        self.unfinished: dict[str, list[_OpenMention]] = defaultdict(list)
        self.mentions: list[tuple[str, _OpenMention]] = []
        self.members: dict[str, list[str]] = defaultdict(list)

    def read(self, line: str) -> None:
        self.lines.append(line)
        if line.startswith("#"):
            key, _, value = (part.strip() for part in line[1:].partition("="))
            self.comments[key] = value
            if key == "global.Entity":
                self.fields = value.split("-")
            elif key == "meta::genre":
                self.genre = value
            elif key in ("newpar", "newpar id") and self.text and "\n" not in self.separator:
                self.separator = "\n\n"
        elif line.strip():
            self._read_node(line.split("\t"))
        elif self.sentence_start < len(self.tokens):
            start = self.tokens[self.sentence_start].start
            self.sentences.append(AnnotatedSentence(start, self.length, self.comments.get("speaker")))
            self.sentence_start, self.comments, self.multiword = len(self.tokens), {}, (0, 0)

    def _read_node(self, columns: list[str]) -> None:
        if len(columns) != 10:
            raise ValueError(f"expected 10 tab-separated columns, found {len(columns)}")
        node, form, _, upos, xpos, features, parent, relation, dependencies, misc = columns
        notes = dict(note.partition("=")[::2] for note in misc.split("|"))
        if "-" in node:
            self.multiword = int(node.partition("-")[2]), self._write(form, notes)
            return
        if "." in node:
            self.nodes.append(EmptyNode(len(self.sentences), node, tuple(dependencies.strip("_").split("|"))))
        else:
            token = Token(*self._place(int(node), form, notes))
            if upos != "_":
                token.upos, token.xpos, token.features = upos, xpos, features
            if parent != "_" and relation != "_":
                token.parent = self.sentence_start + int(parent) - 1 if int(parent) else len(self.tokens)
                token.relation = relation
            self.nodes.append(len(self.tokens))
            self.tokens.append(token)
        self._read_brackets(notes.get("Entity", ""))
        for link in filter(None, notes.get("SplitAnte", notes.get("Split", "")).split(",")):
            member, _, group = link.partition("<")
            self.members[group].append(member)

    def _write(self, form: str, notes: dict[str, str]) -> int:
        self.separator += _spaces(notes.get("SpacesBefore", ""))
        start = self.length + len(self.separator)
        self.text += [self.separator, form]
        self.length = start + len(form)
        self.separator = "" if notes.get("SpaceAfter") == "No" else _spaces(notes.get("SpacesAfter", " "))
        return start

    def _place(self, word: int, form: str, notes: dict[str, str]) -> Span:
        last_word, start = self.multiword
        if word > last_word:
            return self._write(form, notes), self.length
        # The words of a multiword token share its characters, and each keeps at least one.
        end = self.length if word == last_word else min(start + len(form), self.length - (last_word - word))
        self.multiword = last_word, end
        return (start, end) if start < end else (self.length - 1, self.length)

    def _read_brackets(self, brackets: str) -> None:
        here = len(self.nodes) - 1
        for opening, closes, closing in _BRACKET.findall(brackets):
            if opening:
                values = dict(zip(self.fields, opening.split("-"), strict=False))
                closing = values.get("eid") or values.get("GRP") or opening.split("-")[0]
                entity, part, _ = _split_part(closing)
                mention = self.unfinished[entity].pop() if part > 1 else _OpenMention(values)
                self.open[closing].append((mention, here))
                if not closes:
                    continue
            if not self.open[closing]:
                raise ValueError(f"the mention {closing}) was never opened")
            mention, first = self.open[closing].pop()
            mention.nodes += range(first, here + 1)
            entity, part, parts = _split_part(closing)
            if part < parts:
                self.unfinished[entity].append(mention)
            else:
                self.mentions.append((entity, mention))

    def finish(self) -> AnnotatedText:
        self.read("")
        if unclosed := [name for group in (self.open, self.unfinished) for name, left in group.items() if left]:
            raise ValueError(f"a mention of entity {unclosed[0]} is never closed")
        if any(token.parent is not None and not 0 <= token.parent < len(self.tokens) for token in self.tokens):
            raise ValueError("a word's head lies outside the document")
        tree = (
            [index if token.parent is None else token.parent for index, token in enumerate(self.tokens)],
            [token.relation or "" for token in self.tokens],
            [token.upos or "" for token in self.tokens],
        )
        entities: dict[str, AnnotatedEntity] = {}
        for name, mention in sorted(self.mentions, key=lambda item: (item[1].nodes[0], -len(item[1].nodes))):
            entity = entities.setdefault(name, AnnotatedEntity(name, members=self.members[name]))
            entity.mentions.append(self._annotate(mention, tree))
        text = "".join(self.text) + self.separator * (self.separator != " ")
        lines = "\n".join(self.lines).strip("\n").split("\n")
        return AnnotatedText(
            self.name, text, [*entities.values()], self.tokens, self.sentences, [], self.genre, conllu=lines
        )

    def _annotate(self, mention: _OpenMention, tree: tuple[list[int], list[str], list[str]]) -> AnnotatedMention:
        nodes = [self.nodes[node] for node in sorted(set(mention.nodes))]
        runs = list(consecutive_runs([node for node in nodes if isinstance(node, int)]))
        if mention.values.get("head"):
            head = nodes[int(mention.values["head"]) - 1]
        else:
            head = find_head(runs[0][0], runs[0][1], *tree) if runs else nodes[0]
        return AnnotatedMention(
            parts=tuple((self.tokens[first].start, self.tokens[last].end) for first, last in runs),
            head=(self.tokens[head].start, self.tokens[head].end) if isinstance(head, int) else head,
            type=mention.values.get("etype") or None,
            empty_nodes=tuple(node for node in nodes if isinstance(node, EmptyNode)),
        )


def _spaces(escaped: str) -> str:
    return re.sub(r"\\[stnr]", lambda match: SPACE_ESCAPES[match[0]], escaped)


def _split_part(name: str) -> tuple[str, int, int]:
    """An id such as `e5[1/2]`, as the entity, the part and the number of parts."""
    match = _PART.fullmatch(name)
    if not match:
        raise ValueError("a mention has no entity id")
    return match[1], int(match[2] or 1), int(match[3] or 1)


def consecutive_runs(numbers: list[int]) -> Iterator[tuple[int, int]]:
    start = 0
    for index in range(1, len(numbers) + 1):
        if index == len(numbers) or numbers[index] != numbers[index - 1] + 1:
            yield numbers[start], numbers[index - 1]
            start = index
