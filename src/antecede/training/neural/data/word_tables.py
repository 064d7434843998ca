"""Where a batch's words lie, and what annotation says of each."""

from collections.abc import Sequence

import numpy as np

from antecede.analysis.windows import Window
from antecede.arrays import Ints, ints
from antecede.models.config import ModelConfig
from antecede.models.schemes import SCHEMES
from antecede.training.neural.data.arrays import UNKNOWN, WordLabels, WordLayout
from antecede.training.neural.data.encoder_input import round_up
from antecede.training.neural.data.passages import Passage


def word_layout(passages: Sequence[Passage], segments: Sequence[list[Window]]) -> WordLayout[np.ndarray]:
    """Where each word lies, given each passage's segments."""
    lengths = ints(segment.own_end - segment.own_start for own in segments for segment in own)
    schemes = [[scheme in passage.mentions for scheme in SCHEMES] for passage in passages]
    return WordLayout(
        segments=len(lengths),
        width=round_up(int(lengths.max()), 8),
        segment=np.repeat(np.arange(len(lengths)), lengths),
        position=np.concatenate([np.arange(length) for length in lengths]),
        length=np.repeat(lengths, lengths),
        schemes=np.repeat(schemes, [len(passage.words) for passage in passages], axis=0),
    )


def word_labels(passages: Sequence[Passage], config: ModelConfig) -> WordLabels[np.ndarray]:
    """The passages' annotation, numbered as the network's outputs are."""
    words = [word for passage in passages for word in passage.words]
    spans, judged_spans, parents = [], [], []
    start = 0
    for passage in passages:
        for place, word in enumerate(passage.words):
            is_inside = word.parent is not None and 0 <= place + word.parent < len(passage.words)
            parents.append(start + place + (word.parent or 0) if is_inside else UNKNOWN)
        if passage.has_every_mention:
            for scheme, mentions in passage.mentions.items():
                spans += [(start + each.first, SCHEMES.index(scheme), start + each.last) for each in mentions]
        for first, last, is_mention in passage.judgements.spans:
            judged_spans.append((start + first, SCHEMES.index(next(iter(passage.mentions))), start + last))
            if is_mention:
                spans.append(judged_spans[-1])
        start += len(passage.words)
    tags = [
        _numbered([word.upos for word in words], config.upos),
        _numbered([word.xpos for word in words], config.xpos),
        _numbered([word.features for word in words], config.features),
    ]
    return WordLabels(
        opens_sentence=ints(UNKNOWN if word.opens_sentence is None else word.opens_sentence for word in words),
        tags=np.stack(tags, axis=1),
        relations=_numbered([word.relation for word in words], config.relations),
        parents=ints(parents),
        has_every_mention=np.array([passage.has_every_mention for passage in passages for _ in passage.words]),
        spans=np.array(spans, np.int64).reshape(-1, 3),
        judged_spans=np.array(judged_spans, np.int64).reshape(-1, 3),
    )


def _numbered(labels: Sequence[str | None], inventory: Sequence[str]) -> Ints:
    numbers: dict[str | None, int] = {label: number for number, label in enumerate(inventory)}
    return ints(numbers.get(label, UNKNOWN) for label in labels)
