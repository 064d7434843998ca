"""A row of the page's list of differences from gold annotation."""

from typing import NamedTuple


class Difference(NamedTuple):
    """A place at which a result and the annotation disagree."""

    kind: str
    start: int
    end: int
    detail: str
