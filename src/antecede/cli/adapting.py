"""adapt and bootstrap: learning from texts that nobody has annotated."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from antecede.cli import options, training
from antecede.cli.console import complain, print_table
from antecede.errors import InputError, check_choice
from antecede.extras import needing

Texts = Annotated[list[Path], Argument(metavar="TEXTS...", help="Unlabelled files or folders.")]


def adapt(
    texts: Texts,
    output: training.Folder,
    scheme: options.Scheme = "gum",
    model: training.Start = None,
    teacher: Annotated[list[Path] | None, Option(help="Learn from this model, not `large`. May be repeated.")] = None,
    dev: training.DevFiles = None,
    words: training.Words = 1_000_000,
    passes: training.Passes = 20,
    learning_rate: training.LearningRate = 5e-5,
    keep_start: training.KeepStart = 0.5,
    device: training.Device = "cpu",
    threads: options.Threads = None,
    seed: training.Seed = 0,
    encoding: options.Encoding = None,
    field: options.Field = None,
    force: options.Force = False,
) -> None:
    """Teach the default model from the large one, on your own raw texts. Run it again after a kill, and it resumes."""
    from antecede.corpora.catalogue import open_all
    from antecede.formats.inputs import ReadOptions
    from antecede.models.locations import find_model
    from antecede.models.schemes import SCHEMES
    from antecede.training.neural.options import TrainingOptions

    check_choice("scheme", scheme, SCHEMES)
    training_options = TrainingOptions(
        epochs=0,
        seed=seed,
        learning_rate=learning_rate,
        keep_start=keep_start,
        teachers=[find_model(each) for each in teacher or [Path("large")]],
        unlabelled=texts,
        reading=ReadOptions(encoding, field),
        scheme=scheme,
        words=words,
        passes=passes,
        device=device,
    )
    tuning = open_all(dev or [], "dev", scheme, encoding=encoding)
    with needing("train"):
        from antecede.training.neural.run import train_neural

    inputs = [*texts, *(dev or []), *training_options.teachers]
    with training.training_job(output, model, ["neural"], [], inputs, threads=threads, force=force) as job:
        report = train_neural(replace(job, dev=tuning), training_options)
    training.show_result(report.rows, output)


def bootstrap(
    texts: Texts,
    output: training.Folder,
    scheme: options.Scheme = "gum",
    engine: Annotated[str, Option(help="cocktail, or cocktail-paper for a --model that has it.")] = "cocktail",
    model: Annotated[Path | None, Option(help="Start from this model's rules, not the default one's.")] = None,
    dev: Annotated[list[Path] | None, Option(help="Annotated files whose F-measure decides which rules stay.")] = None,
    rounds: Annotated[int, Option(min=1, help="Of meta-bootstrapping.")] = 6,
    threads: options.Threads = None,
    encoding: options.Encoding = None,
    field: options.Field = None,
    force: options.Force = False,
) -> int:
    """Look for more of COCKTAIL's rules in texts that nobody has annotated.

    The paper's claim for this method fails in our tests: the unlabelled texts add nothing measurable. What it gains
    comes from refining rules on the labelled pairs. That helped the paper's rule set on news, and not elsewhere.
    """
    from antecede.corpora.catalogue import litbank_novels, open_all
    from antecede.formats.inputs import ReadOptions, list_files, read_records
    from antecede.resolver import Resolver
    from antecede.training.cocktail import adaptation
    from antecede.training.cocktail.bootstrapping import BootstrapOptions

    check_choice("engine", engine, ("cocktail", "cocktail-paper"))
    resolver = Resolver(engine, scheme=scheme, model=model, threads=threads)
    validation = open_all(dev or [], "dev", scheme, encoding=encoding)
    failures = []

    def on_error(error: InputError) -> None:
        complain(error)
        failures.append(error)

    paths = []
    for path in texts:
        paths += litbank_novels(path, "train") or [path]
    files = list(list_files(paths, skip=[output]))
    inputs = [path for path, _ in files] + (dev or [])
    with training.training_job(output, model, [engine], [scheme], inputs, threads=threads, force=force) as job:
        records = read_records(files, ReadOptions(encoding, field))
        outcome = adaptation.bootstrap_model(
            resolver, records, replace(job, dev=validation), BootstrapOptions(rounds=rounds), on_error
        )
    changes = [("added", each.pattern, "; ".join(each.examples)) for each, _ in outcome.added]
    changes += [("dropped", each.pattern, "; ".join(each.examples)) for each in outcome.dropped]
    print_table(["Rule", "WordNet pattern", "Examples"], changes)
    before, after = outcome.history[0], outcome.history[-1]
    print(f"MUC F on the labelled pairs, held out: {100 * before.f1:.2f} before, {100 * after.f1:.2f} after.")
    print(f"Wrote {output}")
    return 1 if failures else 0
