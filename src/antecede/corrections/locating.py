"""Finding what an anchor points at, in a document that another model may have resolved."""

import numpy as np

from antecede.analysis.mentions import Mentions, PredictedMention
from antecede.assembly.mentions import build_mention
from antecede.corrections.draft import Draft, DraftMention, DraftQuotation
from antecede.errors import InputError
from antecede.resolved.corrections import Anchor
from antecede.resolved.text import MentionRecord

_REACH = 2_000  # characters before a place, in which a mention that covers it may begin
_SHOWN = 40  # characters of a text in a message


def check_place(draft: Draft, anchor: Anchor) -> None:
    """Refuse an anchor that lies outside the text, or whose words are no longer there."""
    text = draft.source.text
    if anchor.end > len(text):
        raise InputError(f"{anchor.start}:{anchor.end} lies outside the text, which has {len(text):,} characters")
    if anchor.text is not None and anchor.text != text[anchor.start : anchor.end]:
        raise InputError(f"the text has changed: it has {_shown(draft, anchor)}, not {anchor.text[:_SHOWN]!r}")


def exact_mention(draft: Draft, anchor: Anchor) -> DraftMention | None:
    """The mention with just this span."""
    starting_here = draft.within((anchor.start, anchor.start + 1))
    return next((each for each in starting_here if each.mention.end == anchor.end), None)


def matching_mention(draft: Draft, anchor: Anchor) -> DraftMention | None:
    """The mention with this span or else with this head, since models differ on where a phrase ends."""
    if exact := exact_mention(draft, anchor):
        return exact
    head_start, head_end = anchor.head or (anchor.start, anchor.end)
    # A name's head may have gained or lost a title, so only its end has to agree.
    matches = [
        each
        for each in draft.within((head_start - _REACH, head_end))
        if each.mention.head_end == head_end and (anchor.head or each.mention.head_start == head_start)
    ]
    return min(
        matches,
        key=lambda each: abs(each.mention.start - anchor.start) + abs(each.mention.end - anchor.end),
        default=None,
    )


def find_mention(draft: Draft, anchor: Anchor) -> DraftMention:
    """As `matching_mention`. A phrase that was a mention when the correction was made is made one again."""
    if mention := matching_mention(draft, anchor):
        return mention
    if anchor.head is None:
        raise no_mention(draft, anchor)
    return new_mention(draft, anchor)


def no_mention(draft: Draft, anchor: Anchor) -> InputError:
    """The error for a span that is no mention. It names the nearest that is."""
    near = [each.mention for each in draft.within((anchor.start - _REACH, anchor.end + _REACH))]
    message = f"{_shown(draft, anchor)} is not a mention"
    if near:
        nearest = min(near, key=lambda each: abs(each.start - anchor.start) + abs(each.end - anchor.end))
        message += f"; the nearest is {_shown(draft, Anchor(nearest.start, nearest.end))}"
    return InputError(message)


def new_mention(draft: Draft, anchor: Anchor) -> DraftMention:
    """A mention with this span, which is not yet in the draft. Its head, level and number come from the syntax."""
    text, words, span = draft.source.text, draft.syntax.words, (anchor.start, anchor.end)
    first, last = words.covering(span) if len(words) else (0, -1)
    if last < first or words.starts[first] >= anchor.end or words.ends[last] <= anchor.start:
        raise InputError(f"{_shown(draft, anchor)} holds no word")
    if anchor.start < words.starts[first] or anchor.end > words.ends[last]:
        raise InputError(f"{_shown(draft, anchor)} has to begin and end in a word")
    for other in (each.mention for each in draft.within((anchor.start - _REACH, anchor.end))):
        if other.start < anchor.start < other.end < anchor.end or anchor.start < other.start < anchor.end < other.end:
            crossed = _shown(draft, Anchor(other.start, other.end))
            raise InputError(f"{_shown(draft, anchor)} crosses the mention {crossed}: remove that one first")
    table = Mentions(draft.syntax, [PredictedMention(first, last, type="", span=span)], np.zeros((1, 0), np.float32))
    mention = build_mention(text, table, 0, entity_id=-1, confidence=1.0)
    return DraftMention(mention, MentionRecord(first, last, table.heads[0], antecedent=None, candidates=[]))


def find_quotation(draft: Draft, anchor: Anchor) -> DraftQuotation:
    """The quotation that a span overlaps most; of one and another inside it, the inner."""

    def overlap(quotation: DraftQuotation) -> int:
        return min(quotation.base.end, anchor.end) - max(quotation.base.start, anchor.start)

    quotation = max(draft.quotations, key=lambda each: (overlap(each), each.base.start - each.base.end), default=None)
    if quotation is None or overlap(quotation) <= 0:
        raise InputError(f"{_shown(draft, anchor)} is in no quotation")
    return quotation


def _shown(draft: Draft, anchor: Anchor) -> str:
    return f"{draft.source.text[anchor.start : anchor.end][:_SHOWN]!r} at {anchor.start}:{anchor.end}"
