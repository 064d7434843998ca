"""Whole novels with their casts and speakers, and two measures of a result on them."""

import gzip
import json
from bisect import bisect_right
from collections import Counter
from statistics import fmean
from typing import NamedTuple

from antecede.metrics.partitions import Overlap, b_cubed


def read_novels(data):
    """Six novels of the Project Dialogism Novel Corpus, each with `text`, `cast` and `quotations`."""
    with gzip.open(data / "tasks" / "novels.jsonl.gz", "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def _key(name):
    return " ".join(name.lower().replace("_", "").split()).removeprefix("the ")


def _characters(novel):
    return {_key(alias): name for name, aliases in novel["cast"].items() for alias in [*aliases, name]}


class Verdict(NamedTuple):
    kind: str  # of the quotation's tag: "Explicit", "Anaphoric" or "Implicit"
    confidence: float
    is_right: bool


def speaker_verdicts(novel, document):
    """For each annotated quotation, whether its speaker's entity goes by the right character's name."""
    characters, bearers = _characters(novel), {}
    for entity in document.all_entities:
        names = Counter(characters.get(_key(mention.head)) for mention in entity.mentions if mention.level == "name")
        del names[None]
        bearers[entity.id] = characters.get(_key(entity.name)) or max(names, key=names.get, default=None)
    starts = [quotation.start for quotation in document.quotations]
    verdicts = []
    for start, end, speaker, kind in novel["quotations"]:
        middle = (start + end) // 2
        found = document.quotations[bisect_right(starts, middle) - 1]
        if found.start <= middle < found.end and found.speaker is not None:
            verdicts.append(Verdict(kind, found.confidence, bearers[found.speaker.id] == speaker))
        else:
            verdicts.append(Verdict(kind, 0.0, False))
    return verdicts


def speaker_accuracy(novel, document):
    """The share of quotations that have the right speaker."""
    return fmean(verdict.is_right for verdict in speaker_verdicts(novel, document))


def cast_f1(novel, document):
    """B³ over the mentions of the cast by name, which falls where characters are merged or split."""
    characters = _characters(novel)
    return b_cubed_f1(
        (characters[_key(mention.head)], mention.entity_id)
        for mention in document.all_mentions
        if mention.level == "name" and mention.number != "plural" and _key(mention.head) in characters
    )


def b_cubed_f1(mentions):
    """Takes each mention's right entity and its predicted one."""
    shared = Counter(mentions)
    key, response = (Counter(cell[side] for cell in shared.elements()) for side in (0, 1))
    return b_cubed(Overlap(key, response, shared)).score.f1
