"""The edits of a draft, each with all that follows from it: links, pronouns and speakers."""

from collections import defaultdict
from dataclasses import replace

from antecede.corrections.draft import Draft, DraftEntity, DraftMention, DraftQuotation, last_before
from antecede.english.categories import Number, Person
from antecede.resolved.text import CORRECTION

_RELINKED = "mended after a correction"  # what `explain` says of a link whose antecedent has gone
_LEVELS = ("name", "nominal", "pronoun")


def merge(draft: Draft, absorbed: DraftEntity, kept: DraftEntity) -> None:
    """Give all of one entity's mentions to another. The later one's first mention takes the link."""
    if absorbed is kept:
        return
    earlier, later = sorted((absorbed, kept), key=lambda entity: entity.mentions[0].order)
    _link(later.mentions[0], _likeliest_antecedent(earlier.mentions, later.mentions[0]), "merge")
    named = absorbed.base if absorbed.base.is_name_fixed and not kept.base.is_name_fixed else kept.base
    typed = min((kept, absorbed), key=_best_level).base
    kept.base = replace(
        kept.base,
        name=named.name,
        is_name_fixed=named.is_name_fixed,
        key=absorbed.base.key if kept.base.key is None else kept.base.key,
        type=typed.type or kept.base.type or absorbed.base.type,
        is_named=kept.base.is_named or absorbed.base.is_named,
        aliases=tuple(name for entity in (kept, absorbed) for name, _ in entity.base.name_counts),
        name_counts=kept.base.name_counts + absorbed.base.name_counts,
        members=kept.base.members or absorbed.base.members,
    )
    kept.given_gender = kept.given_gender or absorbed.given_gender
    for mention in reversed(list(absorbed.mentions)):
        draft.put(mention, kept)


def move(draft: Draft, mention: DraftMention, to: DraftMention | None, kind: str, *, with_pronouns: bool) -> None:
    """Give a mention to the entity of another or, with None, to a new one.

    Args:
        draft: What is edited.
        mention: It may be new, and so have no entity yet.
        to: A mention of the entity that it joins.
        kind: What `explain` calls the correction.
        with_pronouns: Take along the pronouns that hang on it.
    """
    former = mention.entity
    is_staying = to is not None and to.entity is former
    if kind == "confirm" and to is None:
        moving = _chain_from(mention)
    elif with_pronouns and not is_staying:
        moving = [mention, *_hanging_on(draft, mention)]
    else:
        moving = [mention]
    if to is not None and to.entity is not None:
        entity = to.entity
    elif former is not None and len(moving) == len(former.mentions):
        entity = former  # it is on its own already
    else:
        entity = draft.new_entity(former.base.type if former else None)
    opener = entity.mentions[0] if entity.mentions else None
    is_earlier = to is not None and to.order < mention.order
    _link(mention, to if is_earlier else _likeliest_antecedent(entity.mentions, mention), kind)
    for each in moving:
        draft.put(each, entity)
    entity.is_changed = True
    if opener is not None and entity.mentions[0] is not opener:
        _link(opener, _likeliest_antecedent(entity.mentions, opener), kind)
    moved = set(moving)
    for quotation in draft.quotations:
        if quotation.speaker_tag in moved:
            change_speaker(draft, quotation, entity, kind)
        if quotation.addressee_tag in moved:
            _change_addressee(draft, quotation, entity, kind)
    _mend_links(former)
    _mend_links(entity)


def confirm_first(mention: DraftMention) -> None:
    """Make it sure that an entity's first mention has no antecedent. The entity stays as it is."""
    assert mention.entity is not None
    _link(mention, None, "confirm")
    mention.entity.is_changed = True


def remove(draft: Draft, mention: DraftMention) -> None:
    """Take a mention out. Those that linked to it link further back."""
    former = mention.entity
    draft.put(mention, None)
    _mend_links(former)


def change_speaker(draft: Draft, quotation: DraftQuotation, speaker: DraftEntity | None, kind: str) -> None:
    """Give a quotation a speaker, and give that speaker the quotation's "I"."""
    former = quotation.speaker and quotation.speaker.current()
    quotation.speaker, quotation.is_corrected = speaker, True
    if speaker is not None or former is not None:
        _reassign(draft, _participants(draft, quotation, Person.FIRST), speaker, kind)
    if speaker is not None and speaker is not former:
        # Nobody addresses themselves, so who hears it is no longer known.
        if quotation.addressee and quotation.addressee.current() is speaker:
            quotation.addressee = quotation.addressee_tag = None
        hearers = [each for each in _participants(draft, quotation, Person.SECOND) if each.entity is speaker]
        _reassign(draft, hearers, None, kind)


def _change_addressee(draft: Draft, quotation: DraftQuotation, addressee: DraftEntity, kind: str) -> None:
    former = quotation.addressee and quotation.addressee.current()
    quotation.addressee = addressee
    hearers = [each for each in _participants(draft, quotation, Person.SECOND) if each.entity is former]
    _reassign(draft, hearers, addressee, kind)


def _participants(draft: Draft, quotation: DraftQuotation, person: Person) -> list[DraftMention]:
    """A quotation's "I" or its "you", but for those in a quotation inside it and those that the caller placed."""
    first, _ = draft.syntax.words.covering((quotation.base.start, quotation.base.end))
    found = []
    for each in draft.within((quotation.base.start, quotation.base.end)):
        pronoun = draft.pronoun(each)
        if pronoun and pronoun.person == person and pronoun.number != Number.PLURAL and not each.is_pinned:
            marks = draft.syntax.xpos[first + 1 : each.record.first]
            if (marks.count("``") + marks.count("''")) % 2 == 0:
                found.append(each)
    return found


def _reassign(draft: Draft, pronouns: list[DraftMention], entity: DraftEntity | None, kind: str) -> None:
    """Give pronouns to an entity, or to a new one. They are not pinned, so a later change of speaker takes them too."""
    pronouns = [each for each in pronouns if each.entity is not entity]
    if not pronouns:
        return
    entity = entity or draft.new_entity("person")
    formers = dict.fromkeys(each.entity for each in pronouns)
    opener = entity.mentions[0] if entity.mentions else None
    for each in pronouns:
        draft.put(each, entity)
    has_new_opener = opener is not None and opener is not entity.mentions[0] and not opener.is_pinned
    for each in [*pronouns, opener] if opener and has_new_opener else pronouns:
        _link(each, _likeliest_antecedent(entity.mentions, each), kind)
        each.constraint = f"the speaker, after {each.constraint}"
    for changed in (*formers, entity):
        _mend_links(changed)


def _chain_from(mention: DraftMention) -> list[DraftMention]:
    """A mention, and all whose links lead to it."""
    reached = {mention: None}
    for each in mention.entity.mentions if mention.entity else ():
        if each.antecedent in reached:
            reached[each] = None
    return list(reached)


def _hanging_on(draft: Draft, mention: DraftMention) -> list[DraftMention]:
    """The pronouns whose links lead to a mention through pronouns alone. "I" and "you" stay with their quotation."""
    if mention.entity is None:
        return []
    quotation = draft.quotation_of(mention)
    linked_to: dict[DraftMention | None, list[DraftMention]] = defaultdict(list)
    for each in mention.entity.mentions:
        if each.mention.level == "pronoun" and each is not mention and not each.is_pinned:
            linked_to[each.antecedent].append(each)
    hanging, waiting = [], [mention]
    while waiting:
        for each in linked_to.pop(waiting.pop(), ()):
            pronoun = draft.pronoun(each)
            is_participant = pronoun is not None and pronoun.person != Person.THIRD
            if not is_participant or draft.quotation_of(each) in (None, quotation):
                hanging.append(each)
                waiting.append(each)
    return hanging


def _link(mention: DraftMention, antecedent: DraftMention | None, kind: str) -> None:
    if mention.antecedent is not antecedent:
        mention.overruled = mention.antecedent
    mention.antecedent, mention.constraint, mention.is_relinked = antecedent, f"{CORRECTION}: {kind}", True
    mention.mention = replace(mention.mention, confidence=1.0)


def _likeliest_antecedent(mentions: list[DraftMention], anaphor: DraftMention) -> DraftMention | None:
    """The nearest earlier name, or else description, or else pronoun: the surest way to what the entity is called."""
    earlier = [each for each in mentions if each.order < anaphor.order]
    return min(reversed(earlier), key=lambda each: _LEVELS.index(each.mention.level), default=None)


def _mend_links(entity: DraftEntity | None) -> None:
    """Leave the first mention without an antecedent, and every other with one in the entity."""
    if entity is None:
        return
    for each in entity.mentions:
        is_first = each is entity.mentions[0]
        if is_first and each.antecedent is None:
            continue
        if not is_first and each.antecedent is not None and each.antecedent.entity is entity:
            continue
        each.antecedent = None if is_first else _further_back(each, entity)
        each.is_relinked = True
        if not each.is_pinned:
            each.constraint, each.overruled = _RELINKED, None


def _further_back(mention: DraftMention, entity: DraftEntity) -> DraftMention | None:
    """The first mention of the entity along the old links, or else its nearest."""
    step: DraftMention | None = mention.antecedent
    previous = mention
    while step is not None and step.order < previous.order:
        if step.entity is entity:
            return step
        previous = step
        step = step.antecedent
    return last_before(entity.mentions, mention)


def _best_level(entity: DraftEntity) -> int:
    return min(_LEVELS.index(each.mention.level) for each in entity.mentions)
