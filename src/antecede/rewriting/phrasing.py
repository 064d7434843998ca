"""A description's words as a later mention would have them. Mentions are given by their index."""

import re
from collections.abc import Mapping
from functools import cached_property

from antecede.analysis.phrases import spell
from antecede.analysis.syntax import Syntax
from antecede.assembly.phrase_edges import phrase_words, without_full_stop
from antecede.english.determiners import ARTICLES, BECOME_THE, DEMONSTRATIVES
from antecede.english.nouns import PARTITIVES, PEOPLES, UNMARKED_PLURALS
from antecede.english.words import ATTACHED
from antecede.resolved.text import ResolvedText

MOST_WORDS = 10
_RESTRICTIONS = ("acl", "acl:relcl", "nmod")
_WORD = re.compile(r"\w+")
_FUNCTION_WORDS = ARTICLES | DEMONSTRATIVES | {"of", "and", "s"}
_MENTIONS_SEARCHED = 20  # for a capital
_LONGEST_COMPLEMENT = 4  # words
_PLAIN_TAGS = frozenset({"ADP", "PART", "DET", "ADJ", "NOUN", "PROPN", "NUM", "VERB", "CCONJ"})
_DEFINITE = ("the", "my", "our", "your", "his", "her", "its", "their")
_PARTIES = ("person", "organization")


def core_words(document: ResolvedText, index: int) -> range:
    """The words of a mention, without its clauses and appositions."""
    record, mention, syntax = document.records[index], document.all_mentions[index], document.syntax
    first, last = syntax.words.covering((mention.head_start, mention.head_end))
    return phrase_words(syntax, record, range(first, last + 1), document.entity_of(mention).type)


def counted_noun(document: ResolvedText, index: int) -> int | None:
    """The noun that a mention only counts, as "a lot of people" does."""
    syntax, record = document.syntax, document.records[index]
    if syntax.words.lower[record.root] not in PARTITIVES or syntax.words.lower[record.first] == "the":
        return None
    noun = syntax.child(record.root, "nmod")
    return noun if noun is not None and noun <= record.last and syntax.words.lower[record.root + 1] == "of" else None


def is_plural(document: ResolvedText, index: int, *, after_they: bool) -> bool:
    """Whether a description takes a plural verb. `after_they` says that the writer treats it as several."""
    syntax, noun = document.syntax, counted_noun(document, index)
    if noun is None:
        if document.all_mentions[index].number == "plural":
            return True
        noun = document.records[index].root
    elif syntax.xpos[noun] in ("NNS", "NNPS"):
        return True
    is_plural_in_form = syntax.xpos[noun] in ("NNS", "NNPS", "JJ") or syntax.words.lower[noun] in UNMARKED_PLURALS
    return after_they and is_plural_in_form


def respelled(document: ResolvedText, words: range, *, definite: bool, keeps_capital: bool = False) -> dict[int, str]:
    """Each word's spelling, without a capital or a full stop that came from its place.

    Args:
        document: The text.
        words: A phrase in it.
        definite: Turn "a boat" into "the boat", and "a few boats" into "the boats".
        keeps_capital: The first word's capital is its own.
    """
    syntax, first = document.syntax, words[0]
    spellings = {word: spell(document.text, syntax, range(word, word + 1)) for word in words}
    spellings[words[-1]] = without_full_stop(syntax, words[-1], spellings[words[-1]])
    if spellings[first].istitle() and _is_capitalised_by_place(syntax, first, keeps_capital=keeps_capital):
        spellings[first] = spellings[first].lower()
    for word in words[1:-1]:
        if syntax.upos[word] == "INTJ":  # "both, uh, areas"
            spellings |= {each: "" for each in (word - 1, word, word + 1) if each == word or spellings[each] == ","}
    marks = [word for word in words if syntax.words.forms[word] == '"']
    if len(marks) % 2:  # the phrase ends inside a quotation
        spellings[marks[-1]] = " " if marks[-1] + 1 in words and syntax.words.gaps[marks[-1] + 1] == ATTACHED else ""
    if not definite or len(words) == 1:
        return spellings
    if (noun_start := _past_determiners(syntax, words)) > first:
        spellings |= dict.fromkeys(range(first, noun_start), "")
        if syntax.words.lower[first] != "both" or syntax.upos[noun_start] != "PROPN":  # not "both Ana and Bo"
            spellings[first] = "the"
    elif syntax.words.lower[first] == "another":
        spellings[first] = "the other"
    return spellings


def _is_capitalised_by_place(syntax: Syntax, word: int, *, keeps_capital: bool) -> bool:
    if syntax.upos[word] in ("DET", "PRON", "NUM"):
        return True
    opens = syntax.opens_sentence[word] or syntax.upos[word - 1] == "PUNCT"
    return opens and syntax.upos[word] != "PROPN" and not keeps_capital


def _has_proper_adjective(syntax: Syntax, word: int) -> bool:
    """Whether a phrase opens with one: "Danish ships", "Conservative Party leaders"."""
    modifies_a_name = syntax.parents[word] == word + 1 and syntax.upos[word + 1] == "PROPN"
    opens_a_name = modifies_a_name and syntax.relations[word + 1] == "compound"
    return syntax.upos[word] == "ADJ" and (opens_a_name or syntax.words.lower[word] in PEOPLES)


def _past_determiners(syntax: Syntax, words: range) -> int:
    """The first word after those that give way to "the": "a", "a few", "all the", "several"."""
    lower = syntax.words.lower
    for word in words[:-1]:
        gives_way = lower[word] in ("the", "few") or (word == words.start and lower[word] in BECOME_THE)
        # "One-way", "one of them" and "more than ten" are phrases of their own.
        if not gives_way or syntax.words.gaps[word + 1] == ATTACHED or syntax.upos[word + 1] in ("ADP", "PRON"):
            return word
    return words[-1]


def joined(syntax: Syntax, spellings: Mapping[int, str]) -> str:
    """A phrase's words on one line, with spaces where the text has any. An empty word is left out."""
    parts: list[str] = []
    for word, spelling in spellings.items():
        if parts and spelling and syntax.words.gaps[word] != ATTACHED and spelling != ",":
            parts.append(" ")
        if spelling:
            parts.append(spelling)
    return " ".join("".join(parts).split())


def content_words(text: str) -> set[str]:
    """The words of a text that say something, in lower case."""
    return set(_WORD.findall(text.lower())) - _FUNCTION_WORDS


class Phrasing:
    """Words the descriptions of one text."""

    def __init__(self, document: ResolvedText) -> None:
        self._document, self._syntax = document, document.syntax
        self._spellings: dict[tuple[int, bool, bool], dict[int, str]] = {}

    def spellings(self, index: int, *, is_in_same_sentence: bool, owns: bool) -> dict[int, str]:
        """Each word of a mention as it is to be repeated: "A boat" as "the boat", "two boats" as "the two boats".

        Args:
            index: The mention.
            is_in_same_sentence: Whether it is repeated within its own sentence.
            owns: As for `words`.
        """
        key = index, is_in_same_sentence, owns
        if key not in self._spellings:
            self._spellings[key] = self._spell(index, is_in_same_sentence=is_in_same_sentence, owns=owns)
        return dict(self._spellings[key])

    def _spell(self, index: int, *, is_in_same_sentence: bool, owns: bool) -> dict[int, str]:
        document, words = self._document, self.words(index, owns=owns)
        first = words[0]
        # A first "this" points out of the text, or at the text itself: "this morning", "this Agreement".
        introduction = document.entity_of(document.all_mentions[index]).mentions[0]
        is_term = self._syntax.words.forms[document.records[index].root].istitle()
        points = self._syntax.words.lower[first] == "this" and (is_term or introduction.text[:5].lower() == "this ")
        keeps_capital = self._syntax.words.forms[first].istitle() and self._is_defined_term(index, words)
        spellings = respelled(document, words, definite=not points, keeps_capital=keeps_capital)
        is_counted = first > document.records[index].root
        needs_article = self._is_bare(index, words) and self._is_particular(index, words, is_in_same_sentence)
        if (needs_article or is_counted) and spellings[first].split()[0] not in _DEFINITE:
            spellings[first] = f"the {spellings[first]}"
        return spellings

    def words(self, index: int, *, owns: bool = False) -> range:
        """The words of a mention that are to be repeated: its core, and a short complement that it cannot spare.

        Args:
            index: The mention.
            owns: It is to take a possessive ending, which "the managers of property" could not.
        """
        syntax, record = self._syntax, self._document.records[index]
        words, noun = core_words(self._document, index), counted_noun(self._document, index)
        if noun is not None:
            if noun < record.root + 2 or noun not in words:
                return words
            words = range(record.root + 2, words.stop)
        head = record.root if noun is None else noun
        has_complement = head + 1 in words and syntax.upos[head + 1] == "ADP" and syntax.upos[head] == "NOUN"
        up_to_head = range(words.start, head + 1) if has_complement and syntax.child(head, "conj") is None else words
        rest = range(words.stop, record.last + 1)
        if owns or noun is not None or not rest:
            return up_to_head if owns else words
        is_short = 1 < len(rest) <= _LONGEST_COMPLEMENT and _PLAIN_TAGS.issuperset(syntax.upos[rest.start : rest.stop])
        if has_complement and syntax.words.lower[rest.start] in ("of", "and", "or"):
            # All of "the payments of interest and fees", or only "the payments".
            return range(words.start, rest.stop) if is_short and rest.stop - words.start <= MOST_WORDS else up_to_head
        # "The access" would do for "the access to the server", but "access" says something else.
        has_determiner = not {"DET", "PRON", "PART", "NUM"}.isdisjoint(syntax.upos[words.start : record.root])
        is_needed = syntax.xpos[rest.start] == "TO" or (not has_determiner and syntax.upos[rest.start] == "ADP")
        return range(words.start, rest.stop) if is_short and is_needed else words

    def _is_bare(self, index: int, words: range) -> bool:
        """Whether a mention is a common noun with no determiner and no owner."""
        syntax, root = self._syntax, self._document.records[index].root
        if syntax.xpos[root] not in ("NN", "NNS") or syntax.xpos[words[0]] in ("DT", "PRP$", "RB", "IN", "$"):
            return False
        return syntax.child(root, "det", "nmod:poss") is None and "POS" not in syntax.xpos[words.start : root]

    def _is_particular(self, index: int, words: range, is_in_same_sentence: bool) -> bool:
        """Whether a bare noun means some of its kind: they are counted, narrowed down, or took part in an event.

        Within one sentence a plural's pronoun means the same ones: "pilots like their planes".
        """
        syntax, root = self._syntax, self._document.records[index].root
        if syntax.xpos[root] == "NN":
            clause = syntax.child(root, "acl", "acl:relcl")
            return clause is not None and clause >= words.stop and syntax.words.forms[words.stop] != ","
        if is_in_same_sentence or syntax.upos[words[0]] == "NUM" or syntax.words.lower[words[0]] == "other":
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

    def _is_defined_term(self, index: int, words: range) -> bool:
        """A term keeps its capital: the text gives it one elsewhere, or it goes without an article, as "Buyer" does."""
        syntax, mention = self._syntax, self._document.all_mentions[index]
        forms = syntax.words.forms[words.start : words.stop]
        if len(forms) > 1 and (all(form[0].isupper() for form in forms) or _has_proper_adjective(syntax, words[0])):
            return True
        capitalised, lower_case = (form in self._inner_forms for form in (forms[0], forms[0].lower()))
        if len(forms) == 1 and capitalised and not lower_case:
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
