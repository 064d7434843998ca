"""Scoring a network as it stands in PyTorch, with the pipeline that users run."""

import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import torch

from antecede.corpora.catalogue import Corpus
from antecede.evaluation.judgements import ALL_JUDGEMENTS
from antecede.evaluation.labelled import label
from antecede.evaluation.report import Report
from antecede.models.runtime import RunGraph
from antecede.resolver import Resolver
from antecede.training.neural.model.network import Network, WindowEncoder

_SAMPLE_CHARACTERS = 25_000  # of each corpus, while training runs
_SCORINGS = 5
_MOST_TIME_SHARE = 0.03
_SHOWN = ("CoNLL F1", "F1", "accuracy", "lead of stereotyped sentences", ALL_JUDGEMENTS)


class NetworkResolver(Resolver):
    """Runs a network in place of a folder's graphs. The folder gives the tokenizer and the settings."""

    def __init__(self, network: Network, folder: Path, scheme: str) -> None:
        self._network = network.eval()
        super().__init__(scheme=scheme, singletons=True, model=folder, threads=1)

    def _open_graph(self, path: Path) -> RunGraph:
        network, device = self._network, self._network.norm.weight.device
        module = {"encoder": WindowEncoder(network), "mentions": network.mentions, "pairs": network.pairs}[path.stem]

        @torch.no_grad()
        def run(**inputs: Any) -> list[Any]:
            tensors = {name: torch.as_tensor(values, device=device) for name, values in inputs.items()}
            return [output.cpu().numpy() for output in module(**tensors)]

        return run


class DevMonitor:
    """Scores a sample of each dev corpus a few times in a run, as far as that takes little of its time."""

    def __init__(self, network: Network, folder: Path, corpora: Sequence[Corpus], say: Callable[[str], None]) -> None:
        self._network, self._folder, self._say = network, folder, say
        self._corpora = [_sample(corpus) for corpus in corpora if corpus.scheme in network.config.schemes]
        self._not_before = 0.0

    def after_step(self, step: int, steps: int) -> None:
        """Score and report, if that is due."""
        is_due = step < steps and step * _SCORINGS // steps > (step - 1) * _SCORINGS // steps
        started = time.monotonic()
        if not self._corpora or not is_due or started < self._not_before:
            return
        report = Report()
        for corpus in self._corpora:
            resolver = NetworkResolver(self._network, self._folder, corpus.scheme)
            report.add(resolver, corpus, label(resolver, corpus.documents))
        # Each corpus's main setting comes first.
        rows = {(row.corpus, row.measure): row for row in reversed(report.rows) if row.measure in _SHOWN}
        measured = [row for row in reversed(rows.values()) if row.value is not None]
        figures = "; ".join(f"{row.corpus} {row.measure} {row.value:.1f}" for row in measured)
        self._say(f"step {step:,} of {steps:,}, on a sample: {figures}")
        self._not_before = started + (time.monotonic() - started) / _MOST_TIME_SHARE


def _sample(corpus: Corpus) -> Corpus:
    size = sum(len(document.text) for document in corpus.documents)
    return replace(corpus, documents=corpus.documents[:: max(1, round(size / _SAMPLE_CHARACTERS))])
