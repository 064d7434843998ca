"""Resolving a conversation as it grows, at a constant cost for each turn.

The engine reads each turn with the last few, in their speakers' own words. What those turns and the earlier ones
referred to is kept beside them, so a topic stays within reach when the words that named it have gone.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from antecede.conversation.anaphors import Link
from antecede.conversation.history import Context, with_turn
from antecede.conversation.linking import TurnLinker
from antecede.conversation.reading import Reading
from antecede.conversation.salience import update_salience
from antecede.conversation.saving import load_state, save_state
from antecede.conversation.state import RecentTurn, State
from antecede.conversation.turn_rewriting import rewrite_turn
from antecede.known.entity import Known
from antecede.limits import check_text
from antecede.resolved.text import ResolvedText
from antecede.rewriting.rewriter import RewriteOptions


@dataclass(frozen=True)
class TurnLink:
    """A mention in a turn, with the entity that it refers to.

    Attributes:
        start: Its first character, within the turn.
        end: One past its last character.
        text: The mention as it is written.
        entity_id: An id that the entity keeps throughout the conversation.
        name: What the entity is called.
        confidence: An estimate of the probability that the mention means this entity.
        key: The key of the `Known` that the entity is, or None.
    """

    start: int
    end: int
    text: str
    entity_id: int
    name: str
    confidence: float
    key: str | int | None = field(default=None, repr=False)


@dataclass(frozen=True)
class Turn:
    """What one speaker said, resolved.

    Attributes:
        speaker: Who said it.
        text: The turn as it was given.
        rewritten: The turn with its pronouns replaced.
        links: Its mentions, in order.
    """

    speaker: str
    text: str
    rewritten: str
    links: tuple[TurnLink, ...]


class Conversation:
    """Resolves a chat one turn at a time, at a constant cost for each. `Resolver.conversation` makes one.

    It remembers the last few turns as they were said, and what the conversation has been about. The 2,000 most
    recent names keep their ids.

    Args:
        resolver: What resolves a text, such as a `Resolver`.
        state: What `to_dict` gave, to go on from there.
        narrator: Who speaks the turns that name no speaker.

    Raises:
        InputError: The state is not a saved conversation, or comes from a newer release.

    Example:
        >>> import antecede
        >>> talk = antecede.Resolver().conversation()
        >>> _ = talk.add("Marie Curie discovered radium.", speaker="Assistant")
        >>> talk.add("Where did she study?", speaker="User").rewritten
        'Where did Marie Curie study?'
    """

    def __init__(
        self,
        resolver: Callable[[str], ResolvedText],
        state: dict[str, Any] | None = None,
        *,
        narrator: Known | None = None,
    ) -> None:
        self._default_speaker = narrator.name if narrator else "Speaker"
        self._resolve = resolver
        self._state = State.empty() if state is None else load_state(state)

    def to_dict(self) -> dict[str, Any]:
        """The state, as data for JSON. `Resolver.conversation` takes it back."""
        return save_state(self._state)

    def add(
        self,
        text: str,
        speaker: str | None = None,
        *,
        threshold: float | None = None,
        nominals: bool = False,
        first_and_second_person: bool = False,
        once_per_sentence: bool = False,
        keep_quotations: bool = False,
    ) -> Turn:
        """Resolve the next turn, and remember it.

        Args:
            text: What is said.
            speaker: Who says it. By default the narrator or, without one, "Speaker".
            threshold: Replace only where the name is at least this likely to be right, from 0 to 1. By default, the
                value tuned for the engine and scheme, and a lower one for what a question takes from earlier turns.
            nominals: Also replace descriptions, such as "the firm" and "this drug", with names or fuller ones.
            first_and_second_person: Also replace "I", "we" and "you".
            once_per_sentence: Leave a pronoun alone if its sentence already names its entity.
            keep_quotations: Change nothing inside quotation marks.

        Returns:
            The turn, rewritten and with its links.

        Raises:
            InputError: The text is not a string or is too long, or the threshold is not from 0 to 1.
        """
        check_text(text)
        if speaker is None:
            speaker = self._default_speaker
        if not isinstance(speaker, str):
            speaker = str(speaker)
        options = RewriteOptions(threshold, nominals, first_and_second_person, once_per_sentence, keep_quotations)
        state = self._state
        context = Context(state.recent, speaker, text)
        askers = [turn.speaker for turn in state.recent if turn.is_question]
        reading = Reading(self._resolve(context.text), context, was_asking=askers[-1:] == [speaker])
        linker = TurnLinker(reading, state, speaker)
        links = tuple(_turn_link(reading.document, index, link, context.start) for index, link in linker.links.items())
        rewritten = rewrite_turn(reading, linker.links, speaker, options)
        mentions = [(link.start, link.end, link.entity_id, link.confidence) for link in links]
        state.recent = with_turn(state.recent, RecentTurn(speaker, text, mentions, reading.is_question))
        update_salience(state.referents, linker.gains, is_question=reading.is_question)
        state.forget_referents()
        return Turn(speaker=speaker, text=text, rewritten=rewritten, links=links)


def _turn_link(document: ResolvedText, index: int, link: Link, offset: int) -> TurnLink:
    mention = document.all_mentions[index]
    return TurnLink(
        start=mention.start - offset,
        end=mention.end - offset,
        text=mention.text,
        entity_id=link.referent.id,
        name=link.referent.name,
        confidence=round(link.probability, 4),
        key=link.referent.key,
    )
