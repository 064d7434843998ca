"""Applying corrections in order. Each is checked before it changes anything, so one that fails leaves no trace."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from antecede.corrections import editing, locating
from antecede.corrections.draft import Draft, DraftEntity, DraftMention
from antecede.corrections.rebuilding import rebuild
from antecede.errors import CorrectionError, InputError
from antecede.resolved.corrections import (
    AddMention,
    Anchor,
    ConfirmMention,
    Correction,
    MergeEntities,
    MoveMention,
    RemoveMention,
    RenameEntity,
    SetSpeaker,
    Target,
    anchor_of,
)
from antecede.resolved.parts import Mention
from antecede.resolved.text import ResolvedText

OnError = Callable[[CorrectionError], object]


def apply_corrections(
    resolved: ResolvedText, corrections: Iterable[Correction], on_error: OnError | None = None
) -> ResolvedText:
    """A new result with the corrections made.

    Args:
        resolved: It stays as it is.
        corrections: Each sees what those before it did.
        on_error: Takes the error of each that does not apply, which is then passed over. Without it, that is raised.
    """
    draft, applied = Draft(resolved), []
    for number, correction in enumerate(corrections, 1):
        if not isinstance(correction, Correction) or type(correction) is Correction:
            raise InputError(f"item {number} is not a correction, such as MoveMention, but {correction!r:.60}")
        try:
            for name in correction.places:
                if (anchor := getattr(correction, name)) is not None:
                    locating.check_place(draft, anchor)
            completed = _completed(draft, correction)
            moved = _moved_mention(draft, correction)
            former = moved and moved.entity
            _apply(draft, correction)
        except InputError as cause:
            error = CorrectionError(f"correction {number} ({correction.kind}) does not apply: {cause}")
            error.correction = correction
            if on_error is None:
                raise error from None
            on_error(error)
        else:
            if isinstance(completed, MoveMention) and completed.away_from is None and moved and former:
                completed = replace(completed, away_from=_rejected(moved, former))
            applied.append(completed)
    result = rebuild(draft, applied)
    return replace(result, corrections=tuple(_without_lapsed_rejection(draft, each) for each in result.corrections))


def _moved_mention(draft: Draft, correction: Correction) -> DraftMention | None:
    if not isinstance(correction, MoveMention):
        return None
    return locating.matching_mention(draft, anchor_of(correction.mention))


def _rejected(moved: DraftMention, former: DraftEntity) -> Mention | None:
    """The nearest name or description, if there is one, of the entity that a mention has left."""
    if moved.entity is former:
        return None

    def remoteness(other: DraftMention) -> tuple[bool, bool, int]:
        return other.mention.level == "pronoun", other.order > moved.order, abs(other.order[0] - moved.order[0])

    return min(former.mentions, key=remoteness).mention if former.mentions else None


def _without_lapsed_rejection(draft: Draft, correction: Correction) -> Correction:
    """A later correction may have brought a mention back to the entity that it was moved away from."""
    if not isinstance(correction, MoveMention) or correction.away_from is None:
        return correction
    moved, rejected = (
        _moved_mention(draft, correction),
        locating.matching_mention(draft, anchor_of(correction.away_from)),
    )
    if moved and rejected and moved.entity is rejected.entity:
        return replace(correction, away_from=None)
    return correction


def _completed(draft: Draft, correction: Correction) -> Correction:
    """The correction with the text and the head at each of its places, which find them again."""
    anchors: dict[str, Anchor] = {}
    for name in correction.places:
        if (anchor := getattr(correction, name)) is None:
            continue
        anchor = anchor._replace(text=draft.source.text[anchor.start : anchor.end])
        is_a_mention = name not in ("span", "quotation")
        if is_a_mention and anchor.head is None and (found := locating.matching_mention(draft, anchor)):
            anchor = anchor_of(found.mention)
        anchors[name] = anchor
    return replace(correction, **anchors)


def _apply(draft: Draft, correction: Correction) -> None:
    match correction:
        case MergeEntities(entity, into):
            absorbed, kept = _find(draft, entity), _find(draft, into)
            editing.merge(draft, _entity_of(draft, absorbed), _entity_of(draft, kept))
        case MoveMention(mention, to, with_pronouns):
            _move(draft, _find(draft, mention), to, correction.kind, with_pronouns=with_pronouns)
        case ConfirmMention(mention, to):
            _confirm(draft, _find(draft, mention), to)
        case RemoveMention(mention):
            _remove(draft, anchor_of(mention))
        case AddMention():
            _add(draft, correction)
        case RenameEntity(entity, name):
            renamed = _entity_of(draft, _find(draft, entity))
            earlier_names = tuple(each for each, _ in renamed.base.name_counts)
            renamed.base = replace(renamed.base, name=name, aliases=earlier_names, is_name_fixed=True)
            renamed.is_changed = True
        case SetSpeaker(place, speaker):
            quotation = locating.find_quotation(draft, anchor_of(place))
            speaking = None if speaker is None else _entity_of(draft, _find(draft, speaker))
            quotation.speaker_tag = None
            editing.change_speaker(draft, quotation, speaking, correction.kind)


def _find(draft: Draft, target: Target) -> DraftMention:
    return locating.find_mention(draft, anchor_of(target))


def _entity_of(draft: Draft, mention: DraftMention) -> DraftEntity:
    """A mention's entity. One that this model missed is entered first, on its own."""
    if mention.entity is None:
        mention = locating.exact_mention(draft, anchor_of(mention.mention)) or mention
    if mention.entity is None:
        draft.insert(mention)
        editing.move(draft, mention, None, AddMention.kind, with_pronouns=False)
    assert mention.entity is not None
    return mention.entity


def _move(draft: Draft, mention: DraftMention, to: Target | None, kind: str, *, with_pronouns: bool) -> None:
    destination = None if to is None else _find(draft, to)
    if destination is not None:
        _entity_of(draft, destination)
        if destination.order == mention.order:
            return
    if mention.entity is None:
        draft.insert(mention)
    editing.move(draft, mention, destination, kind, with_pronouns=with_pronouns)


def _confirm(draft: Draft, mention: DraftMention, to: Target | None) -> None:
    if to is None and mention.entity is not None and mention.antecedent is None:
        editing.confirm_first(mention)
    else:
        _move(draft, mention, to, ConfirmMention.kind, with_pronouns=False)


def _remove(draft: Draft, anchor: Anchor) -> None:
    """A former mention is removed only with its very span: another model's better span for it is to stay."""
    if anchor.head is None:
        editing.remove(draft, locating.find_mention(draft, anchor))
    elif mention := locating.exact_mention(draft, anchor):
        editing.remove(draft, mention)


def _add(draft: Draft, correction: AddMention) -> None:
    anchor = anchor_of(correction.span)
    mention = locating.exact_mention(draft, anchor) or locating.new_mention(draft, anchor)
    # That a phrase is a mention is already so if the model found it, and says nothing against its links.
    if mention.entity is None or correction.to is not None:
        _move(draft, mention, correction.to, correction.kind, with_pronouns=True)
    if correction.type is not None and mention.entity is not None:
        mention.entity.base = replace(mention.entity.base, type=correction.type)
        mention.entity.is_changed = True
