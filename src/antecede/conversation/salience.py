"""How much a conversation is about each referent. A mention adds to that, and each later turn wears it away.

The weights were chosen on the data of `benchmarks/questions.py`.
"""

from collections.abc import Iterable, Mapping

from antecede.analysis.syntax import Syntax
from antecede.conversation.questions import is_asked_for
from antecede.conversation.state import Referent
from antecede.english.categories import Person
from antecede.english.pronouns import PRONOUNS
from antecede.resolved.text import ResolvedText

# A mention's prominence is a product of these.
_NAME = 1.5
_TIME = 0.05
_NOT_A_SUBJECT = 0.7  # outside a question
_ASKED_FOR = 0.15  # "the risks" in "What are the risks?"
_ASPECT = 0.4  # "the history of jazz" and "Ana's career" are mostly about jazz and Ana
_MODIFIER = 0.15  # "Venus" in "Venus flytraps"
_CIRCUMSTANCE = 0.35  # "at home"
_MOST_IN_A_TURN = 10.0  # for one referent
_MOST_TOLD = 30.0  # for all that one answer mentions
_TOPIC_PREPOSITIONS = ("of", "about", "on", "between", "behind")

# What is left after a turn.
_ASKED_DECAY = 0.5
_TOLD_DECAY = 0.4
_THEME_DECAY = 0.9
_FORGOTTEN = 0.002

# Beside what the latest questions were about.
_TOLD_WEIGHT = 0.2
_THEME_WEIGHT = 0.1


def prominence(document: ResolvedText, index: int, *, is_asked: bool) -> float:
    """How far its place marks the mention at an index as the topic. A plain subject has 1."""
    syntax, mention, root = document.syntax, document.all_mentions[index], document.records[index].root
    if mention.level == "pronoun":
        return 1.0
    if document.entity_of(mention).type == "time":
        return _TIME
    weight = _NAME if mention.level == "name" else 1.0
    if not is_asked:
        return weight if syntax.relations[root].startswith("nsubj") else weight * _NOT_A_SUBJECT
    if is_asked_for(document, index):
        return _ASKED_FOR
    if mention.level == "nominal" and _is_aspect(syntax, root):
        weight *= _ASPECT
    if syntax.relations[root] == "compound":
        return weight * _MODIFIER
    return weight if _preposition(syntax, root) in (None, *_TOPIC_PREPOSITIONS) else weight * _CIRCUMSTANCE


def _is_aspect(syntax: Syntax, head: int) -> bool:
    complement = syntax.child(head, "nmod:poss", "nmod")
    if complement is None:
        return False
    if pronoun := PRONOUNS.get(syntax.words.lower[complement]):
        return pronoun.person == Person.THIRD
    return syntax.relations[complement] == "nmod:poss" or _preposition(syntax, complement) in _TOPIC_PREPOSITIONS


def _preposition(syntax: Syntax, head: int) -> str | None:
    marker = syntax.child(head, "case")
    return None if marker is None or marker > head else syntax.words.lower[marker]


def update_salience(referents: Iterable[Referent], gains: Mapping[int, float], *, is_question: bool) -> None:
    """Let a turn pass. Only a question wears away what earlier questions were about, so no answer is too long.

    Args:
        referents: All that are within reach.
        gains: The prominence that the turn gave to each, by id.
        is_question: Whether the turn is one.
    """
    scale = _MOST_IN_A_TURN / max([_MOST_IN_A_TURN, *gains.values()])
    if not is_question:
        scale = min(scale, _MOST_TOLD / max(_MOST_TOLD, sum(gains.values())))
    # A question that names nothing leaves the topic as it was.
    asked_decay = 1 - (1 - _ASKED_DECAY) * min(1.0, sum(gains.values()))
    for referent in referents:
        gain = scale * gains.get(referent.id, 0.0)
        if is_question:
            referent.asked = _rounded(asked_decay * referent.asked + gain)
            referent.told = _rounded(_TOLD_DECAY * referent.told)
            referent.theme = _rounded(_THEME_DECAY * referent.theme + gain)
        else:
            referent.told = _rounded(_TOLD_DECAY * referent.told + gain)
            referent.theme = _rounded(referent.theme + _TOLD_WEIGHT * gain)


def salience_of(referent: Referent) -> float:
    """What was asked about counts for more than what an answer brought up."""
    return referent.asked + _TOLD_WEIGHT * referent.told + _THEME_WEIGHT * referent.theme


def _rounded(salience: float) -> float:
    return round(salience, 4) if salience >= _FORGOTTEN else 0.0
