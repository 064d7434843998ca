"""The people who may speak each turn, and the named evidence on each of them.

Arrays are (turns,) for a turn, (turns, places) for the entities at some places around it, and (turns, candidates).
"""

from functools import cached_property

import numpy as np

from antecede.analysis.mentions import NONE
from antecede.analysis.roles import Definiteness, Role
from antecede.analysis.tags import Tie
from antecede.arrays import Bools, Floats, Ints, ints, sigmoid
from antecede.chaining.chains import Chains
from antecede.characters.people import Dialogue, people_of
from antecede.characters.speakers.habits import habit_scores
from antecede.english.categories import Gender, Level
from antecede.english.gender import GENERIC_PEOPLE
from antecede.english.verbs import SPEECH_VERBS

CANDIDATES = 9  # for a turn. The last stands for someone whom the text does not mention nearby.
NOBODY = -2  # that last one's entity
_CONVERSATION_GAP = 500  # words without speech, which no alternation spans
_BEFORE, _AFTER = 24, 10  # mentions of people in the narration that are looked at
_FAR = 16  # turns that are looked at on each side
_SPOKEN_OF = 6  # people in one turn
_TURN_LENGTH = 4  # what a turn adds to a distance in words of narration

Columns = dict[str, Floats | Bools]


class SpeakerEvidence:
    """The evidence on one dialogue's turns, under the chains as they stand."""

    def __init__(self, chains: Chains, dialogue: Dialogue) -> None:
        self._chains, self._dialogue, self._people = chains, dialogue, people_of(chains.analysis)
        self._mentions, turns = chains.analysis.mentions, dialogue.turns
        self._entity_of = np.array([*chains.entity_of, NONE])  # so that no mention has no entity
        self._first, self._last = ints(turn.first for turn in turns), ints(turn.last for turn in turns)
        self._tags = ints(NONE if turn.tag is None else turn.tag for turn in turns)
        self._pause = np.append(_CONVERSATION_GAP, self._first[1:] - self._last[:-1] - 1).clip(0, _CONVERSATION_GAP)
        self._pause[1:][dialogue.frames[1:] != dialogue.frames[:-1]] = _CONVERSATION_GAP
        self.opens_conversation: Bools = self._pause == _CONVERSATION_GAP
        self._conversation = np.cumsum(self.opens_conversation)
        people = self._people
        self._tagged = self._entity_of[self._tags]
        self._hearer = self._entity_of[ints(NONE if turn.hearer is None else turn.hearer for turn in turns)]
        self._vocatives = self._in_turns(people.is_vocative, 1)[:, 0]
        self._called = self._entity_of[self._vocatives]
        self._i, self._you = (self._in_turns(each, 1)[:, 0] for each in (people.is_i, people.is_you))
        self._narration, self._is_after = self._narration_around()
        self.candidates: Ints = self._candidates()

    def around(self, values: np.ndarray, step: int, missing: float = NONE) -> np.ndarray:
        """For each turn, the value of the one that is so many turns on in its conversation."""
        others = np.arange(len(values)) + step
        inside = others.clip(0, len(values) - 1)
        exists = (others == inside) & (self._conversation[inside] == self._conversation)
        return np.where(exists.reshape(-1, *[1] * (values.ndim - 1)), values[inside], missing)

    @cached_property
    def of_turns(self) -> Columns:
        """What holds of a turn whoever speaks it. It also says how likely the turn is to answer the one before."""
        turns, people, tags = self._dialogue.turns, self._people, self._tags
        forms, lemmas = self._mentions.syntax.words.forms, self._chains.analysis.spelling.lemmas
        is_tagged, levels = tags != NONE, np.append(self._mentions.level, NONE)[tags]
        paragraphs = ints(turn.paragraph.start for turn in turns)
        own: Columns = {
            "tagged": is_tagged,
            "pause": np.log1p(self._pause) / 3,
            "no pause": self._pause == 0,
            "opens its paragraph": self._first <= paragraphs + 1,
            "ends its paragraph": self._last + 1 >= ints(turn.paragraph.stop for turn in turns),
            "length": np.log1p(self._last - self._first) / 4,
            "question": np.array([forms[last - 1] == "?" for last in self._last.tolist()], bool),
            "calls someone": self._vocatives != NONE,
        }
        has_two_tags = is_tagged & (self.around(tags, -1) != NONE)
        return {
            **own,
            **{f"{name}, turn {step:+}": self.around(own[name], step, 0) for name in own for step in (-1, 1)},
            **{f"tie {tie.name.lower()}": np.array([turn.tie is tie for turn in turns], bool) for tie in Tie},
            "tag is a name": levels == Level.NAME,
            "tag is a description": levels == Level.NOMINAL,
            "tag could be anyone": np.array(
                [tag != NONE and lemmas[tag] in GENERIC_PEOPLE for tag in tags.tolist()], bool
            ),
            "tag is someone's": is_tagged & (self._mentions.definiteness[tags] == Definiteness.POSSESSED),
            "tag is he or she": is_tagged & people.is_he_or_she[tags],
            "tag is I": is_tagged & people.is_i[tags],
            "tag's link": is_tagged
            * sigmoid(np.array([self._chains.links[tag].log_odds for tag in tags.tolist()]) / 2),
            "shares a paragraph": paragraphs == self.around(paragraphs, -1),
            "both tagged": has_two_tags,
            "opens a conversation": self.opens_conversation,
            "is second": self.around(self.opens_conversation, -1, 0),
            "says I": self._i != NONE,
            "says you": self._you != NONE,
        }

    @cached_property
    def of_candidates(self) -> Columns:
        """What holds of each candidate for each turn."""
        sources = self._from_turns, self._from_narration, self._from_entities, self._from_habits, self._from_vectors
        return {name: column for source in sources for name, column in source().items()}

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
        steps = np.append(-1 - np.arange(_BEFORE), np.arange(_AFTER))
        places = np.searchsorted(self._mentions.first[mentions], self._first)[:, None] + steps
        return np.append(mentions, NONE)[np.where((places >= 0) & (places < len(mentions)), places, -1)], steps >= 0

    def _candidates(self) -> Ints:
        narration = self._entity_of[self._narration]
        before, after = narration[:, :_BEFORE].T, narration[:, _BEFORE:].T
        near = [self.around(each, step) for step in (0, -1, 1, -2, 2) for each in (self._tagged, self._called)]
        far = [self.around(self._tagged, sign * step) for step in range(3, _FAR) for sign in (-1, 1)]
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

    def _from_turns(self) -> Columns:
        people = self._people
        spoken_of = self._entity_of[
            self._in_turns((people.is_one & ~people.is_i & ~people.is_you & ~people.is_vocative), _SPOKEN_OF)
        ]
        cues = [
            ("its tag's subject", self._tagged, range(-4, 5)),
            ("its tag's object", self._hearer, range(-2, 2)),
            ("called", self._called, range(-3, 4)),
            ("linked to its I", self._entity_of[self._i], range(-2, 3)),
            ("linked to its you", self._entity_of[self._you], range(-1, 2)),
        ]
        columns: Columns = {
            f"{name}, turn {step:+}": self._is(self.around(entities, step))
            for name, entities, steps in cues
            for step in steps
        }
        for step in (-1, 0, 1):
            columns[f"spoken of, turn {step:+}"] = self._matches(self.around(spoken_of, step)).max(axis=2)
        steps = np.arange(1, _FAR)
        for name, entities in (("tagged", self._tagged), ("called", self._called)):
            for side, sign in (("earlier", -1), ("later", 1)):
                matches = self._matches(
                    np.column_stack([self.around(entities, sign * step) for step in steps.tolist()])
                )
                columns[f"{name} {side}"] = np.log1p(matches @ 0.85**steps)
        return columns

    def _from_narration(self) -> Columns:
        mentions, syntax, turns = self._mentions, self._mentions.syntax, self._dialogue.turns
        around, is_after = self._narration, self._is_after
        words, governors = mentions.first[around], mentions.governor[around]
        is_subject = (mentions.role[around] == Role.SUBJECT) & (around != NONE)
        verbs, inverse = np.unique(governors, return_inverse=True)
        is_main = ints(syntax.relations[verb] == "root" for verb in verbs.tolist())[inverse].reshape(around.shape) > 0
        speaks = (
            ints(syntax.words.lower[verb] in SPEECH_VERBS for verb in verbs.tolist())[inverse].reshape(around.shape) > 0
        )
        start, stop = np.array([(turn.paragraph.start, turn.paragraph.stop) for turn in turns]).T[:, :, None]
        in_paragraph = (start <= words) & (words < stop)
        earlier_turn, later_turn = np.append(0, self._last[:-1]), np.append(self._first[1:], len(syntax.words))
        is_beside = (earlier_turn[:, None] <= words) & (words < later_turn[:, None]) & ~np.isin(around, self._tags)
        sides = {"before": ~is_after, "after": is_after}
        places = {"in its paragraph": is_beside & in_paragraph, "in another paragraph": is_beside & ~in_paragraph}
        kinds = {
            "mention": around != NONE,
            "subject": is_subject,
            "main subject": is_subject & is_main,
            "speaking subject": is_subject & speaks,
        }
        weights: Columns = {}
        for side, on_side in sides.items():
            for place, in_place in places.items():
                for kind, is_kind in kinds.items():
                    chosen = on_side & in_place & is_kind
                    weights[f"nearest {kind} {side}, {place}"] = chosen & (chosen.cumsum(axis=1) == 1)
                weights[f"mentions {side}, {place}"] = (on_side & in_place) / 2
            distances = np.abs(self._in_narration(words) - self._in_narration(self._first)[:, None])
            for reach in (30, 200):
                weights[f"subjects within {reach} {side}"] = (on_side & is_subject) * np.exp(-distances / reach)
                weights[f"mentions within {reach} {side}"] = on_side * np.exp(-distances / reach)
        sums = np.log1p(
            self._matches(self._entity_of[around]) @ np.stack(list(weights.values()), axis=2, dtype=np.float32)
        )
        return dict(zip(weights, np.moveaxis(sums, 2, 0), strict=True))

    def _in_narration(self, words: Ints) -> Ints:
        """The places of words, were each turn only a few words long."""
        saved = np.append(0, np.cumsum((self._last - self._first - _TURN_LENGTH).clip(0)))
        return np.asarray(words - saved[np.searchsorted(self._last, words)])

    def _from_entities(self) -> Columns:
        people, candidates, mentions = self._people, self.candidates, self._mentions

        def count(chosen: np.ndarray) -> Floats:
            return np.bincount(self._entity_of[:-1][chosen], minlength=len(mentions) + 2)[candidates].astype(float)

        genders = np.append(self._chains.analysis.gender.likely, Gender.UNKNOWN)
        masculine, feminine = (count(genders[:-1] == gender) for gender in (Gender.MASCULINE, Gender.FEMININE))
        leaning = (masculine - feminine) / (masculine + feminine + 1)
        signs = (genders == Gender.MASCULINE).astype(float) - (genders == Gender.FEMININE)
        is_frame, tags = self._dialogue.is_frame, count(self._tags[self._tags != NONE]) - self._is(self._tagged)
        return {
            "nobody": candidates == NOBODY,
            "named": count(mentions.level == Level.NAME) > 0,
            "only pronouns": count(mentions.level != Level.PRONOUN) == 0,
            "only in speech": count(is_frame) == 0,
            "narrator": count(is_frame & people.is_i) > 0.3 * count(is_frame),
            "mentions": np.log1p(count(is_frame).clip(max=100)) / 4,
            "tags": np.log1p(tags.clip(max=30)) / 3,
            "share of tags": tags / (tags.sum(axis=1, keepdims=True) + 1),
            "its tag's gender": leaning * signs[self._tags, None],
            **{
                f"gender called, turn {step:+}": leaning * signs[self.around(self._vocatives, step), None]
                for step in (-1, 0, 1)
            },
        }

    def _from_habits(self) -> Columns:
        lower, heads = self._mentions.syntax.words.lower, self._chains.analysis.spelling.head_texts
        people = self._people
        words = (
            dict.fromkeys(word for first, last in turn.stretches for word in lower[first : last + 1])
            for turn in self._dialogue.turns
        )
        is_named = people.is_vocative | (people.is_one & (self._mentions.level != Level.PRONOUN))
        names = (
            dict.fromkeys((heads[each], people.is_vocative[each]) for each in row if each != NONE)
            for row in self._in_turns(is_named, _SPOKEN_OF).tolist()
        )
        beside = np.column_stack([self.around(self._tagged, step) for step in (-1, 1)]).tolist()
        partners = (dict.fromkeys(each for each in row if each != NONE) for row in beside)
        return {
            name: np.arcsinh(habit_scores(habits, self._tagged, self.candidates, smoothing))
            for name, habits, smoothing in (
                ("its words", words, 1500),
                ("its names", names, 20),
                ("its partners", partners, 5),
            )
        }

    def _from_vectors(self) -> Columns:
        """Only the angles between the encoder's vectors are read, so that one scorer serves every encoder."""
        nearest = np.argsort(np.abs(np.arange(_BEFORE + _AFTER) - _BEFORE * self._is_after), kind="stable")
        matches = self._matches(self._entity_of[self._narration[:, nearest]])
        met = np.where(
            matches.any(axis=2), np.take_along_axis(self._narration[:, nearest], matches.argmax(axis=2), 1), NONE
        )
        vectors = self._mentions.vectors
        lengths = np.sqrt(np.einsum("md,md->m", vectors, vectors)) + 1e-6
        columns: Columns = {}
        for name, mentions in (("I", self._i), ("you", self._you), ("tag", self._tags)):
            exists = (met != NONE) & (mentions != NONE)[:, None] & (met != mentions[:, None])
            turns, places = np.nonzero(exists)
            own, other = mentions[turns], met[turns, places]
            cosines = np.zeros(met.shape)
            cosines[turns, places] = np.einsum("pd,pd->p", vectors[own], vectors[other]) / (
                lengths[own] * lengths[other]
            )
            mean = cosines.sum(axis=1, keepdims=True) / exists.sum(axis=1, keepdims=True).clip(1)
            columns[f"like its {name}"] = 5 * exists * (cosines - mean)
        return columns
