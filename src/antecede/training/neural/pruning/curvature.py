"""How much the loss would grow if a linear layer's weights changed: a Kronecker-factored Fisher information."""

from functools import partial

import torch
from torch import Tensor, nn

_TINY = 1e-20


class Curvature:
    """Gathers both factors from the backward passes through a layer, until it is closed.

    A change `d` of the (inputs and bias, outputs) weights costs about `trace(d.T @ inputs @ d @ gradients)`.
    """

    def __init__(self, layer: nn.Linear) -> None:
        self._inputs = layer.weight.new_zeros(layer.in_features + 1, layer.in_features + 1)
        self.gradients = layer.weight.new_zeros(layer.out_features, layer.out_features)
        self._total_weight = 0.0
        self._hook = layer.register_forward_hook(self._watch)

    @property
    def inputs(self) -> Tensor:
        """The inputs' second moments, with a last input of 1 for the bias."""
        return self._inputs / self._total_weight

    def close(self) -> None:
        """Stop watching the layer."""
        self._hook.remove()

    def _watch(self, _: nn.Module, inputs: tuple[Tensor], output: Tensor) -> None:
        output.register_hook(partial(self._add, inputs[0].detach()))  # type: ignore[no-untyped-call]

    def _add(self, inputs: Tensor, gradients: Tensor) -> None:
        # In float32, since bfloat16 leaves a matrix that cannot be inverted.
        inputs, gradients = inputs.flatten(0, -2).float(), gradients.flatten(0, -2).float()
        inputs = torch.cat([inputs, inputs.new_ones(len(inputs), 1)], 1)
        # A piece counts as much as its gradient is long, so pronouns count for much and padding for nothing.
        weights = gradients.norm(dim=1, keepdim=True) + _TINY
        self._inputs += (inputs * weights).T @ inputs
        self.gradients += (gradients / weights).T @ gradients
        self._total_weight += float(weights.sum())
