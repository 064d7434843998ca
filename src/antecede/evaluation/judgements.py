"""Scores on someone's corrections: how many of the things that they vouched for a result has right."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from statistics import fmean

from antecede.arrays import Span
from antecede.corpora.annotation import AnnotatedText
from antecede.errors import InputError

ALL_JUDGEMENTS = "judgements met"
_MEASURES = {
    "corrected": "corrected links made",
    "rejected": "rejected links avoided",
    "confirmed": "confirmed links kept",
    "added": "added mentions found",
    "removed": "removed mentions left out",
    "speaker": "corrected speakers given",
}


class _Response:
    """Finds the entity that a result gives a judged mention, by its span or else by its head, as corrections do."""

    def __init__(self, key: AnnotatedText, response: AnnotatedText) -> None:
        if key.text != response.text:
            raise InputError(f"{key.id}: corrections point at characters, and the response has another text")
        self._response = response
        self._heads = {mention.span: mention.written_head for _, mention in key.written_mentions()}
        self.by_span: dict[Span, int] = {}
        self._by_head_end: dict[int, list[Span]] = defaultdict(list)
        for entity, mention in response.written_mentions():
            self.by_span[mention.span] = entity
            if mention.written_head:
                self._by_head_end[mention.written_head[1]].append(mention.span)

    def _matching(self, span: Span) -> Span | None:
        if span in self.by_span:
            return span
        alike = self._by_head_end.get((self._heads.get(span) or span)[1], [])
        return min(alike, key=lambda other: abs(other[0] - span[0]) + abs(other[1] - span[1]), default=None)

    def entity(self, span: Span) -> int | None:
        found = self._matching(span)
        return None if found is None else self.by_span[found]

    def links(self, span: Span, other: Span) -> bool:
        return self.entity(span) is not None and self.entity(span) == self.entity(other)

    def has_antecedent(self, span: Span) -> bool:
        if (found := self._matching(span)) is None:
            return False
        return any(each.span[0] < found[0] for each in self._response.entities[self.by_span[found]].mentions)

    def gives_speaker(self, quotation: Span, speaker: Span | None) -> bool:
        middle = sum(quotation) // 2
        given = next((q.speaker for q in self._response.predicted_quotations if q.start <= middle < q.end), None)
        if speaker is None:
            return given is None
        entity = self.entity(speaker)
        return entity is not None and self._response.entities[entity].id == given


def _verdicts(key: AnnotatedText, response: AnnotatedText) -> Iterator[tuple[str, bool]]:
    """Each judgement's kind, and whether the response meets it."""
    if key.judgements is None:
        return
    found = _Response(key, response)
    for link in key.judgements.links:
        yield link.verdict, found.links(link.mention, link.other) == link.corefer
    for span, verdict in key.judgements.first_mentions.items():
        yield verdict, not found.has_antecedent(span)
    for span, is_mention in key.judgements.spans.items():
        yield "added" if is_mention else "removed", (span in found.by_span) == is_mention
    for quotation, speaker in key.judgements.speakers.items():
        yield "speaker", found.gives_speaker(quotation, speaker)


def judgement_scores(pairs: Iterable[tuple[AnnotatedText, AnnotatedText]]) -> list[tuple[str, float | None, str]]:
    """The share of all judgements that are met, and then that of each kind, each with its count.

    Args:
        pairs: The corrections of each text, with a result for it.
    """
    by_kind = defaultdict(list)
    for key, response in pairs:
        for kind, is_met in _verdicts(key, response):
            by_kind[kind].append(is_met)
    groups = {ALL_JUDGEMENTS: [is_met for verdicts in by_kind.values() for is_met in verdicts]}
    groups |= {measure: by_kind[kind] for kind, measure in _MEASURES.items() if kind in by_kind}
    return [
        (measure, fmean(verdicts) if verdicts else None, f"{sum(verdicts):,} of {len(verdicts):,}")
        for measure, verdicts in groups.items()
    ]
