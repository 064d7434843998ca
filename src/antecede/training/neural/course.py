"""Everything that a run reads, step by step: gold passages, and unlabelled ones with their teacher."""

from collections.abc import Sequence
from random import Random

import torch
from torch import Tensor

from antecede.training.neural.augmentation.augmenter import Augmenter
from antecede.training.neural.distillation import Distillation
from antecede.training.neural.losses import Supervision
from antecede.training.neural.passages import Passage
from antecede.training.neural.reader import Reader
from antecede.training.neural.recipe import Recipe
from antecede.training.neural.schedule import Step
from antecede.training.neural.teacher import Teacher
from antecede.training.neural.weighing import weighted


class Course:
    def __init__(
        self,
        student: Reader,
        teacher: Teacher | None,
        passages: tuple[Sequence[Passage], Sequence[Passage]],  # gold, and unlabelled
        steps: Sequence[Step],
        recipe: Recipe,
    ) -> None:
        augmenter = Augmenter(passages[0], recipe)
        self._supervision = Supervision(student, augmenter, recipe)
        self._distillation = Distillation(student, teacher, augmenter) if teacher else None
        self._passages, self._steps = passages, steps

    def __len__(self) -> int:
        return len(self._steps)

    def loss(self, step: int, random: Random) -> Tensor:
        cuts, taught = self._steps[step]
        passages = [self._passages[taught][index].crop(start, end) for index, start, end in cuts]
        losses = (self._distillation if taught and self._distillation else self._supervision)(passages, random)
        return sum(weighted(losses, sum(len(passage.words) for passage in passages)), torch.zeros(()))
