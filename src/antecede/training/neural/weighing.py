"""How much each head's loss counts in a step."""

from collections.abc import Iterable

from torch import Tensor
from torch.nn import functional

Loss = tuple[str, Tensor]  # a head, and its loss summed over some words or mentions

_WEIGHTS = {
    "sentence": 2.0,
    "tag": 0.3,
    "arc": 0.8,
    "relation": 0.5,
    "span": 1.5,
    "type": 0.7,
    "gender": 0.7,
    "ranking": 3.0,
    "question": 25.0,
    "pairwise": 0.08,
    "single": 0.3,
}
_FEWEST_WORDS = 200


def weighted(losses: Iterable[Loss], words: int) -> list[Tensor]:
    return [loss * (_WEIGHTS[head] / max(_FEWEST_WORDS, words)) for head, loss in losses]


def binary_loss(log_odds: Tensor, truth: Tensor) -> Tensor:
    return functional.binary_cross_entropy_with_logits(log_odds, truth.float(), reduction="sum")
