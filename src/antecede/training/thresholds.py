"""Choosing the default engine's thresholds on dev data."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from antecede.chaining.ranking import EntityRanking
from antecede.config import ModelConfig, Scheme
from antecede.corpora.catalogue import Corpus
from antecede.evaluation.labelled import Labelled, label
from antecede.resolver import Resolver
from antecede.training.tuning import Dev, ascend

_CHOICES: dict[str, Sequence[Any]] = {
    "mention_threshold": (0.08, 0.15, 0.25, 0.35),
    "singleton_threshold": (0.25, 0.35, 0.5, 0.65),
    "new_entity_bias": (-1.0, -0.5, 0.0, 0.5, 1.0, 1.5),
    "new_pronoun_bias": (-4.0, -2.0),
}


def tune_scheme(folder: Path, config: ModelConfig, corpus: Corpus) -> None:
    """Set the scheme's thresholds and confidence in `config`."""
    resolver = Resolver(scheme=corpus.scheme, singletons=True, model=folder)
    schemes, types = resolver.analyser.config.schemes, config.schemes[corpus.scheme].types
    schemes[corpus.scheme] = Scheme(types=types, mention_threshold=_CHOICES["mention_threshold"][0])
    texts = label(resolver, corpus.documents)
    above = {bar: [_likelier_than(text, bar) for text in texts] for bar in _CHOICES["mention_threshold"]}

    def adopt(settings: dict[str, Any]) -> Dev:
        schemes[corpus.scheme] = Scheme(types=types, **settings)
        resolver.engine = replace(
            resolver.engine, chainer=EntityRanking(settings["new_entity_bias"], settings["new_pronoun_bias"])
        )
        return Dev(resolver, corpus, above[settings["mention_threshold"]])

    start = {"mention_threshold": 0.15, "singleton_threshold": 0.35, "new_entity_bias": 0.0, "new_pronoun_bias": -4.0}
    dev = adopt(
        ascend(start, _CHOICES, lambda s: adopt(s).f1(resolver.engine.scorer, resolver.engine.chainer), rounds=1)
    )
    schemes[corpus.scheme].confidence = dev.calibrate(resolver.engine)
    config.schemes[corpus.scheme] = schemes[corpus.scheme]


def _likelier_than(text: Labelled, probability: float) -> Labelled:
    mentions = text.analysis.mentions
    fewer = mentions.subset([index for index, found in enumerate(mentions.found) if found.probability > probability])
    return Labelled(text.document, replace(text.analysis, mentions=fewer, memory={}))
