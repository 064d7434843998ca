"""How many edits are right, and how many pronouns are replaced."""

from collections.abc import Iterator, Sequence
from statistics import fmean
from typing import NamedTuple

from antecede.arrays import Span
from antecede.corpora.annotation import AnnotatedMention, AnnotatedText, EmptyNode
from antecede.document import Document, Mention
from antecede.english.categories import Person
from antecede.english.pronouns import PRONOUNS
from antecede.evaluation.labelled import UNLABELLED, GoldIndex
from antecede.evaluation.results import Prediction, gold_entity
from antecede.rewriting.edits import Edit


class _JudgedEdit(NamedTuple):
    confidence: float
    is_right: bool
    is_wanted: bool  # it replaces a nameable pronoun


class RewritingCurve:
    """Every edit that any threshold would make, judged against gold.

    Args:
        results: The documents.
        annotated_only: Leave out the edits of pronouns that the annotation does not mark, which otherwise are wrong.
    """

    def __init__(self, results: Sequence[Prediction], *, annotated_only: bool) -> None:
        self._edits: list[_JudgedEdit] = []
        self._wanted = 0
        for gold, document in results:
            wanted = _nameable_pronouns(gold)
            self._wanted += len(wanted)
            for edit, is_right in judged_edits(gold, document, annotated_only=annotated_only):
                span = edit.mention.start, edit.mention.end
                self._edits.append(_JudgedEdit(edit.confidence, is_right, span in wanted))

    def counts(self, threshold: float) -> tuple[int, int]:
        """How many edits name the right entity, and how many a wrong one."""
        made = [edit.is_right for edit in self._edits if edit.confidence >= threshold]
        return sum(made), len(made) - sum(made)

    def at(self, threshold: float) -> tuple[float | None, float | None]:
        """The share of edits that name the right entity, and the share of nameable pronouns that are replaced.

        The first is None if no edit is made, and the second if the texts have no such pronoun.
        """
        made = [edit for edit in self._edits if edit.confidence >= threshold]
        right = fmean(edit.is_right for edit in made) if made else None
        replaced = sum(edit.is_wanted for edit in made) / self._wanted if self._wanted else None
        return right, replaced


def judged_edits(gold: AnnotatedText, document: Document, *, annotated_only: bool) -> Iterator[tuple[Edit, bool]]:
    """Each edit of a pronoun that any threshold would make, and whether it names the right entity."""
    index = GoldIndex(gold)
    for edit in document.rewrite(threshold=0).edits:
        entity = index.by_span.get((edit.mention.start, edit.mention.end), UNLABELLED)
        if edit.sources and (entity != UNLABELLED or not annotated_only):
            yield edit, entity != UNLABELLED and _names_entity(edit.sources, entity, gold, index, document)


def _names_entity(
    sources: Sequence[Mention], entity: int, gold: AnnotatedText, index: GoldIndex, document: Document
) -> bool:
    """The words put in come from a mention of the gold entity, or spell one, or list its members."""
    named = {gold_entity(index, document, source) for source in sources}
    if len(sources) > 1:
        members = set(gold.entities[entity].members)
        return UNLABELLED not in named and {gold.entities[each].id for each in named} == members
    spellings = (
        gold.text[slice(*mention.span)].partition(",")[0] for mention in gold.entities[entity].mentions if mention.parts
    )
    return named == {entity} or sources[0].text.lower().split() in (text.lower().split() for text in spellings)


def _nameable_pronouns(gold: AnnotatedText) -> set[Span]:
    """Third-person pronouns, other than reflexives, whose entity has a name or a description."""
    nouns = {token.start for token in gold.tokens if token.upos in ("NOUN", "PROPN")}
    spans: set[Span] = set()
    for entity in gold.entities:
        written = [(mention, gold.text[slice(*mention.span)].lower()) for mention in entity.mentions if mention.parts]
        if any(_is_name_or_description(mention, words, nouns) for mention, words in written):
            spans.update(mention.span for mention, words in written if _is_replaceable(words))
    return spans


def _is_name_or_description(mention: AnnotatedMention, words: str, noun_starts: set[int]) -> bool:
    """By the best that the corpus has: its levels, its tags, or else the words."""
    if mention.level:
        return mention.level != "pronoun"
    if isinstance(mention.head, EmptyNode):
        return False
    if noun_starts and mention.head:
        return mention.head[0] in noun_starts
    return words not in PRONOUNS


def _is_replaceable(word: str) -> bool:
    is_reflexive = "sel" in word
    return word in PRONOUNS and PRONOUNS[word].person == Person.THIRD and not is_reflexive
