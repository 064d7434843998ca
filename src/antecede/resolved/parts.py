"""The parts of a resolved text. Offsets are half-open, count code points, and index the caller's own text."""

from bisect import bisect_left
from dataclasses import dataclass, field, fields
from operator import attrgetter
from typing import Any, Literal

LevelName = Literal["name", "nominal", "pronoun"]
NumberName = Literal["singular", "plural"]
GenderName = Literal["masculine", "feminine", "neuter"]


@dataclass(frozen=True, slots=True)
class Mention:
    """A phrase that refers to something: "Marie Curie", "the chemist" or "she".

    Attributes:
        start: Its first character. `document.text[start:end] == text`, always.
        end: One past its last character.
        text: The phrase as it is written.
        head: The word that the phrase is built around. A name's head is the whole name.
        level: "name", "nominal" (a phrase with a common noun) or "pronoun".
        number: "singular", "plural", or None if it does not show.
        confidence: The probability that its link is right or, for an entity's first mention, that it has none.
        entity_id: The `id` of the entity that it refers to.
        head_start: The head's first character.
        head_end: One past the head's last character.
    """

    start: int
    end: int
    text: str
    head: str
    level: LevelName
    number: NumberName | None
    confidence: float
    entity_id: int
    head_start: int = field(repr=False)
    head_end: int = field(repr=False)

    def __reduce__(self) -> tuple[Any, ...]:
        return Mention, _MENTION_VALUES(self)


@dataclass(frozen=True, slots=True)
class Entity:
    """A person or thing, with the chain of mentions that refer to it.

    Attributes:
        id: Its number, which means nothing outside its own document.
        name: Its fullest proper name; without one, its first description or pronoun.
        type: Such as "person" or "place". The scheme fixes the types.
        mentions: In the order of the text.
        aliases: Its other whole names, the commonest first.
        gender: "masculine", "feminine" or "neuter", from its pronouns; None if they show none.
        members: For a group such as "Ana and Bo", the entities in it.
        key: The key of the `Known` that it is, or None.
        is_named: Whether `name` is a proper name, and not a description, a pronoun or a list.
        name_counts: (name, count) pairs: how many mentions use `name`, and each of `aliases`. Empty unless named.
        descriptions: What the text says that it is, such as "chief executive of Halvex", in the order of the text.
        is_name_fixed: Whether the caller gave `name`, by a `Known` or a correction, so that nothing else changes it.
    """

    id: int
    name: str
    type: str | None
    mentions: tuple[Mention, ...] = field(repr=False)
    aliases: tuple[str, ...] = ()
    gender: GenderName | None = None
    members: tuple["Entity", ...] = field(default=(), repr=False)
    key: str | int | None = field(default=None, repr=False)
    is_named: bool = field(default=False, repr=False)
    name_counts: tuple[tuple[str, int], ...] = field(default=(), repr=False)
    descriptions: tuple[str, ...] = field(default=(), repr=False)
    is_name_fixed: bool = field(default=False, repr=False)

    def mention_at(self, start: int, end: int) -> Mention | None:
        """Its mention with these offsets, if it has one."""
        place = bisect_left(self.mentions, (start, -end), key=lambda mention: (mention.start, -mention.end))
        return next((each for each in self.mentions[place : place + 1] if (each.start, each.end) == (start, end)), None)

    def __reduce__(self) -> tuple[Any, ...]:
        return Entity, _ENTITY_VALUES(self)


# Every result crosses from a worker process, and a frozen dataclass's own way to be pickled is slow.
_MENTION_VALUES, _ENTITY_VALUES = (attrgetter(*(each.name for each in fields(kind))) for kind in (Mention, Entity))


@dataclass(frozen=True, slots=True)
class Sentence:
    """A sentence, with its offsets and its text."""

    start: int
    end: int
    text: str


@dataclass(frozen=True, slots=True)
class Quotation:
    """Direct speech: a quotation with its marks, or a turn of a transcript.

    Attributes:
        start: Its first character.
        end: One past its last character.
        text: The speech as it is written.
        speaker: Who says it, if that is known.
        addressee: To whom, if that is known.
        confidence: The probability that the speaker is right. None without a speaker, and in a document that
            release 0.3.0 stored.
        attribution: The mention that says who speaks: "she" in "she said", or a turn's label. None if none does.
        inner: The quotations within it, which have their own speakers.
    """

    start: int
    end: int
    text: str
    speaker: Entity | None
    addressee: Entity | None
    confidence: float | None = None
    attribution: Mention | None = field(default=None, repr=False)
    inner: tuple["Quotation", ...] = field(default=(), repr=False)
