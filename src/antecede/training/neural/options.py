"""The choices of a training run for the default engine."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from antecede.errors import InputError
from antecede.formats.inputs import ReadOptions


@dataclass(frozen=True)
class TrainingOptions:
    """`antecede train --help` explains each. None takes the starting model's value, or the one that suits the run."""

    encoder: str | None = None  # start from this encoder with new heads, and not from a model folder
    layers: int | None = None
    window: int | None = None
    context: int | None = None
    teacher_only: bool = False
    epochs: float = 12
    seed: int = 0
    learning_rate: float | None = None
    batch_words: int | None = None
    average_last: float = 0.0
    keep_start: float = 0.0
    prune: float = 0.0  # the share of the heads and units to remove. The first teacher is then the starting model.
    teachers: Sequence[Path] = ()
    unlabelled: Sequence[Path] = ()
    reading: ReadOptions = field(default_factory=ReadOptions)
    scheme: str = "gum"  # that suits the unlabelled texts, where no corpus says
    words: int = 2_000_000  # drawn from the unlabelled texts
    passes: float = 2  # over each of their sources, at most
    device: str = "cpu"
    workers: int | None = None

    @property
    def changes_weights(self) -> bool:
        """Whether there is anything to train on; otherwise the run only tunes."""
        return bool(self.epochs or self.teachers)

    def check(self, engines: Sequence[str], *, has_start: bool) -> None:
        """Raise `InputError` if the options contradict each other."""
        if (self.encoder and has_start) or (self.layers and not self.encoder):
            raise InputError("start from either --model or --encoder; --layers goes with --encoder")
        if self.prune and (self.encoder or self.keep_start or self.teacher_only or not self.unlabelled):
            raise InputError("--prune needs --unlabelled texts, and takes no --encoder, --keep-start or --teacher-only")
        if self.prune and "neural" not in engines:
            raise InputError("--prune changes the encoder, so it needs --engine neural beside any other engine")
        if bool(self.teachers) != bool(self.unlabelled) or (self.teachers and "neural" not in engines):
            raise InputError("--teacher and --unlabelled go together, and train the neural engine")
        if not self.changes_weights and (self.encoder or self.teacher_only):
            raise InputError("--epochs 0 leaves the weights as they are, so it takes no --encoder or --teacher-only")
        if self.teacher_only and list(engines) != ["neural"]:
            raise InputError("a model made with --teacher-only cannot resolve, so no other engine can be fitted to it")
        if self.keep_start and self.encoder:
            raise InputError("--keep-start averages with the starting model, and --encoder starts without one")
