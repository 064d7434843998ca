"""The one list of constraints, which force, forbid or discourage a link under every engine."""

from antecede.chaining.constraints import agreement, binding, known, letters, speech, stated_aliases
from antecede.chaining.constraints.kinds import FORBIDDEN, Agreement, Constraint, Equation, Exclusion, Requirement

__all__ = [
    "CALLERS_CONSTRAINTS",
    "CONSTRAINTS",
    "DOUBTFUL",
    "FORBIDDEN",
    "KNOWN_ENTITY",
    "NARRATOR",
    "OTHER_NAME",
    "SOFT_AGREEMENTS",
    "Agreement",
    "Constraint",
    "Equation",
    "Exclusion",
    "Requirement",
]

DOUBTFUL = 3.0  # the penalty of a constraint that rests on a guess: a parse, a speaker or a name's gender
OTHER_NAME = "another person's name"
# What a few wrong links are enough to break, and so cannot keep a book's main character from one of their chains.
SOFT_AGREEMENTS = (OTHER_NAME, "another gender", "a name of another gender", "another part in the turn")

# `benchmarks/constraints.py` measures each. One that earns nothing does not belong here.
CONSTRAINTS: tuple[Constraint, ...] = (
    Requirement("the letter's writer", letters.links_to_writers),
    Requirement("the letter's reader", letters.links_to_readers),
    Requirement("labelled speaker", speech.links_to_labels),
    Equation("we at an organisation", letters.we_and_organisations),
    Requirement(stated_aliases.STATED_ALIAS, stated_aliases.stated_aliases),
    Agreement("another speaker", speech.labelled_speakers, agreement.is_outvoted),
    Agreement("the letter's other party", letters.parties, letters.is_other_party),
    Agreement(OTHER_NAME, agreement.personal_names, agreement.is_another_person),
    Agreement("another gender", agreement.stated_genders, agreement.is_outvoted),
    Agreement("a name of another gender", agreement.likely_genders, agreement.is_outvoted, DOUBTFUL),
    Agreement("another part in the turn", speech.parts_in_turns, speech.has_another_part, DOUBTFUL),
    Exclusion("the subject of its verb", binding.objects_and_subjects, DOUBTFUL),
    Exclusion("another person in the sentence", binding.people_in_one_sentence, DOUBTFUL),
)

KNOWN_ENTITY, NARRATOR = "known entity", "narrator"
# These come before the others, in a call that has `known=` or `narrator=`.
CALLERS_CONSTRAINTS: tuple[Constraint, ...] = (
    Requirement(NARRATOR, known.links_to_narrator),
    Requirement(KNOWN_ENTITY, known.links_to_known),
    Agreement("another known entity", known.identities, known.is_another_known, is_strict=True),
    Agreement("a known entity's gender", known.genders, known.contradicts_caller, is_strict=True),
    Agreement("a known entity's type", known.personhood, known.contradicts_caller, is_strict=True),
    Agreement("not the narrator", known.narrators_and_others, known.contradicts_caller),
)
