"""An engine is a named pairing of a scorer and a chainer."""

from abc import abstractmethod
from dataclasses import dataclass

from pydantic import BaseModel

from antecede.analysis.result import Analysis
from antecede.chaining.chains import Chainer, Chains
from antecede.chaining.constraints import CALLERS_CONSTRAINTS, CONSTRAINTS, Constraint
from antecede.chaining.scorer import Scorer
from antecede.chaining.settling import note_known, settle
from antecede.characters.second_pass import STEPS, revise
from antecede.engines.names import ENGINES
from antecede.models.schemes import Confidence
from antecede.models.stored import Source, Stored

__all__ = ["ENGINES", "ClassicalModel", "Engine", "Pairing"]


@dataclass(frozen=True)
class Engine:
    """What links a text's mentions, and how far to trust it."""

    name: str
    scorer: Scorer
    chainer: Chainer
    confidence: Confidence
    constraints: tuple[Constraint, ...] = CONSTRAINTS
    steps: tuple[str, ...] = STEPS  # of the second pass

    def chain(self, analysis: Analysis) -> Chains:
        """The entities of an analysed text."""
        constraints = self.constraints if analysis.knowledge is None else (*CALLERS_CONSTRAINTS, *self.constraints)
        chains = self.chainer(analysis, self.scorer, constraints)
        settle(chains)
        if self.constraints:  # a paper's own model has none, and no second pass either
            revise(chains, self.scorer, self.steps)
        note_known(chains)
        return chains


class Pairing(BaseModel):
    """How a scorer's numbers are put on the scale of a chainer other than its own."""

    scale: float = 1.0
    shift: float = 0.0
    floor: float = -20.0  # the partition sums a chain's pairs, so this caps what one of them can hold against it
    confidence: Confidence | None = None  # without it, the calibration of the scorer's own chainer stands in


class ClassicalModel(Stored):
    """The file of an engine that needs no neural scorer."""

    sources: list[Source] = []
    confidence: Confidence = Confidence()
    pairings: dict[str, Pairing] = {}  # by chainer, for those that were tuned
    obeys_constraints: bool = True  # a paper's own model does not, except for those of `known` and `narrator`

    @property
    def constraints(self) -> tuple[Constraint, ...]:
        """Those that its engine obeys."""
        return CONSTRAINTS if self.obeys_constraints else ()

    @abstractmethod
    def engine(self) -> Engine:
        """The engine that the file describes."""

    def engine_for(self, chainer: str) -> Engine:
        """The engine whose scorer is to be paired with the chainer of this name."""
        return self.engine()

    def pairing(self, chainer: str) -> Pairing:
        """How its scores suit the chainer of this name."""
        return self.pairings.get(chainer, Pairing())
