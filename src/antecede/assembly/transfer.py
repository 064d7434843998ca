"""A result on its way from a worker process to the caller.

Pickling a `Document` works out all its evidence, so that no model is needed to load it. Here the caller has the model,
so the evidence can wait until it is asked for, and so can unpickling the analysis that it comes from.
"""

import pickle
from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import Any, NamedTuple

from antecede.analysis.cache import Caching
from antecede.assembly.explanations import ReasonFinder
from antecede.chaining.scorer import Scorer
from antecede.resolved.text import Evidence, MentionRecord, ResolvedText


class Packed(NamedTuple):
    """A resolved text without its scorer."""

    fields: dict[str, Any]
    analysis: bytes  # pickled, with the rows that were kept


def pack(resolved: ResolvedText) -> Packed:
    """What to send of a text that has just been resolved."""
    values = {field.name: getattr(resolved, field.name) for field in fields(ResolvedText)}
    finder: ReasonFinder = values.pop("find_reasons")
    values["syntax"] = replace(resolved.syntax, words=resolved.syntax.words[:])  # without what these have cached
    analysis = copy(finder.analysis)
    Caching.__init__(analysis)  # its results are keyed by functions, which cannot all be pickled
    analysis.knowledge = None  # which may be large, and is no evidence
    return Packed(values, pickle.dumps((analysis, finder.kept), pickle.HIGHEST_PROTOCOL))


def unpack(packed: Packed, scorer: Scorer) -> ResolvedText:
    """The resolved text again, given a scorer like the one that made it."""
    return ResolvedText(**packed.fields, find_reasons=_PackedFinder(packed.analysis, scorer, packed.fields["records"]))


@dataclass
class _PackedFinder:
    analysis: bytes
    scorer: Scorer
    records: list[MentionRecord]

    @cached_property
    def _finder(self) -> ReasonFinder:
        analysis, kept = pickle.loads(self.analysis)
        return ReasonFinder(analysis, self.scorer, kept, self.records)

    def __call__(self, indexes: Sequence[int]) -> list[Evidence]:
        return self._finder(indexes)
