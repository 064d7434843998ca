"""A dialogue's turns as arrays, with the people who may speak each.

Arrays are (turns,) for a turn, (turns, places) for the entities at some places around it, and (turns, candidates).
"""

import numpy as np

from antecede.analysis.mentions import NONE
from antecede.arrays import Bools, Floats, Ints, ints
from antecede.chaining.chains import Chains
from antecede.characters.people import Dialogue, people_of

CANDIDATES = 9  # for a turn. The last stands for someone whom the text does not mention nearby.
NOBODY = -2  # that last one's entity
_CONVERSATION_GAP = 500  # words without speech, which no alternation spans
BEFORE, AFTER = 24, 10  # mentions of people in the narration that are looked at
FAR = 16  # turns that are looked at on each side


class Turns:
    """One dialogue's turns, under the chains as they stand."""

    def __init__(self, chains: Chains, dialogue: Dialogue) -> None:
        self._chains, self._dialogue, self._people = chains, dialogue, people_of(chains.analysis)
        self._mentions, turns = chains.analysis.mentions, dialogue.turns
        self._entity_of = np.array([*chains.entity_of, NONE])  # so that no mention has no entity
        self._first, self._last = ints(turn.first for turn in turns), ints(turn.last for turn in turns)
        self._tags = ints(NONE if turn.tag is None else turn.tag for turn in turns)
        self._pause = np.append(_CONVERSATION_GAP, self._first[1:] - self._last[:-1] - 1).clip(0, _CONVERSATION_GAP)
        self._pause[1:][dialogue.frames[1:] != dialogue.frames[:-1]] = _CONVERSATION_GAP
        self.opens_conversation: Bools = self._pause == _CONVERSATION_GAP
        conversations = np.append(np.cumsum(self.opens_conversation), NONE)
        others = np.arange(len(turns))[:, None] + np.arange(-FAR, FAR + 1)
        is_same = conversations[others.clip(NONE, len(turns))] == conversations[:-1, None]
        self._neighbours = np.where(is_same, others, NONE)
        people = self._people
        self._tagged = self._entity_of[self._tags]
        self._hearer = self._entity_of[ints(NONE if turn.hearer is None else turn.hearer for turn in turns)]
        self._vocatives = self._in_turns(people.is_vocative, 1)[:, 0]
        self._called = self._entity_of[self._vocatives]
        self._i, self._you = (self._in_turns(each, 1)[:, 0] for each in (people.is_i, people.is_you))
        self._narration, self._is_after = self._narration_around()
        self.candidates: Ints = self._candidates()

    def around(self, values: np.ndarray, step: int | Ints, missing: float = NONE) -> np.ndarray:
        """For each turn, the value of the one that is so many turns on in its conversation. Steps give columns."""
        return np.concatenate([values, np.full_like(values[:1], missing)])[self._neighbours[:, FAR + step]]

    def _in_turns(self, chosen: Bools, most: int) -> Ints:
        """The first few of the chosen mentions in each turn."""
        mentions = np.flatnonzero(chosen & (self._dialogue.turn_of != NONE))
        turns = self._dialogue.turn_of[mentions]
        places = np.arange(len(turns)) - np.searchsorted(turns, turns)
        table = np.full((len(self._tags), most), NONE)
        table[turns[places < most], places[places < most]] = mentions[places < most]
        return table

    def _narration_around(self) -> tuple[Ints, Bools]:
        """The people in the words around each turn: those before it, the nearest first, and then those after."""
        people = self._people
        is_person = (people.is_one | people.is_he_or_she | people.is_i) & ~people.is_you & ~people.is_vocative
        mentions = np.flatnonzero(is_person & self._dialogue.is_frame)
        steps = np.append(-1 - np.arange(BEFORE), np.arange(AFTER))
        places = np.searchsorted(self._mentions.first[mentions], self._first)[:, None] + steps
        return np.append(mentions, NONE)[np.where((places >= 0) & (places < len(mentions)), places, -1)], steps >= 0

    def _candidates(self) -> Ints:
        narration = self._entity_of[self._narration]
        before, after = narration[:, :BEFORE].T, narration[:, BEFORE:].T
        outwards = ints(sorted(range(1 - FAR, FAR), key=abs))
        tagged, called = self.around(self._tagged, outwards).T, self.around(self._called, outwards[:5]).T
        near, far = [each for pair in zip(tagged, called, strict=False) for each in pair], tagged[5:]
        pronouns = self._entity_of[[self._i, self._you]]
        places = [*near, self._hearer, *before[:4], *after[:2], *pronouns, *far[:8], *before[4:10], *far[8:]]
        candidates = np.full((len(self._tags), CANDIDATES), NONE)
        for row, entities in zip(candidates, np.transpose([*places, *after[2:], *before[10:]]).tolist(), strict=True):
            distinct = [entity for entity in dict.fromkeys(entities) if entity != NONE][: CANDIDATES - 1]
            row[: len(distinct)] = distinct
        candidates[:, -1] = NOBODY
        return candidates

    def _is(self, entities: Ints) -> Bools:
        """Whether each candidate is the entity that is given for its turn."""
        return np.asarray((self.candidates == entities[:, None]) & (self.candidates >= 0))

    def _matches(self, entities: Ints) -> Floats:
        """(turns, candidates, places): 1 where the candidate is the entity at the place."""
        matches = (self.candidates[:, :, None] == entities[:, None]) & (self.candidates >= 0)[:, :, None]
        return np.asarray(matches, np.float32)
