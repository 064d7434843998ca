"""Rebuild the scorer of speakers: `python -m antecede.training.speakers LITBANK -o FILE`."""

from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import Annotated, Any

import numpy as np
import typer

from antecede.analysis.supplied import Supplied
from antecede.chaining.chains import Chains
from antecede.characters.people import people_of
from antecede.corpora.catalogue import litbank_novels, open_corpora
from antecede.files import read_text
from antecede.resolver import Resolver
from antecede.training.speakers.examples import Example, annotated_example, chains_before_speakers, masked_example
from antecede.training.speakers.fitting import fit_scorer
from antecede.training.speakers.masking import mask_tags, richest_passage
from antecede.writing import check_writable, replacing

_WORDS_A_NOVEL = 30_000
_LEAST_ANSWERS = 40  # in a passage that is worth resolving


def litbank_examples(litbank: Path) -> Iterator[Example]:
    """The annotated excerpts of the train split, and a masked passage of each of its novels that has many tags."""
    resolver = Resolver(scheme="litbank")

    def chains_of(text: str) -> Chains:
        return chains_before_speakers(resolver.engine, resolver.analyse(text, Supplied()))

    for gold in open_corpora(litbank, "train")[0].documents:
        if people_of((chains := chains_of(gold.text)).analysis).outer.turns:
            yield annotated_example(chains, gold)
    for novel in litbank_novels(litbank, "train"):
        text, answers = mask_tags(richest_passage(read_text(novel), _WORDS_A_NOVEL), Random(novel.stem))
        if sum(answer.is_speaker for answer in answers) >= _LEAST_ANSWERS:
            yield masked_example(chains_of(text), answers)


def main(
    litbank: Annotated[Path, typer.Argument(exists=True, help="A clone of LitBank, with its splits.")],
    output: Annotated[Path, typer.Option("-o", "--output", help="The .npz file to write.")],
) -> None:
    """Fit the scorer of speakers and addressees to the default model's output."""
    check_writable(output)
    weights: dict[str, Any] = fit_scorer(list(litbank_examples(litbank))).weights
    with replacing(output) as stream:
        np.savez(stream, **weights)


if __name__ == "__main__":
    typer.run(main)
