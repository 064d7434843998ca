"""From an edited draft back to a resolved text. An entity that no edit touched stays as it was."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from antecede.assembly.entities import gender_of
from antecede.assembly.groups import conjunct_words
from antecede.assembly.names import with_names
from antecede.assembly.wording import Occurrence, Wording
from antecede.corrections.draft import Draft, DraftEntity, DraftMention, DraftQuotation
from antecede.resolved.corrections import Correction
from antecede.resolved.parts import Entity, Quotation
from antecede.resolved.text import Evidence, FindReasons, MentionRecord, ResolvedText


@dataclass(frozen=True)
class _KeptReasons:
    """The engine's evidence on the links that still stand."""

    find_original: FindReasons
    original_indexes: list[int | None]

    def __call__(self, indexes: Sequence[int]) -> list[Evidence]:
        originals = [self.original_indexes[index] for index in indexes]
        found = iter(self.find_original([index for index in originals if index is not None]))
        return [[] if index is None else next(found) for index in originals]


def rebuild(draft: Draft, applied: Sequence[Correction]) -> ResolvedText:
    """The draft's result, which lists these corrections after the source's own."""
    records = _records(draft)
    entities = _entities(draft, records)
    return replace(
        draft.source,
        all_entities=sorted(entities.values(), key=lambda each: (each.mentions[0].start, -each.mentions[0].end)),
        quotations=[_quotation(quotation, entities) for quotation in draft.outer_quotations],
        records=list(records.values()),
        find_reasons=_reasons(draft),
        corrections=(*draft.source.corrections, *applied),
    )


def _records(draft: Draft) -> dict[DraftMention, MentionRecord]:
    index_of: dict[DraftMention | None, int] = {mention: index for index, mention in enumerate(draft.mentions)}
    records = {}
    for mention in draft.mentions:
        candidates = ((draft.originals[other], score) for other, score in mention.record.candidates)
        records[mention] = mention.record._replace(
            antecedent=index_of.get(mention.antecedent),
            candidates=[(index_of[other], score) for other, score in candidates if other in index_of],
            constraint=mention.constraint,
            overruled=index_of.get(mention.overruled),
        )
    return records


def _reasons(draft: Draft) -> _KeptReasons:
    indexes = [None if mention.is_relinked else mention.source_index for mention in draft.mentions]
    earlier = draft.source.find_reasons
    if isinstance(earlier, _KeptReasons):  # so that a long series of corrections does not nest
        indexes = [None if index is None else earlier.original_indexes[index] for index in indexes]
        return _KeptReasons(earlier.find_original, indexes)
    return _KeptReasons(earlier, indexes)


def _entities(draft: Draft, records: dict[DraftMention, MentionRecord]) -> dict[DraftEntity, Entity]:
    wording = Wording(draft.source.text, draft.syntax)
    alive = [entity for entity in draft.entities if entity.mentions]
    groups = _groups(draft, alive)
    built: dict[DraftEntity, Entity] = {}
    for entity in sorted(alive, key=lambda entity: entity in groups):
        members = tuple(built[member] for member in groups.get(entity, ()))
        if not entity.is_changed and members == entity.base.members:
            built[entity] = entity.base
            continue
        occurrences = [Occurrence(each.mention, records[each]) for each in entity.mentions]
        edited = replace(
            entity.base,
            mentions=tuple(each.mention for each in entity.mentions),
            gender=entity.given_gender or gender_of(draft.syntax, occurrences),
            members=members,
        )
        built[entity] = with_names(wording, edited, occurrences)
    return built


def _groups(draft: Draft, entities: list[DraftEntity]) -> dict[DraftEntity, list[DraftEntity]]:
    """The members of each group. As in a fresh result, there are at least two, and none is a group."""
    by_id = {entity.base.id: entity for entity in draft.entities}
    headed_by = {mention.record.root: mention for mention in draft.mentions}
    groups = {}
    for entity in entities:
        former = [by_id[member.id] for member in entity.base.members]
        parts = [each.entity for each in _parts(draft, entity, headed_by)]
        if entity.is_changed or any(each is None or each.is_changed for each in (*former, *parts)):
            members = [each for each in dict.fromkeys(parts) if each is not None]
        else:
            members = former
        if len(members) > 1 and entity not in members:
            groups[entity] = members
    return {entity: members for entity, members in groups.items() if groups.keys().isdisjoint(members)}


def _parts(draft: Draft, entity: DraftEntity, headed_by: dict[int, DraftMention]) -> Sequence[DraftMention]:
    """A mention of each of an entity's members: the items of its first list, or those behind its "they"."""
    for mention in entity.mentions:
        words = conjunct_words(draft.syntax, mention.record.root, mention.record.last)
        if len(words) > 1:
            parts = [headed_by.get(word, mention) for word in words]
            return [] if mention in parts else parts
    if all(mention.mention.level == "pronoun" for mention in entity.mentions):
        return next((mention.parts for mention in entity.mentions if mention.parts), ())
    return ()


def _quotation(quotation: DraftQuotation, entities: dict[DraftEntity, Entity]) -> Quotation:
    def built(entity: DraftEntity | None) -> Entity | None:
        current = entity and entity.current()
        return None if current is None else entities[current]

    speaker, addressee = built(quotation.speaker), built(quotation.addressee)
    tag = quotation.base.attribution
    return replace(
        quotation.base,
        speaker=speaker,
        addressee=None if addressee is speaker else addressee,
        confidence=None if speaker is None else 1.0 if quotation.is_corrected else quotation.base.confidence,
        attribution=speaker.mention_at(tag.start, tag.end) if speaker and tag else None,
        inner=tuple(_quotation(each, entities) for each in quotation.inner),
    )
