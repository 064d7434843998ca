"""One encoder with all its heads."""

from typing import Any

import torch
from torch import Tensor, nn
from transformers import AutoConfig, AutoModel

from antecede.analysis.pieces import SHAPES
from antecede.models.config import ModelConfig
from antecede.training.neural.model.link_heads import MentionHead, PairHead
from antecede.training.neural.model.sublayers import sublayers
from antecede.training.neural.model.word_heads import WordHeads

BERT_FAMILY = ("bert", "roberta")  # known to export, and with attention over the whole window in every layer


class Network(nn.Module):
    """The trainable form of a model.

    Args:
        config: Its sizes and labels.
        pretrained: Start from the encoder's published weights, and not from random ones.
        encoder_dropout: Keep the encoder's own dropout, which halves its speed on a CPU.
    """

    def __init__(self, config: ModelConfig, *, pretrained: bool = False, encoder_dropout: bool = False) -> None:
        super().__init__()
        self.config = config
        settings: dict[str, Any] = {
            key: 0.0 if "dropout" in key and not encoder_dropout else value
            for key, value in config.architecture.items()
        }
        options = {"config": AutoConfig.for_model(**settings), "attn_implementation": "eager"}
        auto: Any = AutoModel
        self.encoder = auto.from_pretrained(config.encoder, **options) if pretrained else auto.from_config(**options)
        self.encoder.pooler = None
        for number, size in enumerate(config.layer_sizes):
            for sublayer, count in zip(sublayers(self.encoder, number), (size.heads, size.units), strict=True):
                sublayer.keep(torch.arange(count))
        self.encoder.float().get_input_embeddings().requires_grad_(False)
        width = self.encoder.config.hidden_size
        self.shapes = nn.Embedding(SHAPES, width)
        nn.init.zeros_(self.shapes.weight)
        self.norm = nn.LayerNorm(width)
        self.words = WordHeads(width, config)
        self.mentions = MentionHead(width, config)
        self.pairs = PairHead(config)

    def move(self, device: torch.device) -> None:
        """To a device, with the attention kernel that suits it."""
        # The fused kernel is several times slower backwards on a CPU, and does not export.
        self.encoder.set_attn_implementation("eager" if device.type == "cpu" else "sdpa")
        self.to(device)

    def encode(self, pieces: Tensor, shapes: Tensor, mask: Tensor | None = None) -> Tensor:
        """The encoder's state for each piece of a batch of windows."""
        embeddings = self.encoder.get_input_embeddings()(pieces) + self.shapes(shapes)
        states: Tensor = self.encoder(inputs_embeds=embeddings, attention_mask=mask).last_hidden_state
        return states  # (windows, pieces, width)

    def word_states(self, piece_states: Tensor, first_pieces: Tensor, last_pieces: Tensor) -> Tensor:
        """Each word's state, from those of its first and last piece."""
        first, last = (torch.index_select(piece_states, 0, pieces) for pieces in (first_pieces, last_pieces))
        states: Tensor = self.norm(first + last)
        return states


class WindowEncoder(nn.Module):
    """The encoder and the word heads over one window, with the inputs and outputs of `encoder.onnx`."""

    def __init__(self, network: Network) -> None:
        super().__init__()
        self.network = network

    def forward(
        self,
        pieces: Tensor,
        shapes: Tensor,
        first_pieces: Tensor,
        last_pieces: Tensor,
        openings: Tensor,
        scheme: Tensor,
    ) -> tuple[Tensor, Tensor, Tensor]:
        """The words' states, their tags and arcs, and the scores of spans."""
        piece_states = self.network.encode(pieces[None], shapes[None]).flatten(0, 1)
        states = self.network.word_states(piece_states, first_pieces, last_pieces)
        return states, self.network.words.decode(states, openings), self.network.words.span_scores(states, scheme)
