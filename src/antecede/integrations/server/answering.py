"""A request's work, in a form that a worker process can do. It imports nothing of the web framework."""

from collections.abc import Callable
from typing import Any, NamedTuple

from antecede.document import Document
from antecede.formats.inputs import Record
from antecede.formats.json_output import json_line
from antecede.formats.outputs import Output
from antecede.resolver import Progress, Resolver
from antecede.writing import encode


class Job(NamedTuple):
    """A text to resolve, and how to write its result."""

    record: Record
    given: dict[str, Any]  # as a Resolver takes it
    render: Callable[[Record, Document], object]  # if it cannot be pickled, the job runs on a thread

    def run(self, resolver: Resolver, checkpoint: Progress) -> bytes:
        """The body of the answer. `checkpoint` is called between the steps, and may raise to end the work."""
        return resolver.hand_over(_answer, self, len(self.record.text), checkpoint)


def chunks_line(output: Output, record: Record, document: Document) -> str:
    """All of a text's chunks as one JSON object."""
    return json_line({"id": record.id, "chunks": output.data(record, document)})


def _answer(resolver: Resolver, job: Job, checkpoint: Progress | None) -> bytes:
    document = resolver(job.record.text, progress=checkpoint, **job.given)
    if checkpoint:
        checkpoint(1, 1)
    return encode(str(job.render(job.record, document)))
