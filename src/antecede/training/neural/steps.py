"""Each step's loss. Workers and teachers run some steps ahead, so that the device need not wait for them."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Future
from dataclasses import dataclass
from typing import TypeVar

import torch
from torch import Tensor, nn
from torch.nn import functional

from antecede.arrays import Ints
from antecede.training.neural.data.arrays import EncoderInput
from antecede.training.neural.data.batches import BatchBuilder, TaughtBatch, WordBatch
from antecede.training.neural.data.link_tables import joined
from antecede.training.neural.data.passages import Passage
from antecede.training.neural.data.schedule import Step
from antecede.training.neural.data.unlabelled import TextDraw
from antecede.training.neural.data.workers import Workers
from antecede.training.neural.losses.cross_entropy import link_loss, word_loss
from antecede.training.neural.losses.targets import (
    LinkTargets,
    WordTargets,
    annotated_link_targets,
    annotated_word_targets,
)
from antecede.training.neural.losses.teachers import Teachers, TeacherWords
from antecede.training.neural.model import batched
from antecede.training.neural.model.batched import on_device
from antecede.training.neural.model.network import Network
from antecede.training.neural.model.segments import Segments

Item = TypeVar("Item")
# Annotation is scarce and is read many times, so its steps have noise. Taught steps need none.
_MASKED_SHARE = 0.06
_DROPOUT = 0.15
_CANDIDATE_SPAN = 0.08  # the probability from which a span is offered to the pair head
_FEWEST_WORDS = 200  # that a loss is divided by, so that a tiny step does not count as a full one


class Student(nn.Module):
    """A network, and for each corpus with other conventions a shift of the mention vectors, which is not kept."""

    def __init__(self, network: Network, other_conventions: int) -> None:
        super().__init__()
        self.network = network
        self.conventions = nn.Embedding(1 + other_conventions, network.config.vector_size, padding_idx=0)
        nn.init.zeros_(self.conventions.weight)


@dataclass(frozen=True)
class TaughtStep:
    """A step that the teachers have read."""

    teacher_inputs: list[EncoderInput[Ints]]
    segments: Segments
    words: TeacherWords
    links: Future[TaughtBatch]


ReadyStep = WordBatch | TaughtStep | None  # None has no words


@dataclass(frozen=True)
class StepRunner:
    """Turns the plan's steps into losses."""

    student: Student
    teachers: Teachers
    passages: Sequence[Passage]
    workers: Workers
    device: torch.device

    def prepare(self, steps: Iterable[tuple[str, Step]]) -> Iterator[ReadyStep]:
        """All that does not depend on the student's weights, for each step with its seed."""
        started = _ahead(((seed, self._start(seed, step)) for seed, step in steps), self.workers.count)
        return _ahead((self._teach(seed, batch.result()) for seed, batch in started), self.workers.count)

    def loss(self, step: WordBatch | TaughtStep) -> tuple[Tensor, int]:
        """The loss for each word, and the number of words."""
        if isinstance(step, WordBatch):
            total, words = self._annotated_loss(step), step.bounds[-1]
        else:
            total, words = self._taught_loss(step), len(step.segments.position)
        return total / max(_FEWEST_WORDS, words), words

    def _start(self, seed: str, step: Step) -> Future[WordBatch] | Future[WordBatch | None]:
        if isinstance(step, TextDraw):
            return self.workers.submit(BatchBuilder.taught_words, step, seed)
        passages = [self.passages[cut.passage].crop(cut.start, cut.end) for cut in step]
        return self.workers.submit(BatchBuilder.annotated_words, passages, seed)

    def _teach(self, seed: str, batch: WordBatch | None) -> ReadyStep:
        if batch is None or batch.labels:
            return batch
        segments = Segments(on_device(batch.layout, self.device))
        words = self.teachers.read_words(batch.inputs, segments)
        links = self.workers.submit(BatchBuilder.taught_links, batch.passages, batch.split(words.predictions), seed)
        return TaughtStep(batch.inputs, segments, words, links)

    def _taught_loss(self, step: TaughtStep) -> Tensor:
        states = batched.word_states(self.student.network, on_device(step.links.result().student_input, self.device))
        return self._heads_loss(states, step, *self._targets(step))

    def _targets(self, step: TaughtStep) -> tuple[WordTargets, LinkTargets | None]:
        batch = step.links.result()
        is_swapped = on_device(batch.is_swapped, self.device)
        words = self.teachers.word_targets(step.words, is_swapped)
        if batch.links is None:
            return words, None
        return words, self.teachers.link_targets(step.words, on_device(batch.links.table, self.device), is_swapped)

    def _heads_loss(self, states: Tensor, step: TaughtStep, words: WordTargets, links: LinkTargets | None) -> Tensor:
        network, pairs = self.student.network, step.links.result().links
        loss = word_loss(network, batched.word_scores(network, states, step.segments), words, step.segments)
        if pairs is None or links is None:
            return loss
        table = on_device(pairs.table, self.device)
        return loss + link_loss(batched.link_scores(network, states, table), links, table)

    def _annotated_loss(self, batch: WordBatch) -> Tensor:
        """Evidence comes from the student's own predictions in this same pass, mistakes included, as in use."""
        network = self.student.network
        segments = Segments(on_device(batch.layout, self.device))
        targets = annotated_word_targets(on_device(batch.labels, self.device), segments, network.config)
        states = batched.word_states(network, on_device(batch.inputs[0], self.device), _MASKED_SHARE)
        scores = batched.word_scores(network, functional.dropout(states, _DROPOUT), segments)
        predictions = batched.predict(network, scores, segments, _CANDIDATE_SPAN, required=targets.spans > 0)
        pending = [
            self.workers.submit(BatchBuilder.annotated_links, passage, predicted)
            for passage, predicted in zip(batch.passages, batch.split(predictions), strict=True)
        ]
        loss = word_loss(network, scores, targets, segments)
        groups = zip(batch.bounds, pending, strict=False)
        links = joined([(first_word, group) for first_word, own in groups for group in own.result()])
        if links is None:
            return loss
        table, labels = on_device(links.table, self.device), on_device(links.labels, self.device)
        shifts = self.student.conventions(table.conventions)
        link_scores = batched.link_scores(network, scores.states, table, shifts, _DROPOUT)
        return loss + link_loss(link_scores, annotated_link_targets(labels, table), table)


def _ahead(items: Iterable[Item], count: int) -> Iterator[Item]:
    """The same items, each made `count` items before it is asked for."""
    waiting: deque[Item] = deque()
    for item in items:
        waiting.append(item)
        if len(waiting) > count:
            yield waiting.popleft()
    yield from waiting
