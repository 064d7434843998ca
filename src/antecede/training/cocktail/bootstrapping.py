"""Mutual bootstrapping and meta-bootstrapping of the semantic rules, from unlabelled text."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from math import log2
from statistics import median
from typing import NamedTuple

import numpy as np

from antecede.arrays import Floats, Ints
from antecede.engines.cocktail.columns import PATH_LABELS
from antecede.engines.cocktail.rules import Rule, parse_conditions
from antecede.engines.cocktail.seeds import ANY_PATH, SEMANTIC
from antecede.engines.cocktail.stored import CocktailModel
from antecede.metrics.partitions import Score
from antecede.training.cocktail.judging import Judge, Judged, weigh
from antecede.training.cocktail.noun_chains import NounChains
from antecede.training.cocktail.noun_pairs import PATTERN_REFINING_COLUMNS, LabelledPairs
from antecede.training.cocktail.splitting import Splitter, satisfying

BOOTSTRAPPED = f"{SEMANTIC}, bootstrapped"
_LEAST_SUPPORT = 2  # different pairs of nouns
_GENERAL_PATTERNS = {"any path": ANY_PATH, "any two nouns": "other_nouns=yes"}
_CANDIDATE_COLUMNS = ("other_nouns", "pattern", "path_steps", "path_confidence")
_CONFIDENCES = np.array([0.2, 0.45, 0.55, 0.65, 0.75, 0.85, 0.95])  # R, for each label of `path_confidence`


@dataclass(frozen=True)
class BootstrapOptions:
    """The numbers that the paper leaves open, and our departures from it.

    Attributes:
        rounds: The most rounds of meta-bootstrapping.
        loops: The most loops of mutual bootstrapping in a round.
        added_a_loop: How many patterns each loop tries.
        kept_a_round: The paper's k, the most patterns that a round keeps.
        tolerance: The paper's MIN_Performance is the starting F less this.
        least_gain: The F that a pattern must add, to be kept.
        unlabelled_shares: How much the unlabelled chains may count, where the labelled pairs count 1.
        splitter: Refines a pattern, which includes choosing its threshold t_R.
        general_patterns: Candidates beyond single patterns: "any path", and "any two nouns".
    """

    rounds: int = 6
    loops: int = 4
    added_a_loop: int = 2
    kept_a_round: int = 5
    tolerance: float = 0.002
    least_gain: float = 0.001
    unlabelled_shares: Sequence[float] = (0.0, 0.25, 1.0, 4.0)
    splitter: Splitter = field(default=Splitter(PATTERN_REFINING_COLUMNS, least_gain=4, least_support=10))
    general_patterns: Sequence[str] = tuple(_GENERAL_PATTERNS)


class Candidate(NamedTuple):
    """A WordNet pattern that joins nouns in the unlabelled chains, and may become rules."""

    relevance: float
    pattern: str
    examples: list[str]  # its commonest pairs of nouns


class _Trial(NamedTuple):
    """A pattern as mutual bootstrapping added it."""

    candidate: Candidate
    judged: Judged
    f1_to_beat: float  # the median F of the four loops before


@dataclass
class BootstrapResult:
    """What bootstrapping gives.

    Attributes:
        model: With the added rules.
        labelled: The labelled pairs, of which fewer are open under those rules.
        added: The patterns that were kept, each with its rules.
        dropped: Those that were tried and not kept.
        history: MUC's score on held-out labelled pairs: at the start, and then after each round.
    """

    model: CocktailModel
    labelled: LabelledPairs
    added: list[tuple[Candidate, Judged]] = field(default_factory=list)
    dropped: list[Candidate] = field(default_factory=list)
    history: list[Score] = field(default_factory=list)

    @property
    def rules(self) -> list[Rule]:
        """The added rules."""
        return [rule for _, judged in self.added for rule in judged.rules]


class Bootstrapper:
    """Adds semantic rules to a model, as long as they raise its F-measure on labelled pairs.

    Args:
        model: The rules to start from.
        labelled: The pairs on which F is measured.
        unlabelled: The chains that the model makes in the other texts.
        options: How to search.
    """

    def __init__(
        self, model: CocktailModel, labelled: LabelledPairs, unlabelled: NounChains, options: BootstrapOptions
    ) -> None:
        self._model, self._labelled, self._unlabelled, self._options = model, labelled, unlabelled, options

    def run(self) -> BootstrapResult:
        """Alternate mutual bootstrapping and meta-bootstrapping, until a round keeps nothing."""
        result = BootstrapResult(self._model, self._labelled, history=[self._score([])])
        loop_f1s = [result.history[0].f1]
        for _ in range(self._options.rounds):
            kept_before = len(result.added)
            self._meta_bootstrapping(result, self._mutual_bootstrapping(result, loop_f1s))
            if len(result.added) == kept_before:
                break
        rules = list(dict.fromkeys([*self._model.rules, *map(str, result.rules)]))
        result.model = self._model.model_copy(update={"rules": rules})
        result.labelled = self._labelled.after(weigh(result.rules, self._labelled.table, self._model.leniency))
        return result

    def _mutual_bootstrapping(self, result: BootstrapResult, loop_f1s: list[float]) -> list[_Trial]:
        """Chain the texts with the rules so far, and add the most relevant patterns until F falls."""
        options, leniency = self._options, self._model.leniency
        min_performance = result.history[0].f1 - options.tolerance
        tried = {each.pattern for each in [*result.dropped, *(candidate for candidate, _ in result.added)]}
        in_force = [judged for _, judged in result.added]
        outcomes = self._unlabelled.chained(weigh(result.rules, self._unlabelled.table, leniency))
        judge = Judge(self._labelled, self._unlabelled, outcomes, options.splitter, leniency)
        candidates = iter(sorted(self._candidates(outcomes[0], tried), reverse=True))
        trials = []
        for _ in range(options.loops):
            best = list(islice(candidates, options.added_a_loop))
            for candidate in best:
                judged = judge(_as_rule(candidate.pattern), options.unlabelled_shares)
                in_force.append(judged)
                trials.append(_Trial(candidate, judged, median(loop_f1s[-4:])))
            loop_f1s.append(self._score(in_force).f1)
            if not best or loop_f1s[-1] < min_performance:
                break
        return trials

    def _meta_bootstrapping(self, result: BootstrapResult, trials: list[_Trial]) -> None:
        """Keep a round's k most reliable patterns in `result`, each only if it raises F."""

        def f1_with(trial: _Trial) -> float:
            return self._score([*(judged for _, judged in result.added), trial.judged]).f1

        reached = result.history[-1].f1
        for place, trial in enumerate(sorted(trials, key=f1_with, reverse=True)):
            f1 = f1_with(trial)
            raises_f = f1 >= trial.f1_to_beat and f1 > reached + self._options.least_gain
            if place < self._options.kept_a_round and raises_f and trial.judged.rules:
                result.added.append((trial.candidate, trial.judged))
                reached = f1
            else:
                result.dropped.append(trial.candidate)
        result.history.append(self._score(judged for _, judged in result.added))

    def _score(self, patterns: Iterable[Judged]) -> Score:
        weights: Floats = sum((judged.held_out for judged in patterns), np.zeros(len(self._labelled.linked)))
        return self._labelled.score(weights)

    def _candidates(self, chained: Ints, tried: set[str]) -> Iterator[Candidate]:
        """The untried patterns of the chained pairs. A pattern that is a seed may still be refined."""
        table = {name: self._unlabelled.table[name][chained] for name in _CANDIDATE_COLUMNS}
        single = {PATH_LABELS["pattern"][number] for number in np.unique(table["pattern"])} - {"none", "longer"}
        for pattern in single.union(self._options.general_patterns) - tried:
            rows = np.flatnonzero(satisfying(table, _as_rule(pattern).conditions))
            distinct, examples = self._unlabelled.nouns(chained[rows])
            if distinct >= _LEAST_SUPPORT:
                confidence = float(_CONFIDENCES[table["path_confidence"][rows]].mean())
                yield Candidate(confidence * log2(distinct), pattern, examples)


def _as_rule(pattern: str) -> Rule:
    return Rule(BOOTSTRAPPED, parse_conditions(_GENERAL_PATTERNS.get(pattern, f"pattern={pattern}")))
