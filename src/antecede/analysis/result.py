"""Everything that analysis knows of a text, as the later stages receive it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from antecede.analysis.clauses import Clauses
from antecede.analysis.mentions import Mentions
from antecede.analysis.speakers import Speech, find_speech
from antecede.analysis.spelling import Spelling
from antecede.analysis.syntax import Syntax


@dataclass(frozen=True, eq=False)
class Analysis:
    mentions: Mentions
    word_speakers: Sequence[str | None] | None = None  # as the caller supplied them
    memory: dict[object, Any] = field(default_factory=dict)  # what later stages work out once a text

    @property
    def syntax(self) -> Syntax:
        return self.mentions.syntax

    @cached_property
    def spelling(self) -> Spelling:
        return Spelling(self.mentions)

    @cached_property
    def clauses(self) -> Clauses:
        return Clauses(self.mentions)

    @cached_property
    def speech(self) -> Speech:
        return find_speech(self.mentions, self.word_speakers)
