"""Each mention's clause and that clause's subject, even one that is only understood.

All that rests on "an object is not its subject", in evidence and in constraints, draws on this module.
"""

from collections.abc import Iterator
from enum import IntEnum
from functools import cached_property

import numpy as np

from antecede.analysis.mentions import NONE, Mentions
from antecede.analysis.roles import Role
from antecede.arrays import Bools, Ints, ints
from antecede.english.categories import Person
from antecede.english.pronouns import RELATIVES
from antecede.english.verbs import SUBJECT_CONTROL_VERBS
from antecede.english.word_lists import word_set

_SUBJECTS = ("nsubj", "nsubj:pass", "nsubj:outer", "csubj", "expl")
_CLAUSES = word_set("root ccomp xcomp advcl acl acl:relcl advcl:relcl csubj parataxis")
_MOST_STEPS = 12  # a predicted parse may hold a cycle


class Binding(IntEnum):
    """How a mention stands to its clause's subject. Trained models read these numbers."""

    NO = 0  # it is the subject, or the predicate
    OBJECT = 1  # so not the subject: "Ana thanked her"
    UNDERSTOOD_OBJECT = 2  # the same, where the subject is not written: "Ana came and thanked her"
    OBLIQUE = 3
    POSSESSOR = 4
    REFLEXIVE = 5  # so the subject: "Ana thanked herself"


class Clauses:
    """Each array has one value a mention, and names a clause by its head word."""

    def __init__(self, mentions: Mentions) -> None:
        self._mentions, self._syntax = mentions, mentions.syntax

    @cached_property
    def own(self) -> Ints:
        """The mention's own clause."""
        return ints(map(self._clause_of, self._mentions.heads))

    @cached_property
    def outer(self) -> Ints:
        """The clause that the mention's own depends on."""
        parents = self._syntax.parents
        return ints(NONE if parents[own] == own else self._clause_of(parents[own]) for own in self.own.tolist())

    @cached_property
    def subject(self) -> Ints:
        """The head word of the clause's subject."""
        subjects = {clause: self._subject_of(clause, _MOST_STEPS) for clause in set(self.own.tolist())}
        return ints(subjects[clause] for clause in self.own.tolist())

    @cached_property
    def argument_of(self) -> Ints:
        """The word of which the mention is the subject, an object or an oblique; or NONE."""
        role = self._mentions.role
        is_argument = (role == Role.SUBJECT.value) | (role == Role.OBJECT.value) | (role == Role.OBLIQUE.value)
        return np.where(is_argument, self._mentions.governor, NONE)

    @cached_property
    def binding(self) -> Ints:
        """The mention's `Binding`."""
        mentions = self._mentions
        written_in = ints(self._syntax.parents[word] for word in self.subject.tolist())
        is_understood = (self.subject != NONE) & (written_in != self.own)
        binding = np.full(len(mentions), Binding.OBLIQUE.value)
        binding[self._is_plain_object] = Binding.OBJECT.value
        binding[self._is_plain_object & is_understood] = Binding.UNDERSTOOD_OBJECT.value
        binding[mentions.role == Role.POSSESSOR.value] = Binding.POSSESSOR.value
        binding[mentions.reflexive] = Binding.REFLEXIVE.value
        binding[(mentions.head == self.subject) | (mentions.head == self.own)] = Binding.NO.value
        return binding

    def objects_and_subjects(self) -> Iterator[tuple[int, int]]:
        """Each plain object with the mention that is its verb's subject, which it cannot refer to.

        Only in the third person, since "I" and "you" go by who speaks, whatever a faulty parse says.
        """
        is_third = self._mentions.person == Person.THIRD.value
        outermost = {head: mention for mention, head in reversed(list(enumerate(self._mentions.heads)))}
        for mention in np.flatnonzero(self._is_plain_object & is_third).tolist():
            subject = outermost.get(int(self.subject[mention]), mention)
            if subject != mention and is_third[subject]:
                yield mention, subject

    @cached_property
    def _is_plain_object(self) -> Bools:
        """An object of its clause's own verb, and no reflexive."""
        mentions = self._mentions
        return np.asarray((mentions.role == Role.OBJECT.value) & (self.argument_of == self.own) & ~mentions.reflexive)

    def _clause_of(self, word: int) -> int:
        syntax = self._syntax
        for _ in range(_MOST_STEPS):
            relation = syntax.relations[word]
            is_predicate = syntax.upos[word] in ("VERB", "AUX") or syntax.child(word, "cop") is not None
            if syntax.parents[word] == word or relation in _CLAUSES or (relation == "conj" and is_predicate):
                break
            word = syntax.parents[word]
        return word

    def _subject_of(self, clause: int, steps: int) -> int:
        syntax = self._syntax
        parent, relation = syntax.parents[clause], syntax.relations[clause]
        if (subject := syntax.child(clause, *_SUBJECTS)) is not None:
            return parent if relation == "acl:relcl" and syntax.words.lower[subject] in RELATIVES else subject
        if parent == clause or not steps:
            return NONE
        if (controller := syntax.child(parent, "obj", "iobj")) is not None:
            if relation == "xcomp" and syntax.words.lower[parent] not in SUBJECT_CONTROL_VERBS:
                return controller  # "asked Bo to leave"
            if relation == "advcl" and syntax.xpos[clause] == "VB":
                return NONE  # either may act: "hired Bo to drive", "rang Bo to complain"
        if relation == "acl" and syntax.xpos[clause] in ("VBG", "VBN"):
            return parent
        return self._subject_of(parent, steps - 1) if relation in ("conj", "xcomp", "advcl") else NONE
