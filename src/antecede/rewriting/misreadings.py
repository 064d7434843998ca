"""Where one name in a mention's place would spoil its sentence. Mentions are given by their index."""

from collections.abc import Iterator

from antecede.analysis.syntax import Syntax
from antecede.english.names import comparable
from antecede.english.pronouns import HE_AND_SHE, PRONOUNS, REFLEXIVES
from antecede.english.word_lists import word_set
from antecede.english.wordnet import Category, wordnet
from antecede.resolved.text import ResolvedText
from antecede.rewriting.grammar import is_possessive
from antecede.rewriting.phrasing import core_words
from antecede.rewriting.reasons import SkipReason
from antecede.rewriting.replacements import Replacement

_REACH = 8  # mentions
_OFTEN = 3  # times among the first so many mentions
_MENTIONS_SEARCHED = 40
_ANIMATE = ("person", "animal")
_CALLED_SHE = ("vehicle", "object", "gpe")  # ships and countries
_COMPARING_PREPOSITIONS = word_set("than like unlike versus vs vs. against between")
_COMPARING_STEMS = ("compar", "contrast", "differ", "similar", "same", "relat", "distin", "identical", "equal", "akin")
_WITHIN_A_CLAUSE = ("obj", "iobj", "obl", "nmod", "amod", "advmod", "xcomp", "nsubj")


def misreading(document: ResolvedText, index: int, replacement: Replacement) -> SkipReason | None:
    """Why a mention cannot take this replacement, if it cannot."""
    if _would_repeat(document, index, replacement) or _would_face_itself(document, index, replacement):
        return SkipReason.CIRCULAR
    if _resumes_its_subject(document, index):
        return SkipReason.CIRCULAR
    if _is_he_for_a_thing(document, index, replacement) or _needs_a_plural(document, index, replacement):
        return SkipReason.DISAGREEMENT
    return None


def _would_repeat(document: ResolvedText, index: int, replacement: Replacement) -> bool:
    """Whether a phrase would be put inside itself, or "It was Ana" become "Ana was Ana"."""
    record, mention, syntax = document.records[index], document.all_mentions[index], document.syntax
    if len(replacement.sources) == 1:
        [source] = replacement.sources
        is_inside = source.start <= mention.start and mention.end <= source.end
        if is_inside and record.root in core_words(document, document.index_of(source)):
            return True
    predicate = syntax.parents[record.root]
    if not syntax.relations[record.root].startswith("nsubj") or syntax.child(predicate, "cop") is None:
        return False
    is_noun = syntax.upos[predicate] in ("NOUN", "PROPN", "PRON") and syntax.child(predicate, "case") is None
    is_cleft = syntax.words.lower[record.root] == "it" and document.entity_of(mention).type == "person"
    return is_noun and (is_cleft or syntax.words.lower[predicate] in replacement.text.lower().split())


def _resumes_its_subject(document: ResolvedText, index: int) -> bool:
    """Whether a pronoun only takes up the phrase before it: "The market, it is growing"."""
    record, syntax = document.records[index], document.syntax
    if record.antecedent is None or syntax.words.forms[record.first - 1] != ",":
        return False
    before = document.records[record.antecedent]
    stands_apart = syntax.relations[before.root] in ("dislocated", "root", "nsubj", "vocative")
    return before.last == record.first - 2 and stands_apart and syntax.relations[record.root].startswith("nsubj")


def _would_face_itself(document: ResolvedText, index: int, replacement: Replacement) -> bool:
    """Whether a thing would be compared with itself, listed with itself, or be its own object."""
    syntax, mentions, root = document.syntax, document.all_mentions, document.records[index].root
    if is_possessive(syntax, root) or syntax.relations[root] == "nmod:poss":
        return False
    name = _bare(replacement.text)
    for other in _in_sentence(document, index):
        other_root = document.records[other].root
        if syntax.words.lower[other_root] in REFLEXIVES or syntax.relations[other_root] in ("nmod:poss", "compound"):
            continue
        is_same = mentions[other].entity_id == mentions[index].entity_id or _bare(mentions[other].text) == name
        if is_same and (_is_set_against(syntax, root, other_root) or _is_set_against(syntax, other_root, root)):
            return True
    return False


def _is_set_against(syntax: Syntax, one: int, other: int) -> bool:
    """Whether the phrase with the head `other` is the object, the conjunct or the measure of that with `one`."""
    relation, parent, lower = syntax.relations[other], syntax.parents[other], syntax.words.lower
    if relation == "conj":
        return parent == one and syntax.child(other, "nsubj", "cop") is None
    if relation in ("obj", "iobj"):
        is_object = lower[other] not in ("i", "we", "he", "she", "they")
        return is_object and parent == syntax.parents[one] and syntax.relations[one] == "nsubj"
    preposition = syntax.child(other, "case")
    if preposition is None:
        return False
    is_as_much = lower[preposition] == "as" and syntax.upos[parent] in ("ADJ", "ADV")
    compares = is_as_much or lower[preposition] in _COMPARING_PREPOSITIONS or lower[parent].startswith(_COMPARING_STEMS)
    return compares and _clause_of(syntax, other) == _clause_of(syntax, one)


def _clause_of(syntax: Syntax, word: int) -> int:
    for _ in syntax.sentences[syntax.sentence_of[word]]:  # a parse may have a cycle
        is_compared_to = syntax.relations[word] in ("advcl", "acl") and syntax.words.lower[word].startswith("compar")
        if not (is_compared_to or syntax.relations[word].startswith(_WITHIN_A_CLAUSE)):
            break
        word = syntax.parents[word]
    return word


def _is_he_for_a_thing(document: ResolvedText, index: int, replacement: Replacement) -> bool:
    syntax = document.syntax
    form = syntax.words.lower[document.records[index].root]
    entity = document.entity_of(document.all_mentions[index])
    if form not in HE_AND_SHE or entity.is_name_fixed or len(replacement.sources) != 1:
        return False
    if entity.type in (*_ANIMATE, None) or (entity.type in _CALLED_SHE and PRONOUNS[form].lemma == "she"):
        return False
    if replacement.is_name:
        # Types err on odd names, but a text does not call a thing "he" again and again.
        return sum(each.text.lower() in HE_AND_SHE for each in entity.mentions[:_MENTIONS_SEARCHED]) < _OFTEN
    noun = syntax.words.lower[document.records[document.index_of(replacement.sources[0])].root]
    senses = wordnet().entry(noun).senses
    return not (senses and wordnet().categories[senses[0]] & Category.PERSON)


def _needs_a_plural(document: ResolvedText, index: int, replacement: Replacement) -> bool:
    """Whether the rest of a clause would still speak of several: "they each", "they pride themselves"."""
    syntax, root = document.syntax, document.records[index].root
    form = syntax.words.lower[root]
    if form in HE_AND_SHE:
        return replacement.plural and not replacement.is_name
    if form not in PRONOUNS or PRONOUNS[form].lemma == "it" or not syntax.relations[root].startswith("nsubj"):
        return False
    clause = syntax.children[syntax.parents[root]]
    words = {syntax.words.lower[word] for word in clause}
    if PRONOUNS[form].lemma != "they" and any(
        word in REFLEXIVES and PRONOUNS[word].lemma == PRONOUNS[form].lemma for word in words
    ):
        return True  # "I hurt myself"
    return not replacement.plural and not words.isdisjoint({"themselves", "each", "both", "all"})


def _in_sentence(document: ResolvedText, index: int) -> Iterator[int]:
    """The other mentions of a mention's sentence, as far as they are near it."""
    records, sentence_of = document.records, document.syntax.sentence_of
    sentence = sentence_of[records[index].root]
    for other in range(max(0, index - _REACH), min(len(records), index + _REACH + 1)):
        if other != index and sentence_of[records[other].root] == sentence:
            yield other


def _bare(phrase: str) -> tuple[str, ...]:
    words = comparable(phrase)
    return words[1:] if words[:1] in (("the",), ("a",), ("an",)) else words
