"""Measures beside the coreference metrics: syntax, pronoun test sets, speakers, calibration and rewriting."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from statistics import fmean
from typing import NamedTuple

import numpy as np

from antecede.analysis.lexicon import PRONOUNS
from antecede.arrays import Span
from antecede.corpora.annotation import AnnotatedText, EmptyNode
from antecede.document import Document, Mention
from antecede.evaluation.labelled import UNLABELLED, GoldIndex
from antecede.metrics.partitions import Tally

Result = tuple[AnnotatedText, Document]
_CALIBRATION_BINS = 10


def syntax_scores(results: Sequence[Result]) -> dict[str, float]:
    """F1 over words, as in the CoNLL 2018 shared task: a word that is cut differently is wrong."""
    right: Counter[str] = Counter()
    totals = 0
    for gold, document in results:
        syntax = document.syntax
        word_at = {span: word for word, span in enumerate(zip(syntax.words.starts, syntax.words.ends, strict=True))}
        words = [word_at.get((token.start, token.end)) for token in gold.tokens]
        totals += len(word_at) + len(words)
        for token, word in zip(gold.tokens, words, strict=True):
            if word is not None:
                attached = token.parent is not None and syntax.parents[word] == words[token.parent]
                same_label = syntax.relations[word].partition(":")[0] == (token.relation or "").partition(":")[0]
                right["universal tags"] += syntax.upos[word] == token.upos
                right["labelled attachment"] += attached and same_label
    return {name: 2 * count / totals for name, count in right.items()}


def _entity_at(document: Document, span: Span) -> set[int]:
    """The entities of the mentions headed within a span; a list that only starts there does not count."""
    starts = document.syntax.words.starts
    headed = [
        mention
        for mention, record in zip(document.all_mentions, document.records, strict=True)
        if span[0] <= starts[record.root] < span[1] or (starts[record.root] < span[0] == mention.head_start)
    ]
    return {mention.entity_id for mention in headed if mention.number != "plural" or mention.end <= span[1]}


class Answer(NamedTuple):
    group: str
    right: list[bool]  # whether the pronoun was linked to each right candidate
    wrong: list[bool]
    merged: bool  # two of the candidates are one entity


def answers(results: Sequence[Result]) -> Iterator[Answer]:
    for gold, document in results:
        pronoun, *right = (_entity_at(document, mention.span) for mention in gold.entities[0].mentions)
        wrong = [_entity_at(document, entity.mentions[0].span) for entity in gold.entities[1:]]
        merged = any(one & other for one in right for other in wrong)
        yield Answer(
            gold.group, [bool(pronoun & each) for each in right], [bool(pronoun & each) for each in wrong], merged
        )


def pronoun_scores(results: Sequence[Result]) -> dict[str, float]:
    found = list(answers(results))
    solved = defaultdict(list)
    for answer in found:
        solved[answer.group].append(all(answer.right) and not any(answer.wrong))
    if {"pro", "anti"} <= solved.keys():
        return {
            "accuracy": fmean(solved["pro"] + solved["anti"]),
            "lead of stereotyped sentences": fmean(solved["pro"]) - fmean(solved["anti"]),
            "two people merged": fmean(answer.merged for answer in found),
        }
    hits = sum(sum(answer.right) for answer in found)
    return {"F1": Tally(hits, sum(len(a.right) for a in found), hits, hits + sum(sum(a.wrong) for a in found)).score.f1}


def _gold_entity(index: GoldIndex, document: Document, mention: Mention) -> int:
    root = document.records[document.number_of(mention)].root
    return index.entity((mention.start, mention.end), document.syntax.words.starts[root])


def speaker_accuracy(results: Sequence[Result]) -> float:
    """Gold quotations whose speaker is an entity made mostly of the right speaker's mentions. A missed one is wrong."""
    verdicts = []
    for gold, document in results:
        index = GoldIndex(gold)
        for start, end, speaker in gold.quotations:
            middle = (start + end) // 2
            entity = next((q.speaker for q in document.quotations if q.start <= middle < q.end), None)
            votes = Counter(_gold_entity(index, document, mention) for mention in (entity.mentions if entity else ()))
            del votes[UNLABELLED]
            # The two layers number their entities separately, and agree on the name before the number.
            name = gold.entities[votes.most_common(1)[0][0]].id.rpartition("-")[0] if votes else None
            verdicts.append(name == speaker.rpartition("-")[0])
    return fmean(verdicts)


def calibration_scores(results: Sequence[Result]) -> dict[str, float]:
    """Over the mentions that were linked to an antecedent."""
    rows = []
    for gold, document in results:
        index = GoldIndex(gold)
        entities = [_gold_entity(index, document, mention) for mention in document.all_mentions]
        for mention, record, entity in zip(document.all_mentions, document.records, entities, strict=True):
            if record.antecedent is not None:
                rows.append((mention.confidence, entities[record.antecedent] == entity != UNLABELLED))
    if not rows:
        return {}
    confidence, right = np.array(rows).T
    bins = np.minimum(confidence * _CALIBRATION_BINS, _CALIBRATION_BINS - 1).astype(int)
    return {
        "expected calibration error": float(np.abs(np.bincount(bins, confidence - right)).sum() / len(rows)),
        "Brier score, below a constant's": float(1 - np.mean((confidence - right) ** 2) / max(right.var(), 1e-9)),
    }


class RewritingCurve:
    """Every edit that any threshold would make, judged against gold."""

    def __init__(self, results: Sequence[Result], *, annotated_only: bool) -> None:
        self._edits: list[tuple[float, bool, bool]] = []  # confidence, right, and whether it was wanted
        self._wanted = 0
        for gold, document in results:
            index, wanted = GoldIndex(gold), _nameable_pronouns(gold)
            self._wanted += len(wanted)
            for edit in document.rewrite(threshold=0).edits:
                span = edit.mention.start, edit.mention.end
                entity = index.by_span.get(span, UNLABELLED)
                if edit.sources and (entity != UNLABELLED or not annotated_only):
                    right = entity != UNLABELLED and _names_entity(edit.sources, entity, gold, index, document)
                    self._edits.append((edit.confidence, right, span in wanted))

    def at(self, threshold: float) -> tuple[float, float]:
        """The share of edits that name the right entity, and the share of nameable pronouns that are replaced."""
        made = [edit for edit in self._edits if edit[0] >= threshold]
        return fmean([edit[1] for edit in made] or [1]), sum(edit[2] for edit in made) / max(1, self._wanted)


def _names_entity(
    sources: Sequence[Mention], entity: int, gold: AnnotatedText, index: GoldIndex, document: Document
) -> bool:
    """The words put in come from a mention of the gold entity, or spell one, or list its members."""
    named = {_gold_entity(index, document, source) for source in sources}
    if len(sources) > 1:
        return UNLABELLED not in named and {gold.entities[each].id for each in named} == set(
            gold.entities[entity].members
        )
    spellings = (
        gold.text[slice(*mention.span)].partition(",")[0] for mention in gold.entities[entity].mentions if mention.parts
    )
    return named == {entity} or sources[0].text.lower().split() in (text.lower().split() for text in spellings)


def _nameable_pronouns(gold: AnnotatedText) -> set[Span]:
    """Third-person pronouns, other than reflexives, whose entity has a name or a description."""
    nouns = {token.start for token in gold.tokens if token.upos in ("NOUN", "PROPN")}
    spans = set()
    for entity in gold.entities:
        words = {mention.span: gold.text[slice(*mention.span)].lower() for mention in entity.mentions if mention.parts}
        if any(
            m.level != "pronoun"
            if m.level
            else not isinstance(m.head, EmptyNode)
            and (m.head[0] in nouns if nouns and m.head else words[m.span] not in PRONOUNS)
            for m in entity.mentions
            if m.parts
        ):
            spans |= {
                s for s, word in words.items() if word in PRONOUNS and PRONOUNS[word].person == 3 and "sel" not in word
            }
    return spans
