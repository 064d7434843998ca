"""What the encoder says of each word, and the heads of spans that follow from it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, pairwise

from antecede.english.words import Words

_FUNCTION_RELATIONS = frozenset({"punct", "case", "det", "cc", "mark", "aux", "cop", "advmod", "discourse"})
_MODIFIER_RELATIONS = ("compound", "nmod:poss", "nummod", "nmod:desc")
_NOUN_TAGS = frozenset({"NOUN", "PROPN", "PRON", "NUM"})


@dataclass(frozen=True)
class Syntax:
    """A parse in Universal Dependencies, with Penn Treebank tags as `xpos`. Each list has one value a word."""

    words: Words
    opens_sentence: list[bool]
    upos: list[str]
    xpos: list[str]
    features: list[str]  # as in CoNLL-U: "Case=Nom|Number=Sing"
    parents: list[int]  # a root is its own parent
    relations: list[str]

    @cached_property
    def sentence_of(self) -> list[int]:
        """The number of each word's sentence."""
        return [count - 1 for count in accumulate(map(int, self.opens_sentence))]

    @cached_property
    def sentences(self) -> list[range]:
        """The words of each sentence."""
        starts = [word for word, opens in enumerate(self.opens_sentence) if opens]
        return [range(start, end) for start, end in pairwise([*starts, len(self.words)])]

    @cached_property
    def children(self) -> list[list[int]]:
        """The words that depend on each word."""
        children: list[list[int]] = [[] for _ in self.parents]
        for word, parent in enumerate(self.parents):
            if parent != word:
                children[parent].append(word)
        return children

    def child(self, word: int, *relations: str) -> int | None:
        """A word's first dependent in any of these relations."""
        for child in self.children[word]:
            if self.relations[child] in relations:
                return child
        return None

    def head_of(self, first: int, last: int) -> int:
        """The head of the span from the word `first` to the word `last`."""
        return find_head(first, last, self.parents, self.relations, self.upos)


def find_head(first: int, last: int, parents: Sequence[int], relations: Sequence[str], upos: Sequence[str]) -> int:
    """The word that attaches a span to the rest of its sentence; of several, the most like a noun.

    Args:
        first: The span's first word.
        last: Its last word.
        parents: Each word's parent.
        relations: Each word's relation to its parent.
        upos: Each word's universal tag.
    """
    if first == last:
        return first
    span = range(first, last + 1)
    tops = [word for word in span if parents[word] == word or parents[word] not in span]
    if len(tops) == 1:
        return tops[0]

    def unfitness(word: int) -> tuple[bool, bool, int]:
        # Of modifiers, the last is nearest to the head that the span lacks.
        earliness = len(upos) - word if relations[word] in _MODIFIER_RELATIONS else 0
        return relations[word] in _FUNCTION_RELATIONS, upos[word] not in _NOUN_TAGS, earliness

    return min(tops or span, key=unfitness)
