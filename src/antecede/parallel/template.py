"""The process that loads a model once and forks the workers, and what each of those does. See `workers`."""

import os
import signal
import socket
import traceback
from contextlib import suppress
from enum import Enum, auto
from multiprocessing.connection import Connection
from typing import Any, NoReturn

from antecede.parallel.garbage import collect_seldom


class Reply(Enum):
    """What a worker sends, each time with a value."""

    PROGRESS = auto()
    RESULT = auto()
    ERROR = auto()
    REFUSED = auto()  # it could not unpickle the call


def main() -> None:
    """Standard input is a socket, which gives first the function that loads, and then a connection for each worker."""
    control = Connection(0)
    try:
        model = control.recv()()
        control.send(True)
    except Exception:  # the caller has a model of its own, and goes on with that
        return
    collect_seldom()
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)  # workers that end need not be waited for
    channel = socket.socket(fileno=os.dup(0))
    control.close()
    with suppress(ConnectionError):
        while descriptors := socket.recv_fds(channel, 1, 1)[1]:
            with Connection(descriptors[0]) as connection, suppress(OSError):
                if os.fork() == 0:
                    channel.close()
                    _work(model, connection)
    os.killpg(0, signal.SIGKILL)  # the caller has gone, however it ended: so must the workers, which are our group


def _work(model: object, connection: Connection) -> NoReturn:
    def report(done: int, total: int) -> None:
        connection.send((Reply.PROGRESS, (done, total)))

    function: Any = None
    try:
        connection.send(True)
        while True:
            try:
                new_function, argument, wants_progress = connection.recv()
            except (AttributeError, ImportError):  # it names something of the caller's main module
                connection.send((Reply.REFUSED, None))
                continue
            function = new_function or function
            try:
                connection.send((Reply.RESULT, function(model, argument, report if wants_progress else None)))
            except Exception as error:
                error.add_note(f"In a worker process:\n{traceback.format_exc()}")
                connection.send((Reply.ERROR, error))
    finally:
        os._exit(0)
