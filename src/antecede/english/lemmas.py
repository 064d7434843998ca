"""A word's dictionary form, from its spelling and its tags, as Universal Dependencies' English treebanks give it."""

import gzip
import json
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import NamedTuple

import regex

from antecede.english.word_lists import word_set
from antecede.english.wordnet import INDEX, wordnet

LEXICON = INDEX / "inflections.json.gz"


def _by_form(forms_of: dict[str, str]) -> dict[str, str]:
    return {form: lemma for lemma, forms in forms_of.items() for form in forms.split()}


# WordNet has neither clitics, nor the old forms that novels and plays are full of.
_VERBS = _by_form(
    {
        "be": "am is are was were been being 'm 're art wast wert ai",
        "have": "has had 've hath hast hadst",
        "do": "does doth dost didst",
        "go": "gon",
        "get": "got",
        "want": "wan",
        "say": "saith",
        "speak": "spake",
    }
)
_MODALS = _by_form(
    {
        "can": "ca canst",
        "will": "wo 'll wilt",
        "shall": "sha shalt",
        "would": "'d wouldst",
        "could": "couldst",
        "should": "shouldst",
    }
)
_PRONOUNS = _by_form(
    {
        "I": "i me",
        "we": "us 's",
        "he": "him",
        "she": "her",
        "they": "them 'em em",
        "thou": "thee",
        "you": "ya",
        "who": "whom",
        "my": "mine",
        "your": "yours",
        "her": "hers",
        "our": "ours",
        "their": "theirs",
    }
)
_OTHER_WORDS = _by_form({"a": "an", "this": "these", "that": "those", "not": "n't", "to": "na ta"})
_ALWAYS_PLURAL = word_set(
    "police cattle clothes thanks series species means news politics economics physics ethics mathematics "
    "headquarters scissors trousers pants surroundings remains data"
)
_GRADED = _by_form({"good": "better best", "bad": "worse worst", "far": "farther farthest further furthest"})
_NOUN_ENDINGS = [("s", ""), ("es", ""), ("ies", "y"), ("men", "man")]
_WOULD_DOUBLE = regex.compile(r"(?:qu|[^aeiou])*+[aeiou][^aeiouwxy]")  # "hop" gives "hopped", so "hoped" is of "hope"
_LOST_ITS_E = regex.compile(r"(?:[^aeiou]at|[iy][sz]|[^aeiou][aiou][cdkm]|[^aeiourlw]l|[cuv]|[drl]g|[^aeiou]ur)$")


class _Lexicon(NamedTuple):
    verbs: dict[str, int]  # with their ranks, the commonest first
    adjectives: dict[str, int]
    proper_adjectives: frozenset[str]
    irregular: dict[str, dict[str, str]]


@cache
def _lexicon() -> _Lexicon:
    data = json.loads(gzip.decompress(LEXICON.read_bytes()))
    verbs, adjectives = ({word: rank for rank, word in enumerate(data[key])} for key in ("verbs", "adjectives"))
    return _Lexicon(verbs, adjectives, frozenset(data["proper_adjectives"]), data["irregular"])


@lru_cache(maxsize=50_000)
def lemma_of(form: str, upos: str, xpos: str) -> str:
    """The lemma of a word. Only names, acronyms and words such as "French" keep their capitals.

    Args:
        form: The word, with straight apostrophes.
        upos: Its universal tag.
        xpos: Its Penn Treebank tag.

    Example:
        >>> lemma_of("Hoped", "VERB", "VBD"), lemma_of("wives", "NOUN", "NNS"), lemma_of("me", "PRON", "PRP")
        ('hope', 'wife', 'I')
    """
    word = form.lower()
    if upos == "PROPN" or xpos in ("NNP", "NNPS"):
        return _name(form, is_plural=xpos == "NNPS")
    if xpos == "MD":
        return _MODALS.get(word, word)
    if xpos.startswith("VB"):
        return _verb(word, xpos)
    if xpos == "NNS":
        return _singular(word)
    if xpos in ("JJR", "JJS", "RBR", "RBS"):
        return _positive(word, xpos)
    if xpos in ("PRP", "WP") or word in ("mine", "yours", "hers", "ours", "theirs"):
        return _PRONOUNS.get(word, word) if upos == "PRON" else word
    return _uninflected(form, xpos)


def _uninflected(form: str, xpos: str) -> str:
    word = form.lower()
    if xpos == "POS":
        return "'s"
    if xpos == "JJ" and form != word and word in _lexicon().proper_adjectives:
        return word.capitalize()
    is_acronym = xpos == "NN" and not form[1:].islower() and form != word and not _is_noun(word)
    return form if is_acronym else _OTHER_WORDS.get(word, word)


def _name(form: str, *, is_plural: bool) -> str:
    if is_plural and form.islower():
        return _singular(form)
    return _singular(form.lower()).capitalize() if is_plural and form.istitle() else form


def _verb(word: str, xpos: str) -> str:
    if word in ("'s", "'d"):
        return "be" if word == "'s" else "have"
    if word in _VERBS and (xpos != "VB" or word not in _lexicon().verbs):
        return _VERBS[word]
    verbs, irregular = _lexicon().verbs, _lexicon().irregular["verb"]
    if xpos in ("VB", "VBP") and word in verbs:
        return word
    if word in irregular and not (word in verbs and word.endswith("eed")):
        return irregular[word]
    prefix, hyphen, last = word.rpartition("-")
    if prefix and last:
        return prefix + hyphen + _verb(last, xpos)
    return _regular_verb(word, xpos)


def _regular_verb(word: str, xpos: str) -> str:
    verbs = _lexicon().verbs
    if word.endswith("s") and xpos == "VBZ":
        stems = [word.removesuffix(ending) + stem for ending, stem in _NOUN_ENDINGS[:3] if word.endswith(ending)]
        return _commonest(stems, verbs) or _without_s(word)
    if word in verbs and not word.endswith(("ed", "ing")):
        return word
    for ending in ("ed", "ing", "eth", "est", "in"):
        if word.endswith(ending) and len(word) > len(ending) + 1:
            stem = word.removesuffix(ending)
            if known := _commonest(_stems(stem), verbs):
                return known
            return _guess_stem(stem) if ending in ("ed", "ing") and word not in verbs else word
    return word


def _stems(stem: str) -> list[str]:
    """What a word may have been before an ending that starts with a vowel was added."""
    if _WOULD_DOUBLE.fullmatch(stem):
        return [stem + "e"]
    undoubled = [stem[:-1]] if stem[-1] == stem[-2] else []
    with_y = [stem[:-1] + "y"] if stem.endswith("i") else []
    return [stem, stem + "e", *undoubled, *with_y]


def _guess_stem(stem: str) -> str:
    if stem[-1] == stem[-2] and stem[-1] not in "aeiouflsz":
        return stem[:-1]
    if stem.endswith("i"):
        return stem[:-1] + "y"
    return stem + "e" if _WOULD_DOUBLE.fullmatch(stem) or _LOST_ITS_E.search(stem) else stem


def _commonest(words: Iterable[str], ranks: dict[str, int]) -> str | None:
    return min((word for word in words if word in ranks), key=ranks.__getitem__, default=None)


def _singular(word: str) -> str:
    if word in _ALWAYS_PLURAL or word[0].isdigit():
        return word
    if word == "people":
        return "person"
    if word in _lexicon().irregular["noun"]:
        return _lexicon().irregular["noun"][word]
    for ending, replacement in _NOUN_ENDINGS:
        stem = word.removesuffix(ending) + replacement
        is_plain_s = ending == "s" and word.endswith(("sses", "shes", "xes"))  # "passe" and "axe" are words too
        if word.endswith(ending) and not is_plain_s and _is_noun(stem):
            return stem
    return _without_s(word)


def _is_noun(word: str) -> bool:
    entry = wordnet().entry(word)
    return bool(entry.senses) and not entry.morphed


def _without_s(word: str) -> str:
    if word.endswith("ies") and len(word) > 4:
        return word[:-3] + "y"
    if word.endswith(("sses", "shes", "ches", "xes")):
        return word[:-2]
    return word if word.endswith("ss") or len(word) < 3 else word.removesuffix("s")


def _positive(word: str, xpos: str) -> str:
    if word in _GRADED:
        return "well" if xpos.startswith("RB") and _GRADED[word] == "good" else _GRADED[word]
    stem = word.removesuffix("er" if xpos.endswith("R") else "est")
    if stem == word or len(stem) < 3:
        return word
    return _commonest(_stems(stem), _lexicon().adjectives) or _lexicon().irregular["adj"].get(word, word)
