"""`antecede train` for the default engine, from corpora to a model folder."""

import logging
import shutil
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

import torch
from transformers.utils import logging as transformers_logging

from antecede.analysis.analyser import load_tokenizer
from antecede.analysis.pieces import PieceCutter
from antecede.analysis.supplied import Supplied
from antecede.config import SHIPPED, ModelConfig, Source
from antecede.corpora.annotation import AnnotatedSentence, AnnotatedText, Token
from antecede.corpora.catalogue import Corpus
from antecede.errors import InputError
from antecede.evaluation.labelled import label
from antecede.evaluation.report import Report
from antecede.files import write_whole
from antecede.resolver import Resolver
from antecede.training.card import make_card, sources_of
from antecede.training.job import Job, merged
from antecede.training.neural.course import Course
from antecede.training.neural.export import export, load_network
from antecede.training.neural.loop import Run, fingerprint, optimise
from antecede.training.neural.network import Network
from antecede.training.neural.passages import Passage, make_passages
from antecede.training.neural.reader import Reader
from antecede.training.neural.recipe import Recipe
from antecede.training.neural.schedule import plan_run, plan_steps
from antecede.training.neural.start import add_schemes, new_config, renew_evidence
from antecede.training.neural.teacher import Teacher
from antecede.training.neural.unlabelled import draw_passages, read_unlabelled
from antecede.training.thresholds import tune_scheme

_FROM_SCRATCH_RATE, _FINE_TUNING_RATE = 1.8e-4, 1.2e-4
_CHECKPOINT = "checkpoint.pt"


@dataclass(frozen=True)
class Options:
    encoder: str | None = None  # start from this encoder with new heads, and not from a model folder
    layers: int | None = None
    epochs: float = 12
    seed: int = 0
    learning_rate: float | None = None
    teacher: Path | None = None
    unlabelled: Sequence[Path] = ()
    words: int = 2_000_000  # drawn from the unlabelled texts
    recipe: Recipe = field(default_factory=Recipe)


def train_neural(job: Job, options: Options) -> Report:
    config = _train_weights(job, options) if options.epochs else _keep_weights(job)
    config.commands = list(dict.fromkeys([*config.commands, job.command]))
    config.write(job.output / "config.json")
    report = _tune_and_score(job, config)
    card = make_card("An Antecede model", "\n".join(config.commands), config.sources, report.rows)
    write_whole(job.output / "README.md", card)
    if options.epochs:
        (job.output / _CHECKPOINT).unlink(missing_ok=True)
    return report


def _keep_weights(job: Job) -> ModelConfig:
    start = job.start or SHIPPED
    config = ModelConfig.read(start / "config.json")
    if not job.dev:
        raise InputError("--epochs 0 only tunes and calibrates, which needs dev data: name it with --dev")
    job.output.mkdir(parents=True, exist_ok=True)
    if not start.samefile(job.output):
        for file in [*start.glob("*.onnx"), start / "tokenizer.json"]:
            shutil.copyfile(file, job.output / file.name)
    return config


def _train_weights(job: Job, options: Options) -> ModelConfig:
    transformers_logging.set_verbosity(logging.ERROR)
    transformers_logging.disable_progress_bar()  # type: ignore[no-untyped-call]
    passages = make_passages(_with_syntax(job))
    if not any(passage.complete and any(passage.mentions.values()) for passage in passages):
        raise InputError("the training documents have no wholly annotated mentions")
    torch.manual_seed(options.seed)
    if options.encoder:
        config, tokenizer = new_config(options.encoder, options.layers, passages)
        network = Network(config, pretrained=True)
    else:
        start = job.start or SHIPPED
        config, tokenizer = ModelConfig.read(start / "config.json"), load_tokenizer(start)
        network = load_network(start, config)
        renew_evidence(network, config)
    add_schemes(config, passages)
    config.sources += sources_of(job.train)

    fit(Reader(network, config, PieceCutter(tokenizer)), passages, job, options)
    job.report("exporting", 0, 1)
    export(network, config, tokenizer, job.output)
    return config


def fit(student: Reader, passages: list[Passage], job: Job, options: Options) -> None:
    """Train the student's network, and enter the teacher and its texts among its sources."""
    config, recipe = student.config, options.recipe
    teacher = Teacher(options.teacher, config) if options.teacher else None
    texts = [read_unlabelled(path, job.train[0].scheme) for path in options.unlabelled]
    unlabelled = draw_passages(texts, options.words, list(config.schemes), options.seed)
    if teacher:
        config.commands += teacher.reader.config.commands
        config.sources += teacher.reader.config.sources
    config.sources += [Source(name=f"{t.name}, unlabelled", licence=t.licence, documents=len(t.texts)) for t in texts]
    config.sources = list({str(source): source for source in config.sources}.values())

    steps = plan_run(plan_steps(passages, options.epochs, options.seed, recipe), unlabelled, options.seed)
    rate = options.learning_rate or (_FROM_SCRATCH_RATE if options.encoder else _FINE_TUNING_RATE)
    identity = fingerprint([*passages, *unlabelled], str(job.start), options)
    job.output.mkdir(parents=True, exist_ok=True)
    optimise(
        student.network,
        Course(student, teacher, (passages, unlabelled), steps, recipe),
        Run(options.seed, rate, 1 if teacher else recipe.layer_decay, job.output / _CHECKPOINT, identity),
        lambda step, steps, loss: job.report(f"training, loss {loss:5.2f}", step, steps),
    )


def _tune_and_score(job: Job, config: ModelConfig) -> Report:
    for done, scheme in enumerate(config.schemes):
        if corpus := merged(job.dev, scheme):
            job.report(f"tuning on {corpus.name}", done, len(config.schemes))
            tune_scheme(job.output, config, corpus)
    config.write(job.output / "config.json")
    report = Report()
    for done, corpus in enumerate(job.dev):
        if corpus.scheme in config.schemes:
            job.report(f"scoring {corpus.name}", done, len(job.dev))
            resolver = Resolver(scheme=corpus.scheme, singletons=True, model=job.output)
            report.add(resolver, corpus, label(resolver, corpus.documents))
    return report


def _with_syntax(job: Job) -> list[Corpus]:
    """Without a treebank among the corpora, the starting model's own parse keeps the syntax heads from drifting."""
    if any(token.upos for corpus in job.train for document in corpus.documents for token in document.tokens):
        return job.train
    config = ModelConfig.read((job.start or SHIPPED) / "config.json")
    resolver = Resolver(scheme=next(iter(config.schemes)), model=job.start)

    def parsed(document: AnnotatedText) -> AnnotatedText:
        known = [sentence[:2] for sentence in document.sentences] or None
        syntax = resolver.analyse(document.text, Supplied([], sentences=known)).syntax
        words = syntax.words
        rows = zip(
            words.starts,
            words.ends,
            syntax.upos,
            syntax.xpos,
            syntax.features,
            syntax.parents,
            syntax.relations,
            strict=True,
        )
        sentences = document.sentences or [
            AnnotatedSentence(*words.span(each[0], each[-1])) for each in syntax.sentences
        ]
        return replace(document, tokens=[Token(*row) for row in rows], sentences=sentences)

    return [replace(corpus, documents=list(map(parsed, corpus.documents))) for corpus in job.train]
