"""The words in which a later turn can speak of what a mention refers to. Mentions are given by their index."""

import re

from antecede.conversation.questions import is_asked_for, is_in_question, is_interrogative
from antecede.conversation.state import Referent
from antecede.english.categories import Person
from antecede.english.determiners import ARTICLES, QUANTIFIERS
from antecede.english.pronouns import POSSESSIVES, PRONOUNS
from antecede.resolved.text import ResolvedText
from antecede.rewriting.phrasing import Phrasing, joined

_MOST_WORDS = 8
_TITLE = re.compile(r"[\w'’&]+( [\w'’&]+)+")
_SMALL_IN_TITLES = ("a", "the", "of", "with", "like", "to", "for")
_OWNER = re.compile(r"['’]s? ")
_VAGUE_AMOUNTS = ("some", "many", "several", "most", "any")
_SUBSTITUTES = ("one", "ones")
_SMALL_TAGS = ("DET", "PRON", "PUNCT", "PART")


class Describer:
    """Words the referents that one turn introduces with a common noun.

    Args:
        document: The transcript, resolved.
        speaker: Whose turn it is.
        topic: What "one" stands for in "a cheaper one", if anything.
    """

    def __init__(self, document: ResolvedText, speaker: str, topic: Referent | None) -> None:
        self._document, self._syntax, self._speaker, self._topic = document, document.syntax, speaker, topic
        self._phrasing = Phrasing(document)

    def describe(self, referent: Referent, index: int) -> None:
        """Give a referent a mention's phrase, if that can stand in another sentence."""
        syntax, root, words = self._syntax, self._document.records[index].root, self._phrasing.words(index)
        if not words or not self._can_repeat(index, words):
            return
        lower, first = syntax.words.lower, words[0]
        spellings = self._phrasing.spellings(index, is_in_same_sentence=False, owns=False)
        stems = {word: stem_of(lower[word]) for word in words if syntax.upos[word] not in _SMALL_TAGS}
        if lower[first] in _VAGUE_AMOUNTS:
            spellings[first] = ""
            stems.pop(first, None)
        elif lower[first] in ("a", "an") and spellings[first] and is_in_question(syntax, root):
            # A question about "a heat pump" is about any, and so is its follow-up.
            spellings[first] = lower[first] if spellings[first + 1] else spellings[first]
        elif syntax.upos[first] == "PRON" and PRONOUNS[lower[first]].person == Person.THIRD:
            spellings[first] = "the"
        elif syntax.upos[first] == "PRON":
            referent.speaker = self._speaker
        head = stems.pop(root, "")
        if lower[root] in _SUBSTITUTES and self._topic and self._topic.phrase:
            spellings[root], head = _without_determiner(self._topic.phrase), self._topic.stem
        referent.name = referent.phrase = joined(syntax, spellings)
        referent.stem = " ".join([*stems.values(), head])

    def _can_repeat(self, index: int, words: range) -> bool:
        document, syntax = self._document, self._syntax
        lower, root, first = syntax.words.lower, document.records[index].root, words[0]
        if len(words) > _MOST_WORDS or root not in words or is_interrogative(document, index):
            return False
        if any(syntax.upos[word] == "PRON" for word in words[1:]):
            return False
        if syntax.upos[first] == "PRON" and (len(words) == 1 or lower[first] not in PRONOUNS):
            return False
        if lower[first] in (*QUANTIFIERS, *_VAGUE_AMOUNTS):
            is_vague = lower[first] in _VAGUE_AMOUNTS and len(words) > 1 and syntax.upos[first + 1] != "ADP"
            if not is_vague:
                return False
        if lower[root] in _SUBSTITUTES:
            return self._topic is not None and len(words) > 1 and root == words[-1]
        # "The leader" in "Who was the leader?" says no more than "he".
        is_placeholder = len(words) == 2 and lower[first] == "the" and syntax.xpos[root] == "NN"
        if is_placeholder and is_asked_for(document, index):
            return False
        return syntax.upos[root] in ("NOUN", "PROPN") or syntax.xpos[root] == "VBG"


def phrase_for(referent: Referent, speaker: str) -> str | None:
    """A referent's phrase in one speaker's mouth. Another's "my cat" is "the cat"."""
    if referent.phrase is None or referent.speaker in (None, speaker):
        return referent.phrase
    return f"the {_without_determiner(referent.phrase)}"


def definite(phrase: str, referent: Referent) -> str:
    """A referent's phrase as it stands for "that method" or "these methods", which mean particular ones."""
    first = phrase.partition(" ")[0].lower()
    is_bare_plural = referent.is_plural and first not in ARTICLES | POSSESSIVES and not _OWNER.search(phrase)
    if not referent.is_named and (first in ("a", "an") or is_bare_plural):
        return f"the {_without_determiner(phrase)}"
    return phrase


def is_title(written: str) -> bool:
    """Whether a mention is one name from end to end, though parsed as more: "Kenny's Alley", "Gone with the Wind"."""
    words = written.split(" ")
    if not 1 < len(words) <= _MOST_WORDS or words[0].lower() in ARTICLES or not _TITLE.fullmatch(written):
        return False
    is_capitalised = words[0][0].isupper() and words[-1].isalpha() and words[-1][0].isupper()
    return is_capitalised and all(not word.islower() or word in _SMALL_IN_TITLES for word in words)


def stem_of(word: str) -> str:
    """A lower-case word without its plural ending. It serves only for comparing words."""
    if word.endswith("ies"):
        return word.removesuffix("ies") + "y"
    return word.removesuffix("s").removesuffix("e") or word


def _without_determiner(phrase: str) -> str:
    first, _, rest = phrase.partition(" ")
    return rest if rest and first.lower() in ARTICLES | POSSESSIVES else phrase
