"""A document as the page's scripts read it. A novel has 50,000 mentions, so each table is a list for each column."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from itertools import chain, count
from operator import attrgetter, itemgetter
from typing import Any

import numpy as np

from antecede.books.cast import find_cast
from antecede.books.chapters import find_chapters
from antecede.books.networks import Network, conversation_network, cooccurrence_network
from antecede.english.categories import Number, Person
from antecede.english.pronouns import PRONOUNS
from antecede.resolved.parts import Entity
from antecede.resolved.phrases import constraint_phrase, evidence_phrase
from antecede.resolved.text import ResolvedText
from antecede.rewriting.rewriter import RewriteOptions, Rewriter
from antecede.viewer.differences import Difference

Data = dict[str, Any]
_NONE = -1  # in a column of indexes or ids
_LEVELS = {"name": 0, "nominal": 1, "pronoun": 2}
# The page has two more levels, for the pronouns that stay with their quotation: "we" or "you", and "I".
_SPEECH_LEVELS = {
    form: 4 if pronoun.person == Person.FIRST and pronoun.number != Number.PLURAL else 3
    for form, pronoun in PRONOUNS.items()
    if pronoun.person != Person.THIRD
}
_ALWAYS_PHRASED = "the speaker, after a correction"  # a constraint that the page's own corrections can set
_MENTIONS_AT_ONCE = 192  # a novel's reasons, held all together, would keep the garbage collector busy
_MOST_CHARACTERS = 60  # of a network, the most mentioned


def page_data(
    document: ResolvedText,
    *,
    entities: Collection[Entity] | None = None,
    rewriting: RewriteOptions | None = None,
    differences: Sequence[Difference] | None = None,
) -> Data:
    """All that the page shows of a document.

    Args:
        document: What to show.
        entities: Those of its entities that pass the caller's filters. By default, all.
        rewriting: The options of the rewritten text. Its threshold is where the slider starts.
        differences: Where it departs from gold annotation, if it has any.
    """
    shown = None if entities is None else {entity.id for entity in entities}
    cast = find_cast(document, entities)[:_MOST_CHARACTERS]
    return {
        "text": document.text,
        "setup": document.setup._asdict(),
        "shown": None if shown is None else sorted(shown),
        "entities": _entities(document.all_entities),
        "mentions": _mentions(document),
        "candidates": _candidates(document),
        "evidence": _evidence(document),
        "constraints": _constraints(document),
        "quotations": _quotations(document),
        "rewriting": _rewriting(document, rewriting or RewriteOptions()),
        "chapters": _columns(find_chapters(document), "start", "title", "part"),
        "networks": {
            "conversation": _edges(conversation_network(document, cast=cast)),
            "cooccurrence": _edges(cooccurrence_network(document, cast=cast)),
        },
        "differences": differences,
    }


def _columns(rows: Sequence[object], *names: str) -> Data:
    return {name: list(map(attrgetter(name), rows)) for name in names}


def _thousandths(values: Iterable[float]) -> list[int]:
    """Integers are far quicker to write, and shorter."""
    rounded: list[int] = np.rint(np.fromiter(values, float) * 1000).astype(int).tolist()
    return rounded


def _entities(entities: list[Entity]) -> Data:
    return {
        **_columns(entities, "id", "name", "type", "gender", "aliases", "descriptions"),
        "is_named": [int(entity.is_named) for entity in entities],
        "is_name_fixed": [int(entity.is_name_fixed) for entity in entities],
        "members": [[member.id for member in entity.members] for entity in entities],
    }


def _mentions(document: ResolvedText) -> Data:
    mentions, records, words = document.all_mentions, document.records, document.syntax.words.lower
    return {
        **_columns(mentions, "start", "end", "head_start", "head_end", "entity_id"),
        "level": [
            _SPEECH_LEVELS.get(words[record.root], 2) if mention.level == "pronoun" else _LEVELS[mention.level]
            for mention, record in zip(mentions, records, strict=True)
        ],
        "confidence": _thousandths(map(attrgetter("confidence"), mentions)),
        "antecedent": [_NONE if record.antecedent is None else record.antecedent for record in records],
    }


def _candidates(document: ResolvedText) -> Data:
    """Each mention has the next `count` rows."""
    of_mentions = [record.candidates for record in document.records]
    rows = list(chain.from_iterable(of_mentions))
    return {
        "count": list(map(len, of_mentions)),
        "mention": list(map(itemgetter(0), rows)),
        "score": _thousandths(map(itemgetter(1), rows)),
    }


def _evidence(document: ResolvedText) -> Data:
    """Each mention has the next `count` rows. A description that is mentioned only once has none."""
    listed = {entity.id for entity in document.entities}
    indexes = [
        index
        for index, mention in enumerate(document.all_mentions)
        if mention.entity_id in listed or mention.level != "nominal"
    ]
    lengths: list[int] = []
    codes: list[str] = []
    weights: list[float] = []
    for first in range(0, len(indexes), _MENTIONS_AT_ONCE):
        of_mentions = document.find_reasons(indexes[first : first + _MENTIONS_AT_ONCE])
        lengths += map(len, of_mentions)
        codes += map(itemgetter(0), chain.from_iterable(of_mentions))
        weights += map(itemgetter(1), chain.from_iterable(of_mentions))
    counts = np.zeros(len(document.records), int)
    counts[indexes] = lengths
    numbers = dict(zip(dict.fromkeys(codes), count()))
    return {
        "count": counts.tolist(),
        "code": list(map(numbers.__getitem__, codes)),
        "weight": _thousandths(weights),
        "codes": list(numbers),
        "phrases": list(map(evidence_phrase, numbers)),
    }


def _constraints(document: ResolvedText) -> Data:
    decided = [(index, record) for index, record in enumerate(document.records) if record.constraint is not None]
    names = [str(record.constraint) for _, record in decided]
    return {
        "mention": [index for index, _ in decided],
        "name": names,
        "overruled": [_NONE if record.overruled is None else record.overruled for _, record in decided],
        "phrases": {name: constraint_phrase(name) for name in dict.fromkeys([*names, _ALWAYS_PHRASED])},
    }


def _quotations(document: ResolvedText) -> Data:
    """In the order of the text, each before those inside it."""
    quotations = [each for outer in document.quotations for each in (outer, *outer.inner)]
    return {
        **_columns(quotations, "start", "end", "confidence"),
        "speaker": [each.speaker.id if each.speaker else _NONE for each in quotations],
        "addressee": [each.addressee.id if each.addressee else _NONE for each in quotations],
        "attribution": [document.index_of(each.attribution) if each.attribution else _NONE for each in quotations],
    }


def _rewriting(document: ResolvedText, options: RewriteOptions) -> Data:
    """The edits at every threshold, of which the page leaves out those below its slider's.

    Under options with which one edit depends on another, they are those of one threshold, and there is no slider.
    """
    is_adjustable = not (options.nominals or options.once_per_sentence)
    rewriter = Rewriter(document, replace(options, threshold=0) if is_adjustable else options)
    rewritten = rewriter.rewrite(0, len(document.text))
    return {
        "threshold": document.setup.rewrite_threshold if options.threshold is None else options.threshold,
        "is_adjustable": is_adjustable,
        "edits": {
            **_columns(rewritten.edits, "start", "end", "text", "confidence"),
            "mention": [document.index_of(edit.mention) for edit in rewritten.edits],
        },
        "skipped": _columns(rewritten.skipped, "start", "end", "reason"),
    }


def _edges(network: Network) -> list[tuple[int, int, int]]:
    return [(edge.source.id, edge.target.id, edge.weight) for edge in network.edges]
