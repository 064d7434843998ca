"""Where training starts: a named encoder with new heads, or a model folder."""

from collections import Counter
from collections.abc import Iterable, Sequence

import torch
from huggingface_hub import ModelCard
from tokenizers import Tokenizer
from transformers import AutoConfig, AutoTokenizer

from antecede.config import ModelConfig, Scheme, Source
from antecede.errors import InputError, ModelError
from antecede.evidence import COLUMNS
from antecede.training.neural.link_heads import MOST_TYPES, PairHead
from antecede.training.neural.network import Network
from antecede.training.neural.passages import Passage

_EVIDENCE = [
    *("mention_distance", "sentence_distance", "word_distance", "nested", "appositive", "copula", "co_arguments"),
    *("exact_match", "same_lemma", "same_text", "shared_words", "acronym", "alias"),
    *("number_agreement", "gender_agreement", "same_type", "antecedent_role"),
    *("speaker", "participant", "anaphor_voice", "antecedent_voice"),
    *("binding", "clause", "anaphor_role", "last_repetition", "anaphor_repeats", "antecedent_repeats"),
]


def new_config(encoder: str, layers: int | None, passages: Sequence[Passage]) -> tuple[ModelConfig, Tokenizer]:
    try:
        tokenizer = AutoTokenizer.from_pretrained(encoder)
        architecture = AutoConfig.from_pretrained(encoder).to_diff_dict()
    except (OSError, ValueError) as error:
        raise ModelError(f"cannot load the encoder {encoder}: {str(error).splitlines()[0]}") from error
    architecture["num_hidden_layers"] = min(layers or 1000, architecture["num_hidden_layers"])
    words = [word for passage in passages for word in passage.words]
    config = ModelConfig(
        encoder=encoder,
        architecture=architecture,
        mask_piece=tokenizer.mask_token_id,
        upos=_inventory(word.upos for word in words),
        xpos=_inventory(word.xpos for word in words),
        features=_inventory(word.features for word in words),
        relations=_inventory(word.relation for word in words),
        schemes={},
        evidence=_evidence(),
        sources=[Source(name=encoder, licence=_licence(encoder))],
    )
    return config, Tokenizer.from_str(tokenizer.backend_tokenizer.to_str())


def renew_evidence(network: Network, config: ModelConfig) -> None:
    """Give a model today's columns. Those that it lacked have no weight as yet."""
    state = network.pairs.state_dict()
    weights = state["evidence.weight"]
    learned = dict(zip(config.evidence, weights.split(list(config.evidence.values()), 1), strict=True))
    config.evidence = _evidence()
    state["evidence.weight"] = torch.cat(
        [learned.get(name, torch.zeros(len(weights), size)) for name, size in config.evidence.items()], 1
    )
    network.pairs = PairHead(config)
    network.pairs.load_state_dict(state)


def _evidence() -> dict[str, int]:
    return {name: len(COLUMNS[name].labels) for name in _EVIDENCE}


def add_schemes(config: ModelConfig, passages: Sequence[Passage]) -> None:
    """Enter the passages' schemes and types, after those that the model already has."""
    for passage in sorted(passages, key=lambda passage: not passage.complete):
        for name, gold in passage.mentions.items():
            types = config.schemes.setdefault(name, Scheme(types=[])).types
            types += sorted({mention.type for mention in gold if mention.type and passage.complete} - set(types))
            if len(types) > MOST_TYPES:
                raise InputError(f"the scheme {name} would have more than {MOST_TYPES} entity types")


def _inventory(labels: Iterable[str | None]) -> list[str]:
    counts = Counter(label for label in labels if label)
    return [label for label, _ in counts.most_common(200)]


def _licence(encoder: str) -> str:
    try:
        return str(ModelCard.load(encoder).data.get("license") or "not stated")
    except (OSError, ValueError):
        return "not stated"
