"""The named evidence on each turn, and on each of its candidates."""

from functools import cached_property

import numpy as np

from antecede.analysis.mentions import NONE
from antecede.analysis.roles import Definiteness, Role
from antecede.analysis.tags import Tie
from antecede.arrays import Bools, Floats, Ints, ints, sigmoid
from antecede.characters.speakers.habits import habit_scores
from antecede.characters.speakers.turns import AFTER, BEFORE, FAR, NOBODY, Turns
from antecede.english.categories import Gender, Level
from antecede.english.gender import GENERIC_PEOPLE
from antecede.english.verbs import SPEECH_VERBS

_SPOKEN_OF = 6  # people in one turn
_TURN_LENGTH = 4  # what a turn adds to a distance in words of narration
_PAIRS_AT_ONCE = 2048

Columns = dict[str, Floats | Bools]


class SpeakerEvidence(Turns):
    """Each column is (turns,) or (turns, candidates). The trained weights rely on their order and their meaning."""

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
            f"{name}, turn {step:+}": column
            for name, entities, steps in cues
            for step, column in zip(
                steps, np.moveaxis(self._matches(self.around(entities, ints(steps))), 2, 0), strict=True
            )
        }
        for step in (-1, 0, 1):
            columns[f"spoken of, turn {step:+}"] = self._matches(self.around(spoken_of, step)).max(axis=2)
        steps = np.arange(1, FAR)
        for name, entities in (("tagged", self._tagged), ("called", self._called)):
            for side, sign in (("earlier", -1), ("later", 1)):
                matches = self._matches(self.around(entities, sign * steps))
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
        distances = np.abs(self._in_narration(words) - self._in_narration(self._first)[:, None])
        weights: Columns = {}
        for side, on_side in sides.items():
            for place, in_place in places.items():
                for kind, is_kind in kinds.items():
                    chosen = on_side & in_place & is_kind
                    weights[f"nearest {kind} {side}, {place}"] = chosen & (chosen.cumsum(axis=1) == 1)
                weights[f"mentions {side}, {place}"] = (on_side & in_place) / 2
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
        nearest = np.argsort(np.abs(np.arange(BEFORE + AFTER) - BEFORE * self._is_after), kind="stable")
        matches = self._matches(self._entity_of[self._narration[:, nearest]])
        met = np.where(
            matches.any(axis=2), np.take_along_axis(self._narration[:, nearest], matches.argmax(axis=2), 1), NONE
        )
        columns: Columns = {}
        for name, mentions in (("I", self._i), ("you", self._you), ("tag", self._tags)):
            exists = (met != NONE) & (mentions != NONE)[:, None] & (met != mentions[:, None])
            turns, places = np.nonzero(exists)
            own, other = mentions[turns], met[turns, places]
            cosines = np.zeros(met.shape)
            cosines[turns, places] = _cosines(self._mentions.vectors, own, other)
            mean = cosines.sum(axis=1, keepdims=True) / exists.sum(axis=1, keepdims=True).clip(1)
            columns[f"like its {name}"] = 5 * exists * (cosines - mean)
        return columns


def _cosines(vectors: Floats, ones: Ints, others: Ints) -> Floats:
    """Between pairs of rows, a few at a time, since a book has many."""
    cosines = np.zeros(len(ones))
    for start in range(0, len(ones), _PAIRS_AT_ONCE):
        one, other = (vectors[rows[start : start + _PAIRS_AT_ONCE]] for rows in (ones, others))
        lengths = np.linalg.norm(one, axis=1) * np.linalg.norm(other, axis=1)
        cosines[start : start + _PAIRS_AT_ONCE] = (one * other).sum(axis=1) / (lengths + 1e-6)
    return cosines
