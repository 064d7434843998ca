"""Evidence from clauses: what a subject binds, and how two mentions' clauses are related."""

import numpy as np

from antecede.analysis.mentions import Role
from antecede.analysis.result import Analysis
from antecede.evidence.pairs import Pairs, Values, column, once_a_text


@once_a_text
def _places(analysis: Analysis) -> Values:
    """Each mention's label in `binding`, against its clause's subject."""
    mentions, clauses = analysis.mentions, analysis.clauses
    places = np.where(clauses.is_object, 1 + clauses.subject_is_understood, 3)
    places[mentions.role == Role.POSSESSOR] = 4
    places[mentions.reflexive == 1] = 5
    return np.where((mentions.head == clauses.subject) | (mentions.head == clauses.own), 0, places)


@column("no object understood_object oblique possessor reflexive")
def binding(pairs: Pairs) -> Values:
    """Where the anaphor stands, if the antecedent is its clause's subject: "Ana met Bo and thanked her" is not Ana."""
    is_subject = pairs.analysis.clauses.subject[pairs.anaphors] == pairs.mentions.head[pairs.antecedents]
    result: Values = is_subject * _places(pairs.analysis)[pairs.anaphors]
    return result


@column("apart same antecedent_outside antecedent_inside siblings")
def clause(pairs: Pairs) -> Values:
    own, other = pairs.both(pairs.analysis.clauses.own)
    outer, other_outer = pairs.both(pairs.analysis.clauses.outer)
    siblings = (outer == other_outer) & (outer >= 0)
    return np.select([own == other, outer == other, other_outer == own, siblings], [1, 2, 3, 4])
