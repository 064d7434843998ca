"""Conflicts between a mention and an entity that rest on a guess, and so lower a score but do not overrule it."""

from collections import defaultdict

from antecede.analysis.lexicon import OWNERS, Gender, Level, Number, word_set
from antecede.analysis.mentions import NONE, Role
from antecede.analysis.result import Analysis
from antecede.chaining.chains import Chains
from antecede.evidence import NULL

# In log-odds.
_BOUND_OBJECT, _BOUND_OBLIQUE = 6.0, 3.0
_OTHER_NUMBER = 2.0
_OTHER_GENDER = 3.0
_OTHER_GENDER_THAN_USUAL = 6.0
_OWNED_THING = 12.0  # GUM links "hers" to what she owns, which a rewrite would make its own owner
_UNKNOWN_OWNER = 4.0  # and so the scorer underrates the owner

# After these a plain pronoun may be the subject: "she took it with her".
_OF_PLACE = word_set(
    "about above after around before behind below beneath beside by in near over round toward towards under upon with "
    "within"
)
_HABIT = 3  # more mentions in chains of one gender than of the other, after which a name is known to have it
_THINGS = word_set("object abstract place event time substance plant")
_LEANINGS: dict[int, int] = {Gender.MASCULINE: 1, Gender.FEMININE: -1}


class Doubts:
    """Number and gender are each a vote of 1 or -1, or 0 for none; an entity's is the sum of its mentions'."""

    def __init__(self, chains: Chains) -> None:
        analysis = chains.analysis
        mentions, levels = analysis.mentions, analysis.mentions.level.tolist()
        self._entity_of = chains.entity_of
        self._numbers = [
            -1 if number == Number.PLURAL else int(number == Number.SINGULAR and pronoun is not None)
            for number, pronoun in zip(mentions.number.tolist(), mentions.pronouns, strict=True)
        ]
        self._genders = [
            _LEANINGS.get(stated or found.likely_gender * (level == Level.NAME and found.type == "person"), 0)
            for stated, found, level in zip(mentions.gender.tolist(), mentions.found, levels, strict=True)
        ]
        self._names = [
            head if level == Level.NAME and found.type == "person" else None
            for head, found, level in zip(analysis.spelling.head_texts, mentions.found, levels, strict=True)
        ]
        self._name_genders: dict[str, int] = defaultdict(int)
        self._found, lower = mentions.found, analysis.syntax.words.lower
        self._owners = {
            mention
            for mention, head in enumerate(mentions.heads)
            if lower[head] in OWNERS and mentions.pronouns[mention] and mentions.role[mention] != Role.POSSESSOR
        }
        self._bound = _bound_mentions(analysis)
        self._entity_numbers: dict[int, int] = defaultdict(int)
        self._entity_genders: dict[int, int] = defaultdict(int)

    def add(self, entity: int, mention: int) -> None:
        self._entity_numbers[entity] += self._numbers[mention]
        self._entity_genders[entity] += self._genders[mention]
        if name := self._names[mention]:
            self._name_genders[name] += max(-1, min(1, self._entity_genders[entity]))

    def against(self, entity: int, mention: int) -> float:
        if entity == NULL:
            return _UNKNOWN_OWNER * (mention in self._owners)
        subject, doubt = self._bound.get(mention, (NONE, 0.0))
        usual = self._name_genders.get(self._names[mention] or "", 0)
        return (
            (doubt if subject != NONE and self._entity_of[subject] == entity else 0)
            + _OTHER_NUMBER * (self._numbers[mention] * self._entity_numbers[entity] < 0)
            + _OTHER_GENDER * (self._genders[mention] * self._entity_genders[entity] < 0)
            + _OTHER_GENDER_THAN_USUAL * (abs(usual) >= _HABIT and usual * self._entity_genders[entity] < 0)
            + _OWNED_THING * (mention in self._owners and self._found[entity].type in _THINGS)
        )


def _bound_mentions(analysis: Analysis) -> dict[int, tuple[int, float]]:
    """For the objects of verbs and of their prepositions, the verb's subject and the doubt that both are one."""
    mentions, syntax, clauses = analysis.mentions, analysis.syntax, analysis.clauses
    is_argument = (mentions.role == Role.OBJECT) | (mentions.role == Role.OBLIQUE)
    is_argument &= (mentions.governor == clauses.own) & (mentions.reflexive == 0)
    outermost = {head: mention for mention, head in reversed(list(enumerate(mentions.heads)))}
    bound = {}
    for mention in is_argument.nonzero()[0].tolist():
        subject, head = outermost.get(int(clauses.subject[mention]), mention), mentions.heads[mention]
        preposition = syntax.child(head, "case")
        is_oblique = preposition is not None and syntax.words.lower[preposition] not in _OF_PLACE
        # An adverbial clause only tends to share its subject: "she won, the prize making her rich".
        is_loose = clauses.subject_is_understood[mention] and syntax.relations[syntax.parents[head]] == "advcl"
        if subject < mention and (is_oblique or clauses.is_object[mention]):
            bound[mention] = subject, _BOUND_OBLIQUE if is_oblique or is_loose else _BOUND_OBJECT
    return bound
