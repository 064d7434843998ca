"""Who says "I" in the narration: one narrator, unless a heading or a told story changes the voice."""

from bisect import bisect_left
from typing import NamedTuple

import numpy as np
import regex

from antecede.analysis.letters import find_signatures
from antecede.analysis.mentions import NONE
from antecede.analysis.quotations import paragraphs_of
from antecede.analysis.roles import Role
from antecede.arrays import Bools, Floats, Ints
from antecede.characters.cast import Cast, Character
from antecede.characters.people import LONGEST_PAUSE, People

_FIRST_PERSON_TEXT, _FIRST_PERSON_PASSAGE = 0.2, 0.12  # the share of "I" among the narration's "I", "he" and "she"
_TALK_SHARE, _LEAST_STORY_TURNS = 0.1, 10  # "you" for each "I"; and the quoted turns that show a story all the same
_SECTION = 400  # words, after which the voice may change at the next paragraph
_PASSAGE = 5  # sections on each side, over which that share is taken
_LONGEST_HEADING = 16  # words
# What a change of voice costs, where being called by a name counts 1 for it.
_AT_NAMED_HEADING, _AT_NEW_KIND, _AT_HEADING, _ELSEWHERE = 0.5, 3.0, 6.0, 14.0
_NAMED_BY_HEADING = 6.0
_TOLD_WEIGHT, _MOST_TOLD = 1.5, 3  # in one section
_TOLD_SHARE = 0.25  # of the times that a narrator's name is called, it may be a subject in the narration
_LEAST_CALLS = 2
_TOLD_AS_ANOTHER = 4  # times that one narrator tells of another

_ACCOUNT = r"journal|diary|narrative|story|tale|statement|account|letters?|memorandum|log|notes|testimony|confession"
_BEFORE_VOICE = regex.compile(
    r"(?:(?:narrated|told|related|continued|resumed|written|contributed|kept) by"
    rf"|(?:{_ACCOUNT}) (?:of|from|,))(?: the)?$"
)
_AFTER_VOICE = regex.compile(rf"(?:'s? )?(?:{_ACCOUNT})\b|to \w")
_STORY_OPENING = regex.compile(
    r"\b(?:began|continued|resumed|went on with|told)\b.{0,60}\b(?:story|tale|narrative|history)\b"
)


class Narrator(NamedTuple):
    """One voice of the narration."""

    pronouns: list[int]  # its "I"
    characters: list[Character]  # the names that it goes by, if the text gives any


def find_narrators(people: People, cast: Cast) -> list[Narrator]:
    """The voices of a text's first-person narration. A text told in the third person has none."""
    is_own = people.is_i & people.is_narration
    if is_own.sum() < 2:
        return []
    sections = _Sections(people, cast)
    # An interview or a conversation without labels has several speakers, who keep saying "you".
    is_talk = (people.is_you & people.is_narration & ~_in_letters(people)).sum() > _TALK_SHARE * is_own.sum()
    if is_talk and len(people.outer.turns) < _LEAST_STORY_TURNS and not sections.has_named_voices:
        return []
    own, others = (sections.count(each) for each in (is_own, people.is_he_or_she & people.is_narration))
    if own.sum() >= _FIRST_PERSON_TEXT * (own + others).sum():
        is_first_person = np.ones(len(own), bool)
    else:
        around = [np.convolve(each, np.ones(2 * _PASSAGE + 1))[_PASSAGE:-_PASSAGE] for each in (own, own + others)]
        is_first_person = (around[0] >= _FIRST_PERSON_PASSAGE * around[1]) & (around[0] >= _SECTION / 10)
    if not is_first_person.any():
        return []
    voices = sections.voices()
    voices[~is_first_person] = NONE
    narrators = []
    for voice in np.unique(voices[is_first_person]).tolist():
        pronouns = np.flatnonzero(is_own & (voices[sections.of_mention] == voice))
        narrators.append(Narrator(pronouns.tolist(), sections.names_of(voices == voice)))
    return narrators


def _in_letters(people: People) -> Bools:
    first_words, words = people.analysis.mentions.first, people.analysis.syntax.words
    inside = np.zeros(len(first_words), bool)
    for letter in people.analysis.letters:
        first, last = words.covering((letter.start, letter.end))
        inside[slice(*np.searchsorted(first_words, [first, last + 1]))] = True
    return inside


class _Sections:
    """The text in short stretches. Each table has a row for a section, and a column for a possible narrator."""

    def __init__(self, people: People, cast: Cast) -> None:
        self._people, self._cast = people, cast
        self._mentions, self._words = people.analysis.mentions, people.analysis.syntax.words
        starts, self._costs, headed = self._cut()
        self.of_mention: Ints = np.searchsorted(starts, self._mentions.first, side="right") - 1
        self.has_named_voices = bool(headed)
        calls = self._calls()
        self._characters = list(dict.fromkeys(filter(None, map(self._character, [*headed, *calls]))))
        is_subject = people.is_narration & (self._mentions.role == Role.SUBJECT)
        self._called, self._headed = self._table(calls), self._table(dict.fromkeys(headed, 1.0))
        self._told = self._table(dict.fromkeys(set(np.flatnonzero(is_subject).tolist()) - set(headed), 1.0))

    def count(self, chosen: np.ndarray) -> Ints:
        """How many of the chosen mentions each section has."""
        return np.bincount(self.of_mention[chosen], minlength=len(self._costs))

    def voices(self) -> Ints:
        """Each section's voice: the likeliest run of names, with those made one that nothing shows to be two."""
        merits = self._called + _NAMED_BY_HEADING * self._headed - _TOLD_WEIGHT * self._told.clip(max=_MOST_TOLD)
        voices = _best_path(np.column_stack([merits, np.zeros(len(merits))]), self._costs)
        found: list[int] = []
        for voice in np.argsort(-np.bincount(voices), kind="stable")[: len(set(voices.tolist()))].tolist():
            same = next((other for other in found if not self._are_two(voices, voice, other)), None)
            if same is None:
                found.append(voice)
            else:
                voices[voices == voice] = same
        return voices

    def names_of(self, sections: np.ndarray) -> list[Character]:
        """Those whom the sections never tell of, though their headings name them or the narrator answers for them."""
        called, headed, told = (table[sections].sum(axis=0) for table in (self._called, self._headed, self._told))
        support = called + _NAMED_BY_HEADING * headed
        fits = (support >= np.where(told > 0, _LEAST_CALLS, min(_LEAST_CALLS, support.max(initial=1)))) & (
            told <= _TOLD_SHARE * support
        )
        names: list[Character] = []
        for character in (self._characters[column] for column in np.argsort(-support, kind="stable") if fits[column]):
            if all(self._cast.may_be_one(character, other) for other in names):
                names.append(character)
        return names

    def _are_two(self, voices: Ints, one: int, other: int) -> bool:
        named = [voice for voice in (one, other) if voice < len(self._characters)]
        if len(named) == 2 and any(self._headed[voices == voice, voice].any() for voice in named):
            return True
        return any(self._told[voices == one + other - voice, voice].sum() >= _TOLD_AS_ANOTHER for voice in named)

    def _character(self, mention: int) -> Character | None:
        name = self._people.names[mention]
        return self._cast.bearers.get(name) if name else None

    def _table(self, weights: dict[int, float]) -> Floats:
        columns: dict[Character | None, int] = {each: column for column, each in enumerate(self._characters)}
        table = np.zeros((len(self._costs), len(columns)))
        for mention, weight in weights.items():
            if (column := columns.get(self._character(mention))) is not None:
                table[self.of_mention[mention], column] += weight
        return table

    def _cut(self) -> tuple[list[int], list[float], list[int]]:
        """Each section's first word, what a change of voice costs there, and the mentions that name a voice."""
        words = self._words
        headings = self._headings()
        starts, costs, headed = [0], [0.0], self._signatures()
        follows_opening = False
        for paragraph in paragraphs_of(words):
            voice = self._voice_in_heading(paragraph)
            if voice is not None:
                cost = _AT_NAMED_HEADING
                headed.append(voice)
            else:
                cost = headings.get(paragraph.start, _AT_HEADING if follows_opening else _ELSEWHERE)
            if paragraph.start and (cost < _ELSEWHERE or paragraph.start - starts[-1] >= _SECTION):
                starts.append(paragraph.start)
                costs.append(cost)
            follows_opening = (
                _STORY_OPENING.search(" ".join(words.lower[paragraph.start : paragraph.stop][-25:])) is not None
            )
        return starts, costs, headed

    def _headings(self) -> dict[int, float]:
        """The cost of a change at each heading's first word: less where letters give way to chapters, or the like."""
        if len(self._words) < 2 * _SECTION:
            return {}
        from antecede.english.headings import find_headings  # slow to import, and short texts have no use for it

        firsts = [bisect_left(self._words.starts, each.start) for each in find_headings(self._people.analysis.text)]
        kinds = [self._words.lower[first] for first in firsts if first < len(self._words)]
        return {
            first: _AT_NEW_KIND if kind != last_kind and kinds.count(last_kind) > 1 else _AT_HEADING
            for first, kind, last_kind in zip(firsts, kinds, ["", *kinds], strict=False)
        }

    def _signatures(self) -> list[int]:
        """The names under those letters that are the narration itself, and not a part of it."""
        analysis = self._people.analysis
        ends = [self._words.covering(span)[1] for span in find_signatures(analysis.text)]
        signers = np.flatnonzero(np.isin(self._mentions.last, ends) & self._people.is_narration)
        return list(signers[~self._people.is_fixed[signers]].tolist())

    def _voice_in_heading(self, paragraph: range) -> int | None:
        """The person in a line such as "Ana's Diary", "Narrated by Ana" or "Ana to Bo"."""
        if len(paragraph) > _LONGEST_HEADING:
            return None
        mentions, lower = self._mentions, self._words.lower
        inside = range(*np.searchsorted(mentions.first, [paragraph.start, paragraph.stop]))
        if any(mentions.pronouns[mention] or not self._people.is_narration[mention] for mention in inside):
            return None
        for mention in (each for each in inside if self._people.is_one[each]):
            name = mentions.head_words[mention]
            before, after = " ".join(lower[paragraph.start : name.start]), " ".join(lower[name.stop : paragraph.stop])
            is_sentence = "VBD" in mentions.syntax.xpos[name.stop : paragraph.stop] and lower[paragraph[-1]] == "."
            if not is_sentence and (_BEFORE_VOICE.search(before) or _AFTER_VOICE.match(after)):
                return mention
        return None

    def _calls(self) -> dict[int, float]:
        """The names that are called beside the narrator's own turns; and, against them, those called in one."""
        people = self._people
        turns, turn_of = people.outer.turns, people.outer.turn_of
        is_own = [turn.tag is not None and bool(people.is_i[turn.tag]) for turn in turns]
        calls = {}
        for mention in np.flatnonzero(people.is_vocative & (turn_of != NONE)).tolist():
            number = int(turn_of[mention])
            turn = turns[number]
            beside = [
                is_own[other]
                for other in (number - 1, number + 1)
                if 0 <= other < len(turns)
                and max(turns[other].first - turn.last, turn.first - turns[other].last) <= LONGEST_PAUSE
            ]
            if is_own[number]:
                calls[mention] = -2.0
            elif any(beside) or (turn.hearer is not None and people.is_i[turn.hearer]):
                calls[mention] = 1.0
            elif turn.tag is not None:
                calls[mention] = 0.2  # most of what a narrator reports is said to them
        return calls


def _best_path(merits: Floats, costs: list[float]) -> Ints:
    """The column for each row that gives the most in all, where a change at a row costs so much."""
    totals, came_from = merits[0], []
    columns = np.arange(merits.shape[1])
    for row, cost in zip(merits[1:], costs[1:], strict=True):
        best = totals.argmax()
        came_from.append(np.where(totals >= totals[best] - cost, columns, best))
        totals = np.maximum(totals, totals[best] - cost) + row
    path = [int(totals.argmax())]
    for previous in reversed(came_from):
        path.append(int(previous[path[-1]]))
    return np.array(path[::-1])
