"""Where the words that stand for a mention begin and end."""

from antecede.analysis.phrases import core_phrase
from antecede.analysis.syntax import Syntax
from antecede.english.determiners import AMOUNTS
from antecede.english.word_lists import word_set
from antecede.english.words import ATTACHED
from antecede.resolved.text import MentionRecord

_ABBREVIATIONS = word_set("inc ltd co corp cos bros jr sr st ave dept")


def phrase_words(syntax: Syntax, record: MentionRecord, head: range, entity_type: str | None) -> range:
    """The words of a mention with this head, without its clauses and appositions."""
    words = core_phrase(syntax, record.first, record.last, record.root, head, entity_type)
    start, stop, gaps = words.start, words.stop, syntax.words.gaps
    is_determined = syntax.xpos[record.first] in ("DT", "PRP$", "CD") or syntax.words.lower[record.first] in AMOUNTS
    if is_determined and "PUNCT" not in syntax.upos[record.first : start]:
        start = record.first  # "the other Party", where the capital alone makes it look like a name
    stop = _list_end(syntax, record, stop)
    while stop < record.last and syntax.words.forms[stop] == "-" and ATTACHED == gaps[stop] == gaps[stop + 1]:
        stop += 2  # "the pop-up"
    return range(start, with_attached(syntax, stop - 1, record.last) + 1)


def is_index(syntax: Syntax, words: range) -> bool:
    """Whether a letter or a number only tells which one of the noun before it is meant: "vitamin C", "gate B2"."""
    form = syntax.words.forms[words[0]].rstrip(".")
    is_short = len(words) == 1 and (len(form) == 1 or (form[1:].isdigit() and form[0].isalnum()))
    return is_short and words[0] > 0 and syntax.upos[words[0] - 1] == "NOUN"


def _list_end(syntax: Syntax, record: MentionRecord, stop: int) -> int:
    """Past the rest of a list's last item: "Bo and Pieter van Oort", "Greece and the Republic of Cyprus"."""
    while stop <= record.last and syntax.relations[stop] == "flat":
        stop += 1
    items = [word for word in syntax.children[record.root] if syntax.relations[word] == "conj" and word <= record.last]
    if not items or items[-1] < record.root or syntax.child(items[-1], "conj") is not None:
        return stop
    last_item = range(items[-1], items[-1] + 1)
    return max(stop, core_phrase(syntax, items[-1], record.last, items[-1], last_item, None).stop)


def with_attached(syntax: Syntax, word: int, last: int) -> int:
    """The last word of the brackets that are attached to a word, as in "Section 8(a)(i)", or else that word."""
    forms, gaps = syntax.words.forms, syntax.words.gaps
    while word + 3 <= last and gaps[word + 1] == ATTACHED and (forms[word + 1], forms[word + 3]) == ("(", ")"):
        word += 3
    return word


def without_full_stop(syntax: Syntax, last: int, phrase: str) -> str:
    """A phrase without its sentence's full stop, which a last word such as the "C." of "vitamin C." may hold."""
    form = syntax.words.forms[last]
    ends_sentence = last + 1 == len(syntax.upos) or syntax.opens_sentence[last + 1]
    if not ends_sentence or not form.endswith(".") or form.count(".") > 1:
        return phrase
    is_abbreviation = form[:-1].lower() in _ABBREVIATIONS
    return phrase if is_abbreviation else phrase.removesuffix(".").rstrip() or phrase
