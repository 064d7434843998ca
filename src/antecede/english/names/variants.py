"""Whether one written name can be another form of a second."""

from collections.abc import Sequence

from antecede.english.names.parser import ProperName
from antecede.english.titles import GENDERED_TITLES, NAME_CONNECTORS
from antecede.english.word_lists import word_set

_SHORT_FORM_LETTERS = 3
# With one of these, a name is that of a part, or of somewhere else: "Southeast Asia", "the Halvex Audit Committee".
_NARROWING_WORDS = word_set(
    "north south east west northern southern eastern western northeast northwest southeast southwest new "
    "committee subcommittee board division unit branch line body valley"
)
# The familiar forms that do not begin as their given name does.
_FAMILIAR_FORMS = {
    "alexander": "sandy alec",
    "andrew": "drew andy",
    "ann": "nan nancy",
    "anne": "nan nancy",
    "anthony": "tony",
    "catherine": "kate katie kitty",
    "charles": "chuck",
    "christopher": "kit",
    "dorothea": "dolly dot",
    "dorothy": "dolly dot",
    "edward": "ed eddie ted teddy ned",
    "eleanor": "nell nelly nora",
    "elizabeth": "liz lizzy lizzie beth betty betsy bess bessie",
    "ellen": "nell nelly",
    "frances": "fanny",
    "francis": "frank",
    "henry": "harry hank",
    "james": "jim jimmy",
    "john": "jack",
    "joseph": "joe joey",
    "josephine": "jo",
    "katherine": "kate katie kitty",
    "lawrence": "larry",
    "margaret": "maggie meg peggy",
    "mary": "molly polly",
    "michael": "mike",
    "rebecca": "becky",
    "richard": "dick rick",
    "robert": "bob bobby",
    "sarah": "sally",
    "theodore": "ted teddy",
    "thomas": "tom tommy",
    "william": "bill billy",
}


def are_variants(one: ProperName, other: ProperName) -> bool:
    """Whether either name is a spelling, a short form or an acronym of the other."""
    return is_short_for(one, other) or is_short_for(other, one)


def is_short_for(short: ProperName, full: ProperName) -> bool:
    """Whether a name says nothing that a second does not: "J. Roy" for "Jim Roy", "Halvex" for "Halvex Foods"."""
    if short.is_personal and full.is_personal:
        return _is_short_for_person(short, full)
    if "".join(short.words) == "".join(full.words) or is_acronym_of(short, full):
        return True
    if len(short.key) == 1:
        return False
    # The order may differ, as in "Justice Department", and a word may be initials, as in "US Navy".
    initials = "".join(word[0] for word in full.words if word not in NAME_CONNECTORS)
    missing = [word for word in short.words if word not in full.words and word not in NAME_CONNECTORS]
    if len(missing) == len(short.words):
        return False
    if not missing and not _NARROWING_WORDS.isdisjoint(set(full.words) - set(short.words)):
        return False
    return all(len(word) > 1 and word in initials for word in missing)


def is_acronym_of(acronym: ProperName, full: ProperName) -> bool:
    """Whether a name is another's initials, with or without those of its small words and its legal form."""
    if not acronym.is_acronym or len(full.words) < 2:
        return False
    every = "".join(word[0] for word in full.words)
    main = "".join(word[0] for word in full.words if word not in NAME_CONNECTORS)
    letters = acronym.words[0]
    if full.suffix and letters == main + full.suffix[0]:
        return True
    return _is_subsequence(main, letters) and _is_subsequence(letters, every)


def _is_short_for_person(short: ProperName, full: ProperName) -> bool:
    genders = {GENDERED_TITLES.get(short.title), GENDERED_TITLES.get(full.title)} - {None}
    if len(genders) > 1 or (short.suffix and full.suffix and short.suffix != full.suffix):
        return False
    if _is_subsequence(short.words, full.words) or is_acronym_of(short, full):
        return True
    if not short.given:
        return bool(full.given) and _is_given_name_of(short.surname, full)
    if short.surname != full.surname or not full.given:
        return False
    middle_initials = [name[0] for name in short.given[1:]]
    full_initials = [name[0] for name in full.given[1:]]
    return _is_given_name_of(short.given[0], full) and _is_subsequence(middle_initials, full_initials)


def _is_given_name_of(short: str, full: ProperName) -> bool:
    given = full.given[0]
    return short == full.nickname or is_familiar_form(short, given)


def familiar_forms(given: str) -> list[str]:
    """Those of a given name that do not begin as it does. All are in lower case."""
    return _FAMILIAR_FORMS.get(given, "").split()


def is_familiar_form(short: str, given: str) -> bool:
    """Whether a word is a given name's initial, its beginning or its nickname. Both are in lower case."""
    if short in familiar_forms(given):
        return True
    if not short or len(short) > len(given):
        return False
    # "Dave" and "Danny" shorten a name, but "Martha" and "Marion" are two.
    stem = short.removesuffix("ie").removesuffix("y").removesuffix("e")
    if len(stem) > _SHORT_FORM_LETTERS and stem[-1] == stem[-2]:
        stem = stem[:-1]
    return given.startswith(short) or (len(stem) >= _SHORT_FORM_LETTERS and given.startswith(stem))


def _is_subsequence(part: Sequence[str], whole: Sequence[str]) -> bool:
    remaining = iter(whole)
    return all(item in remaining for item in part)
