"""Where a result departs from gold annotation, for the viewer."""

from bisect import bisect_left

from antecede.arrays import Span
from antecede.corpora.annotation import AnnotatedText
from antecede.resolved.text import ResolvedText
from antecede.viewer.differences import Difference

_REACH = 1_000  # characters before a head, in which a gold mention that covers it may begin


def find_differences(document: ResolvedText, gold: AnnotatedText | None) -> list[Difference] | None:
    """The wrong and missed mentions and links, in order; or None if there is no annotation to compare with."""
    if gold is None or not gold.entities:
        return None

    def quoted(span: Span) -> str:
        return f"“{' '.join(document.text[span[0] : span[1]].split())}”"

    gold_entity_of = {mention.span: entity for entity, mention in gold.written_mentions()}
    antecedent_of = _antecedents(document)
    gold_span_of = _boundary_errors(document, gold_entity_of.keys() - antecedent_of.keys(), set(gold_entity_of))
    gold_entity_of |= {span: gold_entity_of.pop(gold_span) for span, gold_span in gold_span_of.items()}
    shown = {(mention.start, mention.end) for mention in document.mentions}
    latest: dict[int, Span] = {}  # of a gold entity: its last mention so far
    differences = []
    for span in sorted(gold_entity_of.keys() | shown, key=lambda span: (span[0], -span[1])):
        entity, antecedent = gold_entity_of.get(span), antecedent_of.get(span)
        if entity is None:
            differences.append(Difference("Mention not in gold", *span, ""))
            continue
        expected = f"gold links it to {quoted(latest[entity])}" if entity in latest else "gold has it as new"
        is_compared = span in shown or document.setup.singletons or len(gold.entities[entity].mentions) > 1
        faults = {}
        if span not in antecedent_of:
            faults["Missed mention"] = expected
        elif antecedent and gold_entity_of.get(antecedent) != entity:
            faults["Wrong link"] = f"linked to {quoted(antecedent)}; {expected}"
        elif not antecedent and entity in latest:
            faults["Missed link"] = expected
        if span in gold_span_of:
            faults["Wrong boundary"] = f"gold marks {quoted(gold_span_of[span])}"
        if faults and is_compared:
            differences.append(Difference(next(iter(faults)), *span, "; ".join(faults.values())))
        latest[entity] = gold_span_of.get(span, span)
    return differences


def _antecedents(document: ResolvedText) -> dict[Span, Span | None]:
    spans = [(mention.start, mention.end) for mention in document.all_mentions]
    return {
        span: None if record.antecedent is None else spans[record.antecedent]
        for span, record in zip(spans, document.records, strict=True)
    }


def _boundary_errors(document: ResolvedText, missed: set[Span], gold_spans: set[Span]) -> dict[Span, Span]:
    """For mentions that gold lacks, the missed gold mention that they stand for.

    That is one which takes in the end of the head, and shares an edge or most of its characters.
    """
    ordered = sorted(missed)
    options = []
    for mention in document.all_mentions:
        if (mention.start, mention.end) in gold_spans:
            continue
        first, stop = (bisect_left(ordered, (offset,)) for offset in (mention.head_end - _REACH, mention.head_end))
        for start, end in ordered[first:stop]:
            common = min(end, mention.end) - max(start, mention.start)
            overlap = common / (max(end, mention.end) - min(start, mention.start))
            if mention.head_end <= end and (start == mention.start or end == mention.end or overlap > 0.5):
                options.append((overlap, (mention.start, mention.end), (start, end)))
    pairs: dict[Span, Span] = {}
    taken = set()
    for _, span, gold_span in sorted(options, reverse=True):
        if span not in pairs and gold_span not in taken:
            pairs[span] = gold_span
            taken.add(gold_span)
    return pairs
