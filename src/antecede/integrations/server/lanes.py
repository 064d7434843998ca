"""Running requests' work on threads, so that a short text never queues behind a long one.

A thread does the work itself, or waits for the worker process that it hands the work to.
"""

import asyncio
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import CancelledError, ThreadPoolExecutor
from threading import Event
from typing import TypeVar

Result = TypeVar("Result")
Checkpoint = Callable[..., None]  # raises once nobody waits for the result

_FIRST_LANE = 500  # characters
_LANE_RATIO = 4


def lane_of(length: int) -> int:
    """The lane for a text of `length` characters. Each lane takes texts four times as long as the one before."""
    lane = 0
    while length >= _FIRST_LANE * _LANE_RATIO**lane:
        lane += 1
    return lane


class Lanes:
    """A queue and `threads` threads for each size of text. Lanes share the cores, so long texts never starve."""

    def __init__(self, threads: int) -> None:
        self._pools: dict[int, ThreadPoolExecutor] = defaultdict(lambda: ThreadPoolExecutor(threads, "antecede-server"))

    def start(self, length: int, work: Callable[[], None]) -> None:
        """Queue `work` on a text of `length` characters, and do not wait for it."""
        self._pools[lane_of(length)].submit(work)

    async def run(self, length: int, work: Callable[[Checkpoint], Result]) -> Result:
        """The result of `work` on a text of `length` characters.

        If the caller is cancelled, work that has not begun never does, and work that has ends at its next checkpoint.
        """
        abandoned = Event()

        def checkpoint(*_: object) -> None:
            if abandoned.is_set():
                raise CancelledError

        try:
            return await asyncio.get_running_loop().run_in_executor(self._pools[lane_of(length)], work, checkpoint)
        finally:
            abandoned.set()
