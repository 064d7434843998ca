"""Worker processes that share one copy of a model, for threads that would otherwise wait for Python's lock.

The caller's process is never forked, and its main module is never imported. A fresh interpreter, the template, loads
the model and forks each worker, so the workers share its memory. That is safe in a script with no main guard, in a
notebook, and beside other threads. See `template` for the other side.
"""

import os
import pickle
import signal
import socket
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from multiprocessing.connection import Connection, Pipe
from pathlib import Path
from threading import Lock
from typing import Any, Generic, TypeVar
from weakref import WeakSet, finalize

from antecede.errors import AntecedeError
from antecede.parallel.template import Reply

Model = TypeVar("Model")
Argument = TypeVar("Argument")
Result = TypeVar("Result")
Progress = Callable[[int, int], object]  # steps done, and steps in all
_PROGRAM = "import sys; sys.path[:] = sys.argv[1:]; from antecede.parallel.template import main; main()"
_UNPICKLABLE = (pickle.PicklingError, AttributeError, TypeError, RecursionError)


class NoWorkerError(Exception):
    """No worker has begun the call, so the caller should make it itself."""


@dataclass
class _Worker:
    connection: Connection
    function: object = None  # that it was last sent, and still has


class Workers(Generic[Model]):
    """Any thread may borrow a worker for one call. They all end with this object, or with the process.

    Args:
        load: Gives the model. It is pickled, and called once, in the template.
    """

    def __init__(self, load: Callable[[], Model]) -> None:
        self._load = load
        self._reset()
        _all_workers.add(self)

    def _reset(self) -> None:
        self._lock = Lock()
        self._control: Connection | None = None
        self._ending: Any = None
        self._idle: list[_Worker] = []
        self._has_started = self._is_loaded = False

    def start(self) -> None:
        """Begin to load the model in the background, unless that has been tried. Where it fails, no worker comes."""
        with self._lock:
            if self._has_started or not _can_fork_from_a_fresh_interpreter():
                return
            self._has_started = True
            with suppress(OSError, *_UNPICKLABLE):
                self._start_template()

    def _start_template(self) -> None:
        load = pickle.dumps(self._load)
        control, templates_end = Pipe()
        with templates_end:
            template = subprocess.Popen(
                [sys.executable, "-c", _PROGRAM, *map(str, sys.path)],
                stdin=templates_end.fileno(),
                stdout=subprocess.DEVNULL,
                env=os.environ | {"OPENBLAS_NUM_THREADS": "1", "TOKENIZERS_PARALLELISM": "false"},
                start_new_session=True,  # Ctrl-C is for the caller to handle
            )
        self._ending = finalize(self, _end, template)
        control.send_bytes(load)
        self._control = control

    def is_ready(self, patience: float = 0) -> bool:
        """Whether the model is loaded, or comes to be within so many seconds."""
        with self._lock:
            if self._control and not self._is_loaded:
                try:
                    self._is_loaded = self._control.poll(patience) and self._control.recv()
                except (EOFError, OSError):
                    self._control = None
            return self._is_loaded

    def call(
        self,
        function: Callable[[Model, Argument, Progress | None], Result],
        argument: Argument,
        progress: Progress | None = None,
    ) -> Result:
        """`function(model, argument, progress)` in a worker. What it raises is raised here.

        Args:
            function: Is sent only to a worker that had another last, so it may carry much data.
            argument: Is sent each time.
            progress: Runs in this thread. If it raises, the worker ends at its next report.

        Raises:
            NoWorkerError: The workers are not ready, or the call cannot be sent to another process.
            AntecedeError: The worker was killed.
        """
        worker = self._borrow()
        try:
            reply, value = _ask(worker, function, argument, progress)
        except BaseException:
            worker.connection.close()
            raise
        worker.function = None if reply is Reply.REFUSED else function
        self._idle.append(worker)
        if reply is Reply.REFUSED:
            raise NoWorkerError
        if reply is Reply.ERROR:
            raise value
        result: Result = value
        return result

    def _borrow(self) -> _Worker:
        if not self.is_ready():
            raise NoWorkerError
        with self._lock:
            if self._idle:
                return self._idle.pop()
            if self._control is None:
                raise NoWorkerError
            try:
                return _Worker(_fork_worker(self._control))
            except (EOFError, OSError) as error:
                raise NoWorkerError from error

    def _disown(self) -> None:
        """In a fork of the caller, which must neither talk to its parent's workers nor end them."""
        if self._ending:
            self._ending.detach()
        self._reset()


def _fork_worker(control: Connection) -> Connection:
    connection, workers_end = Pipe()
    with workers_end, socket.socket(fileno=os.dup(control.fileno())) as channel:
        socket.send_fds(channel, [b"+"], [workers_end.fileno()])
    connection.recv()  # its greeting, which fails if the template could not fork
    return connection


def _ask(worker: _Worker, function: object, argument: object, progress: Progress | None) -> tuple[Reply, Any]:
    try:
        request = pickle.dumps((None if function is worker.function else function, argument, progress is not None))
    except _UNPICKLABLE:
        return Reply.REFUSED, None
    try:
        worker.connection.send_bytes(request)
    except OSError as error:  # it died while it was idle
        raise NoWorkerError from error
    while True:
        try:
            reply, value = worker.connection.recv()
        except (EOFError, OSError) as error:
            raise AntecedeError("a worker process was killed, perhaps for want of memory") from error
        if reply is not Reply.PROGRESS:
            return reply, value
        assert progress
        progress(*value)


def _can_fork_from_a_fresh_interpreter() -> bool:
    """In a frozen or embedding program, `sys.executable` would start that program again."""
    is_python = Path(sys.executable or "").name.startswith("python") and not getattr(sys, "frozen", False)
    return sys.platform == "linux" and is_python


def _end(template: subprocess.Popen[bytes]) -> None:
    with suppress(ProcessLookupError):
        os.killpg(template.pid, signal.SIGKILL)
    template.wait()


def _disown_all() -> None:
    for workers in _all_workers:
        workers._disown()


_all_workers: WeakSet[Workers[Any]] = WeakSet()
if sys.platform == "linux":
    os.register_at_fork(after_in_child=_disown_all)
