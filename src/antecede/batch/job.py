"""A batch job: the input cut into numbered parts, each written whole or not at all."""

import json
from collections.abc import Callable, Iterable, Iterator
from dataclasses import asdict, dataclass
from functools import partial
from hashlib import sha256
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

from antecede import __version__
from antecede.batch.store import PartStore
from antecede.errors import InputError
from antecede.files import refuse_overwriting
from antecede.formats.inputs import Reading, Record, list_files, read_records
from antecede.formats.outputs import Output, Piece, process
from antecede.parallel import ordered_map
from antecede.resolver import Resolver

_PART_CHARACTERS = 2_000_000


class Task(NamedTuple):
    part: int
    records: list[tuple[int, Record | InputError]]


Done = tuple[int, list[Piece | InputError]]  # a part's number, and what each of its records gave
Runner = Callable[[Resolver, Output, Iterable[Task]], Iterator[Done]]


def run_locally(resolver: Resolver, output: Output, tasks: Iterable[Task]) -> Iterator[Done]:
    """One stream of records through all parts, so that no core waits at a part's end."""
    work = partial(process, resolver, output.render)
    items = ((task.part, record) for task in tasks for record in task.records)
    results = ordered_map(lambda item: (item[0], work(item[1])), items, resolver.threads)
    return ((part, [piece for _, piece in group]) for part, group in groupby(results, key=lambda result: result[0]))


@dataclass(frozen=True)
class BatchJob:
    inputs: list[Path]
    target: Path
    resolver: Resolver
    output: Output
    reading: Reading
    part_size: int

    def run(
        self, runner: Runner, on_progress: Callable[[int], object], on_error: Callable[[str], object]
    ) -> tuple[int, int]:
        """Returns how many records there were, and how many of them were bad, in this run and those it resumes."""
        if missing := [path for path in self.inputs if not path.exists()]:
            raise InputError(f"{missing[0]}: no such file or folder")
        refuse_overwriting(self.inputs, self.target)
        store = PartStore(self.target, self.output)
        files = list(list_files(self.inputs, skip=[store.folder]))
        refuse_overwriting([path for path, _ in files], self.target)
        done = failures = parts = 0

        def account(part: int, size: int) -> None:
            nonlocal done, failures, parts
            for error in store.errors(part):
                on_error(error)
                failures += 1
            done, parts = done + size, parts + 1
            on_progress(done)

        def pending() -> Iterator[Task]:
            for task in self._tasks(files):
                if store.has(task.part):
                    account(task.part, len(task.records))
                else:
                    yield task

        with store.claimed(self._settings(files)):
            for part, pieces in runner(self.resolver, self.output, pending()):
                store.write(part, pieces)
                account(part, len(pieces))
            store.finish(parts)
        return done, failures

    def _tasks(self, files: list[tuple[Path, str]]) -> Iterator[Task]:
        task, characters = Task(0, []), 0
        for number, record in enumerate(read_records(files, self.reading), 1):
            task.records.append((number, record))
            characters += len(record.text) if isinstance(record, Record) else 0
            if len(task.records) == self.part_size or characters > _PART_CHARACTERS:
                yield task
                task, characters = Task(task.part + 1, []), 0
        if task.records:
            yield task

    def _settings(self, files: list[tuple[Path, str]]) -> dict[str, Any]:
        """All that the output depends on. Threads and the runner are not among it."""
        options = {name: value for name, value in self.resolver.options.items() if name != "threads"}
        model = sorted(Path(options["model"]).glob("*.json")) if options["model"] else []
        inputs = [(name, path.stat().st_size, path.stat().st_mtime_ns) for path, name in files]
        settings = (
            options | asdict(self.output) | asdict(self.reading) | {"part_size": self.part_size, "release": __version__}
        )
        settings["input files"] = sha256(ascii(inputs).encode()).hexdigest()
        settings["model files"] = sha256(b"".join(path.read_bytes() for path in model)).hexdigest()
        return dict(json.loads(json.dumps(settings)))
