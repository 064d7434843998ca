"""Answering together the short requests that wait at the same moment. None waits for others to come."""

import asyncio
from collections import deque
from concurrent.futures import Future
from math import ceil
from threading import Lock

from antecede.integrations.server.answering import Job, run_together
from antecede.integrations.server.lanes import Lanes, lane_of
from antecede.resolver import Resolver

_MOST_JOBS = 16  # the first of a group waits for its last
_Waiting = tuple[Job, Future[bytes]]


class Gathering:
    """Each short job queues a turn in the first lane, and a turn takes its thread's share of all that are waiting."""

    def __init__(self, resolver: Resolver, lanes: Lanes) -> None:
        self._resolver, self._lanes = resolver, lanes
        self._waiting: deque[_Waiting] = deque()
        self._lock = Lock()

    async def answer(self, job: Job) -> bytes:
        """The body of the answer. If the caller is cancelled, a job that has not begun never does."""
        length = len(job.record.text)
        if lane_of(length) > 0 or job.knowledge:
            return await self._lanes.run(length, lambda checkpoint: job.run(self._resolver, checkpoint))
        answer: Future[bytes] = Future()
        self._waiting.append((job, answer))
        self._lanes.start(length, self._take_turn)
        return await asyncio.wrap_future(answer)

    def _take_turn(self) -> None:
        with self._lock:
            share = min(ceil(len(self._waiting) / self._resolver.threads), _MOST_JOBS)
            taken = [self._waiting.popleft() for _ in range(share)]
        if wanted := [(job, answer) for job, answer in taken if answer.set_running_or_notify_cancel()]:
            self._answer_all(wanted)

    def _answer_all(self, group: list[_Waiting]) -> None:
        try:
            bodies = run_together(self._resolver, [job for job, _ in group])
        except Exception as error:
            if len(group) == 1:
                group[0][1].set_exception(error)
            else:  # the error is for the one that caused it
                for each in group:
                    self._answer_all([each])
        else:
            for (_, answer), body in zip(group, bodies, strict=True):
                answer.set_result(body)
