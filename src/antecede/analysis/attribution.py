"""A first guess at who speaks each quotation, from the surest clue to the weakest.

The pair scorers read it as evidence, before there are any entities. `characters` then decides the speakers.
"""

from bisect import bisect_left
from collections.abc import Mapping
from dataclasses import dataclass

from antecede.analysis.gender import Genders
from antecede.analysis.quotations import Quote, find_quotes, paragraphs_of
from antecede.analysis.roles import Role
from antecede.analysis.spelling import Spelling
from antecede.analysis.tags import QuotedTurn, TagReader
from antecede.english.categories import Gender, Level, Number, Person
from antecede.known.entity import Known

NARRATOR = "<narrator>"  # the name of whoever says "I" outside all speech
_ACTORS_IN_PARAGRAPH = 6  # considered on each side of a quotation
_RECENT_ACTORS = 8  # considered for an untagged turn
_CONVERSATION_GAP = 120  # words of narration that end a conversation


@dataclass
class SpeechTurn:
    """What one speaker says before another does. Speaker and addressee are mentions, where the text has one."""

    stretches: list[tuple[int, int]]  # first and last words
    speaker: int | None = None
    speaker_name: str | None = None
    addressee: int | None = None
    addressee_name: str | None = None
    quoted: QuotedTurn | None = None  # None for a labelled turn


def attribute(spelling: Spelling, gender: Genders, known: Mapping[int, Known]) -> list[SpeechTurn]:
    """The turns of a text's quoted speech, given its mentions' spelling and gender, and those that are known."""
    quotes = find_quotes(spelling.mentions.syntax.words)
    return _Attribution(spelling, gender, known, quotes).turns() if quotes else []


class _Attribution:
    def __init__(self, spelling: Spelling, gender: Genders, known: Mapping[int, Known], quotes: list[Quote]) -> None:
        mentions = spelling.mentions
        self.mentions, self.syntax, self.quotes = mentions, mentions.syntax, quotes
        self.lemmas = list(spelling.lemmas)
        first_names: dict[Known, str] = {}
        for mention, entity in known.items():  # whichever name it goes by, a known entity is one participant
            self.lemmas[mention] = first_names.setdefault(entity, self.lemmas[mention])
        self.genders: list[int] = gender.marked_or_guessed.tolist()
        quoted = [False] * len(self.syntax.words)
        for quote in quotes:
            quoted[quote.first : quote.last + 1] = [True] * (quote.last + 1 - quote.first)
        self.people = {
            head: mention
            for head, mention in mentions.headed_by.items()
            if mentions.predicted[mention].type == "person"
        }
        # The heads of the single people who are subjects in the narration.
        is_subject = ((mentions.role == Role.SUBJECT) & (mentions.number != Number.PLURAL)).tolist()
        self.actors = sorted(head for head, mention in self.people.items() if is_subject[mention] and not quoted[head])

    def turns(self) -> list[SpeechTurn]:
        paragraphs = paragraphs_of(self.syntax.words)
        turns: list[SpeechTurn] = []
        conversation: list[SpeechTurn] = []
        for quoted in TagReader(self.mentions, self.quotes, self._differ).turns(
            lambda each: paragraphs[each.paragraph]
        ):
            if conversation and quoted.first - conversation[-1].stretches[-1][1] > _CONVERSATION_GAP:
                self._finish(conversation)
                conversation = []
            speaker = self._actor_beside(quoted) if quoted.tag is None else quoted.tag
            addressee = self._vocative(quoted) if quoted.hearer is None else quoted.hearer
            conversation.append(SpeechTurn(quoted.stretches, speaker, addressee=addressee, quoted=quoted))
            turns.append(conversation[-1])
        self._finish(conversation)
        return turns

    def _vocative(self, turn: QuotedTurn) -> int | None:
        relations = self.syntax.relations
        called = (
            word for first, last in turn.stretches for word in range(first, last) if relations[word] == "vocative"
        )
        return next((self.people[word] for word in called if word in self.people), None)

    def _actor_beside(self, turn: QuotedTurn) -> int | None:
        """Whoever acts in the narration of the turn's own paragraph."""
        paragraph = turn.paragraph
        start, place, end = (bisect_left(self.actors, word) for word in (paragraph.start, turn.first, paragraph.stop))
        before = self.actors[max(start, place - _ACTORS_IN_PARAGRAPH) : place]
        after = self.actors[place : min(end, place + _ACTORS_IN_PARAGRAPH)]
        heads = [*reversed(before), *after]
        main = [head for head in heads if self.syntax.relations[self.syntax.parents[head]] == "root"]
        return self.people[(main or heads)[0]] if heads else None

    def _finish(self, conversation: list[SpeechTurn]) -> None:
        """Fill in the untagged turns, as two people take turns, and name the participants."""
        for index, turn in enumerate(conversation):
            if turn.speaker is None:
                turn.speaker = self._next_to_speak(conversation, index)
        for index, turn in enumerate(conversation):
            turn.speaker_name = self._name(turn.speaker, conversation)
            partner = self._partner(conversation, index)
            is_named = turn.addressee is not None and self.mentions.level[turn.addressee] == Level.NAME
            if turn.addressee is None:
                turn.addressee = partner
            turn.addressee_name = self._name(turn.addressee if is_named or partner is None else partner, conversation)

    def _partner(self, conversation: list[SpeechTurn], index: int) -> int | None:
        """Whoever else speaks just before a turn, or failing that just after."""
        own_name = conversation[index].speaker_name
        for neighbour in (_turn_at(conversation, index - 1), _turn_at(conversation, index + 1)):
            if neighbour.speaker is not None and self._name(neighbour.speaker, conversation) != own_name:
                return neighbour.speaker
        return None

    def _next_to_speak(self, conversation: list[SpeechTurn], index: int) -> int | None:
        """The likeliest of those who are not speaking just before or after, nor being spoken to."""
        turn = conversation[index]
        two_back, previous, following, two_on = (_turn_at(conversation, index + step) for step in (-2, -1, 1, 2))
        place = bisect_left(self.actors, turn.stretches[0][0])
        actors = self.actors[max(0, place - _RECENT_ACTORS) : place][::-1]
        options = [two_back.speaker, previous.addressee, two_on.speaker, following.addressee]
        options += [self.people[head] for head in actors]
        others = [each for each in (previous.speaker, following.speaker, turn.addressee) if each is not None]
        possible = [each for each in options if each is not None]
        fitting = (each for each in possible if all(self._differ(each, other) for other in others))
        return next(fitting, next(iter(possible), None))

    def _differ(self, one: int, other: int) -> bool:
        """Whether two mentions must be two people. "He" or "she" can be anyone of its gender."""
        pronouns = [pronoun for mention in (one, other) if (pronoun := self.mentions.pronouns[mention])]
        if len(pronouns) != 1:
            return self.lemmas[one] != self.lemmas[other]
        known_genders = {self.genders[one], self.genders[other]} - {Gender.UNKNOWN}
        return len(known_genders) > 1 or pronouns[0].person != Person.THIRD

    def _name(self, mention: int | None, conversation: list[SpeechTurn]) -> str | None:
        """Names hold throughout a text; "she" or "the doctor" only within one conversation."""
        if mention is None:
            return None
        lemma = self.lemmas[mention]
        if lemma == "i":
            return NARRATOR
        return lemma if self.mentions.level[mention] == Level.NAME else f"{lemma} {conversation[0].stretches[0]}"


def _turn_at(conversation: list[SpeechTurn], index: int) -> SpeechTurn:
    """An empty turn stands before the first and after the last."""
    return conversation[index] if 0 <= index < len(conversation) else SpeechTurn([])
