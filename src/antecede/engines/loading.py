"""Opening an engine by its name."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from antecede.analysis.analyser import Analyser
from antecede.engines.engine import ClassicalModel, Engine, Pairing
from antecede.engines.names import parse_engine
from antecede.engines.neural.entity_ranking import EntityRanking
from antecede.engines.neural.scorer import NeuralScorer
from antecede.errors import ModelError
from antecede.evidence import COLUMNS
from antecede.models.locations import check_fitted, engine_file
from antecede.models.runtime import Graph, RunGraph

# For the neural scorer's pairwise log-odds. `benchmarks/decoding.py` chooses them on dev.
NEURAL_PAIRINGS = {"greedy": Pairing(shift=0.5), "first": Pairing(shift=0.5), "partition": Pairing(shift=0.5)}


def load_engine(name: str, folder: Path, analyser: Analyser, open_graph: Callable[[Path], RunGraph] = Graph) -> Engine:
    """The engine of this name in a model folder, if it was fitted to the analyser's network."""
    parts = parse_engine(name)
    file = engine_file(folder, parts.model, analyser.scheme)
    if parts.model == "neural":
        check_fitted(file, analyser.config.fitted_to, analyser.folder)
        if unknown := analyser.config.evidence.keys() - COLUMNS.keys():
            raise ModelError(f"{file} names evidence that this release does not have: {', '.join(sorted(unknown))}")
        return replace(_neural_engine(open_graph(folder / "pairs.onnx"), analyser, parts.chainer), name=name)
    stored = _classical_model(parts.family).read(file)
    check_fitted(file, stored.fitted_to, analyser.folder)
    if parts.chainer is None:
        return replace(stored.engine(), name=name)
    return replace(_paired(stored.engine_for(parts.chainer), parts.chainer, stored.pairing(parts.chainer)), name=name)


def _neural_engine(graph: RunGraph, analyser: Analyser, chainer: str | None) -> Engine:
    scheme = analyser.config.schemes[analyser.scheme]
    scorer = NeuralScorer(graph, analyser.config, analyser.scheme, ranking=chainer not in NEURAL_PAIRINGS)
    engine = Engine("neural", scorer, EntityRanking(scheme.new_entity_bias, scheme.new_pronoun_bias), scheme.confidence)
    if chainer is None or chainer not in NEURAL_PAIRINGS:
        return engine
    return _paired(engine, chainer, NEURAL_PAIRINGS[chainer])


def _paired(engine: Engine, chainer: str, pairing: Pairing) -> Engine:
    """Imported only when asked for, since it brings every chainer."""
    from antecede.engines.pairing import paired

    return paired(engine, chainer, pairing)


def _classical_model(name: str) -> type[ClassicalModel]:
    """Imported only when asked for, which spares the default engine's start."""
    if name == "cocktail":
        from antecede.engines.cocktail.stored import CocktailModel

        return CocktailModel
    from antecede.engines.tracker.stored import BaselineModel, MaxentModel

    return MaxentModel if name == "maxent" else BaselineModel
