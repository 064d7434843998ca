"""The annotation schemes, and the thresholds and calibration that a model has for each."""

from typing import Annotated

from pydantic import BaseModel, Field, FiniteFloat

SCHEMES = ("gum", "litbank", "ontonotes")  # in the order of the network's heads
# What calibration knows of a decision.
CUES = (
    "log-odds",
    "distance",
    "other number",
    "subject antecedent",
    "span",
    "antecedent's span",
    "same head",
    "same text",
)
Probability = Annotated[float, Field(gt=0, lt=1)]
Coefficients = Annotated[list[float], Field(min_length=len(CUES) + 1, max_length=len(CUES) + 1)]


class Confidence(BaseModel):
    """How an engine's own scores become probabilities, and the one from which rewriting trusts a name."""

    weights: dict[str, Coefficients] = {}  # for each kind of decision: of its cues, then an intercept
    name_weights: dict[str, FiniteFloat] = {}  # by cue; without any, a name is as sure as the product of its links
    rewrite_threshold: float = 0.6


class Scheme(BaseModel):
    """A model's entity types and the default engine's settings under one scheme."""

    types: list[str]  # empty if its corpora have none: mentions then take the types of the first typed scheme
    mention_threshold: Probability = 0.4  # the probability from which a span may be linked
    singleton_threshold: float = 0.5  # the probability from which a span is kept though nothing links to it
    new_entity_bias: float = 0.0  # added to the ranking score of having no antecedent
    new_pronoun_bias: float = -4.0  # the same, for "he", "she" and "they"
    confidence: Confidence = Confidence()
