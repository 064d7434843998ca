"""Evidence from clauses: what a subject binds, and how two mentions' clauses are related."""

from enum import IntEnum

import numpy as np

from antecede.analysis.mentions import NONE
from antecede.evidence.block import PairBlock, Values
from antecede.evidence.structure import Nesting, nested


class CoArguments(IntEnum):
    """Whether two mentions are arguments of one verb, and if so whether either is a reflexive."""

    NO = 0
    PLAIN = 1
    REFLEXIVE = 2


class ClauseRelation(IntEnum):
    """Where the antecedent's clause stands, as seen from the anaphor's."""

    APART = 0
    SAME = 1
    ANTECEDENT_OUTSIDE = 2
    ANTECEDENT_INSIDE = 3
    SIBLINGS = 4


def co_arguments(pairs: PairBlock) -> Values:
    """Two arguments of one verb, which corefer only through a reflexive."""
    share_a_verb = pairs.same(pairs.analysis.clauses.argument_of) & (pairs.cached(nested) == Nesting.NO.value)
    has_reflexive = np.logical_or(*pairs.both(pairs.mentions.reflexive))
    values: Values = share_a_verb * (CoArguments.PLAIN.value + has_reflexive)
    return values


def binding(pairs: PairBlock) -> Values:
    """The anaphor's `Binding`, if the antecedent is its clause's subject."""
    clauses = pairs.analysis.clauses
    is_subject = clauses.subject[pairs.anaphors] == pairs.mentions.head[pairs.antecedents]
    values: Values = is_subject * clauses.binding[pairs.anaphors]
    return values


def clause(pairs: PairBlock) -> Values:
    """The `ClauseRelation` of each pair."""
    own, other = pairs.both(pairs.analysis.clauses.own)
    outer, other_outer = pairs.both(pairs.analysis.clauses.outer)
    relations = np.zeros(len(pairs), np.int8)
    # Where several hold, the last stands.
    relations[(outer == other_outer) & (outer != NONE)] = ClauseRelation.SIBLINGS.value
    relations[other_outer == own] = ClauseRelation.ANTECEDENT_INSIDE.value
    relations[outer == other] = ClauseRelation.ANTECEDENT_OUTSIDE.value
    relations[own == other] = ClauseRelation.SAME.value
    return relations
