"""Self-attention as the runtime's single fused operator, whose optimiser does not recognise the traced form."""

from copy import deepcopy
from typing import Any

import torch
from torch import Tensor, nn

from antecede.training.neural.model.network import Network


class _Operator(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, states: Tensor, weight: Tensor, bias: Tensor, heads: int) -> Tensor:
        return (states @ weight).chunk(3, -1)[0].clone()  # tracing needs only the shape

    @staticmethod
    def symbolic(graph: Any, states: Any, weight: Any, bias: Any, heads: int) -> Any:
        kind = states.type().with_sizes([1, None, bias.type().sizes()[0] // 3])
        return graph.op("com.microsoft::Attention", states, weight, bias, num_heads_i=heads).setType(kind)


class _FusedAttention(nn.Module):
    def __init__(self, attention: Any) -> None:
        super().__init__()
        parts = attention.query, attention.key, attention.value
        self.weight = nn.Parameter(torch.cat([part.weight for part in parts]).T.contiguous())
        self.bias = nn.Parameter(torch.cat([part.bias for part in parts]))
        self.heads = attention.query.out_features // attention.attention_head_size

    def forward(self, states: Tensor, *_: object, **__: object) -> tuple[Tensor, None]:
        operator: Any = _Operator
        return operator.apply(states, self.weight, self.bias, self.heads), None


def with_fused_attention(network: Network) -> Network:
    """A copy that is only good for tracing. Encoders outside BERT's family stay as they are."""
    fused = deepcopy(network)
    for module in list(fused.encoder.modules()):
        if type(getattr(module, "self", None)).__name__ in ("BertSelfAttention", "RobertaSelfAttention"):
            module.self = _FusedAttention(module.self)
    return fused
