"""The optimisation loop, with checkpoints that let a killed run go on exactly where it was."""

import re
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

import torch
from torch import Tensor

from antecede.errors import InputError
from antecede.training.neural.data.schedule import Step
from antecede.training.neural.steps import StepRunner, Student
from antecede.writing import replacing

_CHECKPOINT_SECONDS = 120
_WARM_UP_SHARE = 0.04
_DECAY_SHARE = 0.85  # the end of the run, over which the rate falls to nothing
_HEAD_RATE_FACTOR = 5
_HEAD_RATES = (6e-4, 1e-3)  # a larger encoder needs a lower rate, but its heads do not
_MOST_GRADIENT = 2.0


@dataclass(frozen=True)
class Run:
    """The steps to take, and how to take them."""

    steps: Sequence[Step]
    seed: int
    learning_rate: float
    layer_decay: float  # each layer's share of the rate of the one above
    average_last: float  # the share of the steps over which the weights are averaged
    checkpoint: Path
    fingerprint: str  # of the data and the options, which a resumed run must share
    head_rate: float | None = None  # by default it follows from the encoder's


class Progress(NamedTuple):
    """How far a run has come, after a step."""

    step: int
    steps: int
    loss: float
    words: int  # in this step


class Optimisation:
    """The state that a checkpoint holds: the weights, the optimiser's moments, the running mean and the step."""

    def __init__(self, student: Student, run: Run) -> None:
        self._student, self._run = student, run
        groups = _parameter_groups(student, run)
        self._parameters: list[Tensor] = [parameter for group in groups for parameter in group["params"]]
        self._optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.98), fused=True)
        self._mean: list[Tensor] = []
        self._step = 0
        if run.checkpoint.exists():
            self._resume()

    def finish(self, runner: StepRunner, report: Callable[[Progress], None]) -> None:
        """Take the remaining steps, and leave the student with its final weights."""
        run = self._run
        seeds = [f"{run.seed} {number}" for number in range(self._step, len(run.steps))]
        saved = time.monotonic()
        for seed, step in zip(seeds, runner.prepare(zip(seeds, run.steps[self._step :], strict=True)), strict=True):
            torch.manual_seed(Random(seed).getrandbits(32))
            self._student.train()
            loss, words = runner.loss(step) if step else (torch.zeros(()), 0)
            if words:
                self._descend(loss)
            self._step += 1
            self._average()
            if time.monotonic() - saved > _CHECKPOINT_SECONDS or self._step == len(run.steps):
                self._save()
                saved = time.monotonic()
            report(Progress(self._step, len(run.steps), loss.item(), words))
        with torch.no_grad():
            for parameter, mean in zip(self._parameters, self._mean, strict=False):
                parameter.copy_(mean)
        self._student.eval()

    def _descend(self, loss: Tensor) -> None:
        steps = len(self._run.steps)
        share = min((self._step + 1) / max(1, _WARM_UP_SHARE * steps), (1 - self._step / steps) / _DECAY_SHARE, 1)
        for group in self._optimiser.param_groups:
            group["lr"] = group["peak"] * share
        torch.autograd.backward(loss)
        # One overflow would otherwise spoil every weight.
        if torch.nn.utils.clip_grad_norm_(self._parameters, _MOST_GRADIENT).isfinite():
            self._optimiser.step()
        self._optimiser.zero_grad()

    @torch.no_grad()
    def _average(self) -> None:
        averaged = self._step - round((1 - self._run.average_last) * len(self._run.steps))
        if averaged == 1:
            self._mean = [parameter.detach().clone() for parameter in self._parameters]
        elif averaged > 1:
            for mean, parameter in zip(self._mean, self._parameters, strict=True):
                mean.lerp_(parameter, 1 / averaged)

    def _save(self) -> None:
        state = {
            "weights": self._student.state_dict(),
            "optimiser": self._optimiser.state_dict(),
            "mean": self._mean,
            "step": self._step,
            "fingerprint": self._run.fingerprint,
        }
        with replacing(self._run.checkpoint) as stream:
            torch.save(state, stream)

    def _resume(self) -> None:
        path = self._run.checkpoint
        state = torch.load(path, "cpu", weights_only=True)
        if state["fingerprint"] != self._run.fingerprint:
            raise InputError(f"{path} is from a run with other data or options: delete it, or choose another -o")
        self._student.load_state_dict(state["weights"])
        self._optimiser.load_state_dict(state["optimiser"])
        self._mean = [mean.to(self._parameters[0].device) for mean in state["mean"]]
        self._step = state["step"]


def _parameter_groups(student: Student, run: Run) -> list[dict[str, Any]]:
    rate, layer_decay = run.learning_rate, run.layer_decay
    layers = student.network.encoder.config.num_hidden_layers
    head_rate = run.head_rate or max(rate, min(max(rate * _HEAD_RATE_FACTOR, _HEAD_RATES[0]), _HEAD_RATES[1]))
    groups: dict[tuple[float, float], list[torch.nn.Parameter]] = {}
    for name, parameter in student.named_parameters():
        if parameter.requires_grad:
            peak = head_rate
            if name.startswith("network.encoder."):
                layer = re.search(r"\.layers?\.(\d+)\.", name)
                peak = rate * layer_decay ** (layers - 1 - int(layer[1]) if layer else layers)
            groups.setdefault((peak, 0.02 if parameter.dim() > 1 else 0.0), []).append(parameter)
    return [{"params": group, "peak": peak, "weight_decay": decay} for (peak, decay), group in groups.items()]
