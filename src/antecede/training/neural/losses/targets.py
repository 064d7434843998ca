"""What the heads should say, as probabilities. A row of zeros asks for nothing."""

from dataclasses import dataclass

import torch
from torch import Tensor

from antecede.english.categories import Gender
from antecede.models.config import ModelConfig
from antecede.models.schemes import SCHEMES
from antecede.training.neural.data.arrays import UNKNOWN, LinkLabels, LinkTable, WordLabels
from antecede.training.neural.model.link_heads import MOST_TYPES
from antecede.training.neural.model.segments import Segments


@dataclass(frozen=True)
class WordTargets:
    """For the word heads. A mask says where a binary target is known."""

    opens: Tensor  # (words,)
    opens_known: Tensor
    tags: list[Tensor]  # universal tags, Penn tags, features
    possible_parents: Tensor  # (words, width)
    arcs: Tensor  # (words, width)
    parents: Tensor  # (words,): the positions to which `relations` lead
    relations: Tensor
    spans: Tensor  # (words, schemes, width)
    spans_known: Tensor


@dataclass(frozen=True)
class LinkTargets:
    """Which mention of an entity a model points at is only its habit, so antecedents are summed by entity.

    A choice is one anaphor with one entity.
    """

    types: Tensor  # (mentions, types)
    genders: Tensor  # (mentions, genders)
    choice_of: Tensor  # (pairs,)
    choices: Tensor  # (choices,)
    choosers: Tensor  # (choices,): their anaphors
    new: Tensor  # (mentions,)
    pairwise: Tensor  # (pairs,)
    singleton: Tensor  # (mentions,)
    is_complete: Tensor  # (mentions,): `pairwise` and `singleton` are known


def annotated_word_targets(labels: WordLabels[Tensor], segments: Segments, config: ModelConfig) -> WordTargets:
    """Certain targets for whatever the annotation gives and a segment can hold."""
    opens = labels.opens_sentence == 1
    possible_parents = segments.same_sentence(opens)
    positions = labels.parents - segments.first_word
    inside = positions.clamp(0, segments.width - 1)
    is_known = (labels.parents != UNKNOWN) & (positions == inside) & possible_parents.gather(1, inside[:, None])[:, 0]
    spans_known = labels.has_every_mention[:, None, None] | (_span_table(labels.judged_spans, segments) > 0)
    inventories = (config.upos, config.xpos, config.features)
    return WordTargets(
        opens=opens.float(),
        opens_known=(labels.opens_sentence != UNKNOWN) & (segments.position > 0),
        tags=[_one_hot(tags, len(inventory)) for tags, inventory in zip(labels.tags.T, inventories, strict=True)],
        possible_parents=possible_parents,
        arcs=_one_hot(torch.where(is_known, inside, UNKNOWN), segments.width),
        parents=torch.where(is_known, inside, segments.position),
        relations=_one_hot(torch.where(is_known, labels.relations, UNKNOWN), len(config.relations)),
        spans=_span_table(labels.spans, segments),
        spans_known=segments.possible_spans & spans_known,
    )


def _span_table(spans: Tensor, segments: Segments) -> Tensor:
    """(words, schemes, width), with a 1 for each span."""
    # One that runs past its segment falls into a further column, which is dropped.
    table = torch.zeros(len(segments.position), len(SCHEMES), segments.width + 1, device=spans.device)
    first, schemes, last = spans.T
    table[first, schemes, (last - segments.first_word[first]).clamp(max=segments.width)] = 1
    return table[:, :, :-1]


def annotated_link_targets(labels: LinkLabels[Tensor], links: LinkTable[Tensor]) -> LinkTargets:
    """Each anaphor has two choices: any wrong antecedent, and any right one."""
    count, linked = len(links.spans), labels.linked.float()
    has_antecedent = (linked.new_zeros(count).index_add(0, links.anaphors, linked) > 0).float()
    return LinkTargets(
        types=_one_hot(labels.types, MOST_TYPES),
        genders=_one_hot(labels.genders, len(Gender)),
        choice_of=2 * links.anaphors + labels.linked.long(),
        choices=torch.stack([torch.zeros_like(has_antecedent), has_antecedent], 1).flatten(),
        choosers=torch.arange(2 * count, device=linked.device) // 2,
        new=1 - has_antecedent,
        pairwise=linked,
        singleton=labels.is_singleton.float(),
        is_complete=labels.is_complete,
    )


def _one_hot(labels: Tensor, size: int) -> Tensor:
    return (labels[:, None] == torch.arange(size, device=labels.device)).float()
