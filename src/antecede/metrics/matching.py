"""Deciding which mention of a response stands for which mention of the key."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np

from antecede.arrays import Span
from antecede.corpora.annotation import AnnotatedMention, AnnotatedText, EmptyNode
from antecede.errors import InputError
from antecede.metrics.assignment import best_assignment

Matching = Literal["exact", "partial", "head", "min", "craft"]
Unit = int | tuple[int, str]  # a word, or an empty node by its sentence and id


@dataclass(frozen=True)
class Setting:
    matching: Matching = "exact"
    singletons: bool = True
    zeros: Literal["dropped", "linear", "dependent"] = "dependent"  # how mentions headed by an empty node match
    split_antecedents: bool = False

    def __str__(self) -> str:
        matching = "exact spans" if self.matching == "exact" else f"{self.matching} match"
        parts = [matching, "singletons kept" if self.singletons else "no singletons"]
        parts += [f"zeros {self.zeros}"] * (self.zeros != "dependent") + ["split antecedents"] * self.split_antecedents
        return ", ".join(parts)


class Located(NamedTuple):
    """A mention as a set of words, which are the same in key and response however each is spaced."""

    entity: int
    words: frozenset[Unit]
    head: frozenset[Unit]
    first_part: frozenset[Unit]
    source: AnnotatedMention


def locate(key: AnnotatedText, response: AnnotatedText, setting: Setting) -> tuple[list[Located], list[Located]]:
    differ = "".join(key.text.split()) != "".join(response.text.split())
    if differ and not len(key.tokens) == len(response.tokens) > 0:
        raise InputError(f"{key.id}: the key and the response have different texts")
    places = [_places(document, by_token=differ) for document in (key, response)]
    cuts = {places[0][edge] for token in key.tokens for edge in (token.start, token.end)}
    for document, place in zip((key, response), places, strict=True):
        for entity in document.entities:
            for mention in entity.mentions:
                spans = [*mention.parts, mention.root or mention.head]
                cuts.update(place[edge] for span in spans if span and not isinstance(span, EmptyNode) for edge in span)
    ordered = sorted(cuts)
    return list(_located(key, places[0], ordered, setting)), list(_located(response, places[1], ordered, setting))


def _places(document: AnnotatedText, by_token: bool) -> list[int]:
    """For each offset, how many characters other than spaces lie before it; or tokens, if their forms are blanked."""
    counts = np.zeros(len(document.text) + 1, np.int64)
    if by_token:
        counts[[token.end for token in document.tokens]] = 1
    else:
        counts[1:] = [not character.isspace() for character in document.text]
    return list(counts.cumsum().tolist())


def _located(document: AnnotatedText, place: list[int], cuts: list[int], setting: Setting) -> Iterator[Located]:
    def units(*parts: Span | EmptyNode | None) -> frozenset[Unit]:
        found: list[Unit] = []
        for part in parts:
            if isinstance(part, EmptyNode):
                found.append((part.sentence, part.id))
            elif part:
                found += range(bisect_left(cuts, place[part[0]]), bisect_left(cuts, place[part[1]]))
        return frozenset(found)

    seen = set()
    for index, entity in enumerate(document.entities):
        mentions = [m for m in entity.mentions if setting.zeros != "dropped" or not isinstance(m.head, EmptyNode)]
        if len(mentions) + (setting.split_antecedents and bool(entity.members)) > 1 or setting.singletons:
            for mention in mentions:
                words = units(*mention.parts, *mention.empty_nodes)
                if words not in seen:
                    seen.add(words)
                    yield Located(index, words, units(mention.root or mention.head), units(*mention.parts[:1]), mention)


def match(key: Sequence[Located], response: Sequence[Located], setting: Setting) -> dict[int, int]:
    """Pairs of key and response indexes: zeros by their dependencies, then identical spans, then the rest."""
    matched: dict[int, int] = {}

    def add(weights: dict[tuple[int, int], float]) -> None:
        taken = set(matched.values())
        free = {cell: weight for cell, weight in weights.items() if cell[0] not in matched and cell[1] not in taken}
        matched.update(best_assignment(free))

    if setting.zeros == "dependent":
        add(_zero_weights(key, response))
    by_words = {mention.words: index for index, mention in enumerate(response)}
    same = ((index, by_words[mention.words]) for index, mention in enumerate(key) if mention.words in by_words)
    add({(k, r): 1.0 for k, r in same if setting.matching != "head" or key[k].head & response[r].head})
    if setting.matching != "exact":
        add(overlap_weights(key, response, _CLOSENESS[setting.matching]))
    return matched


def overlap_weights(
    key: Sequence[Located], response: Sequence[Located], weigh: Callable[[Located, Located], float]
) -> dict[tuple[int, int], float]:
    """The weight of each pair that shares a word. Ties go to the response that starts, then ends, earlier."""
    containing = defaultdict(list)
    for index, mention in enumerate(response):
        for word in mention.words:
            containing[word].append(index)
    weights = {}
    for index, mention in enumerate(key):
        others = {other for word in mention.words for other in containing[word]}
        for rank, other in enumerate(sorted(others, key=lambda other: response[other].source.parts)):
            if weight := weigh(mention, response[other]):
                weights[index, other] = weight - 1e-9 * rank
    return weights


def _partial(key: Located, response: Located) -> float:
    return len(response.words) / len(key.words) if key.head and key.head <= response.words <= key.words else 0


def _head(key: Located, response: Located) -> float:
    return len(key.words & response.words) / len(key.words) if key.head & response.head else 0


def _craft(key: Located, response: Located) -> float:
    return float(bool(response.first_part & key.first_part))


_CLOSENESS = {"partial": _partial, "min": _partial, "head": _head, "craft": _craft}


def _zero_weights(key: Sequence[Located], response: Sequence[Located]) -> dict[tuple[int, int], float]:
    def zeros(mentions: Sequence[Located]) -> list[tuple[int, EmptyNode]]:
        return [(index, m.source.head) for index, m in enumerate(mentions) if isinstance(m.source.head, EmptyNode)]

    def f_score(one: set[str], other: set[str]) -> float:
        return 2 * len(one & other - {""}) / (len(one) + len(other) or 1)

    def parents(node: EmptyNode) -> set[str]:
        return {dependency.partition(":")[0] for dependency in node.dependencies}

    def likeness(one: EmptyNode, other: EmptyNode) -> float:
        return 10 * f_score(set(one.dependencies), set(other.dependencies)) + f_score(parents(one), parents(other))

    response_zeros = sorted(zeros(response), key=lambda zero: (zero[1].sentence, float(zero[1].id)))
    return {
        (k, r): likeness(one, other) - 1e-9 * rank
        for k, one in zeros(key)
        for rank, (r, other) in enumerate(response_zeros)
        if one.sentence == other.sentence
    }
