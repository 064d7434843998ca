"""`antecede train` for the engines that need no PyTorch."""

from collections.abc import Sequence
from pathlib import Path

from antecede.corpora.catalogue import Corpus
from antecede.engines.engine import ClassicalModel
from antecede.engines.names import parse_engine
from antecede.engines.pairing import has_chainer, paired
from antecede.engines.tracker.templates import MODELS
from antecede.errors import InputError
from antecede.evaluation.labelled import LabelledText, MentionSource, label
from antecede.evaluation.report import Report
from antecede.models.fingerprint import network_fingerprint
from antecede.models.locations import SHIPPED, engine_file
from antecede.models.schemes import SCHEMES
from antecede.resolver import Resolver
from antecede.training.calibration import calibrate
from antecede.training.card import make_card, sources_of
from antecede.training.cocktail.fitting import train_cocktail, train_paper
from antecede.training.cocktail.noun_pairs import pairs_file
from antecede.training.job import Job, hold_back, merged
from antecede.training.model_folder import copy_network
from antecede.training.pairings import tune_pairing
from antecede.training.tracker.maximum_entropy import MaxentOptions, paper_options, train_maxent
from antecede.training.tracker.rule_baseline import train_baseline
from antecede.training.tuning import DevSet
from antecede.writing import write_whole

_HELD_BACK = 5  # without dev data, one document in this many


def whole_corpora(job_corpora: Sequence[Corpus]) -> list[Corpus]:
    """For each scheme that has any, its wholly annotated documents."""
    corpora = [corpus for scheme in SCHEMES if (corpus := merged(job_corpora, scheme))]
    if not corpora:
        raise InputError("the classical engines need wholly annotated documents, and none were given")
    return corpora


def train_classical(job: Job, engines: Sequence[str], given: MentionSource = "system") -> Report:
    """Fit the engines to the network in the job's folder or, if it has none yet, to the starting model's.

    Args:
        job: The corpora, and the folder to write into.
        engines: Their names. One with a chainer, as "maxent+ranking", also has that pairing tuned and calibrated.
        given: Where the mentions of the training and dev documents come from, as for `label`.
    """
    names = [parse_engine(engine) for engine in engines]
    corpora = whole_corpora(job.train)
    if not (job.folder / "config.json").exists():
        copy_network(job.start if (job.start / "config.json").exists() else SHIPPED, job.folder)
    reports = {name.model: Report() for name in names}
    for done, corpus in enumerate(corpora):
        resolver = Resolver(scheme=corpus.scheme, singletons=True, model=job.folder, threads=job.threads)
        job.report(f"analysing {corpus.name}", done, len(corpora))
        train, held_back = _split(corpus, merged(job.dev, corpus.scheme))
        texts = label(resolver, train.documents, given)
        dev = DevSet(resolver, held_back, label(resolver, held_back.documents, given))
        for engine in reports:
            job.report(f"fitting {engine} to {corpus.name}", done, len(corpora))
            model = _fit(engine, texts, dev, job.folder)
            model.confidence = calibrate(resolver, model.engine(), dev.corpus, dev.texts)
            for chainer in (name.chainer for name in names if name.model == engine and name.chainer):
                job.report(f"pairing {engine} with {chainer} on {corpus.name}", done, len(corpora))
                _pair(model, chainer, dev)
            model.sources = sources_of(c for c in job.train if c.scheme == corpus.scheme and c.complete)
            model.fitted_to = network_fingerprint(job.folder)
            model.write(engine_file(job.folder, engine, corpus.scheme))
            resolver.engine = model.engine()
            reports[engine].add(resolver, held_back, dev.texts, given)
    sources = sources_of(corpus for corpus in job.train if corpus.complete)
    for engine, report in reports.items():
        write_whole(job.folder / f"{engine}.md", make_card(f"The {engine} engine", job.command, sources, report.rows))
    return Report(
        [row._replace(corpus=f"{row.corpus}, {engine}") for engine, report in reports.items() for row in report.rows]
    )


def _split(train: Corpus, dev: Corpus | None) -> tuple[Corpus, Corpus]:
    if dev:
        return train, dev
    if len(train.documents) < 2:
        raise InputError("thresholds are tuned on documents that training has not seen: give at least two, or --dev")
    return hold_back(train, _HELD_BACK)


def _pair(model: ClassicalModel, chainer: str, dev: DevSet) -> None:
    engine = model.engine_for(chainer)
    if not has_chainer(engine, chainer):
        pairing = tune_pairing(engine, chainer, model.pairing(chainer), dev)
        pairing.confidence = calibrate(dev.resolver, paired(engine, chainer, pairing), dev.corpus, dev.texts)
        model.pairings = model.pairings | {chainer: pairing}


def _fit(engine: str, texts: Sequence[LabelledText], dev: DevSet, folder: Path) -> ClassicalModel:
    if engine == "maxent":
        return train_maxent(texts, dev, MaxentOptions())
    if engine.startswith("maxent-"):
        return train_maxent(texts, dev, paper_options(MODELS[engine.removeprefix("maxent-").upper()]))
    if engine.startswith("cocktail"):
        model, pairs = (train_paper if engine == "cocktail-paper" else train_cocktail)(texts, dev)
        pairs.write(pairs_file(folder, engine, dev.corpus.scheme))
        return model
    return train_baseline(dev)
