"""train and bootstrap."""

import shlex
import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from antecede.cli import options as o
from antecede.cli.console import complain, print_table, progress
from antecede.errors import InputError, check_choice
from antecede.extras import needing

Folder = Annotated[Path, Option("-o", "--output", help="The model folder to write.")]
DevFiles = Annotated[list[Path] | None, Option(help="Annotated files to tune on. May be repeated.")]


def _command() -> str:
    return shlex.join(["antecede", *sys.argv[1:]])


def train(
    corpora: Annotated[
        list[Path], Argument(metavar="CORPUS...", help="Known corpora, a folder of them, or annotated files.")
    ],
    output: Folder,
    engines: Annotated[
        list[str] | None, Option("--engine", help="neural (the default), maxent, cocktail or rules. May be repeated.")
    ] = None,
    scheme: o.CorpusScheme = None,
    dev: DevFiles = None,
    model: Annotated[Path | None, Option(help="Start from this model folder, not the shipped one.")] = None,
    encoder: Annotated[str | None, Option(help="Start from this Hugging Face encoder, with new heads.")] = None,
    layers: Annotated[int | None, Option(min=1, help="Keep only the first layers of --encoder.")] = None,
    epochs: Annotated[int, Option(min=0, help="Passes over the corpora. With 0, only tune and calibrate.")] = 12,
    learning_rate: Annotated[float | None, Option(min=0, help="Of the encoder's top layer.")] = None,
    teacher: Annotated[Path | None, Option(help="Also learn from this model folder, on --unlabelled.")] = None,
    unlabelled: Annotated[
        list[Path] | None, Option(help="A file or folder of texts for --teacher to label. May be repeated.")
    ] = None,
    words: Annotated[int, Option(min=1, help="How many words to draw from --unlabelled.")] = 2_000_000,
    seed: Annotated[int, Option(min=0, help="The same seed and data give the same model.")] = 0,
    any_licence: Annotated[
        bool, Option("--any-licence", help="Also use GUM texts that forbid commercial use.")
    ] = False,
) -> None:
    """Train an engine. Run it again after a kill, and it resumes."""
    from dataclasses import replace

    from antecede.config import SCHEMES
    from antecede.corpora.catalogue import open_all
    from antecede.engines import ENGINES
    from antecede.training.classical import train_classical
    from antecede.training.job import Job

    check_choice("scheme", scheme or "gum", SCHEMES)
    for engine in (engines := engines or ["neural"]):
        check_choice("engine", engine, ENGINES)
    if (encoder and model) or (layers and not encoder):
        raise InputError("start from either --model or --encoder; --layers goes with --encoder")
    if not epochs and (encoder or teacher):
        raise InputError("--epochs 0 leaves the weights as they are, so it takes no --encoder or --teacher")
    if bool(teacher) != bool(unlabelled) or (teacher and "neural" not in engines):
        raise InputError("--teacher and --unlabelled go together, and train the neural engine")
    if (output / "README.md").exists() and not (output / "config.json").exists():
        raise InputError(f"{output} has a README.md and is not a model folder: choose another output")
    training = open_all(corpora, "train", scheme, any_licence=any_licence)
    # Loose files have no dev split, and must not stand in as their own.
    tuning = [corpus for corpus in open_all(dev or corpora, "dev", scheme) if dev or corpus.split]
    rows = []
    with progress() as report:
        job = Job(training, tuning, output, model, _command(), report)
        if "neural" in engines:
            with needing("train"):
                from antecede.training.neural.run import Options, train_neural

            options = Options(encoder, layers, epochs, seed, learning_rate, teacher, unlabelled or (), words)
            rows += train_neural(job, options).rows
            job = replace(job, start=output)
        if classical := [engine for engine in engines if engine != "neural"]:
            rows += train_classical(job, classical).rows
    if rows:
        print_table(["Corpus", "Measure", "Percent", "Setting"], rows)
    print(f"Wrote {output}")


def bootstrap(
    texts: Annotated[list[Path], Argument(metavar="TEXTS...", help="Unlabelled files or folders.")],
    output: Folder,
    scheme: o.Scheme = "gum",
    model: Annotated[Path | None, Option(help="Start from this folder's rules, not the shipped ones.")] = None,
    dev: Annotated[list[Path] | None, Option(help="Annotated files whose F-measure guards the rules.")] = None,
    rounds: Annotated[int, Option(min=1, help="Of meta-bootstrapping.")] = 6,
    threads: o.Threads = None,
    encoding: o.Encoding = None,
    field: o.Field = None,
) -> int:
    """Adapt COCKTAIL's rules to texts that nobody has annotated."""
    from antecede.corpora.catalogue import open_all
    from antecede.formats.inputs import Reading, list_files, read_records
    from antecede.resolver import Resolver
    from antecede.training.cocktail.adaptation import adapt
    from antecede.training.cocktail.bootstrapping import Settings
    from antecede.training.job import Job

    resolver = Resolver("cocktail", scheme=scheme, model=model, threads=threads)
    guarding = open_all(dev or [], "dev", scheme)
    failures = []

    def on_error(error: InputError) -> None:
        complain(error)
        failures.append(error)

    with progress() as report:
        records = read_records(list_files(texts, skip=[output]), Reading(encoding, field))
        job = Job([], guarding, output, model, _command(), report)
        outcome = adapt(resolver, records, job, Settings(rounds), on_error)
    changes = [
        (verb, c.pattern, "; ".join(c.examples)) for verb in ("added", "dropped") for c in getattr(outcome, verb)
    ]
    print_table(["Rule", "WordNet pattern", "Examples"], changes)
    before, after = outcome.history[0], outcome.history[-1]
    print(f"MUC F on the labelled pairs: {100 * before.f1:.2f} before, {100 * after.f1:.2f} after. Wrote {output}")
    return int(bool(failures))
