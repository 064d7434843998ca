"""What a chain has said of its entity so far, so that it can resist a mention that conflicts with it."""

from dataclasses import dataclass, field

from antecede.analysis.lexicon import Gender, Level, Number
from antecede.analysis.mentions import Role
from antecede.analysis.result import Analysis

_MOST_NAMES = 12
Name = tuple[str, tuple[str, ...]]  # a title, and the other words


@dataclass(slots=True)
class Profile:
    genders: list[int] = field(default_factory=lambda: [0] * len(Gender))
    names: dict[Name, int] = field(default_factory=dict)  # a person's
    verb: int = -1  # the last verb of which the entity was an argument
    turn: int = -1  # the last turn of speech in which a pronoun stood for the entity
    person: int = 0  # and that pronoun's grammatical person
    party: int = -1  # the labelled speaker that it is

    @property
    def gender(self) -> int:
        most = max(self.genders[1:])
        return self.genders.index(most, 1) if most else Gender.UNKNOWN


class Profiles:
    def __init__(self, analysis: Analysis) -> None:
        mentions, spelling, speech = analysis.mentions, analysis.spelling, analysis.speech
        self.of: dict[int, Profile] = {}
        self._genders: list[int] = mentions.gender.tolist()
        self.names: list[Name | None] = [
            (head[0].rstrip(".") if title >= 0 else "", tuple(name)) if name and found.type == "person" else None
            for name, head, title, found in zip(
                spelling.names, spelling.heads, spelling.title.tolist(), mentions.found, strict=True
            )
        ]
        is_core = ((mentions.role == Role.SUBJECT) | (mentions.role == Role.OBJECT)) & (mentions.reflexive == 0)
        is_core &= (mentions.number != Number.UNKNOWN) | (mentions.level != Level.PRONOUN)
        self._verbs: list[int] = (is_core * (mentions.governor + 1) - 1).tolist()
        self._is_object: list[bool] = (mentions.role == Role.OBJECT).tolist()
        self._persons: list[int] = mentions.person.tolist()
        is_personal = (mentions.level == Level.PRONOUN) & (mentions.number != Number.PLURAL)
        self._turns: list[int] = (is_personal * (speech.turn + 1) - 1).tolist()
        self._parties: list[int] = speech.labelled_participant.tolist()

    def add(self, entity: int, mention: int) -> None:
        profile = self.of.get(entity) or self.of.setdefault(entity, Profile())
        profile.genders[self._genders[mention]] += 1
        name = self.names[mention]
        if name and (name in profile.names or len(profile.names) < _MOST_NAMES):
            profile.names[name] = profile.names.get(name, 0) + 1
        if self._verbs[mention] >= 0:
            profile.verb = self._verbs[mention]
        if self._turns[mention] >= 0:
            profile.turn, profile.person = self._turns[mention], self._persons[mention]
        if self._parties[mention] >= 0:
            profile.party = self._parties[mention]

    def conflicts(self, entity: int, mention: int) -> bool:
        profile = self.of[entity]
        if self._is_object[mention] and self._verbs[mention] == profile.verb >= 0:
            return True
        if self._turns[mention] == profile.turn >= 0 and self._persons[mention] != profile.person:
            return True
        if profile.party != self._parties[mention] and min(profile.party, self._parties[mention]) >= 0:
            return True
        gender = self._genders[mention]
        if gender and profile.gender not in (gender, Gender.UNKNOWN):
            return True
        name = self.names[mention]
        return bool(name and name not in profile.names and any(names_conflict(name, other) for other in profile.names))

    def is_party(self, mention: int) -> int:
        return self._parties[mention]


def names_conflict(one: Name, other: Name) -> bool:
    """Two people of one family: "Ana Roy" and "Eva Roy", or "Mrs. Roy" and "Miss Roy"."""
    (title, words), (other_title, other_words) = one, other
    if {title, other_title} in ({"mr", "mrs"}, {"mr", "miss"}, {"mrs", "miss"}, {"sir", "lady"}, {"lord", "lady"}):
        return True
    if len(words) < 2 or len(other_words) < 2 or words[-1] != other_words[-1]:
        return False
    return not any(a.startswith(b[:3]) or b.startswith(a[:3]) for a in words[:-1] for b in other_words[:-1])
