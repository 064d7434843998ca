"""SiLU in place of GELU, which takes the runtime three times as long. Each unit is scaled and shifted to match."""

from itertools import product
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional

_SLOPES = (1.7, 1.85, 2.0)  # gelu(x) is near to silu(1.7 x) / 1.7
_SHIFTS = (-0.1, 0.0, 0.1, 0.2)
_TINY = 1e-9


@torch.no_grad()
def fit_silu(layer: Any, samples: Tensor) -> None:
    """Change one layer of BERT's kind in place. `samples` is (pieces, units): what its GELU was given on some text."""
    wanted = functional.gelu(samples)
    fits = torch.stack([_fit(samples, wanted, slope, shift) for slope, shift in product(_SLOPES, _SHIFTS)])
    units = torch.arange(samples.shape[1], device=samples.device)
    _, slopes, shifts, gains, offsets = fits[fits[:, 0].argmin(0), :, units].T
    before, after = layer.intermediate.dense, layer.output.dense
    before.weight.mul_(slopes[:, None])
    before.bias.mul_(slopes).add_(shifts)
    after.bias.add_(after.weight @ offsets)
    after.weight.mul_(gains)
    layer.intermediate.intermediate_act_fn = nn.SiLU()


def _fit(samples: Tensor, wanted: Tensor, slope: float, shift: float) -> Tensor:
    """(5, units): the error of `gain * silu(slope * x + shift) + offset`, and those four numbers."""
    given = functional.silu(slope * samples + shift)
    centred = given - given.mean(0)
    gain = (centred * wanted).sum(0) / (centred.square().sum(0) + _TINY)
    offset = wanted.mean(0) - gain * given.mean(0)
    error = (gain * given + offset - wanted).square().mean(0)
    return torch.stack([error, torch.full_like(gain, slope), torch.full_like(gain, shift), gain, offset])
