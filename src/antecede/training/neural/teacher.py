"""What a trained model makes of an unlabelled passage: every head's probabilities."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from antecede.analysis.analyser import load_tokenizer
from antecede.analysis.decoding import assemble_syntax, select_spans
from antecede.analysis.lexicon import Gender, Level
from antecede.analysis.mentions import Mentions
from antecede.analysis.pieces import PieceCutter
from antecede.analysis.result import Analysis
from antecede.analysis.syntax import Syntax
from antecede.analysis.windows import Window
from antecede.config import SCHEMES, ModelConfig
from antecede.errors import InputError
from antecede.evidence import Pairs
from antecede.training.neural.export import load_network
from antecede.training.neural.linking import (
    CANDIDATE_SPAN,
    all_pairs,
    likeliest_mentions,
    mention_scores,
    pair_scores,
    ranking_table,
)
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


class Teacher:
    def __init__(self, folder: Path, student: ModelConfig) -> None:
        config = ModelConfig.read(folder / "config.json")
        if _labels(config) != _labels(student):
            raise InputError(f"the teacher {folder} has other tags, schemes or types: train both on the same corpora")
        network = load_network(folder, config).requires_grad_(False)
        for module in network.encoder.modules():
            if BFLOAT16 and isinstance(module, nn.Linear):
                module.bfloat16()  # once, and not at every step
        self.reader = Reader(network, config, PieceCutter(load_tokenizer(folder)))

    @torch.no_grad()
    def __call__(self, passages: Sequence[Passage], windows: Sequence[list[Window]]) -> list[Lesson]:
        return [self._lesson(*each) for each in zip(passages, windows, self.reader(passages, windows), strict=True)]

    def _lesson(self, passage: Passage, windows: list[Window], states: list[Tensor]) -> Lesson:
        words = [self._word_lesson(each, passage.mentions) for each in states]
        decisions = [lesson.decisions().numpy() for lesson in words]
        syntax = assemble_syntax(passage.plain_words(), windows, decisions, self.reader.config)
        links = {}
        for scheme in passage.mentions:
            chosen = [
                select_spans(lesson.spans[scheme].numpy(), window, CANDIDATE_SPAN).words + window.start
                for lesson, window in zip(words, windows, strict=True)
            ]
            if len(spans := torch.from_numpy(np.concatenate(chosen))) > 1:
                links[scheme] = self._link_lesson(owned_states(windows, states), spans, syntax, scheme)
        tags = zip(passage.words, syntax.upos, syntax.xpos, strict=True)
        tagged = [word._replace(upos=upos, xpos=xpos) for word, upos, xpos in tags]
        names = [name for lesson in links.values() for name in _names(lesson)]
        return Lesson(replace(passage, words=tagged, mentions={next(iter(passage.mentions)): names}), words, links)

    def _word_lesson(self, states: Tensor, schemes: Iterable[str]) -> WordLesson:
        heads = self.reader.network.words
        openings, *tags = heads.tag_scores(states)
        opens = openings[:, 0].sigmoid()
        arcs = within_sentences(heads.arc_scores(states), opens > 0.5).softmax(1)
        relations = heads.relation_scores(states, arcs.argmax(1)).softmax(1)
        spans = {name: heads.span_scores(states, torch.tensor([SCHEMES.index(name)])).sigmoid() for name in schemes}
        return WordLesson(opens, [scores.softmax(1) for scores in tags], arcs, relations, spans)

    def _link_lesson(self, states: Tensor, spans: Tensor, syntax: Syntax, scheme: str) -> LinkLesson:
        vectors, types, genders = mention_scores(self.reader, states, spans, scheme)
        found = likeliest_mentions(spans, types, genders, self.reader.config.types_of(scheme))
        pairs = all_pairs(Analysis(Mentions(syntax, found, np.empty(0))))
        ranking, pairwise, single = pair_scores(self.reader, vectors, pairs, scheme)
        antecedents = ranking_table(ranking, pairs).softmax(1)
        return LinkLesson(
            spans, types.softmax(1), genders.softmax(1), pairs, antecedents, pairwise.sigmoid(), single.sigmoid()
        )


def _names(lesson: LinkLesson) -> list[GoldMention]:
    mentions = lesson.pairs.mentions
    return [
        GoldMention(found.first, found.last, index, found.type, Gender(found.likely_gender), False, True)
        for index, found in enumerate(mentions.found)
        if mentions.level[index] == Level.NAME
    ]


def _labels(config: ModelConfig) -> object:
    types = {scheme: config.types_of(scheme) for scheme in config.schemes}
    return config.upos, config.xpos, config.features, config.relations, types
