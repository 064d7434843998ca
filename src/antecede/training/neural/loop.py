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
from antecede.training.neural.augmentation import Augmenter
from antecede.training.neural.losses import Objective
from antecede.training.neural.network import Network
from antecede.training.neural.passages import Passage
from antecede.training.neural.schedule import plan_steps

_CHECKPOINT_SECONDS = 120
_WARM_UP_SHARE = 0.04
_LAYER_DECAY = 0.92  # each layer learns this much slower than the one above
_HEAD_RATE_FACTOR = 5


@dataclass(frozen=True)
class Run:
    epochs: int
    seed: int
    learning_rate: float
    checkpoint: Path
    fingerprint: str  # of the data and the options, which a resumed run must share


def optimise(
    objective: Objective, passages: Sequence[Passage], run: Run, report: Callable[[int, int, dict[str, float]], None]
) -> None:
    network = objective.network.train()
    steps = plan_steps(passages, run.epochs, run.seed)
    augment = Augmenter(passages)
    optimiser = torch.optim.AdamW(_parameter_groups(network), betas=(0.9, 0.98), fused=True)
    first_step = _resume(network, optimiser, run)
    saved = time.monotonic()
    for step in range(first_step, len(steps)):
        random = Random(f"{run.seed} {step}")
        torch.manual_seed(random.getrandbits(32))
        warm_up = (step + 1) / max(1, _WARM_UP_SHARE * len(steps))
        for group in optimiser.param_groups:
            group["lr"] = run.learning_rate * group["factor"] * min(warm_up, 1 - step / len(steps))
        losses = objective(
            [augment(passages[index].crop(start, end), random) for index, start, end in steps[step]], random
        )
        if losses:
            torch.autograd.backward(torch.stack(list(losses.values())).sum())
            torch.nn.utils.clip_grad_norm_(network.parameters(), 2.0, foreach=True)
            optimiser.step()
            optimiser.zero_grad()
        if time.monotonic() - saved > _CHECKPOINT_SECONDS or step + 1 == len(steps):
            _save(network, optimiser, step + 1, run)
            saved = time.monotonic()
        report(step + 1, len(steps), {name: loss.item() for name, loss in losses.items()})
    network.eval()


def _parameter_groups(network: Network) -> list[dict[str, object]]:
    layers = network.encoder.config.num_hidden_layers
    groups: dict[tuple[float, float], list[torch.nn.Parameter]] = {}
    for name, parameter in network.named_parameters():
        if parameter.requires_grad:
            layer = re.search(r"\.layers?\.(\d+)\.", name)
            factor = _LAYER_DECAY ** (layers - 1 - int(layer[1]) if layer else layers)
            factor = factor if name.startswith("encoder.") else _HEAD_RATE_FACTOR
            groups.setdefault((factor, 0.02 if parameter.dim() > 1 else 0.0), []).append(parameter)
    return [{"params": group, "factor": factor, "weight_decay": decay} for (factor, decay), group in groups.items()]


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
