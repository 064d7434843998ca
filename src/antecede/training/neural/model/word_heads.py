"""The heads that read words: sentences, tags, arcs and spans."""

import torch
from torch import Tensor, nn

from antecede.models.config import ModelConfig
from antecede.models.schemes import SCHEMES
from antecede.training.neural.model.segments import LONGEST_SPAN, Segments

IMPOSSIBLE = -1e4
_INNER = 256
_PAIRED = 128
_SPAN_PRIOR = -4.0  # few spans are mentions


class WordPairs(nn.Module):
    """Scores each word against each other. Rotating both by their position lets the score depend on distance."""

    def __init__(self, width: int, tasks: int, prior: float = 0.0) -> None:
        super().__init__()
        self.tasks, self.prior = tasks, prior
        self.sources = nn.Sequential(nn.Linear(width, _INNER), nn.GELU(), nn.Linear(_INNER, tasks * _PAIRED))
        self.targets = nn.Sequential(nn.Linear(width, _INNER), nn.GELU(), nn.Linear(_INNER, tasks * _PAIRED))
        self.distances = nn.Parameter(torch.zeros(tasks, 2 * LONGEST_SPAN + 1))

    def forward(self, states: Tensor, task: Tensor, *, only_spans: bool = False) -> Tensor:
        """(words, words): one task's scores within one window. With `only_spans`, all off their band are impossible."""
        angles = _angles(_positions(states))

        def rotated(projection: nn.Module) -> Tensor:
            return _rotated(projection(states).reshape(-1, self.tasks, _PAIRED).index_select(1, task)[:, 0], angles)

        # What depends on the offset alone is worked out once for each, and not for each cell of the square.
        words = states.shape[0]
        offsets = torch.arange(-words, words + 1, device=states.device)
        by_offset = self.distances.index_select(0, task)[0][_distance_columns(offsets)] + self.prior
        if only_spans:
            by_offset = by_offset.masked_fill((offsets < 0) | (offsets >= LONGEST_SPAN), IMPOSSIBLE)
        scores: Tensor = (rotated(self.sources) * _PAIRED**-0.5) @ rotated(self.targets).T
        return scores + _along_diagonals(by_offset, words)

    def over_batch(self, states: Tensor, segments: Segments) -> Tensor:
        """(words, tasks, width): every task's scores within each segment."""
        angles = _angles(segments.position)[:, None]

        def rotated(projection: nn.Module) -> Tensor:
            vectors = _rotated(projection(states).view(-1, self.tasks, _PAIRED), angles)
            return segments.padded(vectors).transpose(1, 2)  # (segments, tasks, width, paired)

        columns = _distance_columns(segments.columns[None] - segments.columns[:, None])
        by_distance = (self.distances + self.prior).index_select(1, columns.flatten()).view(-1, *columns.shape)
        scores = (rotated(self.sources) * _PAIRED**-0.5) @ rotated(self.targets).transpose(2, 3) + by_distance
        return segments.unpadded(scores.transpose(1, 2))


class WordHeads(nn.Module):
    """The tagger, the parser and the span scorer."""

    def __init__(self, width: int, config: ModelConfig) -> None:
        super().__init__()
        self.sizes = [1, len(config.upos), len(config.xpos), len(config.features)]
        self.tagger = nn.Sequential(nn.Linear(width, _INNER), nn.GELU(), nn.Linear(_INNER, sum(self.sizes)))
        self.arcs = WordPairs(width, 1)
        self.labeller = nn.Sequential(nn.Linear(2 * width, _INNER), nn.GELU(), nn.Linear(_INNER, len(config.relations)))
        self.roots = nn.Parameter(torch.zeros(width))
        self.spans = WordPairs(width, len(SCHEMES), _SPAN_PRIOR)

    def tag_scores(self, states: Tensor) -> tuple[Tensor, ...]:
        """Scores for opening a sentence, and for each universal tag, Penn tag and set of features."""
        return tuple(self.tagger(states).split(self.sizes, 1))

    def relation_scores(self, states: Tensor, parents: Tensor) -> Tensor:
        """For the label of each word's arc to the given parent. A root is its own parent."""
        is_root = (parents == _positions(states)).to(states.dtype)[:, None]
        parent_states = states.index_select(0, parents) * (1 - is_root) + is_root * self.roots
        scores: Tensor = self.labeller(torch.cat([states, parent_states], 1))
        return scores

    def span_scores(self, states: Tensor, scheme: Tensor) -> Tensor:
        """Of one window: the log-odds that the words from a row to a column are a mention."""
        scores: Tensor = self.spans(states, scheme, only_spans=True)
        return scores

    def decode(self, states: Tensor, openings: Tensor) -> Tensor:
        """Of one window: a row for each word, with the columns of `analysis.decoding`.

        `openings` is added to the scores for opening a sentence.
        """
        opening_scores, *tag_scores = self.tag_scores(states)
        opens = (opening_scores[:, 0] + openings > 0).long()
        sentences = opens.cumsum(0)
        arc_scores = self.arcs(states, torch.zeros(1, dtype=torch.long, device=states.device))
        parents = arc_scores.masked_fill(sentences[:, None] != sentences[None], IMPOSSIBLE).argmax(1)
        relations = self.relation_scores(states, parents).argmax(1)
        return torch.stack([opens, *(scores.argmax(1) for scores in tag_scores), parents, relations], 1)


def _positions(states: Tensor) -> Tensor:
    return torch.arange(states.shape[0], device=states.device)


def _along_diagonals(by_offset: Tensor, words: int) -> Tensor:
    """(words, words), from a value for each offset from `-words` to `words` of the column from the row."""
    # Cut into rows that are one shorter than itself, each repeat starts one place further to the right.
    repeats = by_offset.expand(words, -1).flatten()
    return repeats[:-words].reshape(words, -1)[:, words:]


def _distance_columns(offsets: Tensor) -> Tensor:
    return offsets.clamp(-LONGEST_SPAN, LONGEST_SPAN) + LONGEST_SPAN


def _angles(positions: Tensor) -> Tensor:
    """(words, paired / 2)."""
    frequencies: Tensor = 10_000 ** -torch.linspace(0, 1, _PAIRED // 2, device=positions.device)
    return positions.float()[:, None] * frequencies


def _rotated(vectors: Tensor, angles: Tensor) -> Tensor:
    cosine, sine = angles.cos(), angles.sin()
    real, imaginary = vectors[..., : _PAIRED // 2], vectors[..., _PAIRED // 2 :]
    return torch.cat([real * cosine - imaginary * sine, real * sine + imaginary * cosine], -1)
