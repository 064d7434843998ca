"""train: every engine's weights, from annotation or from teachers."""

import shlex
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

from typer import Argument, Option

from antecede.cli import options
from antecede.cli.console import complain, print_table, progress
from antecede.errors import InputError, check_choice
from antecede.extras import needing

if TYPE_CHECKING:
    from antecede.corpora.catalogue import Corpus
    from antecede.evaluation.report import ReportRow
    from antecede.training.job import Job

Folder = Annotated[Path, Option("-o", "--output", help="The model folder to write.")]
Start = Annotated[Path | None, Option(help="Start from this model, `large` or a folder, and not the default one.")]
Engines = Annotated[
    list[str] | None,
    Option(
        "--engine",
        help="neural (the default), maxent, cocktail or rules; or a paper's own model: maxent-bm, maxent-wnm, "
        "maxent-csm, maxent-pm, maxent-fm or cocktail-paper. With +ranking, +greedy, +first or +partition, a classical "
        "scorer is also tuned for that chainer. May be repeated. Some of the papers' claims fail in our tests: "
        "maxent-fm leads maxent-bm by under a point and the rules by only 3 to 5, and the partition search of "
        "cocktail-paper adds nothing to its rules' weights.",
    ),
]
DevFiles = Annotated[list[Path] | None, Option(help="Annotated files to tune on. May be repeated.")]
LearningRate = Annotated[float | None, Option(min=0, help="Of the encoder's top layer.")]
Seed = Annotated[int, Option(min=0, help="On one machine, the same seed and data give the same model.")]
Device = Annotated[str, Option(help="Where PyTorch trains: cpu, cuda, cuda:1, mps and so on.")]
KeepStart = Annotated[
    float,
    Option(min=0, max=1, help="Average the trained weights with this share of the starting ones."),
]
Words = Annotated[int, Option(min=1, help="The most words of unlabelled text to teach on, counting repeats.")]
Passes = Annotated[float, Option(min=0.01, help="The most passes over any source of unlabelled text.")]


def train(
    output: Folder,
    corpora: Annotated[
        list[Path] | None, Argument(metavar="CORPUS...", help="Known corpora, a folder of them, or annotated files.")
    ] = None,
    partial: Annotated[
        list[Path] | None, Option(help="Files in which only some mentions are marked. May be repeated.")
    ] = None,
    links_only: Annotated[
        list[Path] | None, Option(help="A corpus with every link, but other conventions for mentions. May be repeated.")
    ] = None,
    engines: Engines = None,
    mentions: Annotated[
        Literal["system", "spans", "key", "true"],
        Option(
            help="For the classical engines: find them; or take the gold spans, those without singletons (key), or "
            "those with head, type and level (true)."
        ),
    ] = "system",
    scheme: options.CorpusScheme = None,
    dev: DevFiles = None,
    model: Start = None,
    encoder: Annotated[str | None, Option(help="Start from this Hugging Face encoder, with new heads.")] = None,
    layers: Annotated[int | None, Option(min=1, help="Keep only the first layers of --encoder.")] = None,
    window: Annotated[int | None, Option(min=32, help="The word pieces that one window owns.")] = None,
    context: Annotated[int | None, Option(min=0, help="The pieces that a window reads again from the last.")] = None,
    epochs: Annotated[float, Option(min=0, help="Passes over the corpora. With 0, only tune and calibrate.")] = 12,
    learning_rate: LearningRate = None,
    batch_words: Annotated[
        int | None, Option(min=100, help="In a step: 800 on a CPU; elsewhere 2,400, or 12,000 under teachers.")
    ] = None,
    average_last: Annotated[
        float, Option(min=0, max=1, help="End on the mean of the weights over this share of the last steps.")
    ] = 0,
    keep_start: KeepStart = 0,
    prune: Annotated[
        float,
        Option(
            min=0,
            max=0.9,
            help="Remove this share of the encoder's heads and units, and teach the rest to imitate the starting model "
            "on --unlabelled. The corpora then only score it, and fit classical engines.",
        ),
    ] = 0,
    teacher: Annotated[
        list[Path] | None, Option(help="Also learn from this model, on --unlabelled. May be repeated.")
    ] = None,
    teacher_only: Annotated[
        bool, Option("--teacher-only", help="Make a model that only teaches: wider heads, any encoder, no export.")
    ] = False,
    unlabelled: Annotated[
        list[Path] | None, Option(help="A file or folder of texts for --teacher to label. May be repeated.")
    ] = None,
    words: Words = 2_000_000,
    passes: Passes = 2,
    device: Device = "cpu",
    threads: options.Threads = None,
    workers: Annotated[
        int | None,
        Option(min=0, help="How many of the threads prepare batches, as processes."),
    ] = None,
    seed: Seed = 0,
    any_licence: Annotated[
        bool, Option("--any-licence", help="Also use GUM texts that forbid commercial use.")
    ] = False,
    encoding: options.Encoding = None,
    field: options.Field = None,
    force: options.Force = False,
) -> None:
    """Train an engine. Run it again after a kill, and it resumes."""
    from antecede.corpora.catalogue import open_all
    from antecede.engines.names import parse_engine
    from antecede.formats.inputs import ReadOptions
    from antecede.models.locations import find_model
    from antecede.models.schemes import SCHEMES
    from antecede.training.classical import train_classical, whole_corpora
    from antecede.training.neural.options import TrainingOptions

    corpora, partial, links_only, engines = corpora or [], partial or [], links_only or [], engines or ["neural"]
    check_choice("scheme", scheme or "gum", SCHEMES)
    classical = [engine for engine in engines if parse_engine(engine).model != "neural"]
    engines = list(dict.fromkeys(parse_engine(engine).model for engine in engines))
    teachers = [find_model(each) for each in teacher or []]
    training_options = TrainingOptions(
        encoder=encoder,
        layers=layers,
        window=window,
        context=context,
        teacher_only=teacher_only,
        epochs=0 if prune else epochs,
        seed=seed,
        learning_rate=learning_rate,
        batch_words=batch_words,
        average_last=average_last,
        keep_start=keep_start,
        prune=prune,
        teachers=[find_model(model), *teachers] if prune else teachers,
        unlabelled=unlabelled or [],
        reading=ReadOptions(encoding, field),
        scheme=scheme or "gum",
        words=words,
        passes=passes,
        device=device,
        workers=workers,
    )
    training_options.check(engines, has_start=model is not None)
    if mentions != "system" and not classical:
        raise InputError("--mentions is for the classical engines: name one with --engine")
    if not (corpora or partial or links_only or teacher or prune):
        raise InputError("name a corpus to train on, or a --teacher with --unlabelled texts")
    training = open_all(corpora, "train", scheme, any_licence=any_licence, encoding=encoding)
    training += _partly_annotated(partial, links_only, scheme, encoding)
    # Loose files have no dev split, and must not stand in as their own.
    tuning = [corpus for corpus in open_all(dev or corpora, "dev", scheme, encoding=encoding) if dev or corpus.split]
    schemes = [corpus.scheme for corpus in whole_corpora(training)] if classical else []
    inputs = [*corpora, *partial, *links_only, *(dev or []), *training_options.teachers, *training_options.unlabelled]
    rows = []
    with training_job(output, model, engines, schemes, inputs, threads=threads, force=force) as job:
        job = replace(job, train=training, dev=tuning)
        if "neural" in engines:
            with needing("train"):
                from antecede.training.neural.run import train_neural

            rows += train_neural(job, training_options).rows
        if classical:
            rows += train_classical(job, classical, mentions).rows
    show_result(rows, output)


def _partly_annotated(
    partial: Sequence[Path], links_only: Sequence[Path], scheme: str | None, encoding: str | None
) -> list["Corpus"]:
    """Each corpus for links alone has conventions of its own, while all partial files make one corpus."""
    from antecede.corpora.annotation import Coverage
    from antecede.corpora.catalogue import open_all

    def covering(corpus: "Corpus", coverage: Coverage, *, own_conventions: bool) -> "Corpus":
        if not corpus.complete:  # a known corpus, which says for itself what it covers
            return corpus
        documents = [replace(document, coverage=coverage) for document in corpus.documents]
        return replace(corpus, documents=documents, own_conventions=own_conventions)

    opened = open_all(partial, "train", scheme, encoding=encoding)
    corpora = [covering(corpus, Coverage.SOME_LINKS, own_conventions=False) for corpus in opened]
    for path in links_only:
        opened = open_all([path], "train", scheme, encoding=encoding)
        corpora += [covering(corpus, Coverage.ALL_LINKS, own_conventions=True) for corpus in opened]
    return corpora


@contextmanager
def training_job(
    output: Path,
    model: Path | None,
    engines: Sequence[str],
    schemes: Sequence[str],
    inputs: Sequence[Path],
    *,
    threads: int | None,
    force: bool,
) -> Iterator["Job"]:
    """A job with no corpora yet, which shows its progress. What it builds is published if the block ends well.

    Args:
        output: The model folder to write.
        model: The one to start from; None is the default model.
        engines: Those whose files will be written.
        schemes: The schemes of the classical engines' files.
        inputs: What must not be replaced.
        threads: None is all available cores.
        force: Replace files that were edited or are not ours.
    """
    from antecede.models.locations import find_model
    from antecede.parallel import available_cores
    from antecede.training.job import Job
    from antecede.training.model_folder import writing_model

    start, command = find_model(model), shlex.join(["antecede", *sys.argv[1:]])
    with writing_model(output, start, engines, schemes, inputs, force=force) as workspace, progress() as report:
        yield Job([], [], start, workspace.resolve(), command, threads or available_cores(), report, complain)


def show_result(rows: Sequence["ReportRow"], output: Path) -> None:
    """Print the dev scores in `rows`, if any, and say that `output` was written."""
    if rows:
        print_table(["Corpus", "Measure", "Percent", "Setting"], rows)
    print(f"Wrote {output}")
