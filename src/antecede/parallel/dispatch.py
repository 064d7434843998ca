"""Choosing between the caller's threads and worker processes, by how much work there has been."""

from collections.abc import Callable
from contextlib import suppress
from typing import Generic, TypeVar

from antecede.parallel.workers import NoWorkerError, Progress, Workers

Model = TypeVar("Model")
Argument = TypeVar("Argument")
Result = TypeVar("Result")
Work = Callable[[Model, Argument, Progress | None], Result]

# Workers take half a second to start. On two cores, threads lose that much to the lock over so many characters, and
# on more cores sooner.
_BREAK_EVEN_CHARACTERS = 400_000


class Dispatcher(Generic[Model]):
    """Does work in the calling thread until it has seen enough to pay for workers, and they are ready.

    Args:
        load: Gives the model in another process. It must be picklable.
        cores: With 1, no worker is ever started.
    """

    def __init__(self, load: Callable[[], Model], cores: int) -> None:
        self._workers, self._cores = Workers(load), cores
        self._characters = 0

    def start(self, patience: float = 0) -> bool:
        """Start the workers now. Returns whether they are ready within so many seconds."""
        if self._cores > 1:
            self._workers.start()
        return self._workers.is_ready(patience)

    def run(
        self,
        model: Model,
        work: Work[Model, Argument, Result],
        argument: Argument,
        characters: int,
        progress: Progress | None = None,
    ) -> Result:
        """`work(model, argument, progress)`, here or on a worker's model. `characters` says how much work it is."""
        if self._characters * (self._cores - 1) >= _BREAK_EVEN_CHARACTERS:
            self.start()
        self._characters += characters
        with suppress(NoWorkerError):
            return self._workers.call(work, argument, progress)
        return work(model, argument, progress)
