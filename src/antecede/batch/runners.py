"""Resolving a batch's parts on this machine: as `pipe` would, or in a pool of separate processes."""

import multiprocessing
import os
import signal
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import closing
from dataclasses import dataclass
from multiprocessing.connection import Connection, wait
from threading import Thread
from typing import NamedTuple

from antecede.errors import AntecedeError, InputError, ModelError
from antecede.formats.annotation_output import Piece
from antecede.formats.outputs import Output
from antecede.formats.processing import Placed, process_all
from antecede.parallel import ordered_map
from antecede.resolver import Resolver, shared_resolver


class Task(NamedTuple):
    """The records of one part, to be resolved together."""

    part: str
    records: list[Placed]


class FinishedTask(NamedTuple):
    """What a task gave."""

    part: str
    pieces: list[Piece | InputError]  # one for each of the task's records


Runner = Callable[[Resolver, Output, Iterable[Task]], Generator[FinishedTask, None, None]]


def run_on_threads(resolver: Resolver, output: Output, tasks: Iterable[Task]) -> Generator[FinishedTask, None, None]:
    """Do the tasks in order, as one stream of records, so that no core waits at a part's end.

    Args:
        resolver: Resolves the records, on its threads or its workers.
        output: Renders them.
        tasks: Read only a little ahead.
    """
    begun: deque[Task] = deque()

    def records() -> Iterator[Placed]:
        for task in tasks:
            begun.append(task)
            yield from task.records

    pieces = []
    with closing(process_all(resolver, output.render, records())) as results:
        for piece in results:
            pieces.append(piece)
            if len(pieces) == len(begun[0].records):
                yield FinishedTask(begun.popleft().part, pieces)
                pieces = []


class Worker:
    """Does tasks in another process, which loads the model once, and refuses weights other than the driver's."""

    def __init__(self, resolver: Resolver, output: Output) -> None:
        self._options = resolver.options | {"threads": 1}
        self._fingerprint, self._output = resolver.fingerprint, output

    def __call__(self, task: Task) -> FinishedTask:
        """Resolve and render the task's records."""
        resolver = shared_resolver(**self._options)
        if resolver.fingerprint != self._fingerprint:
            raise ModelError("a worker has other weights than this run began with: give every machine the same model")
        return FinishedTask(task.part, list(process_all(resolver, self._output.render, task.records)))


@dataclass(frozen=True)
class ProcessPool:
    """A runner with a copy of the model in each process. They talk through pipes, and open no socket."""

    processes: int

    def __call__(
        self, resolver: Resolver, output: Output, tasks: Iterable[Task]
    ) -> Generator[FinishedTask, None, None]:
        """As `run_on_threads`, with a whole task for each process."""
        worker = Worker(resolver, output)
        context = multiprocessing.get_context("spawn")  # a fork would copy the runtime's threads and the folder's lock
        workers_end, drivers_end = context.Pipe(duplex=False)
        pool = ProcessPoolExecutor(self.processes, context, _end_with_driver, (workers_end,))
        try:
            yield from ordered_map(lambda task: pool.submit(worker, task).result(), tasks, self.processes)
        except BrokenExecutor as error:
            raise AntecedeError("a worker was killed, perhaps for memory: run the command again to resume") from error
        finally:
            drivers_end.close()
            pool.shutdown(cancel_futures=True)
            workers_end.close()


def _end_with_driver(pipe: Connection) -> None:
    """The pipe closes when the driver ends, however it ends; without this, a killed driver's workers wait for ever."""

    def watch() -> None:
        wait([pipe])
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=watch, daemon=True).start()
