"""The heads that read one window's words: sentences, tags, arcs and spans."""

import torch
from torch import Tensor, nn

from antecede.config import SCHEMES, ModelConfig

LONGEST_SPAN = 64  # words
IMPOSSIBLE = -1e4
_INNER = 256
_PAIRED = 128


class WordPairs(nn.Module):
    """Scores each word against each other. Rotating both by their position lets the score depend on distance."""

    def __init__(self, width: int, tasks: int) -> None:
        super().__init__()
        self.tasks = tasks
        self.sources = nn.Sequential(nn.Linear(width, _INNER), nn.GELU(), nn.Linear(_INNER, tasks * _PAIRED))
        self.targets = nn.Sequential(nn.Linear(width, _INNER), nn.GELU(), nn.Linear(_INNER, tasks * _PAIRED))
        self.distances = nn.Parameter(torch.zeros(tasks, 2 * LONGEST_SPAN + 1))

    def forward(self, states: Tensor, task: Tensor, offsets: Tensor) -> Tensor:
        positions = offsets[0].to(states.dtype)
        angles = positions[:, None] * 10_000 ** -torch.linspace(0, 1, _PAIRED // 2)  # (words, paired / 2)
        cosine, sine = angles.cos(), angles.sin()

        def rotated(projection: nn.Module) -> Tensor:
            vectors = projection(states).reshape(-1, self.tasks, _PAIRED).index_select(1, task)[:, 0]
            real, imaginary = vectors[:, : _PAIRED // 2], vectors[:, _PAIRED // 2 :]
            return torch.cat([real * cosine - imaginary * sine, real * sine + imaginary * cosine], 1)

        by_distance = self.distances.index_select(0, task)[0][offsets.clamp(-LONGEST_SPAN, LONGEST_SPAN) + LONGEST_SPAN]
        scores: Tensor = (rotated(self.sources) * _PAIRED**-0.5) @ rotated(self.targets).T + by_distance
        return scores  # (words, words)


class WordHeads(nn.Module):
    def __init__(self, width: int, config: ModelConfig) -> None:
        super().__init__()
        self.sizes = [1, len(config.upos), len(config.xpos), len(config.features)]
        self.tagger = nn.Sequential(nn.Linear(width, _INNER), nn.GELU(), nn.Linear(_INNER, sum(self.sizes)))
        self.arcs = WordPairs(width, 1)
        self.labeller = nn.Sequential(nn.Linear(2 * width, _INNER), nn.GELU(), nn.Linear(_INNER, len(config.relations)))
        self.roots = nn.Parameter(torch.zeros(width))
        self.spans = WordPairs(width, len(SCHEMES))

    def tag_scores(self, states: Tensor) -> tuple[Tensor, ...]:
        """Scores for opening a sentence, and for each universal tag, Penn tag and set of features."""
        return tuple(self.tagger(states).split(self.sizes, 1))

    def arc_scores(self, states: Tensor) -> Tensor:
        scores: Tensor = self.arcs(states, torch.zeros(1, dtype=torch.long), _offsets(states))
        return scores

    def relation_scores(self, states: Tensor, parents: Tensor) -> Tensor:
        is_root = (parents == torch.arange(states.shape[0])).to(states.dtype)[:, None]
        scores: Tensor = self.labeller(torch.cat([states, states[parents] * (1 - is_root) + is_root * self.roots], 1))
        return scores

    def span_scores(self, states: Tensor, scheme: Tensor) -> Tensor:
        """Log-odds that the words from a row to a column are a mention."""
        offsets = _offsets(states)
        scores: Tensor = self.spans(states, scheme, offsets) - 4  # few spans are mentions
        return scores.masked_fill((offsets < 0) | (offsets >= LONGEST_SPAN), IMPOSSIBLE)

    def decode(self, states: Tensor, tag_scores: tuple[Tensor, ...], arc_scores: Tensor, openings: Tensor) -> Tensor:
        """One row a word, with the columns of `analysis.decoding`. `openings` is added to the sentence scores."""
        opens = (tag_scores[0][:, 0] + openings > 0).long()
        parents = within_sentences(arc_scores, opens).argmax(1)
        relations = self.relation_scores(states, parents).argmax(1)
        return torch.stack([opens, *(scores.argmax(1) for scores in tag_scores[1:]), parents, relations], 1)


def within_sentences(arc_scores: Tensor, opens: Tensor) -> Tensor:
    sentences = opens.cumsum(0)
    return arc_scores.masked_fill(sentences[:, None] != sentences[None], IMPOSSIBLE)


def _offsets(states: Tensor) -> Tensor:
    positions = torch.arange(states.shape[0])
    return positions[None] - positions[:, None]
