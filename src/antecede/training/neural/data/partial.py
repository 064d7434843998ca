"""Using annotation that covers only part of a text, or whose mentions have other edges than the scheme's."""

from collections.abc import Collection, Sequence

import numpy as np

from antecede.analysis.result import Analysis
from antecede.analysis.syntax import Syntax
from antecede.arrays import Ints, Span
from antecede.chaining.candidates import WINDOW
from antecede.corpora.annotation import Coverage
from antecede.english.categories import Gender
from antecede.evidence import Pairs
from antecede.training.neural.data.arrays import UNKNOWN
from antecede.training.neural.data.passages import GoldMention, Passage

Marked = dict[Span, GoldMention]  # by first and last word


def onto_candidates(passage: Passage, scheme: str, candidates: Collection[Span], syntax: Syntax) -> Marked:
    """The passage's mentions, each under the span that the scheme would give it."""
    marked = {(mention.first, mention.last): mention for mention in passage.mentions[scheme]}
    if passage.has_every_mention:
        return marked
    if passage.coverage is Coverage.ONE_PRONOUN:
        return _onto_enclosing_spans(marked, candidates, syntax)
    by_head: dict[int, list[Span]] = {}
    for span in candidates:
        by_head.setdefault(syntax.head_of(*span), []).append(span)
    moved = {}
    for (first, last), mention in marked.items():
        if alike := by_head.get(syntax.head_of(first, last)):
            moved[min(alike, key=lambda span: abs(span[0] - first) + abs(span[1] - last))] = mention
        elif not passage.conventions:
            moved[first, last] = mention
    if passage.coverage is Coverage.ALL_LINKS:
        unmarked = by_head.keys() - {syntax.head_of(*span) for span in marked}
        unused = 1 + max((mention.entity for mention in marked.values()), default=0)
        for entity, head in enumerate(sorted(unmarked), unused):
            span = by_head[head][0]
            moved[span] = GoldMention(
                *span, entity, None, Gender.UNKNOWN, single=True, is_name=False, opens_entity=True
            )
    return moved


def _onto_enclosing_spans(marked: Marked, candidates: Collection[Span], syntax: Syntax) -> Marked:
    """Pronoun sets mark a bare name, where a scheme may take in its title or its "'s"."""
    moved = {}
    for (first, last), mention in marked.items():
        around = [s for s in candidates if s[0] <= first and last <= s[1] and first <= syntax.head_of(*s) <= last]
        moved[min(around, key=lambda span: (span[1] - span[0], span), default=(first, last))] = mention
    return moved


def judged_pairs(passage: Passage, analysis: Analysis, labels: Sequence[GoldMention | None]) -> Pairs:
    """The pairs that corrections settle. Two entities that they do not part may well be one."""
    judged = [(index, label) for index, label in enumerate(labels) if label]
    pairs = []
    for place, (anaphor, label) in enumerate(judged):
        if label.opens_entity and label.entity in passage.judgements.new:
            antecedents = list(range(anaphor))
        else:
            antecedents = [
                index
                for index, other in judged[:place]
                if other.entity == label.entity or (label.entity, other.entity) in passage.judgements.apart
            ]
        pairs += [(anaphor, antecedent) for antecedent in antecedents[-WINDOW:]]
    anaphors, antecedents_of = np.array(pairs, np.int64).reshape(-1, 2).T
    return Pairs(analysis, anaphors, antecedents_of)


def with_repeated_names(analysis: Analysis, entities: Ints) -> Ints:
    """In a pronoun set, a repeat of a candidate's name counts as that candidate."""
    entities, heads = entities.copy(), analysis.spelling.head
    for mention in np.flatnonzero(entities != UNKNOWN).tolist():
        if not analysis.mentions.pronouns[mention]:
            entities[(heads == heads[mention]) & (entities == UNKNOWN)] = entities[mention]
    return entities


def pronoun_pairs(analysis: Analysis, entities: Ints) -> Pairs:
    """The marked pronoun of a pronoun set, with each candidate before it."""
    marked = np.flatnonzero(entities != UNKNOWN)
    pronouns = [mention for mention in marked.tolist() if analysis.mentions.pronouns[mention]]
    if not pronouns:
        return Pairs(analysis, marked[:0], marked[:0])
    pronoun = pronouns[0]
    right = marked[(entities[marked] == entities[pronoun]) & (marked != pronoun)]
    before = marked[marked < pronoun]
    if len(right) and right.min() > pronoun:
        before = before[:0]  # the name comes later, so which earlier mentions are right is unknown
    return Pairs(analysis, np.full(len(before), pronoun), before)
