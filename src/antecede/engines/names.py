"""An engine's name: a model, and perhaps a chainer to use in place of its own, as in "maxent+ranking"."""

from typing import NamedTuple

from antecede.errors import InputError, check_choice

ENGINES = ("neural", "maxent", "cocktail", "rules")  # every installed model has these
# The papers' own models, which users train. They obey none of our constraints.
PAPER_MODELS = ("maxent-bm", "maxent-wnm", "maxent-csm", "maxent-pm", "maxent-fm", "cocktail-paper")
CHAINERS = ("ranking", "greedy", "first", "partition")


class EngineName(NamedTuple):
    """The parts of an engine's name.

    Attributes:
        model: Which file has the scorer: one of `ENGINES` or `PAPER_MODELS`.
        chainer: One of `CHAINERS`, or None for the model's own.
    """

    model: str
    chainer: str | None = None

    @property
    def family(self) -> str:
        """The one of `ENGINES` whose kind of file the model has."""
        return self.model.partition("-")[0]


def parse_engine(name: str) -> EngineName:
    """The parts of a name such as "neural", "maxent-fm" or "maxent+ranking".

    Raises:
        InputError: The model or the chainer is unknown.
    """
    if not isinstance(name, str):
        raise InputError(f"unknown engine {name!r}: choose from {', '.join(ENGINES)}")
    model, plus, chainer = name.partition("+")
    check_choice("engine", model, (*ENGINES, *PAPER_MODELS))
    if not plus:
        return EngineName(model)
    check_choice("chainer", chainer, CHAINERS)
    return EngineName(model, chainer)
