"""What a whole text shows of each pair of personal names: that they are one person's, or two people's."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import combinations, groupby, pairwise
from math import exp

import numpy as np

from antecede.analysis.mentions import NONE
from antecede.analysis.roles import Role
from antecede.chaining.chains import Chains, Ranked
from antecede.chaining.constraints.stated_aliases import STATED_ALIAS
from antecede.characters.people import LONGEST_PAUSE, people_of
from antecede.english.categories import Gender, Level, Person
from antecede.english.names import Name
from antecede.evidence import NULL

Tally = defaultdict[Name, defaultdict[Name, float]]

NARRATOR = Name("", ("<narrator>",))  # among those who answer
_SAME_SENTENCE, _SPOKEN_OF = 0.3, 0.3  # as evidence of two people, where standing in one list counts 1
_MOST_NAMES = 8  # of one sentence, so that a long list takes linear time


class NameEvidence:
    """Counts for each name, and for pairs of names.

    Args:
        chains: The first pass's.
        names: Each mention's name, or what stands for one.

    Attributes:
        mentions: Each name's mentions.
        narrated: How many of those stand in the narration.
        told_of: How many are subjects there.
        genders: What its title and its pronouns show.
        linked: How often the first pass led from one name to another. Symmetric.
        wished: How much of the scorer's probability fell on the one's chain at a mention of the other. Symmetric.
        answers: How often the second name speaks just before or after the first is called.
        apart: How often two names stand in one list or clause, or speak to or of each other. Symmetric.
        stated: How often the text gives one as an alias of the other. Symmetric.
        renamed: How often it says that one is, or became, the other, which is a wife's. Symmetric.
        marriages: The pairs of whom it says that they married.
    """

    def __init__(self, chains: Chains, names: Sequence[Name | None]) -> None:
        self._analysis, self._people, self._names = chains.analysis, people_of(chains.analysis), names
        self.mentions: dict[Name, list[int]] = defaultdict(list)
        self.narrated: Counter[Name] = Counter()
        self.told_of: Counter[Name] = Counter()
        self.genders: dict[Name, Counter[int]] = defaultdict(Counter)
        self.linked, self.wished, self.answers, self.apart, self.stated, self.renamed = (_tally() for _ in range(6))
        self.marriages: list[tuple[Name, Name]] = []
        self._bearers: dict[int, Name] = {}  # of a mention: the nearest name along its links
        self._follow_links(chains)
        if len(self.mentions) > 1:
            self._read_sentences()
            self._read_turns()

    def _follow_links(self, chains: Chains) -> None:
        people, genders = self._people, self._analysis.gender.likely.tolist()
        is_third = self._analysis.mentions.person == Person.THIRD
        is_told_of = people.is_narration & (self._analysis.mentions.role == Role.SUBJECT)
        for mention in np.flatnonzero((people.is_one & is_third) | people.is_he_or_she).tolist():
            link, name = chains.links[mention], self._names[mention]
            earlier = None if link.antecedent == NULL else self._bearers.get(link.antecedent)
            if name:
                self.mentions[name].append(mention)
                self.narrated[name] += bool(people.is_narration[mention])
                self.told_of[name] += bool(is_told_of[mention])
                if earlier and earlier != name:
                    _count(self.stated if link.constraint == STATED_ALIAS else self.linked, name, earlier, 1)
                self._note_wishes(name, link.candidates)
            if bearer := name or earlier:
                self._bearers[mention] = bearer
                if genders[mention] != Gender.UNKNOWN and (name or self._names[link.antecedent]):
                    self.genders[bearer][genders[mention]] += 1 if name else 2

    def _note_wishes(self, name: Name, candidates: Ranked) -> None:
        bests: dict[Name | None, float] = {}
        for candidate, score in candidates:
            bests.setdefault(self._bearers.get(candidate), score)
        for other, score in bests.items():
            if other and other != name:
                _count(self.wished, name, other, 1 / (1 + exp(-max(score, -20))))

    def _read_sentences(self) -> None:
        mentions, names = self._analysis.mentions, self._names
        named = sorted(mention for own in self.mentions.values() for mention in own)
        for _, group in groupby(named, key=mentions.sentence.__getitem__):
            for one, other in combinations(list(group)[:_MOST_NAMES], 2):
                name, other_name = names[one], names[other]
                if name and other_name and name != other_name and mentions.last[one] < mentions.first[other]:
                    self._read_pair(one, other, name, other_name)
        self._read_marriages()

    def _read_pair(self, one: int, other: int, name: Name, other_name: Name) -> None:
        mentions, syntax = self._analysis.mentions, self._analysis.syntax
        head, other_head = mentions.heads[one], mentions.heads[other]
        between = syntax.words.lower[mentions.last[one] + 1 : mentions.first[other]]
        is_equated = head in (mentions.apposed_to[other], mentions.predicated_of[other])
        if is_equated or between[-1:] in (["now"], ["became"], ["afterwards"], ["formerly"]):
            if "mrs" in (name.title, other_name.title) and between != [","]:
                _count(self.renamed, name, other_name, 1)
        elif syntax.relations[other_head] == "conj" and syntax.parents[other_head] in (head, syntax.parents[head]):
            _count(self.apart, name, other_name, 1)
        elif syntax.parents[head] == syntax.parents[other_head] and mentions.role[one] == Role.SUBJECT:
            _count(self.apart, name, other_name, 1 if mentions.role[other] in (Role.OBJECT, Role.OBLIQUE) else 0)
        elif self._analysis.speech.turn[one] == self._analysis.speech.turn[other]:
            _count(self.apart, name, other_name, _SAME_SENTENCE)

    def _read_marriages(self) -> None:
        syntax, headed_by = self._analysis.syntax, self._analysis.mentions.headed_by
        for verb in (word for word, form in enumerate(syntax.words.lower) if form == "married"):
            helpers = {syntax.xpos[child] for child in syntax.children[verb]}
            heads = syntax.child(verb, "nsubj", "nsubj:pass"), syntax.child(verb, "obj", "obl")
            one, other = (self._bearers.get(headed_by.get(NONE if head is None else head, NONE)) for head in heads)
            if one and other and helpers.isdisjoint(("MD", "TO", "IN")):
                self.marriages += [(one, other), (other, one)]

    def _read_turns(self) -> None:
        people, levels = self._people, self._analysis.mentions.level
        turns, turn_of = people.outer.turns, people.outer.turn_of
        speakers = [
            None if turn.tag is None else NARRATOR if people.is_i[turn.tag] else self._bearers.get(turn.tag)
            for turn in turns
        ]
        # A pronoun's link may be wrong, so only a tag with a name shows two people to be two.
        named = [None if turn.tag is None else self._names[turn.tag] for turn in turns]
        answers: dict[int, list[int]] = defaultdict(list)
        for number, (turn, following) in enumerate(pairwise(turns)):
            if following.first - turn.last <= LONGEST_PAUSE:
                answers[number].append(number + 1)
                answers[number + 1].append(number)
                if (one := named[number]) and (other := named[number + 1]) and one != other:
                    _count(self.apart, one, other, 1)
        for mention in np.flatnonzero((turn_of != NONE) & (levels != Level.PRONOUN)).tolist():
            name, number = self._names[mention], int(turn_of[mention])
            if name and (speaker := named[number]) and speaker != name:
                _count(self.apart, name, speaker, 1 if people.is_vocative[mention] else _SPOKEN_OF)
            if name and people.is_vocative[mention]:
                for answerer in filter(None, map(speakers.__getitem__, answers[number])):
                    self.answers[name][answerer] += answerer != speakers[number]


def _tally() -> Tally:
    return defaultdict(lambda: defaultdict(float))


def _count(tally: Tally, one: Name, other: Name, weight: float) -> None:
    tally[one][other] += weight
    tally[other][one] += weight
