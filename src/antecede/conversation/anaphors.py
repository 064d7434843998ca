"""The mentions of a turn that may look back to any referent of the conversation. They are given by their index."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from antecede.conversation.agreement import noun_fit, pronoun_fit
from antecede.conversation.ranking import Candidate, choose, pair_of_people
from antecede.conversation.reading import Reading
from antecede.conversation.salience import prominence, salience_of
from antecede.conversation.state import RecentTurn, Referent
from antecede.english.categories import Person
from antecede.english.determiners import DEMONSTRATIVES
from antecede.rewriting.replaceable import is_replaceable_nominal, is_replaceable_pronoun

# The weight of a mention's meaning nothing that has come up.
_NONE_FOR_A_PRONOUN = 0.03
_NONE_FOR_THIS = 0.03
_NONE_FOR_THE = 0.15  # "the price" mostly means the topic's, and not an earlier price
_UNANSWERED = 10.0  # multiplies those after a question whose answer we were not given

_NEAR = 12  # mentions of the same turn
_SET_AGAINST = 0.05  # the fit of a referent that the sentence tells from the mention's
_ANY_NOUN = 0.3  # the fit of a noun that the engine is sure of, and WordNet is not
_LIKELY, _SURE = 0.5, 0.9


class Link(NamedTuple):
    """The decision on one mention."""

    referent: Referent
    probability: float  # that the mention means this referent
    is_ranked: bool = False  # chosen among the conversation's referents, and not taken over from the engine


class Anaphors:
    """Ranks the referents for a turn's pronouns and short descriptions.

    Args:
        reading: The turn.
        earlier: The referents within reach before it.
        links: Those of the transcript's mentions, by index. The caller adds the turn's own as it makes them.
        previous: The turn before, if there was one.
    """

    def __init__(
        self, reading: Reading, earlier: Sequence[Referent], links: Mapping[int, Link], previous: RecentTurn | None
    ) -> None:
        self._reading, self._document, self._earlier, self._links = reading, reading.document, earlier, links
        self._doubt = _UNANSWERED if previous and previous.is_question and reading.is_question else 1.0

    def is_open(self, index: int) -> bool:
        """Whether a mention is ranked here. Within a turn that asks nothing, the engine's links stand."""
        reading, antecedent = self._reading, self._document.records[index].antecedent
        pronoun = reading.pronoun(index)
        if pronoun:
            if not is_replaceable_pronoun(self._document, index, first_and_second_person=False):
                return False
        elif not self._is_short_description(index):
            return False
        if antecedent is None:
            return reading.may_look_back(index)
        if antecedent not in reading.indexes:
            return True
        return pronoun is not None and reading.is_asked(index) and reading.pronoun(antecedent) != pronoun

    def _is_short_description(self, index: int) -> bool:
        """Whether a mention is "this", "that" or "the" with one noun."""
        record, syntax = self._document.records[index], self._document.syntax
        if self._document.all_mentions[index].level != "nominal" or record.root != record.first + 1:
            return False
        ends_there = record.last == record.root or (
            record.last == record.root + 1 and syntax.xpos[record.last] == "POS"
        )
        is_noun = syntax.upos[record.root] == "NOUN" and syntax.relations[record.root] != "compound"
        return ends_there and is_noun and is_replaceable_nominal(self._document, index)

    def rank(self, index: int) -> Link | None:
        """An open mention's link, or None if it most likely means nothing that has come up."""
        antecedents, unlinked = self._reading.antecedents(index)
        if pronoun := self._reading.pronoun(index):
            candidates = self._candidates(index, antecedents, lambda referent, _: pronoun_fit(pronoun, referent))
            if pronoun.lemma == "they" and (pair := pair_of_people(candidates)):
                candidates.append(pair)
            weight_of_none = _NONE_FOR_A_PRONOUN
        else:
            record, lower = self._document.records[index], self._document.syntax.words.lower
            points = lower[record.first] in DEMONSTRATIVES
            is_plural = self._document.all_mentions[index].number == "plural"

            def fit(referent: Referent, linked: float) -> float:
                least = _ANY_NOUN if linked >= (_LIKELY if points else _SURE) else 0.0
                return max(least, noun_fit(lower[record.root], referent, is_plural=is_plural))

            candidates = self._candidates(index, antecedents, fit)
            weight_of_none = _NONE_FOR_THIS if points else _NONE_FOR_THE
        choice = choose(candidates, unlinked, self._doubt * weight_of_none)
        return None if choice is None else Link(*choice, is_ranked=True)

    def _candidates(
        self, index: int, antecedents: Mapping[int, float], fit_of: Callable[[Referent, float], float]
    ) -> list[Candidate]:
        """The referents of earlier turns, and those just before a mention in its own."""
        linked: dict[int, float] = defaultdict(float)
        for other, probability in antecedents.items():
            # An earlier guess counts only as far as it was sure.
            if link := self._links.get(other):
                linked[link.referent.id] += probability * link.probability
        referents = {referent.id: referent for referent in self._earlier}
        gains: dict[int, float] = defaultdict(float)
        for other in range(max(self._reading.indexes.start, index - _NEAR), index):
            pronoun, link = self._reading.pronoun(other), self._links.get(other)
            if link and (pronoun is None or pronoun.person == Person.THIRD):
                referents[link.referent.id] = link.referent
                gains[link.referent.id] += link.probability * prominence(self._document, other, is_asked=True)
        distinct = self._distinct_from(index)
        candidates = []
        for referent in referents.values():
            fit = fit_of(referent, linked[referent.id])
            if (referent.stem or referent.id) in distinct:
                fit *= _SET_AGAINST
            candidates.append(Candidate(referent, linked[referent.id], fit, salience_of(referent) + gains[referent.id]))
        return candidates

    def _distinct_from(self, index: int) -> set[str | int]:
        """The stems, or else the ids, of the referents that a constraint or a mention's sentence tells from its own."""
        indexes, overruled = self._reading.indexes, self._document.records[index].overruled
        near = range(max(indexes.start, index - _NEAR), min(indexes.stop, index + _NEAR))
        others = [other for other in near if other != index and self._is_set_against(index, other)]
        links = [self._links[other] for other in (*others, overruled) if other is not None and other in self._links]
        return {link.referent.stem or link.referent.id for link in links}

    def _is_set_against(self, index: int, other: int) -> bool:
        """Whether the other mention comes later in the sentence, holds this one, shares its verb or differs in form."""
        syntax, own, others = self._document.syntax, self._document.records[index], self._document.records[other]
        if syntax.sentence_of[own.root] != syntax.sentence_of[others.root]:
            return False
        pronoun, other_pronoun = self._reading.pronoun(index), self._reading.pronoun(other)
        if pronoun and other_pronoun and pronoun != other_pronoun:
            return True
        shares_verb = syntax.parents[own.root] == syntax.parents[others.root]
        return other > index or others.first <= own.root <= others.last or shares_verb
