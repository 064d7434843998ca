"""The trained scorer of speakers and addressees: three small networks over the named evidence."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from antecede.analysis.mentions import NONE
from antecede.arrays import Bools, Floats, Ints, sigmoid
from antecede.characters.speakers.decoding import turn_marginals
from antecede.characters.speakers.evidence import Columns, SpeakerEvidence

WEIGHTS_FILE = Path(__file__).with_name("scorer.npz")
IMPOSSIBLE = -40.0  # as a score
_NEIGHBOURS = (-3, -2, -1, 0, 1, 2)  # the turns whose speakers say who is addressed
_LEAST_DOUBT = 1e-4


class Inputs(NamedTuple):
    """The evidence as arrays."""

    candidates: Ints  # (turns, candidates)
    of_candidates: Floats  # (turns, candidates, columns)
    of_turns: Floats  # (turns, columns)
    opens: Bools  # (turns,) whether it opens a conversation
    is_tagged: Bools

    @staticmethod
    def of(evidence: SpeakerEvidence) -> "Inputs":
        """Stack the evidence's columns."""
        is_tagged = np.asarray(evidence.of_turns["tagged"], bool)
        of_candidates, of_turns = _stacked(evidence.of_candidates), _stacked(evidence.of_turns)
        return Inputs(evidence.candidates, of_candidates, of_turns, evidence.opens_conversation, is_tagged)


@dataclass(frozen=True)
class SpeakerScorer:
    """Each network has one hidden layer beside a linear one. `weights` has their matrices by name."""

    weights: dict[str, Floats]

    def speakers(self, inputs: Inputs) -> Floats:
        """(turns, candidates): the probability that each candidate speaks."""
        scores = self._scores("speaker", inputs.of_candidates, inputs)
        hidden = np.maximum(inputs.of_turns @ self.weights["repeat.turn"] + self.weights["repeat.bias"], 0)
        repeats = hidden @ self.weights["repeat.output"] + self.weights["repeat.linear"]
        return turn_marginals(inputs.candidates, scores, repeats, inputs.opens)[0]

    def addressees(self, inputs: Inputs, speakers: Floats) -> Floats:
        """(turns, candidates): the probability that each is addressed, given what `speakers` gave."""
        scores = self._scores("addressee", with_speakers(inputs, speakers), inputs)
        odds = np.exp(scores - scores.max(axis=1, keepdims=True))
        return np.asarray(odds / odds.sum(axis=1, keepdims=True))

    def confidence(self, probabilities: Floats, is_tagged: Bools) -> Floats:
        """From the probability of each turn's likeliest speaker to the calibrated one."""
        return sigmoid(calibration_cues(probabilities, is_tagged) @ self.weights["calibration"])

    def _scores(self, network: str, of_candidates: Floats, inputs: Inputs) -> Floats:
        candidate, turn, bias, output, linear = (
            self.weights[f"{network}.{part}"] for part in ("candidate", "turn", "bias", "output", "linear")
        )
        rows = of_candidates.reshape(-1, len(candidate))
        hidden = (rows @ candidate).reshape(*inputs.candidates.shape, -1) + (inputs.of_turns @ turn + bias)[:, None]
        scores = np.maximum(hidden, 0) @ output + of_candidates @ linear
        return np.where(inputs.candidates == NONE, IMPOSSIBLE, scores)


def with_speakers(inputs: Inputs, speakers: Floats) -> Floats:
    """The candidates' evidence, and how likely each is to speak this turn and those around it."""
    candidates, conversation = inputs.candidates, np.cumsum(inputs.opens)
    columns = []
    for step in _NEIGHBOURS:
        others = (np.arange(len(candidates)) + step) % len(candidates)
        exists = (conversation[others] == conversation) & (others == np.arange(len(candidates)) + step)
        same = (candidates[:, :, None] == candidates[others][:, None]) & (candidates >= 0)[:, :, None]
        columns.append(2 * exists[:, None] * (same * speakers[others][:, None]).sum(axis=2))
    return np.concatenate([inputs.of_candidates, np.stack(columns, axis=2)], axis=2, dtype=np.float32)


def calibration_cues(probabilities: Floats, is_tagged: Bools) -> Floats:
    """(turns, cues): a slope and an intercept for turns with a tag, and for those without."""
    bounded = probabilities.clip(_LEAST_DOUBT, 1 - _LEAST_DOUBT)
    log_odds = np.log(bounded / (1 - bounded))
    return np.column_stack([is_tagged * log_odds, is_tagged, ~is_tagged * log_odds, ~is_tagged])


@cache
def shipped_scorer() -> SpeakerScorer:
    """The package's scorer, which is read once."""
    with np.load(WEIGHTS_FILE) as stored:
        return SpeakerScorer({name: stored[name] for name in stored.files})


def _stacked(columns: Columns) -> Floats:
    return np.stack(list(columns.values()), axis=-1, dtype=np.float32)
