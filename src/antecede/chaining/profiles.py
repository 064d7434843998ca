"""What a chain has said of its entity so far, so that it can resist a mention that conflicts with it."""

from dataclasses import dataclass, field

from antecede.analysis.attribution import Turn
from antecede.analysis.lexicon import GENDERED_NOUNS, Gender, Level, Number
from antecede.analysis.mentions import Role
from antecede.analysis.result import Analysis
from antecede.chaining.personal_names import Name, PersonalNames, related

_TAG_WORDS = 5
_MOST_NAMES = 12
_WELL_NAMED = 10  # mentions by name, after which an unrelated name is taken for a slip


@dataclass(slots=True)
class Profile:
    genders: list[int] = field(default_factory=lambda: [0] * len(Gender))
    names: dict[Name, int] = field(default_factory=dict)  # a person's
    name_words: set[str] = field(default_factory=set)  # of any other kind of entity's names, with their initials
    verb: int = -1  # the last verb of which the entity was an argument
    turn: int = -1  # the last turn of speech in which a pronoun stood for the entity
    person: int = 0  # and that pronoun's grammatical person
    party: int = -1  # the labelled speaker that it is

    @property
    def main_name(self) -> Name:
        return max(self.names, key=lambda name: (self.names[name], len(name[1])))

    def usual_names(self, share: float) -> list[Name]:
        """Those used at least this share as often as the main one."""
        most = max(self.names.values())
        return [name for name, count in self.names.items() if count >= share * most]

    @property
    def gender(self) -> int:
        most = max(self.genders[1:])
        return self.genders.index(most, 1) if most else Gender.UNKNOWN


class Profiles:
    def __init__(self, analysis: Analysis) -> None:
        mentions, speech = analysis.mentions, analysis.speech
        self.of: dict[int, Profile] = {}
        self._genders: list[int] = [
            stated or (GENDERED_NOUNS.get(head, 0) if number == Number.SINGULAR else 0)
            for stated, head, number in zip(
                mentions.gender.tolist(), analysis.spelling.head_texts, mentions.number.tolist(), strict=True
            )
        ]
        self.names = PersonalNames(analysis)
        spelling = analysis.spelling
        self._name_words = [
            {*(word[:4] for word in words), *(letters[:4] for letters in short if letters)}
            if words and found.type != "person"
            else set()
            for words, found, *short in zip(
                spelling.names, mentions.found, spelling.initials, spelling.acronyms, strict=True
            )
        ]
        is_core = ((mentions.role == Role.SUBJECT) | (mentions.role == Role.OBJECT)) & (mentions.reflexive == 0)
        is_core &= (mentions.number != Number.UNKNOWN) | (mentions.level != Level.PRONOUN)
        self._verbs: list[int] = (is_core * (mentions.governor + 1) - 1).tolist()
        self._is_object: list[bool] = (mentions.role == Role.OBJECT).tolist()
        self._persons: list[int] = mentions.person.tolist()
        is_personal = (mentions.level == Level.PRONOUN) & (mentions.number != Number.PLURAL)
        self._turns: list[int] = (is_personal * (speech.turn + 1) - 1).tolist()
        for turn, each in enumerate(speech.turns):
            # The subject of "said" is that turn's first person, and whoever it addresses is its second.
            for mention, person in ((each.speaker, 1), (each.addressee, 2)):
                if mention is not None and self._turns[mention] < 0 and _is_beside(mentions.heads[mention], each):
                    self._turns[mention], self._persons[mention] = turn, person
        self._parties: list[int] = speech.labelled_participant.tolist()

    def add(self, entity: int, mention: int) -> None:
        profile = self.of.get(entity) or self.of.setdefault(entity, Profile())
        profile.genders[self._genders[mention]] += 1
        name = self.names.of[mention]
        is_stray = sum(profile.names.values()) > _WELL_NAMED and self.has_other_name(entity, mention) if name else False
        if name and not is_stray and (name in profile.names or len(profile.names) < _MOST_NAMES):
            profile.names[name] = profile.names.get(name, 0) + 1
        if len(profile.name_words) < 4 * _MOST_NAMES:
            profile.name_words |= self._name_words[mention]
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
        if (words := self._name_words[mention]) and profile.name_words and words.isdisjoint(profile.name_words):
            return True
        gender = self._genders[mention]
        return bool(gender) and profile.gender not in (gender, Gender.UNKNOWN)

    def has_other_name(self, entity: int, mention: int) -> bool:
        """One stray name would draw all its repetitions after it, and so merge two characters."""
        name, held = self.names.of[mention], self.of[entity].names
        if not name or not held or name in held:
            return False
        usual = self.of[entity].usual_names(0.05)
        return not any(related(name, other) for other in usual) or any(
            self.names.conflict(name, other) for other in held
        )


def _is_beside(word: int, turn: Turn) -> bool:
    return turn.stretches[0][0] - _TAG_WORDS <= word <= turn.stretches[-1][1] + _TAG_WORDS
