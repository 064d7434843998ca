"""The optimisation loop, with checkpoints that let a killed run go on exactly where it was."""

import re
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from random import Random

import torch

from antecede.errors import InputError
from antecede.training.neural.course import Course
from antecede.training.neural.network import Network
from antecede.training.neural.passages import Passage

_CHECKPOINT_SECONDS = 120
_WARM_UP_SHARE = 0.04
_HEAD_RATE_FACTOR = 5
_LEAST_HEAD_RATE = 7e-4  # a larger encoder needs a lower rate, but its heads do not


@dataclass(frozen=True)
class Run:
    seed: int
    learning_rate: float
    layer_decay: float
    checkpoint: Path
    fingerprint: str  # of the data and the options, which a resumed run must share


def optimise(network: Network, course: Course, run: Run, report: Callable[[int, int, float], None]) -> None:
    network.train()
    groups = _parameter_groups(network, run.learning_rate, run.layer_decay)
    optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.98), fused=True)
    first_step, steps = _resume(network, optimiser, run), len(course)
    saved = time.monotonic()
    for step in range(first_step, steps):
        random = Random(f"{run.seed} {step}")
        torch.manual_seed(random.getrandbits(32))
        for group in optimiser.param_groups:
            group["lr"] = group["peak"] * min((step + 1) / max(1, _WARM_UP_SHARE * steps), 1 - step / steps)
        loss = course.loss(step, random)
        if loss.requires_grad:
            torch.autograd.backward(loss)
            torch.nn.utils.clip_grad_norm_(network.parameters(), 2.0, foreach=True)
            optimiser.step()
            optimiser.zero_grad()
        if time.monotonic() - saved > _CHECKPOINT_SECONDS or step + 1 == steps:
            _save(network, optimiser, step + 1, run)
            saved = time.monotonic()
        report(step + 1, steps, loss.item())
    network.eval()


def _parameter_groups(network: Network, rate: float, layer_decay: float) -> list[dict[str, object]]:
    layers = network.encoder.config.num_hidden_layers
    groups: dict[tuple[float, float], list[torch.nn.Parameter]] = {}
    for name, parameter in network.named_parameters():
        if parameter.requires_grad:
            layer = re.search(r"\.layers?\.(\d+)\.", name)
            peak = rate * layer_decay ** (layers - 1 - int(layer[1]) if layer else layers)
            peak = peak if name.startswith("encoder.") else max(rate * _HEAD_RATE_FACTOR, _LEAST_HEAD_RATE)
            groups.setdefault((peak, 0.02 if parameter.dim() > 1 else 0.0), []).append(parameter)
    return [{"params": group, "peak": peak, "weight_decay": decay} for (peak, decay), group in groups.items()]


def _save(network: Network, optimiser: torch.optim.Optimizer, step: int, run: Run) -> None:
    state = {"network": network.state_dict(), "optimiser": optimiser.state_dict(), "step": step}
    unfinished = run.checkpoint.with_suffix(".part")
    torch.save(state | {"fingerprint": run.fingerprint}, unfinished)
    unfinished.replace(run.checkpoint)


def _resume(network: Network, optimiser: torch.optim.Optimizer, run: Run) -> int:
    if not run.checkpoint.exists():
        return 0
    state = torch.load(run.checkpoint, weights_only=True)
    if state["fingerprint"] != run.fingerprint:
        raise InputError(f"{run.checkpoint} is from a run with other data or options: delete it, or choose another -o")
    network.load_state_dict(state["network"])
    optimiser.load_state_dict(state["optimiser"])
    return int(state["step"])


def fingerprint(passages: Sequence[Passage], *options: object) -> str:
    """Identifies a run by its words, mentions and options."""
    content = [
        (len(passage.words), passage.words[0].form, list(map(len, passage.mentions.values()))) for passage in passages
    ]
    return sha256(repr((content, options)).encode()).hexdigest()
