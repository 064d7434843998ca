"""`antecede train` for the default engine: weights, then thresholds and confidence, then the card."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from antecede.corpora.annotation import AnnotatedText, Coverage
from antecede.corpora.catalogue import Corpus
from antecede.errors import InputError
from antecede.evaluation.labelled import label
from antecede.evaluation.report import Report
from antecede.models.config import ModelConfig
from antecede.models.fingerprint import network_fingerprint
from antecede.models.schemes import SCHEMES, Scheme
from antecede.resolver import Resolver
from antecede.training.calibration import calibrate, calibrate_by_reference
from antecede.training.card import make_card
from antecede.training.job import Job, hold_back, merged
from antecede.training.model_folder import copy_network
from antecede.training.neural.data.unlabelled import Unlabelled, read_unlabelled
from antecede.training.neural.dev_scores import NetworkResolver
from antecede.training.neural.export.storage import save_network
from antecede.training.neural.fitting import fit_network
from antecede.training.neural.options import TrainingOptions
from antecede.training.neural.start import set_windows
from antecede.training.thresholds import ThresholdSearch
from antecede.writing import write_whole

_HELD_BACK = 10  # without dev data, one document in this many
_MOST_CHARACTERS = 100_000  # of the texts on which another model's answers stand in for annotation


def train_neural(job: Job, options: TrainingOptions) -> Report:
    """Build the model in the job's folder, and give its dev scores."""
    if not options.changes_weights:
        return _tune_only(job, options)
    scheme = job.train[0].scheme if job.train else options.scheme
    texts = [read_unlabelled(path, scheme, options.reading) for path in options.unlabelled]
    if options.prune:
        return _pruned(job, options, texts)
    job = _with_dev(job)
    raw_texts, texts = _texts_to_calibrate_on(job, texts)
    network = fit_network(job, options, texts)
    job.report("exporting", 0, 1)
    save_network(network, job.folder, with_graphs=not options.teacher_only)
    if options.teacher_only:
        return _finish(job, network.config, lambda scheme: NetworkResolver(network, job.folder, scheme))
    references = [*(folder for folder in options.teachers if (folder / "encoder.onnx").exists()), job.reference]
    if not texts and all(corpus.coverage is Coverage.JUDGED for corpus in job.train):
        references = []  # the encoder is unchanged, and the starting model's answers are what was corrected
    _tune(job, network.config, raw_texts, references)
    return _finish(job, network.config, lambda scheme: _resolver(job, scheme))


def _pruned(job: Job, options: TrainingOptions, texts: Sequence[Unlabelled]) -> Report:
    """The heads and the states that they read are as they were, so nothing is tuned again."""
    network = fit_network(job, options, texts)
    job.report("exporting", 0, 1)
    save_network(network, job.folder, with_graphs=True)
    network.config.fitted_to = network_fingerprint(job.folder)
    return _finish(job, network.config, lambda scheme: _resolver(job, scheme))


def _tune_only(job: Job, options: TrainingOptions) -> Report:
    config = ModelConfig.read(job.start / "config.json")
    if not any(merged(job.dev, scheme) for scheme in config.schemes):
        raise InputError("--epochs 0 only tunes and calibrates, which needs dev data: name it with --dev")
    copy_network(job.start, job.folder)
    set_windows(config, options)
    _tune(job, config, [], [])
    return _finish(job, config, lambda scheme: _resolver(job, scheme))


def _with_dev(job: Job) -> Job:
    """Where a scheme has no wholly annotated dev data, some of its training documents are held back for that."""
    train, dev = [], list(job.dev)
    for corpus in job.train:
        is_needed = not merged(job.dev, corpus.scheme) and (corpus.complete or not merged(job.train, corpus.scheme))
        is_needed &= corpus.coverage is not Coverage.JUDGED  # corrections are too few to spare, and can tune nothing
        if is_needed and len(corpus.documents) > 1 and not any(each.name == corpus.name for each in job.dev):
            corpus, held_back = hold_back(corpus, _HELD_BACK)
            dev.append(held_back)
        train.append(corpus)
    return replace(job, train=train, dev=dev)


def _texts_to_calibrate_on(job: Job, sources: Sequence[Unlabelled]) -> tuple[list[AnnotatedText], list[Unlabelled]]:
    """For the schemes without whole dev data: dev texts, or else slices held back from the unlabelled ones.

    Also gives what is left of those to train on.
    """
    if all(merged(job.dev, scheme) for scheme in SCHEMES):
        return [], list(sources)
    documents = [document for corpus in job.dev for document in corpus.documents]
    left = list(sources)
    for index, source in enumerate(sources if not documents else ()):
        if len(source.slices) > 1:
            every = max(_HELD_BACK, sum(len(each.text) for each in source.slices) * len(sources) // _MOST_CHARACTERS)
            documents += [AnnotatedText(source.name, each.text, []) for each in source.slices[::every]]
            left[index] = replace(source, slices=[each for place, each in enumerate(source.slices) if place % every])
    if not documents:  # a single text, which cannot be spared; nor can its annotation count, having been learnt
        texts = [document.text for corpus in job.train for document in corpus.documents]
        texts += [each.text for source in sources for each in source.slices]
        documents = [AnnotatedText("training text", text[:_MOST_CHARACTERS], []) for text in texts]
    size = sum(len(document.text) for document in documents)
    # Another scheme's whole annotation says nothing sure of this one's links, nor do corrections part all entities.
    chosen = documents[:: 1 + size // _MOST_CHARACTERS]
    return [replace(each, entities=[]) if each.complete or each.judgements else each for each in chosen], left


def _tune(job: Job, config: ModelConfig, raw_texts: Sequence[AnnotatedText], references: Sequence[Path]) -> None:
    """Set each scheme's thresholds and confidence in `config`, and record the network that they now belong to."""
    fitted_to, network = config.fitted_to, network_fingerprint(job.folder)
    config.fitted_to = None
    config.write(job.folder / "config.json")
    pronoun_sets = [corpus for corpus in job.dev if corpus.coverage is Coverage.ONE_PRONOUN]
    for done, scheme in enumerate(config.schemes):
        resolver = _resolver(job, scheme)
        knowing = [folder for folder in references if scheme in ModelConfig.read(folder / "config.json").schemes]
        if corpus := merged(job.dev, scheme):
            config.schemes[scheme] = _tuned_scheme(job, resolver, [corpus, *pronoun_sets], done)
        elif knowing:
            job.report(f"calibrating the scheme {scheme}", done, len(config.schemes))
            reference = Resolver(scheme=scheme, singletons=True, model=knowing[0], threads=job.threads)
            texts = label(resolver, raw_texts)
            config.schemes[scheme].confidence = calibrate_by_reference(resolver.engine, texts, reference)
            job.say(f"with no whole annotation of the scheme {scheme}, its confidence follows another model's answers")
        elif fitted_to not in (None, network):
            job.say(f"the scheme {scheme} keeps the confidence that was fitted to another encoder: it has no dev data")
    config.fitted_to = network


def _tuned_scheme(job: Job, resolver: Resolver, corpora: Sequence[Corpus], done: int) -> Scheme:
    search = ThresholdSearch(resolver, corpora)
    schemes = len(resolver.analyser.config.schemes)
    scheme = search.run(lambda setting: job.report(f"tuning the {setting} on {corpora[0].name}", done, schemes))
    scheme.confidence = calibrate(resolver, resolver.engine, corpora[0], search.adopt(scheme)[0])
    return scheme


def _finish(job: Job, config: ModelConfig, resolver_for: Callable[[str], Resolver]) -> Report:
    config.commands = list(dict.fromkeys([*config.commands, job.command]))
    config.write(job.folder / "config.json")
    report = Report()
    for done, corpus in enumerate(job.dev):
        if corpus.scheme in config.schemes:
            job.report(f"scoring {corpus.name}", done, len(job.dev))
            resolver = resolver_for(corpus.scheme)
            report.add(resolver, corpus, label(resolver, corpus.documents))
    card = make_card("An Antecede model", "\n".join(config.commands), config.sources, report.rows)
    write_whole(job.folder / "README.md", card)
    return report


def _resolver(job: Job, scheme: str) -> Resolver:
    return Resolver(scheme=scheme, singletons=True, model=job.folder, threads=job.threads)
