"""Where a result departs from gold annotation."""

from typing import NamedTuple

from antecede.arrays import Span
from antecede.corpora.annotation import AnnotatedText
from antecede.document import Document

_CONTEXT = 40


class Difference(NamedTuple):
    start: int
    kind: str
    before: str
    mention: str
    after: str
    detail: str


def find_differences(document: Document, gold: AnnotatedText) -> list[Difference]:
    text = document.text
    entity_of = {mention.span: entity for entity, mention in gold.written_mentions()}
    ours = {(mention.start, mention.end): number for number, mention in enumerate(document.all_mentions)}
    shown = {(mention.start, mention.end) for mention in document.mentions}
    latest: dict[int, Span] = {}
    differences = []
    for span in sorted(entity_of.keys() | shown, key=lambda span: (span[0], -span[1])):
        entity = entity_of.get(span)
        expected = f"gold links it to “{text[slice(*latest[entity])]}”" if entity in latest else "gold has it as new"
        link = document.records[ours[span]].antecedent if span in ours else None
        antecedent = None if link is None else document.all_mentions[link]
        kind = detail = ""
        if entity is None:
            kind = "Mention not in gold"
        elif span not in ours:
            kind = "Missed mention" if document.setup.singletons or len(gold.entities[entity].mentions) > 1 else ""
        elif antecedent and entity_of.get((antecedent.start, antecedent.end)) != entity:
            kind, detail = "Wrong link", f"linked to “{antecedent.text}”; {expected}"
        elif not antecedent and entity in latest:
            kind, detail = "Missed link", expected
        if kind:
            before, after = text[max(0, span[0] - _CONTEXT) : span[0]], text[span[1] : span[1] + _CONTEXT]
            differences.append(Difference(span[0], kind, before, text[slice(*span)], after, detail))
        if entity is not None:
            latest[entity] = span
    return differences
