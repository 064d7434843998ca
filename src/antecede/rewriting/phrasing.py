"""A description's words as a later mention would have them. Mentions are given by their index."""

import re
from collections.abc import Mapping
from functools import cached_property

from antecede.analysis.phrases import spell
from antecede.analysis.syntax import Syntax
from antecede.assembly.wording import phrase_words, without_full_stop
from antecede.english.determiners import ARTICLES, BECOME_THE, DEMONSTRATIVES
from antecede.english.words import ATTACHED
from antecede.resolved.text import ResolvedText

_RESTRICTIONS = ("acl", "acl:relcl", "nmod")
_WORD = re.compile(r"\w+")
_FUNCTION_WORDS = ARTICLES | DEMONSTRATIVES | {"of", "and", "s"}
_MENTIONS_SEARCHED = 20  # for a capital
_PARTIES = ("person", "organization")


def core_words(document: ResolvedText, index: int) -> range:
    """The words of a mention, without its clauses and appositions."""
    record, mention, syntax = document.records[index], document.all_mentions[index], document.syntax
    first, last = syntax.words.covering((mention.head_start, mention.head_end))
    return phrase_words(syntax, record, range(first, last + 1), document.entity_of(mention).type)


def joined(syntax: Syntax, spellings: Mapping[int, str]) -> str:
    """A phrase's words on one line, with spaces where the text has any. An empty word is left out."""
    parts: list[str] = []
    for word, spelling in spellings.items():
        if parts and spelling and syntax.words.gaps[word] != ATTACHED and spelling != ",":
            parts.append(" ")
        if spelling:
            parts.append(spelling)
    return "".join(parts)


def content_words(text: str) -> set[str]:
    """The words of a text that say something, in lower case."""
    return set(_WORD.findall(text.lower())) - _FUNCTION_WORDS


class Phrasing:
    """Words the descriptions of one text."""

    def __init__(self, document: ResolvedText) -> None:
        self._document, self._syntax = document, document.syntax

    def spellings(self, index: int, *, is_in_same_sentence: bool) -> dict[int, str]:
        """Each word of a mention as it is to be repeated: "A boat" as "the boat", "two boats" as "the two boats".

        Args:
            index: The mention.
            is_in_same_sentence: Whether it is repeated within its own sentence.
        """
        syntax, words = self._syntax, core_words(self._document, index)
        spellings = {word: spell(self._document.text, syntax, range(word, word + 1)) for word in words}
        first = words[0]
        spellings[words[-1]] = without_full_stop(syntax, words[-1], spellings[words[-1]])
        if spellings[first].istitle() and self._is_capitalised_by_place(index, words):
            spellings[first] = spellings[first].lower()
        noun_start = self._past_determiners(index, words)
        if noun_start > first:
            spellings |= dict.fromkeys(range(first, noun_start), "")
            spellings[first] = "the"
        elif syntax.words.lower[first] == "another" and len(words) > 1:
            spellings[first] = "the other"
        elif self._is_bare(index, words) and (is_in_same_sentence or self._is_particular(index, words)):
            spellings[first] = f"the {spellings[first]}"
        return spellings

    def _past_determiners(self, index: int, words: range) -> int:
        """The first word after those that give way to "the": "a", "a few", "all the", "several"."""
        syntax, record = self._syntax, self._document.records[index]
        lower, word = syntax.words.lower, words.start
        if lower[word] == "this" and record.antecedent is None:
            return word  # it points out of the text, or at the text itself: "this morning", "this Agreement"
        while word < record.root and (lower[word] in BECOME_THE or lower[word] in ARTICLES):
            if syntax.words.gaps[word + 1] == ATTACHED or syntax.upos[word + 1] == "ADP":
                break  # "one-way", "more than"
            if word > words.start and lower[word] not in ("the", "few"):
                break
            word += 1
        return word

    def _is_bare(self, index: int, words: range) -> bool:
        """Whether a mention is a plural of a common noun, with no determiner and no owner."""
        syntax, root = self._syntax, self._document.records[index].root
        if syntax.xpos[root] != "NNS" or syntax.xpos[words[0]] in ("DT", "PRP$", "RB", "IN", "$"):
            return False
        return syntax.child(root, "det", "nmod:poss") is None and "POS" not in syntax.xpos[words.start : root]

    def _is_particular(self, index: int, words: range) -> bool:
        """Whether a bare plural means some of its kind: they are counted, narrowed down, or took part in an event."""
        syntax, root = self._syntax, self._document.records[index].root
        if syntax.upos[words[0]] == "NUM" or syntax.words.lower[words[0]] == "other":
            return True
        if any(child >= words.stop and syntax.relations[child] in _RESTRICTIONS for child in syntax.children[root]):
            return True
        verb = syntax.parents[root]
        if not syntax.relations[root].startswith(("nsubj", "obj", "iobj", "obl")):
            return False
        auxiliary = syntax.child(verb, "aux", "aux:pass", "cop")
        if auxiliary is None:
            return syntax.xpos[verb] == "VBD" or syntax.child(verb, "expl") is not None
        return syntax.xpos[auxiliary] == "VBD" or syntax.words.lower[auxiliary] in ("has", "have", "'ve")

    def _is_capitalised_by_place(self, index: int, words: range) -> bool:
        syntax, word = self._syntax, words[0]
        if syntax.upos[word] in ("DET", "PRON", "NUM"):
            return True
        opens = syntax.opens_sentence[word] or syntax.upos[word - 1] == "PUNCT"
        return opens and syntax.upos[word] != "PROPN" and not self._is_defined_term(index, words)

    def _is_defined_term(self, index: int, words: range) -> bool:
        """A term keeps its capital: the text gives it one elsewhere, or it goes without an article, as "Buyer" does."""
        syntax, mention = self._syntax, self._document.all_mentions[index]
        forms = syntax.words.forms[words.start : words.stop]
        if len(forms) > 1 and all(form[0].isupper() for form in forms):
            return True
        capitalised, lower_case = (form in self._inner_forms for form in (forms[0], forms[0].lower()))
        if capitalised and not lower_case:
            return True
        entity = self._document.entity_of(mention)
        if any(each.text == mention.text and each.level == "name" for each in entity.mentions[:_MENTIONS_SEARCHED]):
            return True
        is_party = entity.type in _PARTIES and syntax.xpos[words[0]] == "NN"
        return len(forms) == 1 and is_party and (capitalised or not lower_case)

    @cached_property
    def _inner_forms(self) -> set[str]:
        """The words that stand where no capital is due."""
        syntax = self._syntax
        return {
            form
            for word, form in enumerate(syntax.words.forms)
            if not syntax.opens_sentence[word] and syntax.upos[word - 1] != "PUNCT"
        }
