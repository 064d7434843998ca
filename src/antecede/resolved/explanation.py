"""Why a mention was linked as it was."""

from dataclasses import dataclass
from math import exp
from typing import NamedTuple

from antecede.chaining.scorer import Reason
from antecede.resolved.parts import Mention
from antecede.resolved.phrases import constraint_phrase, evidence_phrase, with_mentions

_MOST_SCORE = 50  # keeps the odds finite
_MOST_WORDS = 5  # of a mention that is quoted whole


class Candidate(NamedTuple):
    """An earlier mention that was considered as the antecedent, with the engine's score for the pair."""

    mention: Mention
    score: float


class Rival(NamedTuple):
    """Another entity that a mention might have joined.

    Attributes:
        mention: That entity's best candidate. None stands for anything else, a new entity included.
        probability: Its share of what the link's confidence leaves over.
    """

    mention: Mention | None
    probability: float


@dataclass(frozen=True)
class Explanation:
    """Why a mention was linked as it was.

    Attributes:
        mention: The mention that is explained.
        antecedent: The earlier mention that it links to, or None if it opens its entity.
        score: The engine's score for that pair, or None if the pair was not among the best scored.
        runners_up: The best of the other candidates, as (mention, score).
        evidence: What the score is made of, as (name, weight), the weightiest first. Without an antecedent, it is
            the evidence on the best candidate.
        constraint: The name of the constraint that forced the link or ruled out the scores' choice. None if the
            scores decided.
        overruled: The antecedent that the scores chose and the constraint ruled out. None if there was none, or if
            that span was too doubtful to be kept as a mention.
    """

    mention: Mention
    antecedent: Mention | None
    score: float | None
    runners_up: tuple[Candidate, ...]
    evidence: tuple[Reason, ...]
    constraint: str | None = None
    overruled: Mention | None = None

    @property
    def rivals(self) -> tuple[Rival, ...]:
        """The runners-up of other entities, one for each entity, the likeliest first.

        They share what `mention.confidence` leaves over, in proportion to the odds that their scores stand for.
        """
        odds: dict[int | None, float] = {}
        best: dict[int | None, Mention] = {}
        for other, score in self.runners_up:
            if other.entity_id != self.mention.entity_id:
                odds[other.entity_id] = odds.get(other.entity_id, 0) + exp(max(-_MOST_SCORE, min(score, _MOST_SCORE)))
                best.setdefault(other.entity_id, other)
        if self.antecedent is not None or not odds:
            odds[None] = 1.0  # a score of 0 is level with not linking
        share = (1 - self.mention.confidence) / sum(odds.values())
        rivals = [Rival(best.get(entity), value * share) for entity, value in odds.items()]
        return tuple(sorted(rivals, key=lambda rival: -rival.probability))

    @property
    def evidence_in_words(self) -> tuple[Reason, ...]:
        """As `evidence`, in plain words, and without what holds of nearly every pair."""
        other = self.antecedent or (self.runners_up[0].mention if self.runners_up else None)
        if other is None:
            return ()
        phrases = ((evidence_phrase(code), weight) for code, weight in self.evidence)
        return tuple(
            Reason(with_mentions(phrase, _short(self.mention), _short(other)), weight)
            for phrase, weight in phrases
            if phrase is not None
        )

    @property
    def constraint_in_words(self) -> str | None:
        """What `constraint` says, in plain words."""
        return None if self.constraint is None else constraint_phrase(self.constraint)


def _short(mention: Mention) -> str:
    """A long phrase goes by its head."""
    words = mention.text.split()
    return " ".join(words if len(words) <= _MOST_WORDS else mention.head.split())
