"""A step's tables. Workers fill them with NumPy arrays, and the device gets the same tables as tensors."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from typing import Any, Generic, TypeVar

import numpy as np

Array = TypeVar("Array")
Table = TypeVar("Table", bound=Any)
UNKNOWN = -1  # a label that the annotation does not give


@dataclass(frozen=True)
class EncoderInput(Generic[Array]):
    """One network's word pieces. Windows of like length form a group, so that little is padding."""

    groups: list[Array]  # (3, windows, pieces): their ids, their shapes, and 0 for padding
    first_pieces: Array  # (words,): places among all groups' pieces, laid end to end
    last_pieces: Array


@dataclass(frozen=True)
class WordLayout(Generic[Array]):
    """Words count through the batch. The word heads compare those of one segment, which is a row of a padded table."""

    segments: int
    width: int
    segment: Array  # (words,)
    position: Array  # (words,): within its segment
    length: Array  # (words,): of its segment
    schemes: Array  # (words, schemes): those under which its passage is read


@dataclass(frozen=True)
class WordLabels(Generic[Array]):
    """What annotation says of each word and span."""

    opens_sentence: Array  # (words,)
    tags: Array  # (words, 3): universal tag, Penn tag, features
    relations: Array  # (words,)
    parents: Array  # (words,): counted through the batch
    has_every_mention: Array  # (words,)
    spans: Array  # (mentions, 3): first word, scheme, last word
    judged_spans: Array  # (spans, 3): likewise, those that corrections added or removed


@dataclass(frozen=True)
class LinkTable(Generic[Array]):
    """Candidate mentions and their pairs. A group is one passage under one scheme, and pairs stay within it."""

    spans: Array  # (mentions, 2): first and last word
    schemes: Array  # (mentions,)
    conventions: Array  # (mentions,): 0 for the scheme's own, or the number of a corpus with others
    places: Array  # (mentions,): within its group
    weights: Array  # (mentions,): of its ranking loss
    anaphors: Array  # (pairs,)
    antecedents: Array  # (pairs,)
    evidence: Array  # (pairs, columns)


@dataclass(frozen=True)
class LinkLabels(Generic[Array]):
    """What annotation says of the rows of a `LinkTable`."""

    linked: Array  # (pairs,)
    is_complete: Array  # (mentions,): its passage has every link
    types: Array  # (mentions,)
    genders: Array  # (mentions,)
    is_singleton: Array  # (mentions,)


def concatenated(tables: Sequence[Table]) -> Table:
    """One table with the rows of all."""
    columns = {
        field.name: np.concatenate([getattr(table, field.name) for table in tables]) for field in fields(tables[0])
    }
    joined: Table = type(tables[0])(**columns)
    return joined
