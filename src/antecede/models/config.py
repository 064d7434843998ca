"""The typed form of a model folder's `config.json`."""

from typing import Any, Self

from pydantic import BaseModel, Field, model_validator

from antecede.models.schemes import Scheme
from antecede.models.stored import Source, Stored

LEAST_WINDOW = 32  # pieces


class LayerSize(BaseModel):
    """What is left of one of the encoder's layers after pruning."""

    heads: int = Field(ge=1)  # of attention
    units: int = Field(ge=1)  # of the feed-forward layer


class ModelConfig(Stored):
    """A network's sizes and labels, and its settings for each scheme."""

    encoder: str
    architecture: dict[str, Any]  # the encoder's own configuration, to rebuild it in PyTorch
    layer_sizes: list[LayerSize] = []  # of a pruned encoder, in place of the architecture's
    mask_piece: int
    vector_size: int = 384  # of a mention
    window: int = Field(384, ge=LEAST_WINDOW)  # pieces that a window owns
    context: int = Field(64, ge=0)  # pieces read again from the window before
    pair_facets: int = 8  # the pair head's products of two mentions' vectors
    pair_hidden: int = 96
    attach_punctuation: bool = False  # its pieces have no space before them, as in the encoder's pretraining
    upos: list[str]
    xpos: list[str]
    features: list[str]
    relations: list[str]
    schemes: dict[str, Scheme]
    evidence: dict[str, int]  # the columns that the pair scorer reads, and how many values each has
    sources: list[Source] = []
    commands: list[str] = []  # that made the model, in order

    @property
    def most_positions(self) -> int:
        """The longest input of the encoder, in pieces. RoBERTa's family keeps two positions for itself."""
        return int(self.architecture.get("max_position_embeddings", 512)) // 8 * 8

    @property
    def widest_input(self) -> int:
        """The most pieces that a window and its left context may have together."""
        return self.most_positions - 40  # the special pieces, and the right context of a cut sentence

    @model_validator(mode="after")
    def _windows_fit(self) -> Self:
        if self.window + self.context > self.widest_input:
            raise ValueError(f"window and context may have {self.widest_input} pieces together, at most")
        return self

    def typing_scheme(self, scheme: str) -> str:
        """The scheme whose types are given to this one's mentions."""
        return next((name for name in (scheme, *self.schemes) if self.schemes[name].types), scheme)

    def types_of(self, scheme: str) -> list[str]:
        """The entity types that a scheme gives, in the order of the network's outputs."""
        return self.schemes[self.typing_scheme(scheme)].types or [""]
