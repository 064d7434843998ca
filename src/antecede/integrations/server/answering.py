"""A request's work, in a form that a worker process can do. It imports nothing of the web framework."""

from collections.abc import Callable
from typing import Any, NamedTuple

from antecede.arrays import Span
from antecede.document import Document
from antecede.errors import InputError
from antecede.formats.inputs import Record
from antecede.formats.json_output import json_line
from antecede.formats.outputs import Output
from antecede.resolver import Progress, Resolver
from antecede.writing import encode


class Job(NamedTuple):
    """A text to resolve, and how to write its result."""

    record: Record
    mentions: list[Span] | None
    knowledge: dict[str, Any]  # `known` and `narrator`, where the request has them
    render: Callable[[Record, Document], object]  # if it cannot be pickled, the job runs on a thread

    def run(self, resolver: Resolver, checkpoint: Progress) -> bytes:
        """The body of the answer. `checkpoint` is called between the steps, and may raise to end the work."""
        return resolver.hand_over(_answer, self, len(self.record.text), checkpoint)

    def body(self, document: Document) -> bytes:
        """The body of the answer, given the text's result."""
        return encode(str(self.render(self.record, document)))


def run_together(resolver: Resolver, jobs: list[Job]) -> list[bytes]:
    """The bodies for short jobs that bring no knowledge of their own. If one fails, all do."""
    return resolver.hand_over(_answer_together, jobs, sum(len(job.record.text) for job in jobs))


def chunks_line(output: Output, record: Record, document: Document) -> str:
    """All of a text's chunks as one JSON object."""
    return json_line({"id": record.id, "chunks": output.data(record, document)})


def _answer(resolver: Resolver, job: Job, checkpoint: Progress | None) -> bytes:
    document = resolver(job.record.text, mentions=job.mentions, progress=checkpoint, **job.knowledge)
    if checkpoint:
        checkpoint(1, 1)
    return job.body(document)


def _answer_together(resolver: Resolver, jobs: list[Job], _: Progress | None) -> list[bytes]:
    results = resolver.resolve_together([(job.record.text, {"mentions": job.mentions}) for job in jobs])
    bodies = []
    for job, result in zip(jobs, results, strict=True):
        if isinstance(result, InputError):
            raise result
        bodies.append(job.body(result))
    return bodies
