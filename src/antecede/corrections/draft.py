"""A resolved text in a form that can be edited: mentions and entities that point at each other."""

from bisect import bisect_left, insort
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from antecede.arrays import Span
from antecede.assembly.entities import gender_of
from antecede.assembly.wording import Occurrence
from antecede.english.categories import Person
from antecede.english.pronouns import PRONOUNS, Pronoun
from antecede.resolved.corrections import SetSpeaker, anchor_of
from antecede.resolved.parts import Entity, GenderName, Mention, Quotation
from antecede.resolved.text import CORRECTION, MentionRecord, ResolvedText

_TAG_WORDS = 5  # between a quotation and the mention that says who speaks it


@dataclass(eq=False)
class DraftEntity:
    """An entity while it is edited. `base` has its id, its type, its key and the names that it had."""

    base: Entity
    mentions: list["DraftMention"] = field(default_factory=list)  # in the order of the text
    given_gender: GenderName | None = None  # the caller's, which pronouns do not change
    is_changed: bool = False
    successor: "DraftEntity | None" = None  # where its last mention went

    def current(self) -> "DraftEntity | None":
        """Itself or, if it has been emptied, the entity that took its place."""
        entity: DraftEntity | None = self
        while entity is not None and not entity.mentions:
            entity = entity.successor
        return entity


@dataclass(eq=False)
class DraftMention:
    """A mention while it is edited. The links of `record` are the source's, and the fields here replace them."""

    mention: Mention
    record: MentionRecord
    entity: DraftEntity | None = None  # None once it is removed
    source_index: int | None = None  # None if it was added
    antecedent: "DraftMention | None" = None
    constraint: str | None = None
    overruled: "DraftMention | None" = None
    is_relinked: bool = False  # so the engine's evidence is not about its link
    parts: tuple["DraftMention", ...] = ()  # of a "they" that stands for a group: a mention of each member

    @property
    def order(self) -> Span:
        """Sorts mentions as a document lists them."""
        return self.mention.start, -self.mention.end

    @property
    def is_pinned(self) -> bool:
        """Whether the caller chose its entity, so that it follows nothing else."""
        return self.constraint is not None and self.constraint.startswith(CORRECTION)


@dataclass(eq=False)
class DraftQuotation:
    """A quotation while it is edited. A tag is the mention beside it that names its speaker or its addressee."""

    base: Quotation
    speaker: DraftEntity | None
    addressee: DraftEntity | None
    speaker_tag: DraftMention | None = None
    addressee_tag: DraftMention | None = None
    inner: list["DraftQuotation"] = field(default_factory=list)
    is_corrected: bool = False  # the caller chose its speaker


class Draft:
    """An editable copy of a resolved text, which itself stays as it is."""

    def __init__(self, source: ResolvedText) -> None:
        self.source, self.syntax = source, source.syntax
        by_id = {entity.id: DraftEntity(entity) for entity in source.all_entities}
        self.entities = list(by_id.values())
        self._next_id = max(by_id, default=-1) + 1
        self.originals = [
            DraftMention(mention, record, by_id[mention.entity_id], index, constraint=record.constraint)
            for index, (mention, record) in enumerate(zip(source.all_mentions, source.records, strict=True))
        ]
        self.mentions = list(self.originals)  # in the order of the text
        for each in self.originals:
            by_id[each.mention.entity_id].mentions.append(each)
            each.antecedent = self._original(each.record.antecedent)
            each.overruled = self._original(each.record.overruled)
        for entity in self.entities:
            self._note_given_gender(entity)
            self._note_parts(entity, [by_id[member.id] for member in entity.base.members])
        self.outer_quotations = [_draft_quotation(each, by_id) for each in source.quotations]
        self.quotations = [each for outer in self.outer_quotations for each in (outer, *outer.inner)]
        self._note_tags()

    def _original(self, index: int | None) -> DraftMention | None:
        return None if index is None else self.originals[index]

    def _note_given_gender(self, entity: DraftEntity) -> None:
        if entity.base.is_name_fixed:
            shown = gender_of(self.syntax, [Occurrence(each.mention, each.record) for each in entity.mentions])
            if entity.base.key is not None or entity.base.gender != shown:
                entity.given_gender = entity.base.gender

    @staticmethod
    def _note_parts(group: DraftEntity, members: list[DraftEntity]) -> None:
        if members and all(each.mention.level == "pronoun" for each in group.mentions):
            parts = tuple(last_before(member.mentions, group.mentions[0]) or member.mentions[0] for member in members)
            for each in group.mentions:
                each.parts = parts

    def _note_tags(self) -> None:
        settled = [anchor_of(each.quotation) for each in self.source.corrections if isinstance(each, SetSpeaker)]
        for quotation in self.quotations:
            if not any(quotation.base.start < place.end and place.start < quotation.base.end for place in settled):
                quotation.speaker_tag = self._tag(quotation.base, quotation.speaker, may_be_inside=False)
            quotation.addressee_tag = self._tag(quotation.base, quotation.addressee, may_be_inside=True)

    def _tag(self, quotation: Quotation, entity: DraftEntity | None, *, may_be_inside: bool) -> DraftMention | None:
        """The entity's nearest mention in the third person: beside the quotation, or in one of its sentences."""
        if entity is None:
            return None
        if not may_be_inside and (tag := quotation.attribution):
            return next((each for each in self.within((tag.start, tag.end)) if each.mention == tag), None)
        first, last = self.syntax.words.covering((quotation.start, quotation.end))
        sentence_of, sentences = self.syntax.sentence_of, self.syntax.sentences
        start = max(0, min(first - _TAG_WORDS, sentences[sentence_of[first]][0]))
        end = min(len(sentence_of) - 1, max(last + _TAG_WORDS, sentences[sentence_of[last]][-1]))
        distances = {}
        for each in self.within(self.syntax.words.span(start, end)):
            pronoun, holder = self.pronoun(each), self.quotation_of(each)
            if each.entity is not entity or (pronoun and pronoun.person != Person.THIRD):
                continue
            if holder is None or (may_be_inside and holder.base is quotation):
                distances[each] = max(first - each.record.last, each.record.first - last)
        return min(distances, key=distances.__getitem__, default=None)

    def within(self, span: Span) -> Iterator[DraftMention]:
        """The mentions that begin in a span."""
        first = bisect_left(self.mentions, span[0], key=lambda each: each.mention.start)
        stop = bisect_left(self.mentions, span[1], key=lambda each: each.mention.start)
        return iter(self.mentions[first:stop])

    def quotation_of(self, mention: DraftMention) -> DraftQuotation | None:
        """The innermost quotation in which a mention lies."""
        outer = _holder(self.outer_quotations, mention.mention)
        return outer and (_holder(outer.inner, mention.mention) or outer)

    def pronoun(self, mention: DraftMention) -> Pronoun | None:
        """The personal pronoun that a mention is, if any."""
        if mention.mention.level != "pronoun":
            return None
        return PRONOUNS.get(self.syntax.words.lower[mention.record.root])

    def new_entity(self, entity_type: str | None) -> DraftEntity:
        """An entity without mentions, under an id that no other has."""
        entity = DraftEntity(Entity(id=self._next_id, name="", type=entity_type, mentions=()), is_changed=True)
        self._next_id += 1
        self.entities.append(entity)
        return entity

    def insert(self, mention: DraftMention) -> None:
        """List a new mention, which is still to be put in an entity."""
        insort(self.mentions, mention, key=lambda each: each.order)

    def put(self, mention: DraftMention, entity: DraftEntity | None) -> None:
        """Give a mention to an entity or, with None, remove it. Links are left as they are."""
        if (former := mention.entity) is entity:
            return
        if former is not None:
            del former.mentions[bisect_left(former.mentions, mention.order, key=lambda each: each.order)]
            former.is_changed = True
            former.successor = entity
        mention.entity = entity
        if entity is None:
            self.mentions.remove(mention)
        else:
            insort(entity.mentions, mention, key=lambda each: each.order)
            entity.is_changed = True
            mention.mention = replace(mention.mention, entity_id=entity.base.id)


def _draft_quotation(quotation: Quotation, entities: dict[int, DraftEntity]) -> DraftQuotation:
    return DraftQuotation(
        quotation,
        speaker=entities[quotation.speaker.id] if quotation.speaker else None,
        addressee=entities[quotation.addressee.id] if quotation.addressee else None,
        inner=[_draft_quotation(each, entities) for each in quotation.inner],
    )


def _holder(quotations: list[DraftQuotation], mention: Mention) -> DraftQuotation | None:
    place = bisect_left(quotations, mention.start + 1, key=lambda each: each.base.start) - 1
    return quotations[place] if place >= 0 and mention.end <= quotations[place].base.end else None


def last_before(mentions: list[DraftMention], place: DraftMention) -> DraftMention | None:
    """Of mentions in the order of the text, the nearest before one."""
    position = bisect_left(mentions, place.order, key=lambda each: each.order)
    return mentions[position - 1] if position else None
