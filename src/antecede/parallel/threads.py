"""Work on several threads. The encoder releases Python's lock, so threads use all cores with one copy of the model."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from math import ceil
from pathlib import Path
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")
_CGROUP = Path("/sys/fs/cgroup")


def available_cores(cgroup: Path = _CGROUP) -> int:
    """The cores that this process may use, within a container's CPU limit."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    for files in (["cpu.max"], ["cpu/cpu.cfs_quota_us", "cpu/cpu.cfs_period_us"]):
        if all((cgroup / file).exists() for file in files):
            quota, period = " ".join((cgroup / file).read_text() for file in files).split()
            if quota.isdigit():
                cores = min(cores, ceil(int(quota) / int(period)))
    return cores


def ordered_map(work: Callable[[Item], Result], items: Iterable[Item], threads: int) -> Iterator[Result]:
    """As `map`, on several threads.

    Args:
        work: Is called with each item.
        items: Read only a few ahead. If they raise, the results before the failure still come.
        threads: With 1, the work is done in the caller's thread.
    """
    if threads == 1:
        yield from map(work, items)
        return
    pending: deque[Future[Result]] = deque()
    pool = ThreadPoolExecutor(threads, "antecede")
    remaining, failure = iter(items), None
    try:
        while True:
            try:
                pending.append(pool.submit(work, next(remaining)))
            except StopIteration:
                break
            except Exception as error:
                failure = error
                break
            if len(pending) >= 4 * threads:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
        if failure:
            raise failure
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
