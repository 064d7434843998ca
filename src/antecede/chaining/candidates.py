"""Which earlier mentions an anaphor is compared with. Their number is capped, so time is linear in the text."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property

import numpy as np

from antecede.analysis.result import Analysis
from antecede.arrays import Ints
from antecede.english.categories import Level
from antecede.evidence import Pairs

# For the neural scorer, in training and in use: the recent mentions that each is compared with, and how many at once.
WINDOW, BLOCK = 112, 96
_ENTITIES_A_KEY = 6


def recent_pairs(anaphors: Ints, window: int) -> tuple[Ints, Ints]:
    """Each anaphor with the `window` mentions before it, the nearest first."""
    antecedents = anaphors[:, None] - np.arange(1, min(window, int(anaphors.max(initial=0))) + 1)
    exists = antecedents >= 0
    return anaphors.repeat(exists.sum(axis=1)), antecedents[exists]


def _lookup_keys(analysis: Analysis, mention: int, is_name: bool, participant: int) -> Iterable[str]:
    """What two mentions far apart must share to be compared: a head, a word of a name, or a speaker."""
    spelling = analysis.spelling
    if not is_name:
        keys = [spelling.lemmas[mention]]
    else:
        name = spelling.names[mention]
        keys = [spelling.head_texts[mention], *(name.words[-3:] if name else ()), spelling.initials[mention]]
    if participant >= 0:
        keys.append(f"<{participant}>")
    return dict.fromkeys(filter(None, keys))


class CandidateIndex:
    """Finds earlier entities by key. It reads the chains' own `entity_of` and `members`, which grow."""

    def __init__(self, analysis: Analysis, entity_of: Sequence[int], members: Mapping[int, Sequence[int]]) -> None:
        self._analysis, self._entity_of, self._members = analysis, entity_of, members
        self._latest: dict[str, dict[int, int]] = {}  # of a key: each entity's latest mention that has it
        self._indexed = 0

    @cached_property
    def keys(self) -> list[list[str]]:
        """Each mention's keys."""
        analysis = self._analysis
        rows = zip((analysis.mentions.level == Level.NAME).tolist(), analysis.speech.participant.tolist(), strict=True)
        return [list(_lookup_keys(analysis, mention, *row)) for mention, row in enumerate(rows)]

    def candidates(self, block: Ints, window: int) -> Pairs:
        """Each mention of the next block with the recent mentions, and with earlier entities that share a key."""
        anaphors, antecedents = recent_pairs(block, window)
        if block[-1] <= window:
            return Pairs(self._analysis, anaphors, antecedents)
        self._catch_up()
        distant = [
            (anaphor, other)
            for anaphor in block.tolist()
            for other in {other for key in self.keys[anaphor] for other in self._latest.get(key, {}).values()}
            if other < anaphor - window
        ]
        more_anaphors, more_antecedents = np.array(distant, np.int64).reshape(-1, 2).T
        return Pairs(self._analysis, np.append(anaphors, more_anaphors), np.append(antecedents, more_antecedents))

    def _catch_up(self) -> None:
        for mention in range(self._indexed, len(self._entity_of)):
            entity = self._entity_of[mention]
            for key in self.keys[mention]:
                latest = self._latest.setdefault(key, {})
                latest.pop(entity, None)
                latest[entity] = mention
                if len(latest) > _ENTITIES_A_KEY:
                    # The least mentioned of the older half goes, so that a main character outlasts a crowd.
                    older = list(latest)[: _ENTITIES_A_KEY // 2]
                    del latest[min(older, key=lambda each: len(self._members[self._entity_of[each]]))]
        self._indexed = len(self._entity_of)
