"""One step's loss: every head over a batch of passages."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from random import Random

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from antecede.analysis.decoding import assemble_syntax, select_spans
from antecede.analysis.pieces import PieceCutter
from antecede.analysis.windows import Window, cut_windows
from antecede.arrays import Ints, logit
from antecede.config import SCHEMES, ModelConfig
from antecede.training.neural.link_losses import IGNORED, Reading, link_losses
from antecede.training.neural.network import Network
from antecede.training.neural.passages import GoldMention, Passage, Word
from antecede.training.neural.word_heads import LONGEST_SPAN, within_sentences

# Each loss is a sum, and the total is divided by the step's words.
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
_MASKED_SHARE = 0.06
_DROPOUT = 0.2
_CANDIDATE_THRESHOLD = logit(0.15)


class Objective:
    def __init__(self, network: Network, config: ModelConfig, cutter: PieceCutter) -> None:
        self.network, self.config, self.cutter = network, config, cutter
        self.bfloat16 = bool(torch.ops.mkldnn._is_mkldnn_bf16_supported())
        inventories = (config.upos, config.xpos, config.features, config.relations)
        self.numbers = [{label: index for index, label in enumerate(labels)} for labels in inventories]

    def __call__(self, passages: Sequence[Passage], random: Random) -> dict[str, Tensor]:
        size = random.randint(self.config.window * 2 // 3, self.config.window)
        context = random.choice([0, 0, self.config.context])
        words = [passage.plain_words() for passage in passages]
        pieces = [self.cutter(each) for each in words]
        windows = [cut_windows(w, p.bounds, size, context) for w, p in zip(words, pieces, strict=True)]
        inputs = [p.window(window.start, window.end) for p, cut in zip(pieces, windows, strict=True) for window in cut]
        states = iter(self._encode(inputs))
        totals: dict[str, Tensor] = defaultdict(lambda: torch.zeros(()))
        for passage, cut in zip(passages, windows, strict=True):
            for name, loss in self._passage_losses(passage, cut, [next(states) for _ in cut]):
                totals[name] = totals[name] + loss
        count = max(200, sum(map(len, words)))
        return {name: loss * _WEIGHTS[name] / count for name, loss in totals.items()}

    def _encode(self, inputs: list[dict[str, Ints]]) -> list[Tensor]:
        # Few distinct shapes let the matrix library reuse its kernels.
        length = -(-max(len(window["pieces"]) for window in inputs) // 16) * 16

        def padded(rows: list[Ints]) -> Tensor:
            return torch.from_numpy(np.stack([np.pad(row, (0, length - len(row))) for row in rows]))

        pieces, shapes = (padded([window[name] for window in inputs]) for name in ("pieces", "shapes"))
        mask = padded([np.ones_like(window["pieces"]) for window in inputs])
        pieces[(torch.rand(pieces.shape) < _MASKED_SHARE) & (shapes > 0)] = self.config.mask_piece
        with torch.autocast("cpu", torch.bfloat16, enabled=self.bfloat16):
            encoded = self.network.encode(pieces, shapes, mask)
        ends = ([torch.from_numpy(window[name]) for name in ("first_pieces", "last_pieces")] for window in inputs)
        states = (self.network.word_states(row, *end) for row, end in zip(encoded.float().unbind(), ends, strict=True))
        return [functional.dropout(each, _DROPOUT) for each in states]

    def _passage_losses(
        self, passage: Passage, windows: list[Window], window_states: list[Tensor]
    ) -> Iterator[tuple[str, Tensor]]:
        heads = self.network.words
        tags = []
        spans: dict[str, set[tuple[int, int]]] = {scheme: set() for scheme in passage.mentions}
        for window, states in zip(windows, window_states, strict=True):
            words = passage.words[window.start : window.end]
            has_trees = any(word.upos for word in words)
            tag_scores = heads.tag_scores(states)
            with torch.set_grad_enabled(has_trees):
                arc_scores = heads.arc_scores(states)
            with torch.no_grad():
                tags.append(heads.decode(states, tag_scores, arc_scores, torch.zeros(len(words))).numpy())
            if words[0].opens_sentence is not None:
                opens = torch.tensor([float(bool(word.opens_sentence)) for word in words])
                loss = functional.binary_cross_entropy_with_logits(tag_scores[0][:, 0], opens, reduction="none")
                yield "sentence", loss[1:].sum()
                if has_trees:
                    yield from self._syntax_losses(words, states, tag_scores, within_sentences(arc_scores, opens))
            for scheme, gold in passage.mentions.items():
                with torch.set_grad_enabled(passage.complete):
                    scores = heads.span_scores(states, torch.tensor([SCHEMES.index(scheme)]))
                if passage.complete:
                    yield "span", _span_loss(scores, window, gold)
                chosen = select_spans(scores.detach().numpy(), window, _CANDIDATE_THRESHOLD).words + window.start
                spans[scheme].update(map(tuple, chosen[: window.own_end - window.own_start].tolist()))
        owned = [s[w.own_start - w.start : w.own_end - w.start] for w, s in zip(windows, window_states, strict=True)]
        syntax = assemble_syntax(passage.plain_words(), windows, tags, self.config)
        reading = Reading(passage, torch.cat(owned), syntax, spans)
        for scheme in passage.mentions:
            yield from link_losses(self.network, self.config, reading, scheme)

    def _syntax_losses(
        self, words: list[Word], states: Tensor, tag_scores: tuple[Tensor, ...], arc_scores: Tensor
    ) -> Iterator[tuple[str, Tensor]]:
        labels = zip(*((word.upos, word.xpos, word.features, word.relation) for word in words), strict=True)
        *tags, relations = (
            torch.tensor([numbers.get(label, IGNORED) for label in column])
            for numbers, column in zip(self.numbers, labels, strict=True)
        )
        for scores, wanted in zip(tag_scores[1:], tags, strict=True):
            yield "tag", functional.cross_entropy(scores, wanted, reduction="sum")
        parents = torch.tensor([IGNORED if w.parent is None else index + w.parent for index, w in enumerate(words)])
        inside = parents.clamp(0, len(words) - 1)
        unknown = (parents != inside) | (arc_scores.detach().gather(1, inside[:, None])[:, 0] < -1e3)
        yield "arc", functional.cross_entropy(arc_scores, parents.masked_fill(unknown, IGNORED), reduction="sum")
        scores = self.network.words.relation_scores(states, inside)
        yield "relation", functional.cross_entropy(scores, relations.masked_fill(unknown, IGNORED), reduction="sum")


def _span_loss(scores: Tensor, window: Window, gold: list[GoldMention]) -> Tensor:
    truth = np.zeros(scores.shape, np.float32)
    for mention in gold:
        if window.start <= mention.first and mention.last < min(window.end, mention.first + LONGEST_SPAN):
            truth[mention.first - window.start, mention.last - window.start] = 1
    own = slice(window.own_start - window.start, window.own_end - window.start)
    return functional.binary_cross_entropy_with_logits(scores[own], torch.from_numpy(truth)[own], reduction="sum")
