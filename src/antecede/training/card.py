"""The card that training writes into a model folder."""

from collections.abc import Iterable, Sequence

from antecede import __version__
from antecede.config import Source
from antecede.corpora.catalogue import Corpus
from antecede.evaluation.report import Row


def markdown_table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [headings, ["---"] * len(headings), *rows]
    cells = ([f"{cell:.1f}" if isinstance(cell, float) else str(cell) for cell in line] for line in lines)
    return "".join(f"| {' | '.join(line)} |\n" for line in cells)


def sources_of(corpora: Iterable[Corpus]) -> list[Source]:
    return [
        Source(name=f"{c.name} {c.split or ''}".strip(), licence=c.licence, documents=len(c.documents)) for c in corpora
    ]


def make_card(title: str, command: str, sources: Sequence[Source], rows: Sequence[Row]) -> str:
    listed = dict.fromkeys((source.name, source.documents or "", source.licence) for source in sources)
    scores = markdown_table(["Corpus", "Measure", "%", "Setting"], rows) if rows else "No dev data was given.\n"
    return (
        f"# {title}\n\nEnglish coreference. Made by Antecede {__version__} with:\n\n```\n{command}\n```\n\n"
        f"## Sources\n\n{markdown_table(['Source', 'Documents', 'Licence'], listed)}\n"
        f"## Dev scores\n\nThresholds and confidence were chosen on this same data, so expect less on new text."
        f"\n\n{scores}"
    )
