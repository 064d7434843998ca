"""Which heads and units go, by the Optimal Brain Surgeon: the others' weights make up for each as far as they can."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import torch
from torch import Tensor

from antecede.training.neural.model.sublayers import Sublayer
from antecede.training.neural.pruning.curvature import Curvature

_UNITS_AT_ONCE = 32  # the runtime's products are quickest on multiples of this
_HEAD_TIME = 3.5  # as measured: a channel of a head takes the time of this many units
_DAMPING = 0.01


class _Removal(NamedTuple):
    harm: float  # the growth of the loss, for each unit's time that is saved
    time_saved: float
    kept: Tensor  # (parts,): whether each is left
    weights: Tensor  # (channels and bias, outputs): of the output layer afterwards


@torch.no_grad()
def remove_parts(sublayers: Sequence[Sublayer], curvatures: Sequence[Curvature], share: float) -> None:
    """Remove the least harmful parts, until they come to a share of the time. No sublayer is left empty."""
    to_save = share * sum(_time_of(sublayer, sublayer.parts) for sublayer in sublayers)
    orders = [_removals(*each) for each in zip(sublayers, curvatures, strict=True)]
    offered = {place: removal for place, order in enumerate(orders) if (removal := next(order, None))}
    last_taken: dict[int, _Removal] = {}
    while to_save > 0 and offered:
        place = min(offered, key=lambda each: offered[each].harm)
        last_taken[place] = offered.pop(place)
        to_save -= last_taken[place].time_saved
        if removal := next(orders[place], None):
            offered[place] = removal
    for place, removal in last_taken.items():
        sublayer = sublayers[place]
        sublayer.output.weight.copy_(removal.weights[:-1].T)
        sublayer.output.bias.copy_(removal.weights[-1])
        sublayer.keep(removal.kept.nonzero()[:, 0])


def _time_of(sublayer: Sublayer, parts: int) -> float:
    return parts * sublayer.part_width * (_HEAD_TIME if sublayer.is_attention else 1)


def _removals(sublayer: Sublayer, curvature: Curvature) -> Iterator[_Removal]:
    """One sublayer's removals in order, each after all those before it."""
    inputs, gradients = curvature.inputs.double().cpu(), curvature.gradients.double().cpu()
    inverse = torch.linalg.inv(inputs + _DAMPING * inputs.diag()[:-1].mean() * torch.eye(len(inputs)))
    weights = torch.cat([sublayer.output.weight.T, sublayer.output.bias[None]]).double().cpu()
    kept = torch.ones(sublayer.parts, dtype=torch.bool)
    at_once = 1 if sublayer.is_attention else _UNITS_AT_ONCE
    time_saved = _time_of(sublayer, at_once)
    while kept.sum() > at_once:
        parts = kept.nonzero()[:, 0]
        channels = sublayer.channels_of(parts).view(len(parts), -1)  # (parts, width)
        own_inverses = inverse[channels[:, :, None], channels[:, None]]  # (parts, width, width)
        harms = (weights[channels] @ gradients * torch.linalg.solve(own_inverses, weights[channels])).sum((1, 2))
        chosen = harms.argsort()[:at_once]
        gone = channels[chosen].flatten()
        shifts = torch.linalg.solve(inverse[gone][:, gone], inverse[gone]).T
        weights, inverse = weights - shifts @ weights[gone], inverse - shifts @ inverse[gone]
        kept = kept.index_fill(0, parts[chosen], value=False)
        yield _Removal(float(harms[chosen].sum()) / time_saved, time_saved, kept, weights)
