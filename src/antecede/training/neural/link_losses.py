"""The losses on mentions and links, over gold and predicted spans with their predicted analysis."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from antecede.analysis.mentions import Mentions
from antecede.analysis.result import Analysis
from antecede.analysis.syntax import Syntax
from antecede.arrays import Bools, Ints, ints
from antecede.evidence import Pairs
from antecede.training.neural.linking import (
    all_pairs,
    likeliest_mentions,
    mention_scores,
    pair_scores,
    ranking_table,
    third_person_pronouns,
)
from antecede.training.neural.passages import GoldMention, Passage
from antecede.training.neural.reader import Reader
from antecede.training.neural.recipe import Recipe
from antecede.training.neural.weighing import Loss, binary_loss
from antecede.training.neural.word_heads import IMPOSSIBLE

IGNORED = -100
_UNLABELLED = -1


@dataclass(frozen=True)
class Reading:
    """What the network made of one passage."""

    passage: Passage
    states: Tensor  # (words, width)
    syntax: Syntax
    spans: dict[str, set[tuple[int, int]]]


def link_losses(reader: Reader, reading: Reading, scheme: str, recipe: Recipe) -> Iterator[Loss]:
    passage = reading.passage
    gold = {(m.first, m.last): m for m in passage.mentions[scheme]}
    if not passage.complete:
        gold = _onto_predicted_spans(gold, reading.spans[scheme], reading.syntax)
    spans = sorted(gold.keys() | reading.spans[scheme], key=lambda span: (span[0], -span[1]))
    if len(spans) < 2:
        return
    labels = [gold.get(span) for span in spans]
    vectors, type_scores, gender_scores = mention_scores(reader, reading.states, torch.tensor(spans), scheme)

    genders = torch.tensor([label.gender if label and label.gender else IGNORED for label in labels])
    yield "gender", functional.cross_entropy(gender_scores, genders, reduction="sum")
    types = reader.config.types_of(scheme)
    if reader.config.typing_scheme(scheme) == scheme:
        wanted = [types.index(label.type) if label and label.type in types else IGNORED for label in labels]
        yield "type", functional.cross_entropy(type_scores, torch.tensor(wanted), reduction="sum")

    found = likeliest_mentions(torch.tensor(spans), type_scores, gender_scores, types)
    speakers = [word.speaker for word in passage.words]
    analysis = Analysis(Mentions(reading.syntax, found, np.empty(0)), speakers if any(speakers) else None)
    entities = ints(label.entity if label else _UNLABELLED for label in labels)
    pairs = all_pairs(analysis) if passage.complete else _labelled_pairs(analysis, entities)
    if not len(pairs):
        return
    ranking, pairwise, single = pair_scores(reader, vectors, pairs, scheme)
    linked = pairs.same(entities)
    losses = _ranking_losses(ranking, pairs, linked)
    if not passage.complete:
        yield "question", losses.sum()
        return
    yield "ranking", losses @ torch.where(_stranded(labels, pairs, linked), recipe.stranded_pronoun_weight, 1.0)
    yield "pairwise", binary_loss(pairwise, torch.from_numpy(linked))
    yield "single", binary_loss(single, torch.tensor([label is None or label.single for label in labels]))


def _ranking_losses(scores: Tensor, pairs: Pairs, linked: Bools) -> Tensor:
    """Minus the log of the probability that each anaphor gives to its right antecedents, or to "new" if it has none."""
    table = ranking_table(scores, pairs)
    right = np.zeros(table.shape, bool)
    right[pairs.anaphors, pairs.antecedents] = linked
    right[:, -1] = ~right.any(axis=1)
    return table.logsumexp(1) - table.masked_fill(torch.from_numpy(~right), IMPOSSIBLE).logsumexp(1)


def _stranded(labels: list[GoldMention | None], pairs: Pairs, linked: Bools) -> Tensor:
    """The third-person pronouns whose antecedents were cut off."""
    stranded = np.array([label is not None and not label.opens_entity for label in labels])
    stranded &= third_person_pronouns(pairs.mentions)
    stranded[pairs.anaphors[linked]] = False
    return torch.from_numpy(stranded)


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
