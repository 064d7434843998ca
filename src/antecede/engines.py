"""An engine is a named pairing of a scorer and a chainer."""

from dataclasses import dataclass
from pathlib import Path

from antecede.analysis.analyser import Analyser
from antecede.chaining.chains import Chainer
from antecede.chaining.ranking import EntityRanking
from antecede.config import SHIPPED, Confidence
from antecede.errors import ModelError
from antecede.scoring.neural import NeuralScorer
from antecede.scoring.scorer import Scorer

ENGINES = ("neural", "maxent", "cocktail", "rules")


@dataclass(frozen=True)
class Engine:
    name: str
    scorer: Scorer
    chainer: Chainer
    confidence: Confidence


def engine_file(folder: Path, name: str, scheme: str) -> Path:
    return folder / ("config.json" if name == "neural" else f"{name}-{scheme}.json")


def find_folders(model: Path | None, name: str, scheme: str) -> tuple[Path, Path]:
    """Where the encoder is, and where the engine's own file. What a model folder lacks, the shipped one supplies."""
    if model is None:
        return SHIPPED, SHIPPED
    if not model.is_dir():
        raise ModelError(f"{model}: no such model folder")
    has_encoder, has_engine = (engine_file(model, engine, scheme).exists() for engine in ("neural", name))
    if not has_encoder and not has_engine:
        held = sorted(path.stem.replace("-", " for the scheme ") for path in model.glob("*-*.json"))
        raise ModelError(
            f"{model} has no {name} model for the scheme {scheme}" + "".join(f"; it has {h}" for h in held)
        )
    return model if has_encoder else SHIPPED, model if has_engine else SHIPPED


def load_engine(name: str, folder: Path, analyser: Analyser) -> Engine:
    if name == "neural":
        scheme = analyser.config.schemes[analyser.scheme]
        scorer = NeuralScorer(folder, analyser.config, analyser.scheme, ranking=True)
        return Engine(name, scorer, EntityRanking(scheme.new_entity_bias, scheme.new_pronoun_bias), scheme.confidence)
    from antecede.classical import STORED_AS  # these need modules that the default engine is spared

    return STORED_AS[name].read(engine_file(folder, name, analyser.scheme)).engine()
