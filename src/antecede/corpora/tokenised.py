"""A document as the token formats need it: mentions on token edges, within sentences, and each sentence a tree."""

import logging
import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from antecede.arrays import Span
from antecede.corpora.annotation import AnnotatedEntity, AnnotatedMention, AnnotatedText, Token
from antecede.english.words import BROKEN, split_words
from antecede.errors import InputError

logger = logging.getLogger(__name__)

_NOT_SPACE = re.compile(r"\S+")

TokenRange = tuple[int, int]  # the first token and the last


class Tokenised:
    """A `document` in tokens and sentences, for the formats that need them. If it has none, they are made.

    With `keep_whole_text`, its own tokens are cut at its mentions' edges, and text between them becomes tokens too.
    """

    def __init__(self, document: AnnotatedText, *, keep_whole_text: bool = False) -> None:
        self.document = document
        self.tokens, openings = self._tokens(keep_whole_text)
        self._starts = [token.start for token in self.tokens]
        self._ends = [token.end for token in self.tokens]
        self.mentions = [(e, m) for e in document.entities for m in e.mentions if m.parts and self.tokens]
        inside = {
            token
            for _, m in self.mentions
            for first, last in [self.range_of(m.span)]
            for token in range(first + 1, last + 1)
        }
        # No sentence may start inside a mention.
        starting = {bisect_left(self._starts, opening) for opening in openings} - inside
        firsts = sorted((starting | {0}) - {len(self.tokens)})
        self.sentences = [range(first, end) for first, end in pairwise([*firsts, len(self.tokens)])]

    def _tokens(self, keep_whole_text: bool) -> tuple[Sequence[Token], list[int]]:
        document = self.document
        openings = [sentence.start for sentence in document.sentences]
        if document.tokens and not keep_whole_text:
            return document.tokens, openings
        words = split_words(document.text)
        edges = {edge for e in document.entities for m in e.mentions for part in m.parts for edge in part}
        own_edges = [edge for token in document.tokens for edge in (token.start, token.end)]
        edges.update(own_edges or [*words.starts, *words.ends])
        tokens = []
        # Markup, which lies between words, becomes tokens too: annotation may cover it, and the text must not change.
        for run in _NOT_SPACE.finditer(document.text):
            inner = [edge for edge in range(run.start() + 1, run.end()) if edge in edges]
            cuts = [run.start(), *inner, run.end()]
            tokens += [Token(*span) for span in pairwise(cuts)]
        guessed = [
            words.starts[i]
            for i in range(1, len(words))
            if words.gaps[i] == BROKEN or (words.gaps[i] and words.forms[i - 1] in ".!?")
        ]
        return tokens, openings or guessed

    def bracketable(self, *, discontinuous: bool) -> list[tuple[AnnotatedEntity, AnnotatedMention, list[TokenRange]]]:
        """The mentions with the tokens of their parts, as brackets can hold them: a span only once.

        Args:
            discontinuous: Whether the format has mentions of several parts. If not, the gaps are filled.

        Raises:
            InputError: Two mentions of one entity cross, so that their brackets would be read as two other mentions.
        """
        kept: dict[tuple[TokenRange, ...], tuple[AnnotatedEntity, AnnotatedMention]] = {}
        ranges_of: dict[str, list[TokenRange]] = defaultdict(list)
        for entity, mention in self.mentions:
            ranges = tuple(self._ranges(mention.parts if discontinuous else (mention.span,)))
            if ranges in kept:
                words = self.document.text[slice(*mention.span)]
                logger.warning(
                    "%s: %r at %d is marked twice, and written once", self.document.id, words, mention.span[0]
                )
                continue
            kept[ranges] = entity, mention
            if len(ranges) == 1:
                ranges_of[entity.id].append(ranges[0])
        for of_one_entity in ranges_of.values():
            self._refuse_crossing(of_one_entity)
        return [(entity, mention, list(ranges)) for ranges, (entity, mention) in kept.items()]

    def _ranges(self, parts: tuple[Span, ...]) -> list[TokenRange]:
        ranges: list[TokenRange] = []
        for first, last in map(self.range_of, parts):
            if ranges and first <= ranges[-1][1] + 1:
                first = ranges.pop()[0]
            ranges.append((first, last))
        return ranges

    def _refuse_crossing(self, ranges: list[TokenRange]) -> None:
        enclosing: list[int] = []  # their last tokens
        for first, last in sorted(ranges, key=lambda span: (span[0], -span[1])):
            while enclosing and enclosing[-1] < first:
                enclosing.pop()
            if enclosing and last > enclosing[-1]:
                raise InputError(
                    f"{self.document.id}: brackets cannot hold the mention at {self._starts[first], self._ends[last]}, "
                    "which crosses another of its entity"
                )
            enclosing.append(last)

    def range_of(self, span: Span) -> TokenRange:
        """The tokens that cover the characters of `span`."""
        first = min(bisect_left(self._ends, span[0] + 1), len(self.tokens) - 1)
        return first, max(first, bisect_left(self._starts, span[1]) - 1)

    def form(self, token: int) -> str:
        """A token's text as a column can hold it, without white space."""
        return "_".join(self.document.text[self._starts[token] : self._ends[token]].split()) or "_"

    def speakers(self) -> list[str | None]:
        """One for each sentence."""
        spoken = {sentence.start: sentence.speaker for sentence in self.document.sentences}
        return [spoken.get(self._starts[sentence[0]]) for sentence in self.sentences]

    def tree(self, sentence: range) -> Iterator[Token]:
        """The sentence's tokens with one root and no cycle. A word without a fit parent hangs from the root."""
        tokens = {index: self.tokens[index] for index in sentence}
        root = next((i for i, token in tokens.items() if token.parent == i), sentence[0])
        tokens[root] = replace(tokens[root], parent=root, relation="root")
        attached = {root}
        for start in sentence:
            path: dict[int, None] = {}
            index = start
            while index not in attached:
                path[index] = None
                parent = tokens[index].parent
                if parent is None or parent in path or parent not in tokens or tokens[index].relation == "root":
                    parent = root
                    tokens[index] = replace(tokens[index], parent=root, relation="dep")
                index = parent
            attached.update(path)
        return iter(tokens.values())


def brackets(marks: list[tuple[int, int, str, str]]) -> dict[int, list[str]]:
    """For each token, the brackets of (first, last, id, fields) marks, in the order that readers expect."""
    kinds: list[dict[int, list[str]]] = [defaultdict(list) for _ in range(3)]
    opening, single, closing = kinds
    for first, last, name, fields in sorted(marks, key=lambda mark: (mark[0], -mark[1])):
        if first == last:
            single[first].append(f"({name}{fields})")
        else:
            opening[first].append(f"({name}{fields}")
            closing[last].insert(0, f"{name})")
    return {
        token: in_bracket_order(closing[token], opening[token], single[token])
        for token in {*opening, *single, *closing}
    }


def in_bracket_order(closings: list[str], openings: list[str], singles: list[str]) -> list[str]:
    """One token's brackets, so that its one-word mentions lie innermost.

    Args:
        closings: Those of longer mentions that end here.
        openings: Those of longer mentions that start here.
        singles: Those of its one-word mentions.
    """
    return closings + openings + singles if openings else singles + closings
