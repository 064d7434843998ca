"""Fitting the scorer's three networks by the likelihood of the known answers, and then its calibration."""

from collections.abc import Sequence
from random import Random

import numpy as np
import torch
from sklearn.linear_model import LogisticRegression

from antecede.analysis.mentions import NONE
from antecede.arrays import Floats
from antecede.characters.speakers.decoding import turn_marginals
from antecede.characters.speakers.scorer import IMPOSSIBLE, Inputs, SpeakerScorer, calibration_cues, with_speakers
from antecede.training.speakers.examples import Example

_HIDDEN, _REPEAT_HIDDEN = 48, 16
_EPOCHS, _ADDRESSEE_EPOCHS = 14, 6
_RATE, _DECAY, _DROPOUT = 6e-3, 0.1, 0.1
_TURNS_A_STEP = 700
_HELD_OUT = 4  # one text in so many, for calibration


class _CandidateNetwork(torch.nn.Module):
    """A score for each candidate."""

    def __init__(self, candidate_columns: int, turn_columns: int) -> None:
        super().__init__()
        self.candidate, self.turn = _matrix(candidate_columns, _HIDDEN), _matrix(turn_columns, _HIDDEN)
        self.output = _matrix(_HIDDEN)
        self.bias, self.linear = _zeros(_HIDDEN), _zeros(candidate_columns)

    def forward(self, of_candidates: Floats, example: Example) -> torch.Tensor:
        evidence, of_turns = torch.from_numpy(of_candidates), torch.from_numpy(example.inputs.of_turns)
        context = of_turns @ self.turn + self.bias
        hidden = torch.relu(evidence @ self.candidate + context[:, None])
        kept = torch.nn.functional.dropout(torch.ones(len(hidden), 1, _HIDDEN), _DROPOUT)
        scores = (hidden * kept) @ self.output + evidence @ self.linear
        return scores.masked_fill(torch.from_numpy(example.inputs.candidates == NONE), IMPOSSIBLE)


class _RepeatNetwork(torch.nn.Module):
    """For each turn, the log-odds that its speaker spoke one turn earlier; and two turns earlier."""

    def __init__(self, turn_columns: int) -> None:
        super().__init__()
        self.turn, self.output = _matrix(turn_columns, _REPEAT_HIDDEN), _matrix(_REPEAT_HIDDEN, 2)
        self.bias, self.linear = _zeros(_REPEAT_HIDDEN), _zeros(2)

    def forward(self, example: Example) -> torch.Tensor:
        hidden = torch.relu(torch.from_numpy(example.inputs.of_turns) @ self.turn + self.bias)
        return hidden @ self.output + self.linear


def fit_scorer(examples: Sequence[Example], seed: int = 0) -> SpeakerScorer:
    """The scorer that these texts teach. It is calibrated by a first fit, on texts which that fit has not seen."""
    held_out = _joined(examples[::_HELD_OUT])
    first = fit_speakers([each for number, each in enumerate(examples) if number % _HELD_OUT], seed)
    weights = fit_speakers(examples, seed)
    weights |= _fit_addressees(examples, SpeakerScorer(weights), seed)
    return SpeakerScorer(weights | {"calibration": _calibration(SpeakerScorer(first), held_out)})


def fit_speakers(examples: Sequence[Example], seed: int) -> dict[str, Floats]:
    """The weights of the networks that score speakers. Turns without an answer are summed over."""
    torch.manual_seed(seed)
    inputs = examples[0].inputs
    speaker = _CandidateNetwork(inputs.of_candidates.shape[2], inputs.of_turns.shape[1])
    repeat = _RepeatNetwork(inputs.of_turns.shape[1])
    batches = _batches(examples, seed)
    trainer = _Trainer([speaker, repeat], _EPOCHS * len(batches))
    for epoch in range(_EPOCHS):
        for batch in Random(epoch).sample(batches, len(batches)):
            scores, repeats = speaker(batch.inputs.of_candidates, batch), repeat(batch)
            free = scores.detach().numpy()
            is_wrong = batch.speakers.any(axis=1, keepdims=True) & ~batch.speakers
            expected, observed = (
                turn_marginals(batch.inputs.candidates, each, repeats.detach().numpy(), batch.inputs.opens)
                for each in (free, np.where(is_wrong, 2 * IMPOSSIBLE, free))
            )
            # The gradient of the likelihood is the difference of the two marginals.
            parts = zip((scores, repeats), expected, observed, strict=True)
            trainer.step(
                torch.stack([(each * torch.from_numpy(one - other)).sum() for each, one, other in parts]).sum()
            )
    return _weights("speaker", speaker) | _weights("repeat", repeat)


def _fit_addressees(examples: Sequence[Example], scorer: SpeakerScorer, seed: int) -> dict[str, Floats]:
    batches = [(each, with_speakers(each.inputs, scorer.speakers(each.inputs))) for each in _batches(examples, seed)]
    network = _CandidateNetwork(batches[0][1].shape[2], examples[0].inputs.of_turns.shape[1])
    trainer = _Trainer([network], _ADDRESSEE_EPOCHS * len(batches))
    for epoch in range(_ADDRESSEE_EPOCHS):
        for batch, of_candidates in Random(epoch).sample(batches, len(batches)):
            right = torch.from_numpy(batch.addressees)
            log_probabilities = network(of_candidates, batch).log_softmax(dim=1).masked_fill(~right, 2 * IMPOSSIBLE)
            trainer.step(-log_probabilities.logsumexp(dim=1)[right.any(dim=1)].sum())
    return _weights("addressee", network)


def _calibration(scorer: SpeakerScorer, example: Example) -> Floats:
    probabilities = scorer.speakers(example.inputs)[:, :-1]
    is_right = np.take_along_axis(example.speakers, probabilities.argmax(axis=1)[:, None], axis=1)[:, 0]
    cues = calibration_cues(probabilities.max(axis=1), example.inputs.is_tagged)
    model = LogisticRegression(C=10, fit_intercept=False).fit(cues[example.is_tested], is_right[example.is_tested])
    return np.asarray(model.coef_[0], np.float32)


class _Trainer:
    def __init__(self, networks: list[torch.nn.Module], steps: int) -> None:
        parameters = [parameter for network in networks for parameter in network.parameters()]
        self._optimiser = torch.optim.AdamW(parameters, _RATE, weight_decay=_DECAY)
        self._schedule = torch.optim.lr_scheduler.LinearLR(self._optimiser, 1.0, 0.02, steps)

    def step(self, loss: torch.Tensor) -> None:
        self._optimiser.zero_grad()
        torch.autograd.backward(loss / _TURNS_A_STEP)
        self._optimiser.step()
        self._schedule.step()


def _batches(examples: Sequence[Example], seed: int) -> list[Example]:
    """Whole conversations of many texts, in a random order. Those that have no answer teach nothing."""
    conversations = []
    for example in examples:
        starts = np.flatnonzero(example.inputs.opens).tolist()
        for rows in map(slice, starts, [*starts[1:], None]):
            if example.speakers[rows].any() or example.addressees[rows].any():
                inputs = Inputs._make(each[rows] for each in example.inputs)
                conversations.append(Example(inputs, *(each[rows] for each in example[1:])))
    Random(seed).shuffle(conversations)
    count = max(1, sum(len(each.speakers) for each in conversations) // _TURNS_A_STEP)
    return [_joined(conversations[start::count]) for start in range(min(count, len(conversations)))]


def _joined(examples: Sequence[Example]) -> Example:
    inputs = Inputs(*map(np.concatenate, zip(*(each.inputs for each in examples), strict=True)))
    return Example(inputs, *map(np.concatenate, zip(*(each[1:] for each in examples), strict=True)))


def _weights(name: str, network: torch.nn.Module) -> dict[str, Floats]:
    return {f"{name}.{part}": each.detach().numpy() for part, each in network.named_parameters()}


def _matrix(*shape: int) -> torch.nn.Parameter:
    return torch.nn.Parameter(torch.randn(*shape) / shape[0] ** 0.5)


def _zeros(size: int) -> torch.nn.Parameter:
    return torch.nn.Parameter(torch.zeros(size))
