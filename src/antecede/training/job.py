"""What `antecede train` was asked to do."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from antecede.corpora.catalogue import Corpus

Report = Callable[[str, int, int], None]  # what is going on, steps done, and steps in all


@dataclass(frozen=True)
class Job:
    train: list[Corpus]
    dev: list[Corpus]
    output: Path
    start: Path | None  # a model folder; by default the shipped one
    command: str
    report: Report


def merged(corpora: list[Corpus], scheme: str) -> Corpus | None:
    """The wholly annotated documents of a scheme, as one corpus."""
    chosen = [corpus for corpus in corpora if corpus.scheme == scheme and corpus.complete]
    documents = [document for corpus in chosen for document in corpus.documents]
    return Corpus(" and ".join(c.name for c in chosen), scheme, documents, split=chosen[0].split) if documents else None
