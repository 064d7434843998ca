"""Which mentions can give way to a name at all. Mentions are given by their index."""

from antecede.analysis.syntax import Syntax
from antecede.english import idioms
from antecede.english.categories import Person
from antecede.english.determiners import DEMONSTRATIVES
from antecede.english.pronouns import PRONOUNS, REFLEXIVES
from antecede.resolved.text import ResolvedText
from antecede.rewriting.grammar import is_filler, is_possessive, must_stay
from antecede.rewriting.phrasing import core_words
from antecede.rewriting.reasons import SkipReason

_MARKUP = '*_[]<>{}`"“\x1b'
_PHRASES_WITH_IT = [(words, words.index("it")) for words in map(str.split, idioms.WITH_IT)]
_NOUN_PHRASE_TAGS = ("NOUN", "PROPN", "ADJ", "NUM")


def is_wanted_pronoun(form: str, *, first_and_second_person: bool) -> bool:
    """Whether a lower-case word is a personal pronoun of those that the caller wants replaced."""
    if form not in PRONOUNS:
        return False
    # The verbs of "thou" have endings of their own.
    return PRONOUNS[form].person == Person.THIRD or (first_and_second_person and not form.startswith("th"))


def reason_to_stay(syntax: Syntax, word: int) -> SkipReason | None:
    """Why no name could stand in a pronoun's place, if that is so."""
    if syntax.words.lower[word] in REFLEXIVES:
        return SkipReason.REFLEXIVE
    if is_filler(syntax, word):
        return SkipReason.NO_REFERENT
    if must_stay(syntax, word):
        return SkipReason.GRAMMAR
    return SkipReason.IDIOM if _is_in_idiom(syntax, word) else None


def is_replaceable_pronoun(document: ResolvedText, index: int, *, first_and_second_person: bool) -> bool:
    """Whether a mention is a plain personal pronoun, in a place where a name could stand."""
    record, syntax = document.records[index], document.syntax
    is_wanted = is_wanted_pronoun(syntax.words.lower[record.root], first_and_second_person=first_and_second_person)
    return record.first == record.last and is_wanted and reason_to_stay(syntax, record.root) is None


def is_replaceable_nominal(document: ResolvedText, index: int) -> bool:
    """Whether a mention is a definite description that only refers, and says nothing more."""
    record, mention, syntax = document.records[index], document.all_mentions[index], document.syntax
    if syntax.words.lower[record.first] not in ("the", *DEMONSTRATIVES):
        return False
    words = core_words(document, index)
    last = record.last - 1 if syntax.xpos[record.last] == "POS" else record.last
    is_whole = words[0] == record.first and words[-1] >= last
    # An apposition, a predicate or a defined term says something of the entity, which a name would lose.
    describes = syntax.relations[record.root] in ("appos", "vocative", "xcomp")
    is_described = syntax.child(record.root, "appos") is not None or (
        syntax.child(record.root, "cop") is not None and not _is_asked_about(syntax, record.root)
    )
    has_markup = any(mark in mention.text for mark in _MARKUP)
    return is_whole and not (describes or is_described or has_markup)


def _is_asked_about(syntax: Syntax, head: int) -> bool:
    subject = syntax.child(head, "nsubj")
    return subject is not None and syntax.xpos[subject] == "WP"


def _is_in_idiom(syntax: Syntax, word: int) -> bool:
    lower = syntax.words.lower
    if lower[word] == "it":
        return any(lower[word - place : word - place + len(words)] == words for words, place in _PHRASES_WITH_IT)
    if word + 1 == len(lower) or not is_possessive(syntax, word):
        return False
    before, noun = lower[word - 1] if word else "", word + 1
    if lower[noun] in ("own", "respective") and noun + 1 < len(lower) and syntax.upos[noun + 1] in _NOUN_PHRASE_TAGS:
        noun += 1
        if lower[noun] in idioms.WITH_OWN:
            return True
    if syntax.relations[noun] in ("amod", "compound") and syntax.upos[syntax.parents[noun]] == "NOUN":
        return False  # "at its best price"
    if before == "up" and word > 1:
        before = lower[word - 2]
    return lower[noun] in idioms.AFTER_PREPOSITION.get(before, ()) or before in idioms.AFTER_VERB.get(lower[noun], ())
