"""A network with its own word pieces, reading the windows of a step's passages as one batch."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from random import Random

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from antecede.analysis.pieces import PieceCutter
from antecede.analysis.windows import Window, cut_windows
from antecede.arrays import Ints
from antecede.config import ModelConfig
from antecede.training.neural.network import Network
from antecede.training.neural.passages import Passage

BFLOAT16 = bool(torch.ops.mkldnn._is_mkldnn_bf16_supported())
_MASKED_SHARE = 0.06
_DROPOUT = 0.2


@dataclass(frozen=True)
class Reader:
    network: Network
    config: ModelConfig
    cutter: PieceCutter

    def __call__(self, passages: Sequence[Passage], windows: Sequence[list[Window]]) -> list[list[Tensor]]:
        """The word states of each window of each passage; with noise, while the network is training."""
        pieces = [self.cutter(passage.plain_words()) for passage in passages]
        inputs = [p.window(window.start, window.end) for p, cut in zip(pieces, windows, strict=True) for window in cut]
        states = iter(self._encode(inputs))
        return [list(islice(states, len(cut))) for cut in windows]

    def _encode(self, inputs: list[dict[str, Ints]]) -> list[Tensor]:
        # Few distinct shapes let the matrix library reuse its kernels.
        longest = max(len(window["pieces"]) for window in inputs)
        length = -(-longest // 16) * 16

        def padded(rows: list[Ints]) -> Tensor:
            return torch.from_numpy(np.stack([np.pad(row, (0, length - len(row))) for row in rows]))

        network = self.network
        pieces, shapes = (padded([window[name] for window in inputs]) for name in ("pieces", "shapes"))
        mask = padded([np.ones_like(window["pieces"]) for window in inputs])
        if network.training:
            pieces[(torch.rand(pieces.shape) < _MASKED_SHARE) & (shapes > 0)] = self.config.mask_piece
        with torch.autocast("cpu", torch.bfloat16, enabled=BFLOAT16):
            encoded = network.encode(pieces, shapes, mask)
        ends = ([torch.from_numpy(window[name]) for name in ("first_pieces", "last_pieces")] for window in inputs)
        states = (network.word_states(row, *end) for row, end in zip(encoded.float().unbind(), ends, strict=True))
        return [functional.dropout(each, _DROPOUT, network.training) for each in states]


def random_windows(readers: Sequence[Reader], passages: Sequence[Passage], random: Random) -> list[list[Window]]:
    """For each passage, windows that are short enough for every reader."""
    config = readers[0].config
    size, context = random.randint(config.window * 2 // 3, config.window), random.choice([0, 0, config.context])
    windows = []
    for words in (passage.plain_words() for passage in passages):
        counts = np.max([np.diff(reader.cutter(words).bounds, prepend=0) for reader in readers], axis=0)
        windows.append(cut_windows(words, counts.cumsum(), size, context))
    return windows


def owned_states(windows: Sequence[Window], states: Sequence[Tensor]) -> Tensor:
    """(words, width): each word's state in the window that owns it."""
    return torch.cat([s[w.own_start - w.start : w.own_end - w.start] for w, s in zip(windows, states, strict=True)])
