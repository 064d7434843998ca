"""The same parts, resolved on a Ray cluster. Only the driver reads and writes files, so nodes need share no disk."""

import logging
import os
import pickle
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any

os.environ.setdefault("RAY_USAGE_STATS_ENABLED", "0")

import ray
import ray.data

from antecede.batch.job import Done, Task, run_locally
from antecede.errors import AntecedeError
from antecede.formats.outputs import Output
from antecede.resolver import Resolver, shared_resolver

_PARTS_A_CORE = 16  # in one wave, which bounds the driver's memory
_RETRIES = 5  # Ray Data would otherwise retry for ever


@dataclass(frozen=True)
class RayRunner:
    address: str

    def __call__(self, resolver: Resolver, output: Output, tasks: Iterable[Task]) -> Iterator[Done]:
        model = resolver.options["model"]
        options: dict[str, Any] = resolver.options | {"threads": 1, "model": model and str(Path(model).resolve())}

        def work(row: dict[str, Any]) -> dict[str, Any]:
            done = next(run_locally(shared_resolver(**options), output, [pickle.loads(row["task"])]))
            return {"done": pickle.dumps(done)}

        try:
            ray.init(self.address, log_to_driver=False, logging_level=logging.ERROR, include_dashboard=False)
        except (ConnectionError, ValueError) as error:
            raise AntecedeError(f"cannot reach Ray at {self.address}: {error}") from error
        ray.data.DataContext.get_current().enable_progress_bars = False
        remaining = iter(tasks)
        try:
            while wave := list(islice(remaining, _PARTS_A_CORE * max(1, int(ray.cluster_resources().get("CPU", 1))))):
                rows = ray.data.from_items(
                    [{"task": pickle.dumps(task)} for task in wave], override_num_blocks=len(wave)
                )
                for batch in rows.map(work, num_cpus=1, max_retries=_RETRIES).iter_batches(
                    batch_size=None, prefetch_batches=0
                ):
                    yield from map(pickle.loads, batch["done"])
        except ray.exceptions.RayError as error:
            raise AntecedeError(
                f"Ray gave up ({str(error).splitlines()[-1]}); run the command again to resume"
            ) from error
        finally:
            ray.shutdown()
