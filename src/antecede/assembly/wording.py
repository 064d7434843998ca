"""The name and the descriptions that one mention gives its entity. Only its syntax is read, so no model is needed."""

import re
from typing import NamedTuple

from antecede.analysis.phrases import spell
from antecede.analysis.syntax import Syntax
from antecede.assembly.headlines import Headlines
from antecede.assembly.phrase_edges import is_index, phrase_words, without_full_stop
from antecede.english.determiners import ARTICLES
from antecede.english.names import ProperName, parse_proper_name
from antecede.english.nouns import CALENDAR_WORDS
from antecede.english.titles import (
    FORMS_OF_ADDRESS,
    LEGAL_FORMS,
    NAME_CONNECTORS,
    NOBLE_TITLES,
    OFFICES,
    PARTICLES,
    PERSONAL_SUFFIXES,
    PORTFOLIOS,
)
from antecede.english.wordnet import Category, is_common_noun, wordnet
from antecede.resolved.parts import Mention
from antecede.resolved.text import MentionRecord

_LONGEST_NAME = 12  # words
_SHORTEST_OCCUPATION = 4  # letters
_ORDINAL = re.compile(r"\d+(?:st|nd|rd|th)")
_JOINERS = frozenset({"-", "&", "/", ".", "+", "–"})
_POSSESSIVES = ("'s", "’s", "'", "’")
_BRACKETS = {'"': '"', "“": "”", "'": "'", "‘": "’", "(": ")"}
_INNER_PREPOSITIONS = frozenset({"of", "for", "on", "upon"})
_TITLE_PREPOSITIONS = _INNER_PREPOSITIONS | {"to", "with"}  # in the names of works and laws
_TITLE_CONNECTORS = _TITLE_PREPOSITIONS | {"and", "&"}


class Occurrence(NamedTuple):
    """A mention with its place among the words."""

    mention: Mention
    record: MentionRecord


class WrittenName(NamedTuple):
    """A name as one mention has it."""

    name: ProperName
    has_article: bool
    words: range  # with its titles and its office
    is_in_brackets: bool = False


class Wording:
    """Reads the mentions of one text."""

    def __init__(self, text: str, syntax: Syntax) -> None:
        self.text, self.syntax = text, syntax
        self._forms, self._lower = syntax.words.forms, syntax.words.lower
        self._headlines = Headlines(syntax)

    def phrase(self, occurrence: Occurrence, entity_type: str | None) -> str:
        """A mention without its clauses and appositions, and without a capital that comes from its place."""
        record = occurrence.record
        if record.first == record.last:
            return self.spelled(range(record.first, record.last + 1))
        head = self._head(occurrence)
        words = phrase_words(self.syntax, record, head, entity_type)
        return without_full_stop(self.syntax, words[-1], self.spelled(words))

    def spelled(self, words: range) -> str:
        """Some words on one line, without a capital that comes from their place."""
        phrase = spell(self.text, self.syntax, words)
        has_capital_by_position = len(words) > 1 and self.syntax.upos[words[0]] in ("DET", "PRON", "NUM")
        if has_capital_by_position and not phrase[:2].isupper():
            return phrase[0].lower() + phrase[1:]
        return phrase

    def name(self, occurrence: Occurrence, entity_type: str | None) -> WrittenName | None:
        """The whole name in a mention, or None if it has only a title, a list or a piece of a name."""
        mention, record = occurrence
        if mention.level != "name" or self._is_no_individual(occurrence, entity_type):
            return None
        head = self._head(occurrence)
        if mention.start > self.syntax.words.starts[head[0]] or mention.end < self.syntax.words.ends[head[-1]]:
            name = parse_proper_name(mention.head, entity_type)  # a given mention may be only part of a word
            return WrittenName(name, has_article=False, words=head) if name else None
        is_person = entity_type == "person" and mention.number != "plural"
        words = self._personal_words(record, head) if is_person else self._other_words(record, head, entity_type)
        if len(words) > 1 and self._headlines.holds(words[0]):
            words = self._headline_name(words, is_person=is_person)
        if not 0 < len(words) <= _LONGEST_NAME or self._is_cut_short(words, is_person=is_person):
            return None
        if self._is_list(record, words, entity_type) or (not is_person and self._is_common_phrase(words)):
            return None
        if self._is_role(words) if is_person else self._is_first_word_only(words, entity_type):
            return None
        spelling = without_full_stop(self.syntax, words[-1], spell(self.text, self.syntax, words))
        name = parse_proper_name(spelling, "person" if is_person else None)
        if name is None:
            return None
        follows_article = words[0] > record.first and self._lower[words[0] - 1] == "the"
        takes_article = not name.is_personal or (bool(name.title) and not name.surname)
        has_article = takes_article and (follows_article or self._lower[words[0]] == "the")
        is_in_brackets = self._forms[words.start - 1] == "(" and self._forms[words.stop : words.stop + 1] == [")"]
        return WrittenName(name, has_article, words, is_in_brackets)

    def _headline_name(self, words: range, *, is_person: bool) -> range:
        """A person's name loses the common words before it, and any other name with such a word is given up."""
        if is_person:  # two words are left, since "Mark" and "Baker" are common nouns too
            ordinary = [word for word in words[:-2] if self._headlines.is_ordinary(word)]
            return range(ordinary[-1] + 1, words.stop) if ordinary else words
        has_legal_form = self._lower[words[-1]].replace(".", "") in LEGAL_FORMS
        return words if has_legal_form or not any(map(self._headlines.is_ordinary, words)) else range(0)

    def _is_no_individual(self, occurrence: Occurrence, entity_type: str | None) -> bool:
        """Some proper nouns name a kind: "the Scot", "Cubans", "Monday"."""
        mention, record = occurrence
        if entity_type == "person":
            has_article = self._lower[record.first] == "the" and self._head(occurrence)[0] == record.first + 1
            if mention.number == "plural":
                return not has_article
            head = self._head(occurrence)
            is_peer = self._lower[head[0]] in NOBLE_TITLES  # "the Duke" of Kent
            return (
                self._lower[record.first] in ARTICLES
                and head == range(record.first + 1, record.first + 2)
                and not is_peer
            )
        return entity_type == "time" and mention.head.lower().rstrip(".") in CALENDAR_WORDS

    def _is_common_phrase(self, words: range) -> bool:
        """Common nouns are no name in lower case, or where their capitals are a longer name's: "Credit" Agreement."""
        is_lower_case = "".join(self._forms[words.start : words.stop]).islower()
        if is_lower_case and all(self._forms[word].isalnum() for word in words):
            sentence = self.syntax.sentences[self.syntax.sentence_of[words[0]]]
            if not self._forms[sentence[0]].islower():  # so this writer does use capitals
                return True
        if not is_lower_case and not self._lies_in_longer_name(words):
            return False
        return self.has_only_common_nouns(words)

    def has_only_common_nouns(self, words: range) -> bool:
        """Whether each main word of a name is a common noun too, as in "Credit Agreement"."""
        main_words = [word for word in words if self._lower[word] not in NAME_CONNECTORS]
        return all(not self._forms[word].isupper() and is_common_noun(self._lower[word]) for word in main_words)

    def _is_role(self, words: range) -> bool:
        """An adjective with a noun for a person describes them, whatever its capitals: "First Lady"."""
        if len(words) != 2 or self.syntax.upos[words[0]] != "ADJ":
            return False
        senses = wordnet().entry(self._lower[words[1]]).senses
        return is_common_noun(self._lower[words[1]]) and bool(wordnet().categories[senses[0]] & Category.PERSON)

    def _is_first_word_only(self, words: range, entity_type: str | None) -> bool:
        """Whether it only opens another name, as in "the Tonight Show". An acronym or a well-known place is its own."""
        word = words[0]
        if len(words) > 1 or not 0 < word < len(self._forms) - 1 or self._lower[word - 1] != "the":
            return False
        if self._forms[word].isupper() or not self._is_name_word(word + 1) or self._lower[word + 1] in OFFICES:
            return False
        return not (entity_type == "place" and wordnet().entry(self._lower[word]).senses)

    def _lies_in_longer_name(self, words: range) -> bool:
        sentence = self.syntax.sentences[self.syntax.sentence_of[words[0]]]
        for edge, step in ((words[0], -1), (words[-1], 1)):
            neighbour = edge + step
            if neighbour in sentence and len(words) == 1 and self._forms[neighbour] in _TITLE_CONNECTORS:
                neighbour += step
            if neighbour in sentence and self._is_name_word(neighbour) and self._lower[neighbour] not in OFFICES:
                return True
        return False

    def _head(self, occurrence: Occurrence) -> range:
        mention, record = occurrence
        if record.first == record.last:
            return range(record.first, record.last + 1)
        first, last = self.syntax.words.covering((mention.head_start, mention.head_end))
        return range(first, last + 1)

    def _is_name_word(self, word: int) -> bool:
        """Tags fail on odd names and capitals on first words, so either will do, within reason."""
        form, tag = self._forms[word], self.syntax.upos[word]
        if form.islower():
            return False
        if tag == "PROPN":
            return form[0].isalnum()
        if not form[0].isupper() or (tag in ("DET", "ADP", "CCONJ") and self._lower[word] in NAME_CONNECTORS):
            return False
        return not self.syntax.opens_sentence[word] or self.syntax.xpos[word].startswith("NNP")

    def _personal_words(self, record: MentionRecord, head: range) -> range:
        start, end = head[0], head[-1]
        while end < record.last and (reach := self._next_personal_word(start, end, record.last)):
            end = reach
        if start < end and self._forms[end] in _POSSESSIVES:
            end -= 1
        while not self.syntax.opens_sentence[start] and self._leads_a_name(start - 1):
            start -= 1
        occupations = [word for word in range(start, end - 1) if self._is_occupation(word)]
        return range(occupations[-1] + 1 if occupations else start, end + 1)

    def _is_occupation(self, word: int) -> bool:
        """The parse finds the offices that no list has: "Goalkeeper" Ana Ruiz."""
        lower, syntax = self._lower[word], self.syntax
        if lower in PORTFOLIOS and word > 1 and self._lower[word - 2] in OFFICES and self._lower[word - 1] == "of":
            return True  # the end of "Secretary of Defense"
        if lower == "lady" and word > 0 and self._lower[word - 1] in ("first", "second"):
            return True
        if lower.rstrip(".") in FORMS_OF_ADDRESS or lower in OFFICES or len(lower) < _SHORTEST_OCCUPATION:
            return False
        is_before_name = syntax.parents[word] == word + 1 and syntax.relations[word + 2] == "flat"
        is_modifier = syntax.relations[word] in ("nmod:desc", "compound")
        return is_before_name and is_modifier and bool(wordnet().entry(lower).senses)

    def _leads_a_name(self, word: int) -> bool:
        is_title = self._lower[word].rstrip(".") in FORMS_OF_ADDRESS and self._forms[word].istitle()
        return is_title or self._lower[word] in PARTICLES

    def _next_personal_word(self, start: int, end: int, last: int) -> int | None:
        following = self._forms[end + 1]
        if self._is_name_word(end + 1) and self.syntax.relations[end + 1] != "appos":
            return end + 1
        if end + 2 > last:
            return None
        if following == "," and self._lower[end + 2].rstrip(".") in PERSONAL_SUFFIXES:
            return end + 2
        if following in PARTICLES or (following == "-" and self._is_attached(end + 1)):
            is_part = self._is_name_word(end + 2) or self._lower[end + 2] in PARTICLES or following == "-"
            return end + 2 if is_part else None
        if following in _BRACKETS and end + 4 <= last and self._forms[end + 3] == _BRACKETS[following]:
            return end + 4 if self._is_name_word(end + 4) else None  # past a nickname
        # After a title alone, the rest decides whether there is a name: "Duke of Kent", "Ambassador to Peru".
        if following in ("of", "to", "for") and self._is_name_word(end + 2):
            so_far = spell(self.text, self.syntax, range(start, end + 1))
            return None if parse_proper_name(so_far, "person") else end + 2
        return None

    def _other_words(self, record: MentionRecord, head: range, entity_type: str | None) -> range:
        start, end = head[0], head[-1]
        prepositions = _TITLE_PREPOSITIONS if entity_type in ("abstract", "object") else _INNER_PREPOSITIONS
        while end < record.last and (reach := self._next_word(end, record.last, prepositions)):
            end = reach
        while start > record.first and (reach := self._previous_word(start, record.first)) is not None:
            start = reach
        if start > record.first and is_index(self.syntax, range(start, end + 1)):
            start -= 1
        return range(start, end + 1)

    def _next_word(self, end: int, last: int, prepositions: frozenset[str]) -> int | None:
        following = self._forms[end + 1]
        if self._is_name_word(end + 1) or (following.isdigit() and self.syntax.parents[end + 1] <= end):
            return end + 1
        if following in ("'s", "’s") and end + 1 == last and not self._modifies_a_noun(end + 1):
            return end + 1  # McDonald's
        after = end + 2
        if after > last:
            return None
        if following == ",":
            is_legal_form = self._lower[after].replace(".", "") in LEGAL_FORMS - {"company"}
            return after if is_legal_form or self._continues_a_list(end, last) else None
        if following in _JOINERS and (following == "&" or self._is_attached(end + 1)):
            return after if not self._forms[after].islower() and self._forms[after][0].isalnum() else None
        if following in prepositions - {"on"} and self._forms[after] in ("the", "a") and after < last:
            after += 1
        is_connector = following in prepositions or following in PARTICLES or following in ("and", *_POSSESSIVES)
        return after if is_connector and self._opens_a_name(after, last) else None

    def _continues_a_list(self, end: int, last: int) -> bool:
        """Whether the comma after a word lies inside a name: "Ministry of Trade, Industry and Energy"."""
        if self.syntax.relations[end + 2] != "conj" or not self._is_name_word(end + 2):
            return False
        first_item = self.syntax.parents[end + 2]
        return self.syntax.relations[first_item] == "nmod" and "and" in self._forms[end + 2 : last]

    def _opens_a_name(self, word: int, last: int) -> bool:
        """Whether capitalised words begin here that modify no common noun, as those of "of US officials" do."""
        if not self._is_name_word(word):
            return False
        parent = self.syntax.parents[word]
        return not word < parent <= last or self._is_name_word(parent)

    def _previous_word(self, start: int, first: int) -> int | None:
        before = self._forms[start - 1]
        if self._is_name_word(start - 1) or _ORDINAL.fullmatch(before):
            return start - 1
        # A first word's capital proves nothing, but a common noun needs its adjective to be a name: "Indian Navy".
        if self.syntax.upos[start - 1] == "ADJ" and before.istitle() and is_common_noun(self._lower[start]):
            return start - 1
        if start - 2 < first or not self._is_name_word(start - 2):
            return None
        if before in ("&", "and") or before in PARTICLES or (before in _JOINERS and self._is_attached(start - 1)):
            return start - 2
        if before in _POSSESSIVES and self._is_part_of_name(start - 2, first):
            return start - 2
        return None

    def _is_part_of_name(self, owner: int, first: int) -> bool:
        """The owner is in "St. Mary's Hospital" and "the People's Party", but not in "Japan's Sony"."""
        is_saint = owner > first and self._lower[owner - 1].rstrip(".") in ("st", "saint")
        return is_saint or self._lower[owner] in ("people", "women", "men", "children", "workers", "king", "queen")

    def _modifies_a_noun(self, marker: int) -> bool:
        syntax = self.syntax
        is_detached = syntax.words.starts[marker] > syntax.words.ends[marker - 1]
        return is_detached or syntax.xpos[marker] != "POS" or syntax.relations[syntax.parents[marker]] == "nmod:poss"

    def _is_attached(self, joiner: int) -> bool:
        starts, ends = self.syntax.words.starts, self.syntax.words.ends
        return ends[joiner - 1] == starts[joiner] and ends[joiner] == starts[joiner + 1]

    def _is_cut_short(self, words: range, *, is_person: bool) -> bool:
        """Whether the text's own name runs on past the mention, as "Rolls-Royce" does past "Royce"."""
        before, after = words[0] - 1, words[-1] + 1
        if before > 0 and self._forms[before] in ("-", "&") and self._is_name_word(before - 1):
            return self._forms[before] == "&" or (is_person and self._is_attached(before))
        if after + 1 < len(self._forms) and self._forms[after] == "&":
            return not is_person and self._is_name_word(after + 1)
        if after == len(self._forms) or self.syntax.opens_sentence[after]:
            return False
        is_flat = self.syntax.relations[after] == "flat" and self.syntax.parents[after] in words
        return is_flat and self._is_name_word(after)

    def _is_list(self, record: MentionRecord, words: range, entity_type: str | None) -> bool:
        """Tells a list, such as "Ana and Bo", from a name such as "the Securities and Exchange Commission"."""
        syntax = self.syntax
        conjuncts = [word for word in syntax.children[record.root] if syntax.relations[word] == "conj"]
        conjuncts = [word for word in conjuncts if record.root < word <= record.last]
        if not conjuncts:
            return False
        if entity_type == "person" or conjuncts[-1] not in words:
            return True
        has_legal_form = self._lower[words[-1]].replace(".", "") in LEGAL_FORMS
        has_ampersand = "&" in self._forms[words.start : words.stop]
        has_preposition = any(self._lower[word] in _INNER_PREPOSITIONS for word in range(words[0], conjuncts[0]))
        return not (has_legal_form or has_ampersand or has_preposition or self._is_singular_subject(record.root))

    def _is_singular_subject(self, word: int) -> bool:
        syntax = self.syntax
        if not syntax.relations[word].startswith("nsubj"):
            return False
        verb = syntax.child(syntax.parents[word], "aux", "cop", "aux:pass") or syntax.parents[word]
        return syntax.xpos[verb] == "VBZ" or self._lower[verb] == "was"
