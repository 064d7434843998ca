"""Evening out a layer's inputs before it is quantised.

The runtime rounds all of a layer's input on one scale, so a few very large channels leave the others only a few
steps. Shrinking those channels, and growing their weights to match, leaves the layer's function as it was.
"""

from functools import partial

import torch
from torch import Tensor, nn

from antecede.analysis.pieces import PieceCutter
from antecede.english.words import split_words
from antecede.training.neural.model.network import Network

# The same channels are large in any text, so one paragraph finds them.
SAMPLE = (
    'When the ferry stopped running in 1962, Mrs. Okafor sold her shop and moved inland. "I shall miss it," she told '
    "the reporters; they did not believe her. Why would anyone stay? The council, which had promised a bridge, built "
    "nothing (its budget was $40,000).\n\nToday the island has two farms, a school and a weather station. You can "
    "walk round it in an hour, and we did so twice."
)
_ORDINARY = 0.9  # the quantile of the channels' peaks above which one is shrunk
_SHRINKING = 0.5  # as a power of its excess; more would move the rounding error into the weights


@torch.no_grad()
def smooth_outliers(network: Network, cutter: PieceCutter) -> dict[str, Tensor]:
    """Change the feed-forward layers in place. Returns what each weight's columns were multiplied by."""
    layers = {
        name: module
        for name, module in network.encoder.named_modules(prefix="encoder")
        if isinstance(module, nn.Linear) and module.in_features != module.out_features and "attention" not in name
    }
    factors = {}
    for name, peaks in _input_peaks(network, cutter, layers).items():
        factor = factors[f"{name}.weight"] = (peaks / peaks.quantile(_ORDINARY)).clamp(min=1) ** _SHRINKING
        layers[name].weight.mul_(factor)
        layers[name].register_forward_pre_hook(partial(_scale_input, 1 / factor))
    return factors


def _scale_input(scale: Tensor, _: nn.Module, inputs: tuple[Tensor]) -> Tensor:
    return inputs[0] * scale


def _input_peaks(network: Network, cutter: PieceCutter, layers: dict[str, nn.Linear]) -> dict[str, Tensor]:
    peaks = {}

    def record(name: str, _: nn.Module, inputs: tuple[Tensor]) -> None:
        peaks[name] = inputs[0].flatten(0, -2).abs().amax(0)

    hooks = [layer.register_forward_pre_hook(partial(record, name)) for name, layer in layers.items()]
    words = split_words(SAMPLE)
    window = cutter(words).window(0, len(words))
    network.encode(*(torch.from_numpy(window[name])[None] for name in ("pieces", "shapes")))
    for hook in hooks:
        hook.remove()
    return peaks
