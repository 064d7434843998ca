"""A document as the summary of `--to jsonl`, and as annotation."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from antecede.corpora.annotation import AnnotatedText
from antecede.corpora.results import from_result
from antecede.resolved.parts import Entity
from antecede.resolved.stored import entity_data, quotation_data, to_stored
from antecede.resolved.text import ResolvedText
from antecede.versions import FORMAT


def summary(document: ResolvedText, entities: Sequence[Entity]) -> dict[str, Any]:
    """A document's text and quotations with the chosen entities, and without its syntax and evidence."""
    return {
        "format": FORMAT,
        "text": document.text,
        "entities": [entity_data(entity) for entity in entities],
        "quotations": [quotation_data(quotation) for quotation in document.quotations],
    }


def as_annotation(document: ResolvedText, name: str, source: AnnotatedText | None = None) -> AnnotatedText:
    """A result in the form that the scorer and the writers take.

    Args:
        document: The result.
        name: Its id.
        source: The annotation that its text came from. If that is tokenised, its own tokens are kept.
    """
    result = from_result(to_stored(document, with_evidence=False), name)
    if source and source.tokens:
        return replace(source, entities=result.entities, quotations=[], resolved=True, origin=result.origin)
    return result
