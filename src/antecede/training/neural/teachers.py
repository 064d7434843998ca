"""What trained models make of an unlabelled passage: every head's probabilities, averaged over the models."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from antecede.analysis.analyser import load_tokenizer
from antecede.analysis.decoding import assemble_syntax, select_spans
from antecede.analysis.lexicon import Gender, Level
from antecede.analysis.mentions import Found, Mentions
from antecede.analysis.pieces import PieceCutter
from antecede.analysis.result import Analysis
from antecede.analysis.syntax import Syntax
from antecede.analysis.windows import Window
from antecede.config import SCHEMES, ModelConfig
from antecede.errors import InputError
from antecede.evidence import Pairs
from antecede.training.neural.export import load_network
from antecede.training.neural.linking import CANDIDATE_SPAN, all_pairs, mention_scores, pair_scores, ranking_table
from antecede.training.neural.passages import GoldMention, Passage
from antecede.training.neural.reader import BFLOAT16, Reader, owned_states
from antecede.training.neural.word_heads import within_sentences


@dataclass(frozen=True)
class WordLesson:
    """Of one window."""

    opens: Tensor
    tags: list[Tensor]  # universal tags, Penn tags, features
    arcs: Tensor
    relations: Tensor  # to the likeliest parents
    spans: dict[str, Tensor]

    def decisions(self) -> Tensor:
        """With the columns of `analysis.decoding`."""
        chosen = (each.argmax(1) for each in (*self.tags, self.arcs, self.relations))
        return torch.stack([(self.opens > 0.5).long(), *chosen], 1)


@dataclass(frozen=True)
class LinkLesson:
    spans: Tensor
    types: Tensor
    genders: Tensor
    pairs: Pairs
    antecedents: Tensor  # (mentions, mentions + 1); the last column is "new"
    pairwise: Tensor
    single: Tensor


@dataclass(frozen=True)
class Lesson:
    passage: Passage  # with the tags and the names that augmentation needs
    words: list[WordLesson]
    links: dict[str, LinkLesson]


class Teachers:
    def __init__(self, folders: Sequence[Path], student: ModelConfig) -> None:
        self.readers = [_load(folder, student) for folder in folders]
        self._config = student

    @torch.no_grad()
    def __call__(self, passages: Sequence[Passage], windows: Sequence[list[Window]]) -> list[Lesson]:
        states = zip(*(reader(passages, windows) for reader in self.readers), strict=True)
        return [self._lesson(*each) for each in zip(passages, windows, states, strict=True)]

    def _lesson(self, passage: Passage, windows: list[Window], states: Sequence[list[Tensor]]) -> Lesson:
        words = [self._word_lesson(each, passage.mentions) for each in zip(*states, strict=True)]
        syntax = assemble_syntax(passage.plain_words(), windows, [w.decisions().numpy() for w in words], self._config)
        owned, links = [owned_states(windows, each) for each in states], {}
        for scheme in passage.mentions:
            chosen = [
                select_spans(lesson.spans[scheme].numpy(), window, CANDIDATE_SPAN).words + window.start
                for lesson, window in zip(words, windows, strict=True)
            ]
            if len(spans := torch.from_numpy(np.concatenate(chosen))) > 1:
                links[scheme] = self._link_lesson(owned, spans, syntax, scheme)
        tags = zip(passage.words, syntax.upos, syntax.xpos, strict=True)
        tagged = [word._replace(upos=upos, xpos=xpos) for word, upos, xpos in tags]
        names = [name for lesson in links.values() for name in _names(lesson)]
        return Lesson(replace(passage, words=tagged, mentions={next(iter(passage.mentions)): names}), words, links)

    def _word_lesson(self, states: Sequence[Tensor], schemes: Iterable[str]) -> WordLesson:
        heads = [(reader.network.words, each) for reader, each in zip(self.readers, states, strict=True)]
        openings, *tags = zip(*(head.tag_scores(each) for head, each in heads), strict=True)
        opens = _chance(openings)[:, 0]
        arcs = _shares(within_sentences(head.arc_scores(each), opens > 0.5) for head, each in heads)
        relations = _shares(head.relation_scores(each, arcs.argmax(1)) for head, each in heads)
        spans = {
            scheme: _chance(head.span_scores(each, torch.tensor([SCHEMES.index(scheme)])) for head, each in heads)
            for scheme in schemes
        }
        return WordLesson(opens, list(map(_shares, tags)), arcs, relations, spans)

    def _link_lesson(self, states: Sequence[Tensor], spans: Tensor, syntax: Syntax, scheme: str) -> LinkLesson:
        read = (mention_scores(r, each, spans, scheme) for r, each in zip(self.readers, states, strict=True))
        vectors, type_scores, gender_scores = zip(*read, strict=True)
        types, genders = _shares(type_scores), _shares(gender_scores)
        guesses = zip(spans.tolist(), types.argmax(1).tolist(), genders.argmax(1).tolist(), strict=True)
        labels = self._config.types_of(scheme)
        found = [Found(first, last, labels[kind], gender) for (first, last), kind, gender in guesses]
        pairs = all_pairs(Analysis(Mentions(syntax, found, np.empty(0))))
        scored = (pair_scores(r, each, pairs, scheme) for r, each in zip(self.readers, vectors, strict=True))
        ranking, pairwise, single = zip(*scored, strict=True)
        antecedents = _shares(ranking_table(each, pairs) for each in ranking)
        return LinkLesson(spans, types, genders, pairs, antecedents, _chance(pairwise), _chance(single))


def _shares(scores: Iterable[Tensor]) -> Tensor:
    return torch.stack([each.softmax(1) for each in scores]).mean(0)


def _chance(log_odds: Iterable[Tensor]) -> Tensor:
    return torch.stack([each.sigmoid() for each in log_odds]).mean(0)


def _names(lesson: LinkLesson) -> list[GoldMention]:
    mentions = lesson.pairs.mentions
    return [
        GoldMention(found.first, found.last, index, found.type, Gender(found.likely_gender), False, True)
        for index, found in enumerate(mentions.found)
        if mentions.level[index] == Level.NAME
    ]


def _load(folder: Path, student: ModelConfig) -> Reader:
    config = ModelConfig.read(folder / "config.json")
    if _labels(config) != _labels(student):
        raise InputError(f"the teacher {folder} has other tags, schemes or types: train both on the same corpora")
    network = load_network(folder, config).requires_grad_(False)
    for module in network.encoder.modules():
        if BFLOAT16 and isinstance(module, nn.Linear):
            module.bfloat16()  # once, and not at every step
    return Reader(network, config, PieceCutter(load_tokenizer(folder)))


def _labels(config: ModelConfig) -> object:
    types = {scheme: config.types_of(scheme) for scheme in config.schemes}
    return config.upos, config.xpos, config.features, config.relations, types
