"""The two halves of a layer in BERT's family, as far as pruning changes them."""

from dataclasses import dataclass
from typing import Any

import torch
from torch import Tensor, nn


@dataclass(frozen=True)
class Sublayer:
    """Attention, whose parts are heads, or a feed-forward layer, whose parts are units."""

    inputs: tuple[nn.Linear, ...]  # each part has some rows of these
    output: nn.Linear  # and as many columns of this
    part_width: int

    @property
    def parts(self) -> int:
        """How many heads or units it has."""
        return self.output.in_features // self.part_width

    @property
    def is_attention(self) -> bool:
        """Whether its parts are heads."""
        return len(self.inputs) > 1

    def channels_of(self, parts: Tensor) -> Tensor:
        """The columns of `output` that belong to some parts."""
        return (parts[:, None] * self.part_width + torch.arange(self.part_width, device=parts.device)).flatten()

    @torch.no_grad()
    def keep(self, parts: Tensor) -> None:
        """Remove all other parts."""
        channels = self.channels_of(parts)
        for linear in self.inputs:
            linear.weight, linear.bias = nn.Parameter(linear.weight[channels]), nn.Parameter(linear.bias[channels])
            linear.out_features = len(channels)
        self.output.weight = nn.Parameter(self.output.weight[:, channels])
        self.output.in_features = len(channels)


def sublayers(encoder: Any, number: int) -> tuple[Sublayer, Sublayer]:
    """The attention and the feed-forward layer of one layer."""
    layer = encoder.encoder.layer[number]
    heads = layer.attention.self
    return (
        Sublayer((heads.query, heads.key, heads.value), layer.attention.output.dense, heads.attention_head_size),
        Sublayer((layer.intermediate.dense,), layer.output.dense, 1),
    )
