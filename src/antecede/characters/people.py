"""What the second pass needs to know of each mention and each turn, before it looks at the chains."""

from collections import Counter
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from antecede.analysis.mentions import NONE
from antecede.analysis.quotations import Quote, find_inner_quotes
from antecede.analysis.result import Analysis, once_a_text
from antecede.analysis.speakers import Voice
from antecede.analysis.tags import QuotedTurn, TagReader, is_vocative
from antecede.arrays import Bools, Ints, ints
from antecede.chaining.constraints.known import referents
from antecede.chaining.constraints.letters import parties
from antecede.english.categories import Level, Number, Person
from antecede.english.names import Name
from antecede.english.titles import FORMS_OF_ADDRESS, PARTICLES
from antecede.english.word_lists import word_set

LONGEST_PAUSE = 30  # words between a turn and its answer
_PERSONAL_SHARE = 1 / 3
_OTHER_TITLES = word_set("mistress mademoiselle signorina squire cousin")


class Dialogue(NamedTuple):
    """The turns at one depth of quotation. The arrays have one value a mention."""

    turns: list[QuotedTurn]
    turn_of: Ints  # NONE outside these turns, and in a quotation within one
    is_frame: Bools  # it stands in the words around the turns: the narration, or the speech that quotes them
    frames: Ints  # for each turn, the outer turn that holds it; or NONE


class People:
    """Each array has one value a mention."""

    def __init__(self, analysis: Analysis) -> None:
        self.analysis = analysis
        mentions = analysis.mentions
        is_person = np.array([each.type == "person" for each in mentions.predicted], bool)
        is_pronoun = mentions.level == Level.PRONOUN
        self.is_one: Bools = is_person & (mentions.number != Number.PLURAL)
        self.is_i: Bools = (mentions.person == Person.FIRST) & (mentions.number == Number.SINGULAR)
        self.is_you: Bools = mentions.person == Person.SECOND
        self.is_he_or_she: Bools = is_pronoun & np.array(
            [each in ("he", "she") for each in analysis.spelling.lemmas], bool
        )
        self.is_narration: Bools = analysis.speech.voice == Voice.NARRATION
        self.names = _personal_names(analysis)

    @cached_property
    def is_fixed(self) -> Bools:
        """The caller, a label or a letter's frame says who it is."""
        analysis = self.analysis
        fixed = analysis.speech.labelled_participant >= 0
        if analysis.letters:
            fixed |= np.array([party is not None for party in parties(analysis)], bool)
        fixed[list(referents(analysis))] = True
        return fixed

    @cached_property
    def is_vocative(self) -> Bools:
        """It calls someone, in speech."""
        mentions = self.analysis.mentions
        called = np.zeros(len(mentions), bool)
        possible = np.flatnonzero(self.is_one & ~self.is_narration & (mentions.level != Level.PRONOUN))
        called[possible] = [is_vocative(mentions, mention) for mention in possible.tolist()]
        return called

    @cached_property
    def outer(self) -> Dialogue:
        """The outermost quotations."""
        turns = [turn.quoted for turn in self.analysis.speech.turns if turn.quoted]
        turn_of = self._turn_of(turns)
        is_frame = turn_of == NONE
        turn_of[self._turn_of([turn for _, turn in self._inner_turns]) != NONE] = NONE
        return Dialogue(turns, turn_of, is_frame, np.full(len(turns), NONE))

    @cached_property
    def inner(self) -> Dialogue:
        """The quotations within those."""
        turns = [turn for _, turn in self._inner_turns]
        frames = ints(frame for frame, _ in self._inner_turns)
        return Dialogue(turns, self._turn_of(turns), self.outer.turn_of != NONE, frames)

    @cached_property
    def _inner_turns(self) -> list[tuple[int, QuotedTurn]]:
        mentions, lemmas = self.analysis.mentions, self.analysis.spelling.lemmas
        found = []
        for number, turn in enumerate(turn.quoted for turn in self.analysis.speech.turns if turn.quoted):
            outer = [Quote(first, last, index, continues=False) for index, (first, last) in enumerate(turn.stretches)]
            if quotes := [quote for each in outer for quote in find_inner_quotes(mentions.syntax.words, each)]:
                surroundings = {
                    quote: range(outer[quote.paragraph].first, outer[quote.paragraph].last + 1) for quote in quotes
                }
                reader = TagReader(mentions, quotes, lambda one, other: lemmas[one] != lemmas[other])
                found += [(number, inner) for inner in reader.turns(surroundings.__getitem__)]
        return found

    def _turn_of(self, turns: list[QuotedTurn]) -> Ints:
        first_words = self.analysis.mentions.first
        if not turns:
            return np.full(len(first_words), NONE)
        firsts, lasts, numbers = np.array([(*each, n) for n, turn in enumerate(turns) for each in turn.stretches]).T
        stretch = np.searchsorted(firsts, first_words, side="right") - 1
        return np.where((stretch >= 0) & (first_words <= lasts[stretch]), numbers[stretch], NONE)


def _personal_names(analysis: Analysis) -> list[Name | None]:
    """Without those that are mostly a place's or a thing's. One slip of type would bring all its chain to a person."""
    spelling = analysis.spelling
    uses = Counter(spelling.names)
    personal = Counter(name for name, own in zip(spelling.names, spelling.personal_names, strict=True) if own)
    return [
        _with_any_title(own) if own and personal[name] >= _PERSONAL_SHARE * uses[name] else None
        for name, own in zip(spelling.names, spelling.personal_names, strict=True)
    ]


@lru_cache(maxsize=20_000)
def _with_any_title(name: Name) -> Name | None:
    """The pair scorers' list of titles is fixed, and lacks "Signor". A particle or an "s" alone is no name."""
    title, words = name.title, tuple(word for word in name.words if word != "s")
    if len(words) > 1 and words[0] in FORMS_OF_ADDRESS | _OTHER_TITLES and words[0] not in ("st", "saint"):
        title, words = words[0], words[1:]
    return None if not words or (len(words) == 1 and words[0] in PARTICLES - {"ben", "al"}) else Name(title, words)


@once_a_text
def people_of(analysis: Analysis) -> People:
    """The people of an analysed text."""
    return People(analysis)
