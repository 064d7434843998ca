"""The mentions of a text as columns, with what their syntax says of each."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from antecede.analysis.name_words import naming_word, whole_name
from antecede.analysis.roles import definiteness_of, role_of, subject_of_predicate
from antecede.analysis.syntax import Syntax
from antecede.arrays import Bools, Floats, Ints, Span, ints
from antecede.english.categories import Gender, Level, Number, Person
from antecede.english.pronouns import PRONOUNS, REFLEXIVES, Pronoun

NONE = -1  # in an array of words, mentions or other numbered things


class PredictedMention(NamedTuple):
    """A mention as the encoder or the caller gives it.

    Attributes:
        first: Its first word.
        last: Its last word.
        type: Its entity type.
        guessed_gender: The encoder's guess, as a `Gender`.
        probability: That the span is a mention.
        head: Its head word, if the caller gave one.
        level: Its level, if the caller gave one.
        span: Its characters, if the caller gave them. They need not end where words do.
    """

    first: int
    last: int
    type: str
    guessed_gender: int = Gender.UNKNOWN
    probability: float = 1.0
    head: int | None = None
    level: Level | None = None
    span: Span | None = None


@dataclass(frozen=True)
class Mentions:
    """Mentions in document order, an outer one before those inside it. Each list or array has one value a mention."""

    syntax: Syntax
    predicted: Sequence[PredictedMention]
    vectors: Floats

    def __len__(self) -> int:
        return len(self.predicted)

    @cached_property
    def spans(self) -> list[Span]:
        """Offsets in the text."""
        return [mention.span or self.syntax.words.span(mention.first, mention.last) for mention in self.predicted]

    @cached_property
    def first(self) -> Ints:
        """The first word."""
        return ints(mention.first for mention in self.predicted)

    @cached_property
    def last(self) -> Ints:
        """The last word."""
        return ints(mention.last for mention in self.predicted)

    @cached_property
    def heads(self) -> list[int]:
        """The head word, as a list for loops."""
        head_of = self.syntax.head_of
        return [head_of(each.first, each.last) if each.head is None else each.head for each in self.predicted]

    @cached_property
    def head(self) -> Ints:
        """The head word, as an array."""
        return ints(self.heads)

    @cached_property
    def sentence(self) -> Ints:
        """The sentence of the head."""
        return ints(self.syntax.sentence_of[head] for head in self.heads)

    @cached_property
    def pronouns(self) -> list[Pronoun | None]:
        """The personal pronoun that the mention is, if any."""
        lower, upos = self.syntax.words.lower, self.syntax.upos
        return [
            None if is_list or upos[head] in ("PROPN", "NOUN", "NUM") else PRONOUNS.get(lower[head])
            for head, is_list in zip(self.heads, self.coordinated, strict=True)
        ]

    @cached_property
    def coordinated(self) -> list[bool]:
        """Whether the mention is a list, such as "Ana and Bo"."""
        relations, children = self.syntax.relations, self.syntax.children
        return [
            mention.last > head
            and any(relations[child] == "conj" and head < child <= mention.last for child in children[head])
            for mention, head in zip(self.predicted, self.heads, strict=True)
        ]

    @cached_property
    def level(self) -> Ints:
        """The `Level`: name, nominal or pronoun."""
        return ints(map(self._level_of, self.predicted, self._naming_words, self.pronouns))

    @cached_property
    def head_words(self) -> list[range]:
        """A name's head is the whole name; any other mention's is one word."""
        is_name = (self.level == Level.NAME.value).tolist()
        return [
            whole_name(self.syntax, word, mention.first, mention.last) if is_whole else range(word, word + 1)
            for mention, word, is_whole in zip(self.predicted, self._naming_words, is_name, strict=True)
        ]

    @cached_property
    def number(self) -> Ints:
        """The grammatical `Number`."""
        return ints(map(self._number_of, self.heads, self.pronouns, self.coordinated))

    @cached_property
    def person(self) -> Ints:
        """The grammatical `Person`."""
        return ints(pronoun.person if pronoun else Person.THIRD for pronoun in self.pronouns)

    @cached_property
    def reflexive(self) -> Bools:
        """Whether the mention is a pronoun such as "herself"."""
        lower = self.syntax.words.lower
        pairs = zip(self.heads, self.pronouns, strict=True)
        return np.array([pronoun is not None and lower[head] in REFLEXIVES for head, pronoun in pairs], bool)

    @cached_property
    def role(self) -> Ints:
        """The grammatical `Role`."""
        return ints(role_of(self.syntax, head) for head in self.heads)

    @cached_property
    def governor(self) -> Ints:
        """The word that the head depends on."""
        return ints(self.syntax.parents[head] for head in self.heads)

    @cached_property
    def definiteness(self) -> Ints:
        """The `Definiteness`."""
        pairs = zip(self.predicted, self.heads, strict=True)
        return ints(definiteness_of(self.syntax, mention.first, head) for mention, head in pairs)

    @cached_property
    def headed_by(self) -> dict[int, int]:
        """For a word, the innermost mention that it heads."""
        return {head: mention for mention, head in enumerate(self.heads)}

    @cached_property
    def apposed_to(self) -> Ints:
        """The head word that the mention stands in apposition to, or NONE."""
        syntax = self.syntax
        return ints(syntax.parents[head] if syntax.relations[head] == "appos" else NONE for head in self.heads)

    @cached_property
    def predicated_of(self) -> Ints:
        """The head word of which the mention is said, as "a pilot" is of "Ana" in "Ana is a pilot"; or NONE."""
        subjects = (subject_of_predicate(self.syntax, head) for head in self.heads)
        return ints(NONE if subject is None else subject for subject in subjects)

    @cached_property
    def _naming_words(self) -> list[int]:
        """A head or a level that the caller gave stands as it is."""
        return [
            naming_word(self.syntax, head, mention.last) if mention.head is None and mention.level is None else head
            for mention, head in zip(self.predicted, self.heads, strict=True)
        ]

    def _level_of(self, mention: PredictedMention, word: int, pronoun: Pronoun | None) -> Level:
        if mention.level is not None:
            return mention.level
        tag = self.syntax.upos[word]
        if pronoun or (mention.first == mention.last and tag in ("PRON", "DET")):
            return Level.PRONOUN
        return Level.NAME if tag == "PROPN" else Level.NOMINAL

    def _number_of(self, head: int, pronoun: Pronoun | None, is_list: bool) -> Number:
        if pronoun:
            return pronoun.number
        features = self.syntax.features[head]
        if is_list or "Number=Plur" in features or "Number=Ptan" in features:
            return Number.PLURAL
        return Number.SINGULAR if "Number=Sing" in features else Number.UNKNOWN


def in_document_order(spans: Ints) -> Ints:
    """The order of (first, last) rows that `Mentions` expects."""
    return np.lexsort((-spans[:, 1], spans[:, 0]))
