"""The probability that the name at the end of a pronoun's links is right: a logistic model over a few cues.

Each link's confidence comes from the scorer's mass on the whole entity that it joins. Their product alone would
treat the links as independent, and so lose the sure pronouns late in a run.
"""

from collections import Counter
from math import exp, log

from antecede.english.categories import Person
from antecede.english.pronouns import PRONOUNS
from antecede.resolved.parts import Entity
from antecede.resolved.text import ResolvedText
from antecede.rewriting.anchors import Anchor

PRODUCT = "product of the links"
_SUREST = 0.9999


class NameConfidence:
    """Judges the names of one text, with the weights that it was resolved with."""

    def __init__(self, document: ResolvedText) -> None:
        self._document = document
        self._weights = dict(document.setup.name_weights)
        self._pronouns: dict[int, Counter[str]] = {}  # by entity id

    def of(self, index: int, anchor: Anchor) -> float:
        """The probability that an anchor names the entity of the mention at an index.

        It is learnt for third-person pronouns. Other mentions, and a model without weights, take the product.
        """
        cues = self.cues(index, anchor) if self._weights and anchor.product < _SUREST else None
        if cues is None:
            return anchor.product
        return 1 / (1 + exp(-sum(self._weights.get(cue, 0.0) * value for cue, value in cues.items())))

    def cues(self, index: int, anchor: Anchor) -> dict[str, float] | None:
        """What the model knows of a third-person pronoun's name; None for any other mention."""
        document = self._document
        mention, record = document.all_mentions[index], document.records[index]
        lemma = _third_person_lemma(mention.text)
        if lemma is None or not anchor.links:
            return None
        pronouns = self._pronouns_of(document.entity_of(mention))
        return {
            PRODUCT: _log_odds(anchor.product),
            "weakest link": _log_odds(anchor.weakest),
            "own link": _log_odds(mention.confidence),
            "number of links": log(anchor.links),
            "subject": float(document.syntax.relations[record.root].startswith("nsubj")),
            "overruled": float(record.overruled is not None),
            "share of other pronouns": 1 - pronouns[lemma] / pronouns.total(),
            "intercept": 1.0,
        }

    def _pronouns_of(self, entity: Entity) -> Counter[str]:
        if entity.id not in self._pronouns:
            self._pronouns[entity.id] = Counter(filter(None, (_third_person_lemma(m.text) for m in entity.mentions)))
        return self._pronouns[entity.id]


def _third_person_lemma(text: str) -> str | None:
    pronoun = PRONOUNS.get(text.lower())
    return pronoun.lemma if pronoun and pronoun.person == Person.THIRD else None


def _log_odds(probability: float) -> float:
    probability = min(max(probability, 1 - _SUREST), _SUREST)
    return log(probability / (1 - probability))
