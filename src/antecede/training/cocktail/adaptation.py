"""`antecede bootstrap`, from texts to a model folder."""

from collections.abc import Callable, Iterable

from antecede.analysis.supplied import Supplied
from antecede.engines.cocktail.stored import CocktailModel
from antecede.errors import InputError, ModelError
from antecede.evaluation.labelled import label
from antecede.formats.inputs import Record
from antecede.models.fingerprint import network_fingerprint
from antecede.models.locations import engine_file, find_folders
from antecede.models.stored import Source
from antecede.parallel import ordered_map
from antecede.resolver import Resolver
from antecede.training.card import make_card
from antecede.training.cocktail.bootstrapping import BootstrapOptions, Bootstrapper, BootstrapResult
from antecede.training.cocktail.noun_chains import NounChains
from antecede.training.cocktail.noun_pairs import LabelledPairs, pairs_file
from antecede.training.job import Job, merged
from antecede.training.model_folder import copy_network
from antecede.writing import write_whole


def bootstrap_model(
    resolver: Resolver,
    records: Iterable[Record | InputError],
    job: Job,
    options: BootstrapOptions,
    on_error: Callable[[InputError], object],
) -> BootstrapResult:
    """Bootstrap COCKTAIL's rules on unlabelled texts, and write the model into the job's folder.

    Args:
        resolver: Analyses the texts, and gives the scheme and the engine: "cocktail" or "cocktail-paper".
        records: The texts, and an error for each that could not be read.
        job: The starting model, the folder, and any annotation to measure F on.
        options: How long to search.
        on_error: Takes each of the errors.

    Raises:
        InputError: There are no texts.
        ModelError: Neither the job nor the starting model has labelled pairs.
    """
    scheme, name = resolver.scheme, resolver.engine.name
    network_folder, folder = find_folders(job.start, name, scheme)
    model = CocktailModel.read(engine_file(folder, name, scheme))
    engine = model.engine()
    if dev := merged(job.dev, scheme):
        labelled = LabelledPairs.collect(label(resolver, dev.documents), engine)
    elif pairs_file(folder, name, scheme).exists():
        labelled = LabelledPairs.read(pairs_file(folder, name, scheme))
    else:
        raise ModelError(f"{pairs_file(folder, name, scheme)} is missing: give annotated files with --dev")

    def collect_nouns(record: Record | InputError) -> NounChains | InputError:
        if isinstance(record, InputError):
            return record
        analysis = resolver.analyse(record.text, Supplied())
        return NounChains.of(analysis, engine.chain(analysis).entity_of)

    noun_chains = []
    for result in ordered_map(collect_nouns, records, resolver.threads):
        if isinstance(result, InputError):
            on_error(result)
        else:
            noun_chains.append(result)
            job.report("texts read", len(noun_chains), 0)
    if not noun_chains:
        raise InputError("there are no texts to learn from")
    job.report("bootstrapping", 0, 1)
    learnt = Bootstrapper(model, labelled, NounChains.merged(noun_chains), options).run()
    learnt.model.sources = [
        *model.sources,
        Source(name="unlabelled texts", licence="not stated", documents=len(noun_chains)),
    ]
    copy_network(network_folder, job.folder)
    learnt.model.fitted_to = network_fingerprint(job.folder)
    learnt.model.write(engine_file(job.folder, name, scheme))
    learnt.labelled.write(pairs_file(job.folder, name, scheme))
    write_whole(
        job.folder / f"{name}.md", make_card("Bootstrapped COCKTAIL rules", job.command, learnt.model.sources, [])
    )
    return learnt
