"""Making a trained encoder cheaper: fewer layers, or fewer attention heads and feed-forward units."""

from random import Random

import torch

from antecede.training.neural.augmentation.augmenter import Augmenter
from antecede.training.neural.losses import Supervision
from antecede.training.neural.recipe import Recipe
from antecede.training.neural.schedule import plan_steps
from antecede.training.neural.weighing import weighted

STEPS = 24  # over which importance is measured


def keep_layers(student, kept):
    stack = student.network.encoder.encoder
    stack.layer = torch.nn.ModuleList(stack.layer[index] for index in kept)
    student.network.encoder.config.num_hidden_layers = student.config.architecture["num_hidden_layers"] = len(kept)


def prune(student, passages, share):
    """Zero the heads and units that the loss depends on least. With both their sides zero, they get no gradient."""
    layers, heads = student.network.encoder.encoder.layer, student.config.architecture["num_attention_heads"]
    parts = [(layer.attention.self.value, layer.attention.output.dense, heads) for layer in layers]
    parts += [(layer.intermediate.dense, layer.output.dense, layer.output.dense.in_features) for layer in layers]
    importance = [torch.zeros(count) for *_, count in parts]
    losses = Supervision(student, Augmenter(passages, Recipe()), Recipe())
    for step in plan_steps(passages, 1, 0, Recipe())[:STEPS]:
        sum(weighted(losses([passages[i].crop(start, end) for i, start, end in step], Random(0)), 800)).backward()
        for total, (_, outward, count) in zip(importance, parts, strict=True):
            total += (outward.weight.detach() * outward.weight.grad).sum(0).reshape(count, -1).sum(1).abs()
        student.network.zero_grad()
    with torch.no_grad():
        for total, (inward, outward, count) in zip(importance, parts, strict=True):
            cut = (total.argsort().argsort() < share * count).repeat_interleave(inward.out_features // count)
            inward.weight[cut] = inward.bias[cut] = outward.weight[:, cut] = 0
