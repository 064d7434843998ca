"""Training a network's weights: its data, teachers, device and schedule."""

import logging
import time
from collections.abc import Sequence
from dataclasses import replace
from hashlib import sha256

import torch
from transformers.utils import logging as transformers_logging

from antecede.corpora.annotation import Coverage
from antecede.errors import InputError
from antecede.models.config import ModelConfig
from antecede.models.stored import Source
from antecede.training.card import sources_of
from antecede.training.job import Job
from antecede.training.neural.data.augmentation.augmenter import Augmenter
from antecede.training.neural.data.augmentation.shares import UNVARIED, Shares
from antecede.training.neural.data.batches import BatchBuilder
from antecede.training.neural.data.encoder_input import InputBuilder
from antecede.training.neural.data.passages import Passage, make_passages
from antecede.training.neural.data.schedule import Step, annotated_steps, interleaved, taught_steps
from antecede.training.neural.data.unlabelled import TextDraw, Unlabelled
from antecede.training.neural.data.workers import Workers
from antecede.training.neural.dev_scores import DevMonitor
from antecede.training.neural.export.storage import export_checked
from antecede.training.neural.loop import Optimisation, Progress, Run
from antecede.training.neural.losses.teachers import Teachers
from antecede.training.neural.model.network import BERT_FAMILY, Network
from antecede.training.neural.options import TrainingOptions
from antecede.training.neural.pruning.recovery import RecoveryRunner
from antecede.training.neural.self_labels import with_self_labels
from antecede.training.neural.start import load_teacher, starting_network
from antecede.training.neural.steps import StepRunner, Student

_NEW_HEADS_RATE, _FINE_TUNING_RATE, _RECOVERY_RATE = 1.8e-4, 1.2e-4, 4e-5
_CORRECTIONS_RATE = 3e-5  # of the heads. Corrections are the hardest cases, and a higher rate adds wrong links.
_LAYER_DECAY = 0.92  # but not under teachers, whose texts are too many to overfit
_CPU_BATCH, _DEVICE_BATCH, _TAUGHT_DEVICE_BATCH = 800, 2400, 12_000  # words
_WORDS_FOR_EMBEDDINGS = 10_000_000  # with fewer, most pieces are seen too seldom to be trained
_WORDS_TO_PRUNE_BY = 50_000
_MOST_WORKERS = 14


def fit_network(job: Job, options: TrainingOptions, texts: Sequence[Unlabelled]) -> Network:
    """Train, or go on from the job's checkpoint. The tokenizer and the config are put into the job's folder."""
    transformers_logging.set_verbosity(logging.ERROR)
    transformers_logging.disable_progress_bar()  # type: ignore[no-untyped-call]
    device = _open_device(options.device)
    workers = _worker_count(options, job.threads)
    torch.set_num_threads(max(1, job.threads - workers))

    corpora = job.train if options.epochs else []
    passages = make_passages(with_self_labels(corpora, job.reference, job.threads, is_taught=bool(texts)))
    _check_enough(passages, options)
    torch.manual_seed(options.seed)
    network = starting_network(job.start, passages, options, job.folder)
    config = network.config
    teachers = [load_teacher(folder, config) for folder in options.teachers]
    _record_sources(config, [teacher.config for teacher in teachers], sources_of(corpora), texts)
    config.fitted_to = None
    config.write(job.folder / "config.json")
    if not options.teacher_only and config.architecture.get("model_type") not in BERT_FAMILY:
        export_checked(network, job.folder)  # so that it fails now, if at all

    schemes = [scheme for scheme in config.schemes if all(scheme in each.config.schemes for each in teachers)]
    steps = _plan(passages, texts, schemes, options)
    taught_words = sum(step.words for step in steps if isinstance(step, TextDraw))
    network.encoder.get_input_embeddings().requires_grad_(taught_words >= _WORDS_FOR_EMBEDDINGS)
    if not steps:
        raise InputError("the corrections teach nothing: only names, speakers, or links over 1,000 words apart")
    run = Run(
        steps=steps,
        seed=options.seed,
        learning_rate=options.learning_rate or _usual_rate(options),
        layer_decay=1 if teachers else _LAYER_DECAY,
        average_last=options.average_last,
        checkpoint=job.checkpoint,
        fingerprint=_fingerprint(passages, steps, [network, *teachers], options),
    )
    if not texts and all(passage.coverage is Coverage.JUDGED for passage in passages):
        _train_heads_only(network)
        run = replace(run, head_rate=options.learning_rate or _CORRECTIONS_RATE)
    started_as = [parameter.detach().clone() for parameter in network.parameters() if options.keep_start]
    student = Student(network, max((passage.conventions for passage in passages), default=0)).to(device)
    network.move(device)
    builder = BatchBuilder(
        InputBuilder(job.folder, config),
        [InputBuilder(folder, teacher.config) for folder, teacher in zip(options.teachers, teachers, strict=True)],
        Augmenter(passages, UNVARIED if options.prune else Shares()),
    )
    with Workers(builder, workers) as pool:
        runner_class = RecoveryRunner if options.prune else StepRunner
        runner = runner_class(student, Teachers(teachers, options.teachers, device), passages, pool, device)
        if isinstance(runner, RecoveryRunner):
            _prune(runner, texts, schemes, options, job)
        _optimise(Optimisation(student, run), runner, job)
    with torch.no_grad():
        for parameter, start in zip(network.parameters(), started_as, strict=False):
            parameter.lerp_(start.to(device), options.keep_start)
    return network


def _usual_rate(options: TrainingOptions) -> float:
    if options.prune:
        return _RECOVERY_RATE
    return _NEW_HEADS_RATE if options.encoder else _FINE_TUNING_RATE


def _prune(
    runner: RecoveryRunner, texts: Sequence[Unlabelled], schemes: list[str], options: TrainingOptions, job: Job
) -> None:
    """Only the encoder's layers go on to learn, so the thresholds and confidence that fit the heads still hold."""
    network = runner.student.network
    if network.config.architecture.get("model_type") not in BERT_FAMILY:
        raise InputError(f"--prune takes an encoder of BERT's or RoBERTa's kind, and not {network.config.encoder}")
    job.report("choosing the heads and units to remove", 0, 1)
    network.requires_grad_(False)
    network.encoder.encoder.requires_grad_(True)
    words = min(_WORDS_TO_PRUNE_BY, options.words)
    steps = taught_steps(texts, schemes, words, options.passes, _CPU_BATCH, options.seed + 1)
    runner.prune(((f"{options.seed} pruning {number}", step) for number, step in enumerate(steps)), options.prune)
    network.config.write(job.folder / "config.json")


def _train_heads_only(network: Network) -> None:
    """Corrections say nothing of most words, so nothing would hold the encoder's syntax and mentions in place."""
    network.requires_grad_(False)
    network.pairs.requires_grad_(True)
    network.words.spans.requires_grad_(True)


def _optimise(optimisation: Optimisation, runner: StepRunner, job: Job) -> None:
    monitor = DevMonitor(runner.student.network, job.folder, job.dev, job.say)
    started, words = time.monotonic(), 0

    def report(progress: Progress) -> None:
        nonlocal started, words
        words += progress.words
        speed = words / (time.monotonic() - started)
        job.report(f"training, loss {progress.loss:5.2f}, {speed:,.0f} words a second", progress.step, progress.steps)
        paused = time.monotonic()
        monitor.after_step(progress.step, progress.steps)
        started += time.monotonic() - paused  # scoring is no part of the pace

    optimisation.finish(runner, report)
    if words:
        job.say(f"trained on {words:,} words in {time.monotonic() - started:,.0f} seconds")


def _open_device(name: str) -> torch.device:
    try:
        device = torch.device(name)
        torch.zeros(1, device=device).item()
    except (RuntimeError, AssertionError, ImportError) as error:
        raise InputError(f"PyTorch cannot use the device {name!r}: {str(error).splitlines()[0]}") from error
    if device.type == "cuda":
        torch.set_float32_matmul_precision("high")
        torch.backends.cuda.enable_cudnn_sdp(False)  # it plans afresh for every new length
    return device


def _worker_count(options: TrainingOptions, threads: int) -> int:
    """On a CPU the network is nine tenths of the work. An accelerator needs only a core or two to drive it."""
    if options.workers is not None:
        return options.workers
    return threads // 8 if options.device == "cpu" else min(_MOST_WORKERS, max(threads - 2, threads // 2))


def _check_enough(passages: Sequence[Passage], options: TrainingOptions) -> None:
    if options.teachers:
        return
    if not any(any(passage.mentions.values()) or passage.coverage is Coverage.JUDGED for passage in passages):
        raise InputError("the training documents have no annotated mentions")
    if options.encoder and not any(passage.complete for passage in passages):
        raise InputError("new heads need wholly annotated documents or a --teacher: links alone cannot start them")


def _plan(
    passages: Sequence[Passage], texts: Sequence[Unlabelled], schemes: list[str], options: TrainingOptions
) -> list[Step]:
    on_cpu = options.device == "cpu"
    batch = options.batch_words or (_CPU_BATCH if on_cpu else _TAUGHT_DEVICE_BATCH if texts else _DEVICE_BATCH)
    # Annotated steps have two schemes' spans and a wait for their evidence, so beside taught ones they are smaller.
    annotated_batch = max(batch // 2, min(batch, _CPU_BATCH)) if texts else batch
    return interleaved(
        annotated_steps(passages, options.epochs, annotated_batch, options.seed),
        taught_steps(texts, schemes, options.words, options.passes, batch, options.seed),
    )


def _record_sources(
    config: ModelConfig, teachers: Sequence[ModelConfig], corpora: Sequence[Source], texts: Sequence[Unlabelled]
) -> None:
    """What a teacher learnt from is a source of its student too."""
    sources = [*config.sources, *corpora, *(source for teacher in teachers for source in teacher.sources)]
    for each in texts:
        sources.append(Source(name=f"{each.name}, unlabelled", licence=each.licence, documents=each.documents))
    config.sources = list({str(source): source for source in sources}.values())
    config.commands += [command for teacher in teachers for command in teacher.commands]


def _fingerprint(
    passages: Sequence[Passage], steps: Sequence[Step], networks: Sequence[Network], options: TrainingOptions
) -> str:
    """Identifies a run by all that decides its weights. Another device, or other workers, may resume it."""
    digest = sha256(repr(replace(options, device="", workers=None, teachers=(), unlabelled=())).encode())
    for passage in passages:
        digest.update(ascii((" ".join(word.form for word in passage.words), passage.mentions)).encode())
        if passage.coverage is Coverage.JUDGED:
            digest.update(ascii([sorted(part) for part in passage.judgements]).encode())
    for step in steps:
        digest.update(ascii(step).encode())
    for network in networks:
        digest.update(network.pairs.anaphor.weight.detach().numpy().tobytes())
    return digest.hexdigest()
