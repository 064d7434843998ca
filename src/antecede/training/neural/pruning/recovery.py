"""Steps in which a network imitates what it was before pruning, and the pruning that they guide."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields, replace
from typing import Any, TypeVar

import torch
from torch import Tensor, nn

from antecede.errors import InputError
from antecede.models.config import LayerSize
from antecede.training.neural.data.schedule import Step
from antecede.training.neural.losses.targets import LinkTargets, WordTargets
from antecede.training.neural.model import batched
from antecede.training.neural.model.sublayers import sublayers
from antecede.training.neural.pruning.activation import fit_silu
from antecede.training.neural.pruning.curvature import Curvature
from antecede.training.neural.pruning.removal import remove_parts
from antecede.training.neural.steps import StepRunner, TaughtStep

Targets = TypeVar("Targets", WordTargets, LinkTargets)
_STATES_WEIGHT = 2.0  # of a word state's mean squared error, beside the heads' losses
_PROBE_VARIANCE = 0.5  # the states' weight in choosing what to remove
_STEPS_TO_FIT_BY, _ONE_PIECE_IN = 16, 5  # which give each SiLU some 3,000 samples


@dataclass(frozen=True)
class RecoveryRunner(StepRunner):
    """The first teacher is the network before pruning. The student reads its very windows, and learns its states."""

    def prune(self, steps: Iterable[tuple[str, Step]], share: float) -> None:
        """Remove a share of the student's heads and units: those that matter least on the steps' texts."""
        network = self.student.network
        layers = [sublayers(network.encoder, number) for number in range(network.encoder.config.num_hidden_layers)]
        halves = [sublayer for layer in layers for sublayer in layer]
        curvatures = [Curvature(sublayer.output) for sublayer in halves]
        taught = [step for step in self.prepare(steps) if isinstance(step, TaughtStep)]
        if not taught:
            raise InputError("the unlabelled texts have no words to prune by")
        for step in taught:
            self._probe(step)
        for curvature in curvatures:
            curvature.close()
        network.zero_grad()
        remove_parts(halves, curvatures, share)
        network.config.layer_sizes = [LayerSize(heads=heads.parts, units=units.parts) for heads, units in layers]
        if network.config.architecture.get("hidden_act") == "gelu":
            self._change_to_silu(taught[:_STEPS_TO_FIT_BY])

    @torch.no_grad()
    def _change_to_silu(self, steps: Sequence[TaughtStep]) -> None:
        network = self.student.network
        layers = network.encoder.encoder.layer
        samples: dict[nn.Module, list[Tensor]] = {layer.intermediate.dense: [] for layer in layers}

        def record(linear: nn.Module, _: object, output: Tensor) -> None:
            samples[linear].append(output.flatten(0, -2)[::_ONE_PIECE_IN].float())

        hooks = [linear.register_forward_hook(record) for linear in samples]
        for step in steps:
            self._states(step)
        for hook, layer in zip(hooks, layers, strict=True):
            hook.remove()
            fit_silu(layer, torch.cat(samples[layer.intermediate.dense]))
        network.config.architecture["hidden_act"] = "silu"

    def _probe(self, step: TaughtStep) -> None:
        """The true loss is flat at the start. Against targets drawn at random, its gradients show its curvature."""
        states = self._states(step)
        words, links = self._targets(step)
        loss = self._heads_loss(states, step, _sampled(words), links and _sampled(links))
        direction = torch.randn_like(states) * (_PROBE_VARIANCE / states.shape[1]) ** 0.5
        torch.autograd.backward(loss + (states * direction).sum())

    def _taught_loss(self, step: TaughtStep) -> Tensor:
        states = self._states(step)
        errors = (states - step.words.states[0]).square().mean(1)
        return self._heads_loss(states, step, *self._targets(step)) + _STATES_WEIGHT * errors.sum()

    def _states(self, step: TaughtStep) -> Tensor:
        return batched.word_states(self.student.network, batched.on_device(step.teacher_inputs[0], self.device))


def _sampled(targets: Targets) -> Targets:
    def drawn(value: Any) -> Any:
        if isinstance(value, list):
            return [drawn(each) for each in value]
        return value.clamp(0, 1).bernoulli() if value.is_floating_point() else value

    return replace(targets, **{field.name: drawn(getattr(targets, field.name)) for field in fields(targets)})
