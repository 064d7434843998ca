"""The heads that turn spans into mention vectors, and pairs of those into link scores."""

import torch
from torch import Tensor, nn

from antecede.analysis.lexicon import Gender
from antecede.config import SCHEMES, ModelConfig
from antecede.training.neural.word_heads import IMPOSSIBLE

MOST_TYPES = 24
_FACETS, _FACET = 8, 32
_HIDDEN = 96


class MentionHead(nn.Module):
    def __init__(self, width: int, config: ModelConfig) -> None:
        super().__init__()
        self.attention = nn.Linear(width, 1)
        self.projection = nn.Linear(3 * width, config.vector_size)
        self.norm = nn.LayerNorm(config.vector_size)
        self.types = nn.Linear(config.vector_size, len(SCHEMES) * MOST_TYPES)
        self.genders = nn.Linear(config.vector_size, len(Gender))

    def forward(self, states: Tensor, spans: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        first, last = spans[:, 0], spans[:, 1]
        positions = torch.arange(states.shape[0])
        outside = (positions[None] < first[:, None]) | (positions[None] > last[:, None])  # (mentions, words)
        pooled = (self.attention(states).T + outside.to(states.dtype) * IMPOSSIBLE).softmax(1) @ states
        vectors = self.norm(nn.functional.gelu(self.projection(torch.cat([states[first], states[last], pooled], 1))))
        return vectors, self.types(vectors).reshape(-1, len(SCHEMES), MOST_TYPES), self.genders(vectors)


class PairHead(nn.Module):
    def __init__(self, config: ModelConfig) -> None:
        super().__init__()
        sizes = list(config.evidence.values())
        # Evidence becomes one-hot inside the graph, which spares Python that work.
        self.columns = torch.tensor([column for column, size in enumerate(sizes) for _ in range(size)])
        self.values = torch.tensor([value for size in sizes for value in range(size)], dtype=torch.int32)
        self.schemes = nn.Parameter(torch.zeros(len(SCHEMES), config.vector_size))
        self.anaphor = nn.Linear(config.vector_size, _FACETS * _FACET + _HIDDEN)
        self.antecedent = nn.Linear(config.vector_size, _FACETS * _FACET + _HIDDEN)
        self.evidence = nn.Linear(sum(sizes), _HIDDEN, bias=False)
        self.facets = nn.Linear(_FACETS, _HIDDEN, bias=False)
        self.direct = nn.Linear(_FACETS, 2, bias=False)
        self.output = nn.Linear(_HIDDEN, 2)
        self.single = nn.Linear(_HIDDEN, 1)
        nn.init.normal_(self.evidence.weight, std=0.15)
        nn.init.constant_(self.direct.weight, 0.3)
        nn.init.constant_(self.output.bias, -3)

    def forward(
        self, anaphors: Tensor, antecedents: Tensor, rows: Tensor, columns: Tensor, evidence: Tensor, scheme: Tensor
    ) -> tuple[Tensor, Tensor]:
        """For each pair, its score in a ranking against 0 for "new", and its log-odds; for each anaphor, the
        log-odds that it is mentioned only once. A pair is a row of `anaphors` and a column of `antecedents`.
        """
        shift = self.schemes.index_select(0, scheme)
        queries, from_anaphor = self.anaphor(anaphors + shift).split([_FACETS * _FACET, _HIDDEN], 1)
        keys, from_antecedent = self.antecedent(antecedents + shift).split([_FACETS * _FACET, _HIDDEN], 1)
        queries = queries.reshape(-1, _FACETS, _FACET).permute(1, 0, 2) * _FACET**-0.5
        products = queries @ keys.reshape(-1, _FACETS, _FACET).permute(1, 2, 0)  # (facets, anaphors, antecedents)
        facets = products.permute(1, 2, 0).reshape(-1, _FACETS).index_select(0, rows * antecedents.shape[0] + columns)
        one_hot = (evidence.index_select(0, self.columns) == self.values[:, None]).to(facets.dtype).T
        hidden = from_anaphor.index_select(0, rows) + from_antecedent.index_select(0, columns)
        hidden = (hidden + self.evidence(one_hot) + self.facets(facets)).relu()  # (pairs, hidden)
        return self.output(hidden) + self.direct(facets), self.single(from_anaphor.relu())[:, 0]
