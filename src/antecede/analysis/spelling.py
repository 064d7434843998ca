"""The words of each mention as numbers, so that blocks of pairs compare without touching strings."""

from collections.abc import Hashable, Iterable, Sequence
from functools import cached_property

import numpy as np

from antecede.analysis.mentions import NONE, Mentions
from antecede.analysis.syntax import Syntax
from antecede.arrays import Ints, ints
from antecede.english.categories import Level, Number
from antecede.english.names import Name, parse_name, personal_name

_CONTENT_TAGS = frozenset({"NOUN", "PROPN", "ADJ", "NUM", "VERB", "X"})
_KEPT_WORDS = 5
_MOST_INITIALS = 10
_NAME_BITS = 63


class Spelling:
    """Each list or array has one value a mention, and all words are in lower case.

    In an array, equal numbers stand for equal strings, and NONE for no string. Word tables are (5, mentions) arrays
    of such numbers, padded with NONE.
    """

    def __init__(self, mentions: Mentions) -> None:
        self.mentions = mentions
        self._lower = mentions.syntax.words.lower
        self._numbers: dict[Hashable, int] = {}

    def _number(self, keys: Iterable[Hashable]) -> Ints:
        numbers = self._numbers
        return np.array([numbers.setdefault(key, len(numbers)) if key else NONE for key in keys], np.int64)

    def _table(self, rows: Sequence[Sequence[str]]) -> Ints:
        padding = ("",) * _KEPT_WORDS
        flat = self._number([word for row in rows for word in (*row[-_KEPT_WORDS:], *padding)[:_KEPT_WORDS]])
        return np.ascontiguousarray(flat.reshape(-1, _KEPT_WORDS).T, np.int32)

    @cached_property
    def heads(self) -> list[list[str]]:
        """The words of the head."""
        return [self._lower[words.start : words.stop] for words in self.mentions.head_words]

    @cached_property
    def head_texts(self) -> list[str]:
        """The head as one string."""
        return [" ".join(words) for words in self.heads]

    @cached_property
    def head(self) -> Ints:
        """The number of the head."""
        return self._number(self.head_texts)

    @cached_property
    def head_table(self) -> Ints:
        """The numbers of the head's last words."""
        return self._table(self.heads)

    @cached_property
    def lemmas(self) -> list[str]:
        """The head, with all forms of a pronoun as one."""
        return [
            pronoun.lemma if pronoun else head
            for pronoun, head in zip(self.mentions.pronouns, self.head_texts, strict=True)
        ]

    @cached_property
    def lemma(self) -> Ints:
        """The number of the lemma."""
        return self._number(self.lemmas)

    @cached_property
    def text(self) -> Ints:
        """The whole mention, without a possessive ending."""
        texts = []
        for mention in self.mentions.predicted:
            words = self._lower[mention.first : mention.last + 1]
            if len(words) > 1 and words[-1] in ("'s", "'"):
                words.pop()
            texts.append(" ".join(words))
        return self._number(texts)

    @cached_property
    def content_table(self) -> Ints:
        """The content words nearest to the head."""
        upos = self.mentions.syntax.upos
        rows = []
        for mention, head in zip(self.mentions.predicted, self.mentions.heads, strict=True):
            near = range(max(mention.first, head - 4), min(mention.last, head + 5) + 1)
            rows.append([self._lower[word] for word in near if upos[word] in _CONTENT_TAGS][:_KEPT_WORDS])
        return self._table(rows)

    @cached_property
    def names(self) -> list[Name | None]:
        """None for a mention that is no name, or is a list."""
        is_name = (self.mentions.level == Level.NAME.value) & ~np.array(self.mentions.coordinated, bool)
        names = (parse_name(words) if applies else None for words, applies in zip(self.heads, is_name, strict=True))
        return [name if name and name.words else None for name in names]

    @cached_property
    def personal_names(self) -> list[Name | None]:
        """Only those of single people."""
        return [
            personal_name(name) if name and mention.type == "person" and number != Number.PLURAL else None
            for name, mention, number in zip(
                self.names, self.mentions.predicted, self.mentions.number.tolist(), strict=True
            )
        ]

    @cached_property
    def name_bits(self) -> Ints:
        """A bit for each word of the name, or 0 without one. Two names that share no bit share no word."""
        bits: dict[str, int] = {}
        return ints(
            sum({bits.setdefault(word, 1 << len(bits) % _NAME_BITS) for word in name.words}) if name else 0
            for name in self.names
        )

    @cached_property
    def initials(self) -> list[str]:
        """The first letters of a mention's capitalised words or, if it has none, of its content words."""
        syntax = self.mentions.syntax
        return [_initials(syntax, mention.first, mention.last) for mention in self.mentions.predicted]

    @cached_property
    def acronyms(self) -> list[str]:
        """The letters of a head in capitals, such as "U.N."; otherwise empty."""
        forms = self.mentions.syntax.words.forms
        letters = (forms[head].replace(".", "").removesuffix("s") for head in self.mentions.heads)
        return [word.lower() if len(word) > 1 and word.isupper() else "" for word in letters]

    @cached_property
    def initial_number(self) -> Ints:
        """The number of the initials."""
        return self._number(self.initials)

    @cached_property
    def acronym_number(self) -> Ints:
        """The number of the acronym."""
        return self._number(self.acronyms)

    @cached_property
    def type(self) -> Ints:
        """The number of the entity type."""
        return self._number(mention.type for mention in self.mentions.predicted)


def _initials(syntax: Syntax, first: int, last: int) -> str:
    if not 0 < last - first < _MOST_INITIALS:
        return ""
    letters = []
    for word in range(first, last + 1):
        form = syntax.words.forms[word]
        if form in ("(", ","):
            break
        if syntax.upos[word] in _CONTENT_TAGS:
            letters.append(form[0])
    if len(letters) < 2:
        return ""
    capitals = [letter for letter in letters if letter.isupper()]
    return "".join(capitals if len(capitals) > 1 else letters).lower()
