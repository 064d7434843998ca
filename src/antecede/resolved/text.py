"""A text with its entities, and the look-ups that need nothing else."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from antecede.analysis.syntax import Syntax
from antecede.arrays import Span
from antecede.chaining.scorer import Reason
from antecede.errors import InputError
from antecede.resolved.corrections import Correction
from antecede.resolved.explanation import Candidate, Explanation
from antecede.resolved.parts import Entity, Mention, Quotation, Sentence

CORRECTION = "a correction"  # how the `constraint` of a link that the caller made begins
Evidence = Sequence[tuple[str, float]]  # a link's reasons as plain pairs, which are the quickest to make and to write
FindReasons = Callable[[Sequence[int]], list[Evidence]]  # the evidence on the mentions at these indexes


class MentionRecord(NamedTuple):
    """Where a mention stands among the words, and how it was linked. Other mentions are given by their index."""

    first: int  # word
    last: int
    root: int  # the word that attaches the mention to its sentence
    antecedent: int | None
    candidates: Sequence[tuple[int, float]]  # with their scores, the best first
    constraint: str | None = None
    overruled: int | None = None


class Setup(NamedTuple):
    """The settings that a text was resolved with."""

    engine: str
    scheme: str
    singletons: bool
    rewrite_threshold: float
    name_weights: tuple[tuple[str, float], ...] = ()  # of the cues to whether a pronoun's name is right


@dataclass(frozen=True, eq=False)
class ResolvedText:
    """The data of a `Document`. Two are equal if their texts, entities, quotations, syntax and settings are."""

    text: str
    all_entities: list[Entity]  # with the singletons, in order of first mention
    quotations: list[Quotation]
    syntax: Syntax
    records: list[MentionRecord]  # one for each of `all_mentions`
    setup: Setup
    find_reasons: FindReasons  # evidence is costly, so it is worked out only when asked for
    corrections: tuple[Correction, ...] = ()  # those that have been applied, in order

    @cached_property
    def entities(self) -> list[Entity]:
        """The entities in order of first mention. One mentioned once needs `singletons=True` or a fixed name."""
        return [
            entity
            for entity in self.all_entities
            if self.setup.singletons or len(entity.mentions) > 1 or entity.is_name_fixed
        ]

    @cached_property
    def all_mentions(self) -> list[Mention]:
        """The mentions of `all_entities`, in the order of the text. A mention comes before those inside it."""
        mentions = (mention for entity in self.all_entities for mention in entity.mentions)
        return sorted(mentions, key=lambda mention: (mention.start, -mention.end))

    @cached_property
    def mentions(self) -> list[Mention]:
        """The mentions of `entities`, in the order of the text."""
        shown = {entity.id for entity in self.entities}
        return [mention for mention in self.all_mentions if mention.entity_id in shown]

    @cached_property
    def sentences(self) -> list[Sentence]:
        """The sentences, in order."""
        spans = (self.syntax.words.span(words[0], words[-1]) for words in self.syntax.sentences)
        return [Sentence(start, end, self.text[start:end]) for start, end in spans]

    @cached_property
    def _entity_by_id(self) -> dict[int, Entity]:
        return {entity.id: entity for entity in self.all_entities}

    @cached_property
    def _index_by_span(self) -> dict[Span, int]:
        return {(mention.start, mention.end): index for index, mention in enumerate(self.all_mentions)}

    def entity_of(self, mention: Mention) -> Entity:
        """The entity that one of this document's mentions refers to."""
        return self._entity_by_id[mention.entity_id]

    def index_of(self, mention: Mention | Span) -> int:
        """A mention's place in `all_mentions`.

        Args:
            mention: A mention, or its (start, end).

        Raises:
            InputError: The document has no such mention.
        """
        span = (mention.start, mention.end) if isinstance(mention, Mention) else (mention[0], mention[1])
        if span not in self._index_by_span:
            raise InputError(f"this document has no mention at {span}")
        return self._index_by_span[span]

    def explain(self, mention: Mention | Span) -> Explanation:
        """Why a mention was linked as it was.

        Args:
            mention: A mention, or its (start, end).

        Returns:
            Its antecedent, the runners-up, the evidence, and the constraint that decided, if one did.

        Raises:
            InputError: The document has no such mention.

        Example:
            >>> import antecede
            >>> doc = antecede.resolve("Ana said that she would come.")
            >>> doc.explain((14, 17)).antecedent.text
            'Ana'
        """
        return self.explain_all([mention])[0]

    def explain_all(self, mentions: Iterable[Mention | Span] | None = None) -> list[Explanation]:
        """As `explain`, and far quicker for many.

        Args:
            mentions: Mentions, or their (start, end). By default, all of `mentions`.

        Returns:
            An explanation for each, in the same order.

        Raises:
            InputError: The document lacks one of the mentions.
        """
        indexes = [self.index_of(mention) for mention in (self.mentions if mentions is None else mentions)]
        all_reasons = self.find_reasons(indexes)
        return [self._explanation(index, reasons) for index, reasons in zip(indexes, all_reasons, strict=True)]

    def _explanation(self, index: int, reasons: Evidence) -> Explanation:
        record, mentions = self.records[index], self.all_mentions
        return Explanation(
            mention=mentions[index],
            antecedent=None if record.antecedent is None else mentions[record.antecedent],
            score=next((score for other, score in record.candidates if other == record.antecedent), None),
            runners_up=tuple(
                Candidate(mentions[other], score) for other, score in record.candidates if other != record.antecedent
            ),
            evidence=tuple(map(Reason._make, reasons)),
            constraint=record.constraint,
            overruled=None if record.overruled is None else mentions[record.overruled],
        )

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, ResolvedText):
            return NotImplemented
        return self._content() == other._content()

    def _content(self) -> tuple[object, ...]:
        return self.text, self.setup, self.all_entities, list(map(_quotation_content, self.quotations)), self.syntax


def _quotation_content(quotation: Quotation) -> tuple[object, ...]:
    # Ids stand for the speakers, or each quotation would compare all its speaker's mentions again.
    parties = id_of(quotation.speaker), id_of(quotation.addressee)
    inner = list(map(_quotation_content, quotation.inner))
    return quotation.start, quotation.end, parties, quotation.confidence, quotation.attribution, inner


def id_of(entity: Entity | None) -> int | None:
    """The id of an entity that may be unknown."""
    return None if entity is None else entity.id
