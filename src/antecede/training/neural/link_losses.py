"""The losses on mentions and links, over gold and predicted spans with their predicted analysis."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from antecede.analysis.mentions import Found, Mentions
from antecede.analysis.result import Analysis
from antecede.analysis.syntax import Syntax
from antecede.arrays import Bools, Ints, ints
from antecede.chaining.candidates import lookup_keys, recent_pairs
from antecede.config import SCHEMES, ModelConfig
from antecede.evidence import Pairs
from antecede.training.neural.network import Network
from antecede.training.neural.passages import GoldMention, Passage
from antecede.training.neural.word_heads import IMPOSSIBLE

IGNORED = -100
_RECENT = 112
_UNLABELLED = -1


@dataclass(frozen=True)
class Reading:
    """What the network made of one passage."""

    passage: Passage
    states: Tensor  # (words, width)
    syntax: Syntax
    spans: dict[str, set[tuple[int, int]]]


def link_losses(network: Network, config: ModelConfig, reading: Reading, scheme: str) -> Iterator[tuple[str, Tensor]]:
    passage = reading.passage
    gold = {(m.first, m.last): m for m in passage.mentions[scheme]}
    if not passage.complete:
        gold = _onto_predicted_spans(gold, reading.spans[scheme], reading.syntax)
    spans = sorted(gold.keys() | reading.spans[scheme], key=lambda span: (span[0], -span[1]))
    if len(spans) < 2:
        return
    labels = [gold.get(span) for span in spans]
    vectors, type_scores, gender_scores = network.mentions(reading.states, torch.tensor(spans))

    genders = torch.tensor([label.gender if label and label.gender else IGNORED for label in labels])
    yield "gender", functional.cross_entropy(gender_scores, genders, reduction="sum")
    typing_scheme = config.typing_scheme(scheme)
    types = config.schemes[typing_scheme].types or [""]
    type_scores = type_scores[:, SCHEMES.index(typing_scheme), : len(types)]
    if typing_scheme == scheme:
        wanted = [types.index(label.type) if label and label.type in types else IGNORED for label in labels]
        yield "type", functional.cross_entropy(type_scores, torch.tensor(wanted), reduction="sum")

    guesses = zip(spans, type_scores.argmax(1).tolist(), gender_scores.argmax(1).tolist(), strict=True)
    found = [Found(*span, types[kind], gender) for span, kind, gender in guesses]
    speakers = [word.speaker for word in passage.words]
    analysis = Analysis(Mentions(reading.syntax, found, np.empty(0)), speakers if any(speakers) else None)
    entities = ints(label.entity if label else _UNLABELLED for label in labels)
    pairs = _all_pairs(analysis) if passage.complete else _labelled_pairs(analysis, entities)
    if not len(pairs):
        return
    rows, columns = torch.from_numpy(pairs.anaphors), torch.from_numpy(pairs.antecedents)
    evidence = torch.from_numpy(np.stack([pairs[name] for name in config.evidence], dtype=np.int32))
    vectors = functional.dropout(vectors, 0.15)
    scores, single = network.pairs(vectors, vectors, rows, columns, evidence, torch.tensor([SCHEMES.index(scheme)]))
    linked = pairs.same(entities)
    yield "ranking" if passage.complete else "question", _ranking_loss(scores[:, 0], rows, columns, linked, len(spans))
    if passage.complete:
        yield "pairwise", _binary_loss(scores[:, 1], torch.from_numpy(linked))
        yield "single", _binary_loss(single, torch.tensor([label is None or label.single for label in labels]))


def _binary_loss(log_odds: Tensor, truth: Tensor) -> Tensor:
    return functional.binary_cross_entropy_with_logits(log_odds, truth.float(), reduction="sum")


def _ranking_loss(scores: Tensor, rows: Tensor, columns: Tensor, linked: Bools, count: int) -> Tensor:
    """Minus the log of the probability that each anaphor gives to its right antecedents, or to "new" if it has none."""
    table = torch.full((count, count + 1), IMPOSSIBLE).index_put((rows, columns), scores)
    table[:, count] = 0
    right = torch.zeros(count, count + 1, dtype=torch.bool).index_put((rows, columns), torch.from_numpy(linked))
    right[:, count] = ~right.any(1)
    return (table.logsumexp(1) - table.masked_fill(~right, IMPOSSIBLE).logsumexp(1)).sum()


def _all_pairs(analysis: Analysis) -> Pairs:
    """The recent mentions, and the earlier ones that inference would look up."""
    count = len(analysis.mentions)
    anaphors, antecedents = recent_pairs(np.arange(count), _RECENT)
    earlier: dict[str, list[int]] = {}
    distant: set[tuple[int, int]] = set()
    for mention in range(count):
        for key in lookup_keys(analysis, mention):
            others = earlier.setdefault(key, [])
            distant.update((mention, other) for other in others if other < mention - _RECENT)
            others.append(mention)
    extra = np.array(sorted(distant), np.int64).reshape(-1, 2)
    return Pairs(analysis, np.concatenate([anaphors, extra[:, 0]]), np.concatenate([antecedents, extra[:, 1]]))


def _labelled_pairs(analysis: Analysis, entities: Ints) -> Pairs:
    """Of a partly labelled text, the pairs of the pronoun and a candidate. A name's repeats count as that name."""
    labelled = np.flatnonzero(entities != _UNLABELLED)
    pronouns = [mention for mention in labelled.tolist() if analysis.mentions.pronouns[mention]]
    if not pronouns:
        return Pairs(analysis, labelled[:0], labelled[:0])
    pronoun, head = pronouns[0], analysis.spelling.head
    for mention in labelled[labelled != pronoun]:
        entities[(head == head[mention]) & (entities == _UNLABELLED)] = entities[mention]
    others = np.flatnonzero((entities != _UNLABELLED) & (np.arange(len(entities)) != pronoun))
    before = others[others < pronoun]
    if (entities[others] == entities[pronoun]).any() and not (entities[before] == entities[pronoun]).any():
        before = before[:0]  # the name comes later, so which earlier mentions are right is unknown
    return Pairs(analysis, np.full(len(before), pronoun), before)


def _onto_predicted_spans(
    gold: dict[tuple[int, int], GoldMention], predicted: set[tuple[int, int]], syntax: Syntax
) -> dict[tuple[int, int], GoldMention]:
    """Test sets mark a bare name, where a scheme may take in its title or its "'s"."""
    moved = {}
    for (first, last), mention in gold.items():
        around = [s for s in predicted if s[0] <= first and last <= s[1] and first <= syntax.head_of(*s) <= last]
        moved[min(around, key=lambda span: (span[1] - span[0], span), default=(first, last))] = mention
    return moved
