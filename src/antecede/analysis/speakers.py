"""Who speaks each quotation or turn, and to whom. This is what "I" and "you" depend on."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum
from itertools import groupby

import numpy as np

from antecede.analysis.attribution import NARRATOR, SpeechTurn, attribute
from antecede.analysis.gender import Genders
from antecede.analysis.labels import Label, Style, find_labelled_turns
from antecede.analysis.mentions import NONE, Mentions, PredictedMention
from antecede.analysis.roles import Role
from antecede.analysis.spelling import Spelling
from antecede.arrays import Ints
from antecede.english.categories import Level, Number, Person
from antecede.known.entity import Known


class Voice(IntEnum):
    """Where a mention stands: in narration, in a quotation, or in a transcript's turn."""

    NARRATION = 0
    QUOTED = 1
    LABELLED = 2


@dataclass(frozen=True)
class Speech:
    """Participants are numbered within a text. The arrays have one value a mention."""

    turns: list[SpeechTurn]
    voice: Ints
    turn: Ints  # NONE in narration
    speaker: Ints  # the participant in whose speech the mention stands
    participant: Ints  # the participant whom the mention denotes, where speech alone tells
    labelled_participant: Ints  # the same, only where it is certain: a label, or "I" under one


_READER = "<reader>"  # the name of whom the narrator addresses


def find_speech(
    spelling: Spelling,
    gender: Genders,
    word_speakers: Sequence[str | None] | None = None,
    known: Mapping[int, Known] | None = None,
) -> Speech:
    """Finds the turns of a text, both labelled and quoted, and each mention's part in them.

    Args:
        spelling: That of the text's mentions.
        gender: Their genders.
        word_speakers: Who speaks each word, if the caller said so. Otherwise the text's own labels tell.
        known: The mentions that name an entity which the caller knows of.
    """
    mentions = spelling.mentions
    labelled = _supplied_turns(word_speakers) if word_speakers else _labelled_turns(mentions)
    _address_in_turn(labelled)
    table = _SpeechTable(mentions)
    for turn in labelled:
        table.add(turn, Voice.LABELLED)
    for turn in attribute(spelling, gender, known or {}):
        table.add(turn, Voice.QUOTED)
    if labelled:
        table.mark_names(spelling, {turn.speaker_name for turn in labelled if turn.speaker_name})
    return table.finish(labels=[turn.speaker for turn in labelled if turn.speaker is not None])


def with_script_names(predicted: list[PredictedMention], labels: list[Label]) -> list[PredictedMention]:
    """The mentions, with a script's labels as people's names. The encoder takes "Ham." or "LANE" for anything."""
    spans = {(label.first, label.last) for label in labels if label.style is not Style.COLON}
    if not spans:
        return predicted
    return [
        each._replace(type="person", level=Level.NAME) if (each.first, each.last) in spans else each
        for each in predicted
    ]


class _SpeechTable:
    """The columns of `Speech` as they are filled in. A later turn lies over an earlier one."""

    def __init__(self, mentions: Mentions) -> None:
        self._mentions = mentions
        self._numbers = {NARRATOR: 0, _READER: 1}
        self._turns: list[SpeechTurn] = []
        count = len(mentions)
        self._voice = np.full(count, Voice.NARRATION.value)
        self._turn = np.full(count, NONE)
        self._speaker = np.full(count, self._numbers[NARRATOR])
        self._addressee = np.full(count, self._numbers[_READER])
        self._participant = np.full(count, NONE)

    def add(self, turn: SpeechTurn, voice: Voice) -> None:
        if voice is Voice.QUOTED and turn.speaker is not None and turn.speaker_name == NARRATOR:
            speaker = int(self._speaker[turn.speaker])  # "I said", perhaps within someone's labelled turn
        else:
            speaker = self._number(turn.speaker_name)
        addressee = self._number(turn.addressee_name)
        for first, last in turn.stretches:
            inside = slice(*np.searchsorted(self._mentions.first, [first, last + 1]))
            self._voice[inside] = voice
            self._turn[inside] = len(self._turns)
            self._speaker[inside] = speaker
            self._addressee[inside] = addressee
        if turn.addressee is not None:
            self._participant[turn.addressee] = addressee
        if turn.speaker is not None:
            self._participant[turn.speaker] = speaker
        self._turns.append(turn)

    def mark_names(self, spelling: Spelling, speakers: set[str]) -> None:
        """Marks the names in the text that spell a labelled speaker's, whatever their spacing."""
        numbers = {name.replace(" ", ""): self._numbers[name] for name in sorted(speakers)}
        for mention in np.flatnonzero(self._mentions.level == Level.NAME).tolist():
            name = "".join(spelling.heads[mention])
            if name in numbers and not self._mentions.coordinated[mention]:
                self._participant[mention] = numbers[name]

    def finish(self, labels: list[int]) -> Speech:
        """Gives "I" and "you" their participants. `labels` are the mentions that label a turn."""
        mentions = self._mentions
        is_speaker = (mentions.person == Person.FIRST) & (mentions.number == Number.SINGULAR)
        is_called = (mentions.role == Role.VOCATIVE) & (self._voice == Voice.QUOTED)
        is_addressee = (mentions.person == Person.SECOND) | is_called
        participant = np.where(is_speaker, self._speaker, np.where(is_addressee, self._addressee, self._participant))
        is_certain = is_speaker & (self._voice == Voice.LABELLED)
        is_certain[labels] = True
        return Speech(
            turns=self._turns,
            voice=self._voice,
            turn=self._turn,
            speaker=self._speaker,
            participant=participant,
            labelled_participant=np.where(is_certain, participant, NONE),
        )

    def _number(self, name: str | None) -> int:
        return NONE if name is None else self._numbers.setdefault(name, len(self._numbers))


def _supplied_turns(word_speakers: Sequence[str | None]) -> list[SpeechTurn]:
    turns = []
    start = 0
    for name, run in groupby(word_speakers):
        end = start + len(list(run))
        if name:
            turns.append(SpeechTurn([(start, end - 1)], speaker_name=name.lower()))
        start = end
    return turns


def _labelled_turns(mentions: Mentions) -> list[SpeechTurn]:
    words = mentions.syntax.words
    turns = find_labelled_turns(words)
    if not turns:
        return []
    mention_at = {(mention.first, mention.last): index for index, mention in enumerate(mentions.predicted)}
    return [
        SpeechTurn(
            stretches or [(label.speech, label.speech - 1)],
            speaker=mention_at.get((label.first, label.last)),
            speaker_name=" ".join(words.lower[label.first : label.last + 1]).strip("_"),
        )
        for label, stretches in turns
    ]


def _address_in_turn(turns: list[SpeechTurn]) -> None:
    """A turn answers the last other speaker; the opening one addresses whoever answers it."""
    other = next((turn for turn in turns if turn.speaker_name != turns[0].speaker_name), None)
    for index, turn in enumerate(turns):
        if index and turns[index - 1].speaker_name != turn.speaker_name:
            other = turns[index - 1]
        if other:
            turn.addressee, turn.addressee_name = other.speaker, other.speaker_name
