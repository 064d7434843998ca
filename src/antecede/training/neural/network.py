"""One encoder with all its heads."""

from typing import Any

import torch
from torch import Tensor, nn
from transformers import AutoConfig, AutoModel

from antecede.analysis.pieces import SHAPES
from antecede.config import ModelConfig
from antecede.training.neural.link_heads import MentionHead, PairHead
from antecede.training.neural.word_heads import WordHeads


class Network(nn.Module):
    def __init__(self, config: ModelConfig, *, pretrained: bool = False) -> None:
        super().__init__()
        # Dropout inside the encoder halves its speed on a CPU, so it goes on the output alone.
        settings: dict[str, Any] = {
            key: 0.0 if "dropout" in key else value for key, value in config.architecture.items()
        }
        # The fused attention kernel is several times slower backwards on a CPU, and does not export.
        options = {"config": AutoConfig.for_model(**settings), "attn_implementation": "eager"}
        auto: Any = AutoModel
        self.encoder = auto.from_pretrained(config.encoder, **options) if pretrained else auto.from_config(**options)
        self.encoder.pooler = None
        self.encoder.float().get_input_embeddings().requires_grad_(False)
        width = self.encoder.config.hidden_size
        self.shapes = nn.Embedding(SHAPES, width)
        nn.init.zeros_(self.shapes.weight)
        self.norm = nn.LayerNorm(width)
        self.words = WordHeads(width, config)
        self.mentions = MentionHead(width, config)
        self.pairs = PairHead(config)

    def encode(self, pieces: Tensor, shapes: Tensor, mask: Tensor | None = None) -> Tensor:
        embeddings = self.encoder.get_input_embeddings()(pieces) + self.shapes(shapes)
        states: Tensor = self.encoder(inputs_embeds=embeddings, attention_mask=mask).last_hidden_state
        return states  # (windows, pieces, width)

    def word_states(self, piece_states: Tensor, first_pieces: Tensor, last_pieces: Tensor) -> Tensor:
        first, last = (torch.index_select(piece_states, 0, pieces) for pieces in (first_pieces, last_pieces))
        states: Tensor = self.norm(first + last)
        return states
