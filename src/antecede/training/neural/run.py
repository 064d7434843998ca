"""`antecede train` for the default engine, from corpora to a model folder."""

import logging
from dataclasses import dataclass, replace

import torch
from transformers.utils import logging as transformers_logging

from antecede.analysis.analyser import load_tokenizer
from antecede.analysis.pieces import PieceCutter
from antecede.analysis.supplied import Supplied
from antecede.config import SHIPPED, ModelConfig
from antecede.corpora.annotation import AnnotatedSentence, AnnotatedText, Token
from antecede.corpora.catalogue import Corpus
from antecede.errors import InputError
from antecede.evaluation.labelled import label
from antecede.evaluation.report import Report
from antecede.files import write_whole
from antecede.resolver import Resolver
from antecede.training.card import make_card, sources_of
from antecede.training.job import Job, merged
from antecede.training.neural.export import export, load_network
from antecede.training.neural.loop import Run, fingerprint, optimise
from antecede.training.neural.losses import Objective
from antecede.training.neural.network import Network
from antecede.training.neural.passages import make_passages
from antecede.training.neural.start import add_schemes, new_config
from antecede.training.thresholds import tune_scheme

_FROM_SCRATCH_RATE, _FINE_TUNING_RATE = 1.8e-4, 1.2e-4


@dataclass(frozen=True)
class Options:
    encoder: str | None = None  # start from this encoder with new heads, and not from a model folder
    layers: int | None = None
    epochs: int = 12
    seed: int = 0
    learning_rate: float | None = None


def train_neural(job: Job, options: Options) -> Report:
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
    add_schemes(config, passages)
    config.sources += sources_of(job.train)

    job.output.mkdir(parents=True, exist_ok=True)
    rate = options.learning_rate or (_FROM_SCRATCH_RATE if options.encoder else _FINE_TUNING_RATE)
    identity = fingerprint(
        passages, options.encoder or str(job.start), options.layers, options.epochs, options.seed, rate
    )
    run = Run(options.epochs, options.seed, rate, job.output / "checkpoint.pt", identity)

    def show(step: int, steps: int, losses: dict[str, float]) -> None:
        job.report(f"training, loss {sum(losses.values()):5.2f}", step, steps)

    optimise(Objective(network, config, PieceCutter(tokenizer)), passages, run, show)
    job.report("exporting", 0, 1)
    export(network, config, job.output)
    tokenizer.save(str(job.output / "tokenizer.json"), pretty=False)
    config.write(job.output / "config.json")
    report = _tune_and_score(job, config)
    write_whole(job.output / "README.md", make_card("An Antecede model", job.command, config.sources, report.rows))
    run.checkpoint.unlink(missing_ok=True)
    return report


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
