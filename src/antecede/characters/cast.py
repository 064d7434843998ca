"""Which of a text's personal names belong to one character."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import product

from antecede.analysis.known_names import sole
from antecede.analysis.result import Analysis
from antecede.characters.name_evidence import NARRATOR, NameEvidence, Tally
from antecede.english.categories import Gender
from antecede.english.names import Name, NameRelation, relate_people, short_forms, without_title
from antecede.english.names.variants import familiar_forms, is_familiar_form
from antecede.known.entity import Known

SAME_NAME, ONLY_FULL_NAME = "the same name", "the only full name"
ANSWERS_TO_IT, MARRIED_NAME = "answers to the name", "a married name"
LINKED_NAMES = "names that are never apart"
_LEAST_WISHED, _WISHED_SHARE = 5.0, 0.3  # of the rarer name's uses
_DOMINANCE = 2.5  # a name goes to the one of its possible bearers for whom this many times as much speaks
_USUAL = 6  # uses of a name, from which its habits tell more than each single link does
_CHANCE = 0.015  # of a name's uses, which may seem to be another's by a wrong parse
_CHANCE_WITHOUT_TITLE = 0.06
_MOST_BEARERS = 50  # compared with one name
_LEAST_ANSWERS, _ANSWERED_SHARE = 3, 0.5
_SPOKEN_SHARE = 0.75  # of the uses of a name that only the other characters use
_TOLD_SHARE = 0.2  # of the uses of a name that is not the narrator's, those that are subjects in the narration
_GENDER_MARGIN = 0.7
_WIFE_TITLES = ("mrs", "lady", "madame", "mme")


@dataclass(eq=False)
class Character:
    """Someone with one name or several."""

    names: dict[Name, str]  # with the reason why each is theirs
    uses: int
    genders: Counter[int] = field(default_factory=Counter)
    known: Known | None = None

    @property
    def gender(self) -> Gender:
        """What a title states, or else what most of the pronouns show."""
        titled = next((name.gender for name in self.names if name.gender), None)
        shown = (gender for gender, count in self.genders.items() if count > _GENDER_MARGIN * self.genders.total())
        return titled or Gender(next(shown, Gender.UNKNOWN))


class Cast:
    """The characters of a text.

    Attributes:
        bearers: Each name's character.
        shared: For a name that several characters bear, as a family does its surname, those characters.
    """

    def __init__(self, analysis: Analysis, evidence: NameEvidence) -> None:
        self._evidence = evidence
        self.bearers: dict[Name, Character] = {}
        self.shared: dict[Name, list[Character]] = {}
        self._by_word: dict[str, list[Name]] = defaultdict(list)
        self._by_known: dict[Known, Character] = {}
        surnames = {name.words[-1] for name in evidence.mentions if name.title or len(name.words) > 1}
        given_names = {name.words[0] for name in evidence.mentions if len(name.words) > 1}

        def vagueness(name: Name) -> tuple[int, bool, bool, bool, int]:
            is_bare_surname = not name.title and name.words[0] in surnames - given_names
            return -len(name.words), is_bare_surname, bool(name.title), name.title in _WIFE_TITLES, -self._uses(name)

        for name in sorted(evidence.mentions, key=vagueness):
            owners = analysis.owners.get(evidence.mentions[name][0], frozenset())
            if len(owners) < 2:  # the caller has said whose a shared alias may be
                self._enter(name, sole(owners))
        self._join_abbreviations(analysis)
        self._join_married_names()
        self._join_spoken_names()
        self._join_linked_names()

    @property
    def characters(self) -> list[Character]:
        """Each character once."""
        return list(dict.fromkeys(self.bearers.values()))

    def join(self, kept: Character, absorbed: Character, reason: str) -> None:
        """Give one character the names of another."""
        if kept is absorbed:
            return
        for name in absorbed.names:
            kept.names[name], self.bearers[name] = reason, kept
        kept.uses += absorbed.uses
        kept.genders += absorbed.genders
        kept.known = kept.known or absorbed.known

    def may_be_one(self, one: Character, other: Character, chance: float = _CHANCE) -> bool:
        """Whether neither the caller, their genders nor the way in which they meet shows them to be two."""
        if (
            one is other
            or (one.known and other.known)
            or Gender.UNKNOWN != one.gender != other.gender != Gender.UNKNOWN
        ):
            return False
        if self._is_narrators(one, beside=other) or self._is_narrators(other, beside=one):
            return False
        return _total(self._evidence.apart, one, other) < 1 + chance * (min(one.uses, other.uses) - 1)

    def _is_narrators(self, called: Character, *, beside: Character) -> bool:
        """Whether the narrator answers to one character's names, and tells of the other."""
        evidence = self._evidence
        answers = sum(evidence.answers[name].get(NARRATOR, 0) for name in called.names)
        if answers < _LEAST_ANSWERS or answers < _ANSWERED_SHARE * sum(
            sum(evidence.answers[name].values()) for name in called.names
        ):
            return False
        told_of = sum(evidence.told_of[name] for name in beside.names)
        return self._is_spoken(called) and told_of >= max(_USUAL, _TOLD_SHARE * beside.uses)

    def _is_spoken(self, character: Character) -> bool:
        """Whether its names are used by the other characters, and hardly by the narration."""
        return sum(self._evidence.narrated[name] for name in character.names) <= (1 - _SPOKEN_SHARE) * character.uses

    def _uses(self, name: Name) -> int:
        return len(self._evidence.mentions[name])

    def _enter(self, name: Name, known: Known | None) -> None:
        """Give a name to one of those whose fuller names are entered, or else to a new character."""
        own = Character({name: SAME_NAME}, self._uses(name), self._evidence.genders[name].copy(), known)
        merits = {self._by_known[known]: 1.0} if known in self._by_known and known else self._merits(name, own)
        ranked = sorted(merits, key=lambda each: -merits[each])
        if len(ranked) > 1 and (own.uses < _USUAL or merits[ranked[0]] < _DOMINANCE * merits[ranked[1]]):
            if not known:
                self.shared[name] = ranked
                return
            ranked = []
        self.bearers[name] = own
        if ranked:
            is_same = any(without_title(other) == without_title(name) for other in ranked[0].names)
            self.join(ranked[0], own, SAME_NAME if is_same else ONLY_FULL_NAME)
        if known:
            self._by_known[known] = self.bearers[name]
        for key in {*name.words, *familiar_forms(name.words[0]), name.words[0][:3]}:
            self._by_word[key].append(name)

    def _merits(self, name: Name, own: Character) -> dict[Character, float]:
        """How much speaks for each character whose name this could be."""
        evidence = self._evidence
        keys = (name.words[-1], name.words[0], name.words[0][:3], *familiar_forms(name.words[0]))
        similar = [*(other for key in keys for other in self._by_word[key][:_MOST_BEARERS]), *evidence.stated[name]]
        supports: dict[Character, float] = {}
        familiar: dict[Character, float] = {}
        for character in dict.fromkeys(self.bearers[other] for other in similar if other in self.bearers):
            if _total(evidence.stated, own, character) and not (own.known and character.known):
                return {character: 1.0}
            is_conflicting = any(self._conflict(name, other) for other in character.names)
            if is_conflicting or not self.may_be_one(own, character, self._chance(name, character)):
                continue
            if len(name.words) > 1 and without_title(name) in map(without_title, character.names):
                return {character: 1.0}
            support = _total(evidence.linked, own, character) + 2 * _total(evidence.answers, own, character)
            if any(_shortens(name, other) or (support and _fits(name, other)) for other in character.names):
                supports[character] = support
            elif any(_is_diminutive(name, other) or _is_diminutive(other, name) for other in character.names):
                familiar[character] = support
            elif any(_is_familiar(name, other) or _is_listed_form(other, name) for other in character.names):
                # "Mary" begins as "Martha" does, so two names in common use need more than their spelling.
                support += _total(evidence.wished, own, character)
                if support >= 1 or min(own.uses, character.uses) < _USUAL:
                    familiar[character] = support
        supports = supports or familiar
        uses = sum(character.uses for character in supports)
        return {character: support + own.uses * character.uses / uses for character, support in supports.items()}

    def _chance(self, name: Name, character: Character) -> float:
        """The share of a name's uses that may seem to be another person's, if it is this character's."""
        if not name.title and any(other.words == name.words for other in character.names):
            return _CHANCE_WITHOUT_TITLE
        # A book that keeps writing "Mr. Tom Roy", and "Mr. Roy" far more often, does so to tell two brothers apart.
        marked = sum(
            self._uses(other) for other in character.names if other.title == name.title and len(other.words) > 1
        )
        return 0.0 if name.title and marked >= 2 * _USUAL and self._uses(name) >= 2 * character.uses else _CHANCE

    def _conflict(self, name: Name, other: Name) -> bool:
        relation = relate_people(name, other)
        if relation is NameRelation.OTHER_TITLE:  # a book that often has "Mr. Roy" and "Captain Roy" means two
            fewer, more = sorted((self._uses(name), self._uses(other)))
            is_abbreviation = name.title[0] == other.title[0] != "m"
            return fewer >= _USUAL and fewer * _USUAL >= more and not is_abbreviation
        return relation is NameRelation.CONFLICTING and not _is_familiar(name, other)

    def _join_abbreviations(self, analysis: Analysis) -> None:
        """A play's labels may be cut short, as "Ham." is for "Hamlet"."""
        is_label = analysis.speech.labelled_participant >= 0
        labels = [name for name in self.bearers if is_label[self._evidence.mentions[name]].all()]
        for label in (each for each in labels if len(each.words) == 1 and len(self.bearers[each].names) == 1):
            [short] = label.words
            longer = (
                name for name in self._by_word[short[:3]] if name.words[0].startswith(short) and name not in labels
            )
            if fitting := sorted({self.bearers[name] for name in longer}, key=lambda each: -each.uses):
                self.join(fitting[0], self.bearers[label], ONLY_FULL_NAME)

    def _join_married_names(self) -> None:
        for bride_name, groom_name in self._evidence.marriages:
            bride, groom = self.bearers.get(bride_name), self.bearers.get(groom_name)
            if bride and groom and bride.gender == Gender.FEMININE and groom.gender == Gender.MASCULINE:
                for wife in self._wives_of(groom):
                    if self.may_be_one(bride, wife) and not _have_other_given_names(bride, wife):
                        self.join(bride, wife, MARRIED_NAME)
        for one, other in self._pairs(self._evidence.renamed):
            if self.may_be_one(one, other) and not _have_other_given_names(one, other):
                self.join(one, other, MARRIED_NAME)

    def _join_linked_names(self) -> None:
        """The scorer keeps leading from "Miss Ana" to "Miss Roy", and nothing ever sets the two apart."""
        evidence = self._evidence
        for one, other in self._pairs(evidence.wished):
            support = _total(evidence.wished, one, other) + _total(evidence.answers, one, other)
            is_supported = support >= max(_LEAST_WISHED, _WISHED_SHARE * min(one.uses, other.uses))
            if is_supported and self.may_be_one(one, other) and not _total(evidence.apart, one, other):
                pairs = product(self._usual_names(one), self._usual_names(other))
                if all(
                    relate_people(*pair) not in (NameRelation.CONFLICTING, NameRelation.OTHER_TITLE) for pair in pairs
                ):
                    self.join(one, other, LINKED_NAMES)

    def _usual_names(self, character: Character) -> list[Name]:
        return [name for name in character.names if _USUAL * self._uses(name) >= character.uses] or list(
            character.names
        )

    def _pairs(self, tally: Tally) -> Iterator[tuple[Character, Character]]:
        """The characters, as they stand when their turn comes, whose names have a count."""
        for name, other in [(name, other) for name, others in tally.items() for other in others if name < other]:
            if name in self.bearers and other in self.bearers:
                yield self.bearers[name], self.bearers[other]

    def _wives_of(self, husband: Character) -> Iterator[Character]:
        titles = {(title, name.words[-1:]) for name in husband.names for title in _WIFE_TITLES}
        return (self.bearers[Name(*wife)] for wife in sorted(titles) if wife in self.bearers)

    def _join_spoken_names(self) -> None:
        """Whoever answers when a name is called bears it, though the narration never puts the two together."""
        evidence = self._evidence
        for called in sorted(self.characters, key=lambda each: each.uses):
            answerers: dict[Character, float] = defaultdict(float)
            for name in called.names:
                for other, count in evidence.answers[name].items():
                    if other in self.bearers:
                        answerers[self.bearers[other]] += count
            bearer = max(answerers, key=answerers.__getitem__, default=called)
            least = max(
                _LEAST_ANSWERS * (1 if self._is_spoken(called) else 3), _ANSWERED_SHARE * sum(answerers.values())
            )
            if (
                answerers[bearer] >= least
                and self.may_be_one(called, bearer)
                and not _have_other_given_names(called, bearer)
            ):
                self.join(bearer, called, ANSWERS_TO_IT)


def _total(tally: Tally, one: Character, other: Character) -> float:
    return sum(tally[name].get(other_name, 0) for name in one.names for other_name in other.names)


def _shortens(name: Name, full: Name) -> bool:
    return name in short_forms(full) or (len(name.words) > 1 and _fits(name, full))


def _fits(name: Name, other: Name) -> bool:
    return relate_people(name, other) > NameRelation.CONFLICTING


def _is_familiar(name: Name, full: Name) -> bool:
    """As "Lizzy" and "Lizzy Roy" are for "Elizabeth Roy"."""
    has_same_surname = name.words[1:] in ((), full.words[-1:])
    is_given_name = len(full.words) > 1 or not full.title
    return has_same_surname and is_given_name and not name.title and is_familiar_form(name.words[0], full.words[0])


def _is_listed_form(name: Name, full: Name) -> bool:
    return _is_familiar(name, full) and name.words[0] in familiar_forms(full.words[0])


def _is_diminutive(name: Name, other: Name) -> bool:
    """As "Kitty" is of "Kit"."""
    word, stem = name.words[0], other.words[0]
    endings = (doubled + ending for doubled in ("", stem[-1]) for ending in ("y", "ie"))
    return min(len(name.words), len(other.words)) == 1 and any(word == stem + ending for ending in endings)


def _have_other_given_names(one: Character, other: Character) -> bool:
    given, others = (
        {name.words[0] for name in each.names if len(name.words) > 1 and name.title not in _WIFE_TITLES}
        for each in (one, other)
    )
    return bool(given and others) and given.isdisjoint(others)
