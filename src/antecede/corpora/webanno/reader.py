"""Entities from a file's chain layers, and from its relation layers with the spans that they join."""

import re
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

from antecede.corpora.annotation import AnnotatedEntity, AnnotatedMention, AnnotatedText
from antecede.corpora.identity import Identity
from antecede.corpora.labels import denies_identity, names_coreference, type_named
from antecede.corpora.links import connect
from antecede.corpora.options import AnnotationOptions
from antecede.corpora.webanno.spelling import NO_VALUE, stacked, unescape
from antecede.corpora.webanno.table import Layer, Row, read_table
from antecede.errors import InputError

_NUMBERED = re.compile(r"(.*?)(?:\[([0-9]+)\])?")  # an escaped bracket has a backslash after the digits
_CHAIN_LINK = re.compile(r"(.*)->([0-9]{1,9})-([0-9]{1,9})")
_SOURCE = re.compile(r"([0-9.-]+)(?:\[([0-9]+)_([0-9]+)\])?")
_MENTION_LAYER = re.compile(r"(?i)mention|markable|referent|coref")
_TYPE_FEATURES = ("entity", "type", "value", "label")
_FORMS = ("nam", "nom", "pr", "pro")  # values of `referenceType` that are no entity's type


def read_webanno(path: Path, options: AnnotationOptions) -> list[AnnotatedText]:
    """The document of one file. Its tokens and sentences are the tool's guesses, and are not kept."""
    table = read_table(path, options.encoding)
    graph = _MentionGraph(path, table.rows)
    graph.read(table.layers)
    # A project's export has a folder for each document, with a file for each annotator.
    name = path.parent.name if path.parent.parent.name in ("annotation", "curation") else path.stem
    document = AnnotatedText(name, table.text, graph.entities(), unread=graph.unread)
    return [(table.identity or Identity.plain(name)).give_to(document)]


class _MentionGraph:
    """The mentions of a table, each under a key of its own, and the links between them."""

    def __init__(self, path: Path, rows: list[Row]) -> None:
        self._path, self._rows = path, rows
        self._mentions: dict[str, AnnotatedMention] = {}
        self._links: list[tuple[str, str]] = []
        self.unread: set[str] = set()

    def read(self, layers: list[Layer]) -> None:
        """Take in the layers that hold coreference, and note the others."""
        chains = [layer for layer in layers if layer.kind == "CH" and not denies_identity(layer.short_name)]
        chains = [layer for layer in chains if names_coreference(layer.short_name)] or chains
        relations = [layer for layer in layers if layer.kind == "RL" and self._has_coreference(layer)]
        bases = {_base(layer)[0] for layer in relations}
        spans = [layer for layer in layers if layer.kind == "SP" and layer.name in bases]
        if not chains and not relations:  # an export leaves out a layer that is not used
            spans = [layer for layer in layers if layer.kind == "SP" and _MENTION_LAYER.search(layer.short_name)]
        for layer in layers:
            if layer in chains:
                self._read_chains(layer)
            elif layer in spans:
                self._read_spans(layer)
            elif layer not in relations:
                self.unread.add(f"layer {layer.short_name}")
        for layer in relations:
            self._read_relations(layer)

    def entities(self) -> list[AnnotatedEntity]:
        """In the order of their first mentions. A span without characters links others, and is then left out."""
        written = {key: mention for key, mention in self._mentions.items() if mention.span[0] < mention.span[1]}
        if len(written) < len(self._mentions):
            self.unread.add("spans without characters")
        entities = connect(sorted(written.items(), key=lambda item: item[1].span), self._links)
        for number, entity in enumerate(entities, 1):
            entity.id = str(number)
        return entities

    def _extend(self, key: str, row: Row, label: str) -> None:
        """A mention of several tokens stands in each one's row."""
        start, end = self._mentions[key].span if key in self._mentions else row.span
        kind = None if label.lower() in _FORMS else type_named(label)
        self._mentions[key] = AnnotatedMention(((min(start, row.span[0]), max(end, row.span[1])),), type=kind)

    def _read_chains(self, layer: Layer) -> None:
        if not {"referenceRelation", "referenceType"} <= layer.columns.keys():
            raise InputError(f"{self._path}: the chain layer {layer.name} needs referenceRelation and referenceType")
        relations: dict[tuple[int, int], str] = {}  # by chain and place in it: the label of the link to the next
        for row in self._rows:
            links = stacked(row.cells[layer.columns["referenceRelation"]])
            types = stacked(row.cells[layer.columns["referenceType"]])
            if len(links) != len(types):
                raise self._error(row, f"its two columns of {layer.short_name} do not have as many values")
            for value, kind in zip(links, types, strict=True):
                if not (link := _CHAIN_LINK.fullmatch(value)):
                    raise self._error(row, f"{value!r} is not a link of a chain, such as *->1-2")
                place = int(link[2]), int(link[3])
                relations[place] = _label(link[1])
                self._extend(f"{layer.name} {place}", row, _numbered(kind)[0])
        for place, following in pairwise(sorted(relations)):
            if place[0] == following[0] and denies_identity(relations[place]):
                self.unread.add(f"relation {relations[place]}")
            elif place[0] == following[0]:
                self._links.append((f"{layer.name} {place}", f"{layer.name} {following}"))

    def _read_spans(self, layer: Layer) -> None:
        by_name = {name.lower(): column for name, column in layer.columns.items()}
        column = next((by_name[name] for name in _TYPE_FEATURES if name in by_name), min(by_name.values()))
        for row in self._rows:
            for label, number in map(_numbered, stacked(row.cells[column])):
                self._extend(_span_key(layer.name, row.id, number), row, label)

    def _has_coreference(self, layer: Layer) -> bool:
        if names_coreference(layer.short_name):
            return True
        return any(names_coreference(label) for _, _, label in self._relations(layer))

    def _relations(self, layer: Layer) -> Iterator[tuple[Row, str, str]]:
        """Each relation's row, its source, and its label, which has the values of all its features."""
        source_column = _base(layer)[1]
        for row in self._rows:
            for index, source in enumerate(stacked(row.cells[source_column])):
                cells = (stacked(row.cells[column]) for column in layer.columns.values() if column != source_column)
                labels = (_label(values[index]) for values in cells if index < len(values))
                yield row, source, " ".join(filter(None, labels))

    def _read_relations(self, layer: Layer) -> None:
        base, is_all_coreference = _base(layer)[0], names_coreference(layer.short_name)
        for row, value, label in self._relations(layer):
            if denies_identity(label) or not (is_all_coreference or names_coreference(label)):
                self.unread.add(f"relation {label or layer.short_name}")
                continue
            if not (source := _SOURCE.fullmatch(value)):
                raise self._error(row, f"{value!r} is not the source of a relation, such as 2-1[4_3]")
            link = _span_key(base, source[1], source[2]), _span_key(base, row.id, source[3])
            if not all(key in self._mentions for key in link):
                raise self._error(row, f"the relation {value} joins a span that is not there")
            self._links.append(link)

    def _error(self, row: Row, problem: str) -> InputError:
        return InputError(f"{self._path}, line {row.line}: {problem}")


def _base(relations: Layer) -> tuple[str, int]:
    """The name of the span layer that a relation layer joins, and the column of its sources, which is its last."""
    name, column = max(relations.columns.items(), key=lambda item: item[1])
    return name.removeprefix("BT_"), column


def _span_key(layer: str, row_id: str, number: str | None) -> str:
    """A span has a number only if it is stacked or has several rows. A relation writes 0 for none."""
    return f"{layer} {row_id}" if number in (None, "0") else f"{layer} [{number}]"


def _numbered(value: str) -> tuple[str, str | None]:
    match = _NUMBERED.fullmatch(value)
    assert match
    return _label(match[1]), match[2]


def _label(value: str) -> str:
    return "" if value == NO_VALUE else unescape(value)
