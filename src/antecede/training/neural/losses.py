"""The losses against gold annotation: every head over a batch of passages."""

from collections.abc import Iterator, Sequence
from random import Random

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from antecede.analysis.decoding import assemble_syntax, select_spans
from antecede.analysis.windows import Window
from antecede.arrays import logit
from antecede.config import SCHEMES
from antecede.training.neural.augmentation.augmenter import Augmenter
from antecede.training.neural.link_losses import IGNORED, Reading, link_losses
from antecede.training.neural.linking import CANDIDATE_SPAN
from antecede.training.neural.passages import GoldMention, Passage, Word
from antecede.training.neural.reader import Reader, owned_states, random_windows
from antecede.training.neural.recipe import Recipe
from antecede.training.neural.weighing import Loss, binary_loss
from antecede.training.neural.word_heads import LONGEST_SPAN, within_sentences


class Supervision:
    def __init__(self, reader: Reader, augmenter: Augmenter, recipe: Recipe) -> None:
        self._reader, self._augmenter, self._recipe = reader, augmenter, recipe
        config = reader.config
        inventories = (config.upos, config.xpos, config.features, config.relations)
        self._numbers = [{label: index for index, label in enumerate(labels)} for labels in inventories]

    def __call__(self, passages: Sequence[Passage], random: Random) -> Iterator[Loss]:
        passages = [self._augmenter(passage, random) for passage in passages]
        windows = random_windows([self._reader], passages, random)
        for each in zip(passages, windows, self._reader(passages, windows), strict=True):
            yield from self._passage_losses(*each)

    def _passage_losses(self, passage: Passage, windows: list[Window], window_states: list[Tensor]) -> Iterator[Loss]:
        heads = self._reader.network.words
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
                yield "sentence", binary_loss(tag_scores[0][1:, 0], opens[1:])
                if has_trees:
                    yield from self._syntax_losses(words, states, tag_scores, within_sentences(arc_scores, opens))
            for scheme, gold in passage.mentions.items():
                with torch.set_grad_enabled(passage.complete):
                    scores = heads.span_scores(states, torch.tensor([SCHEMES.index(scheme)]))
                if passage.complete:
                    yield "span", _span_loss(scores, window, gold)
                chosen = select_spans(scores.detach().numpy(), window, logit(CANDIDATE_SPAN)).words + window.start
                spans[scheme].update(map(tuple, chosen[: window.own_end - window.own_start].tolist()))
        syntax = assemble_syntax(passage.plain_words(), windows, tags, self._reader.config)
        reading = Reading(passage, owned_states(windows, window_states), syntax, spans)
        for scheme in passage.mentions:
            yield from link_losses(self._reader, reading, scheme, self._recipe)

    def _syntax_losses(
        self, words: list[Word], states: Tensor, tag_scores: tuple[Tensor, ...], arc_scores: Tensor
    ) -> Iterator[Loss]:
        labels = zip(*((word.upos, word.xpos, word.features, word.relation) for word in words), strict=True)
        *tags, relations = (
            torch.tensor([numbers.get(label, IGNORED) for label in column])
            for numbers, column in zip(self._numbers, labels, strict=True)
        )
        for scores, wanted in zip(tag_scores[1:], tags, strict=True):
            yield "tag", functional.cross_entropy(scores, wanted, reduction="sum")
        parents = torch.tensor([IGNORED if w.parent is None else index + w.parent for index, w in enumerate(words)])
        inside = parents.clamp(0, len(words) - 1)
        unknown = (parents != inside) | (arc_scores.detach().gather(1, inside[:, None])[:, 0] < -1e3)
        yield "arc", functional.cross_entropy(arc_scores, parents.masked_fill(unknown, IGNORED), reduction="sum")
        scores = self._reader.network.words.relation_scores(states, inside)
        yield "relation", functional.cross_entropy(scores, relations.masked_fill(unknown, IGNORED), reduction="sum")


def _span_loss(scores: Tensor, window: Window, gold: list[GoldMention]) -> Tensor:
    truth = np.zeros(scores.shape, np.float32)
    for mention in gold:
        if window.start <= mention.first and mention.last < min(window.end, mention.first + LONGEST_SPAN):
            truth[mention.first - window.start, mention.last - window.start] = 1
    own = slice(window.own_start - window.start, window.own_end - window.start)
    return binary_loss(scores[own], torch.from_numpy(truth)[own])
