"""JSON Lines with a `text` and its `chains` of character spans, as TNE, CRAFT and WinoGrande are kept."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ValidationError

from antecede.arrays import Span
from antecede.corpora.annotation import AnnotatedEntity, AnnotatedMention, AnnotatedText, Coverage
from antecede.corpora.json_records import read_json_records
from antecede.corpora.options import AnnotationOptions


@dataclass(frozen=True)
class ChainCorpus:
    """A known corpus that is kept as JSON records with `text` and `chains`."""

    name: str
    scheme: str  # the nearest to its conventions
    coverage: Coverage
    licence: str
    files: dict[str, str]  # by split


CHAIN_CORPORA = (
    # TNE never marks "it" or a possessive pronoun, so what it leaves unmarked may well have a link.
    ChainCorpus(
        "TNE",
        "gum",
        Coverage.SOME_LINKS,
        "MIT; texts CC BY 2.5",
        {"train": "tne-train.jsonl.gz", "dev": "tne-dev.jsonl.gz"},
    ),
    ChainCorpus(
        "CRAFT",
        "ontonotes",
        Coverage.ALL_LINKS,
        "annotations CC BY 3.0; texts CC BY or public domain",
        {"train": "craft.jsonl.gz"},
    ),
    ChainCorpus(
        "WinoGrande",
        "gum",
        Coverage.ONE_PRONOUN,
        "CC BY",
        {"train": "winogrande-train.jsonl.gz", "dev": "winogrande-dev.jsonl.gz"},
    ),
)


class _Record(BaseModel):
    id: str | int | None = None
    text: str
    chains: list[list[tuple[int, int]]]
    people: bool = False  # every mention is of a person


def read_chains(path: Path, options: AnnotationOptions, coverage: Coverage) -> list[AnnotatedText]:
    """The documents of a file of records with `text` and `chains`.

    Args:
        path: The file, gzipped or not.
        options: How to read it.
        coverage: How much of each text the chains cover.
    """
    return read_json_records(path, options, lambda record, name: [from_chains(record, name, coverage)])


def from_chains(fields: Any, fallback_id: str, coverage: Coverage = Coverage.WHOLE) -> AnnotatedText:
    """The annotation in one record.

    Args:
        fields: The parsed record.
        fallback_id: For one that has no id.
        coverage: How much of the text the chains cover.
    """
    try:
        record = _Record.model_validate(fields)
    except ValidationError as error:
        raise ValueError("expected a `text`, and `chains` of [start, end] pairs") from error
    spans = [span for chain in record.chains for span in chain]
    cutting = sum(_cuts_a_word(record.text, span) for span in spans)
    if coverage is Coverage.WHOLE and len(spans) > 1 and cutting > len(spans) / 2:
        raise ValueError("most spans cut through words: they must count code points and leave out their end")
    entity_type = "person" if record.people else None
    entities = [
        AnnotatedEntity(str(number), [AnnotatedMention((span,), type=entity_type) for span in chain])
        for number, chain in enumerate(record.chains)
    ]
    return AnnotatedText(fallback_id if record.id is None else str(record.id), record.text, entities, coverage=coverage)


def _cuts_a_word(text: str, span: Span) -> bool:
    return any(0 < edge < len(text) and text[edge - 1 : edge + 1].isalnum() for edge in span)
