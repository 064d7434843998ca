"""Descriptions that stand for one character all through a text: "the Professor", "my aunt"."""

from collections import Counter, defaultdict
from collections.abc import Mapping

import numpy as np

from antecede.analysis.roles import Definiteness
from antecede.chaining.chains import Chains, Decision
from antecede.characters.cast import Cast, Character
from antecede.characters.gathering import Anchor
from antecede.characters.name_evidence import NameEvidence
from antecede.characters.people import people_of
from antecede.english.categories import Level
from antecede.english.gender import GENERIC_PEOPLE, OTHER_GENDER
from antecede.english.names import Name
from antecede.english.titles import TITLE_NOUNS
from antecede.english.word_lists import word_set

STANDING_EPITHET = Decision("a standing epithet", 1.5)
# As a rule, a character has one of each who matters.
_RELATIVES = word_set(
    "father mother wife husband papa mamma mama dad mom mum stepfather stepmother aunt uncle grandmother grandfather "
    "master mistress guardian"
)
_FAMILY_TITLES = {
    **dict.fromkeys(("mother", "mamma", "wife"), ("mrs", "lady")),
    **dict.fromkeys(("father", "papa", "husband"), ("mr", "lord")),
}
_LEAST_USES, _LEAST_USES_OF_RELATIVE = 8, 3
_MOST_WORDS = 3
_LEAST_SUPPORT, _SUPPORT_A_USE = 2.0, 0.08
_DOMINANCE = 2.0
_CHANCE = 0.015  # of an epithet's uses, which may seem to be another's by a wrong parse or a wrong owner
_APART_SHARE = 0.25  # of the support: authors vary a speaker's description from one tag to the next
_TITLE_SUPPORT = 0.5  # for each use, if the character has a likely name
_TITLED_SHARE = 0.2
_THE = "the"


def epithet_anchors(chains: Chains, cast: Cast, anchors: Mapping[int, Anchor]) -> dict[int, Anchor]:
    """The uses of each standing epithet: a named character's if the text shows whose, or else a character's of its own.

    Args:
        chains: With one entity for each named character and each narrator.
        cast: Those characters.
        anchors: Their names, and the narrators' "I".
    """
    epithets = _epithets(chains, anchors) if people_of(chains.analysis).is_one.sum() >= _LEAST_USES else {}
    if not epithets:
        return {}
    names = list(people_of(chains.analysis).names)
    for epithet, uses in epithets.items():
        for use in uses:
            names[use] = epithet
    evidence = NameEvidence(chains, names)
    found: dict[int, Anchor] = {}
    bearers = dict(cast.bearers)  # a rarer epithet may go to whoever bears a commoner one
    for epithet, uses in sorted(epithets.items(), key=lambda each: -len(each[1])):
        own = Character({epithet: STANDING_EPITHET.reason}, len(uses), evidence.genders[epithet])
        namesake = bearers.get(Name("", epithet.words)) if epithet.title == _THE else None
        bearer = namesake or _bearer(own, _likely_names(chains, epithet, cast), bearers, evidence)
        if bearer := bearer or (own if _is_one_person(chains, epithet, uses) else None):
            bearers[epithet] = bearer
            found |= dict.fromkeys(uses, Anchor(bearer.known or bearer, STANDING_EPITHET, bearer.gender))
    return found


def _epithets(chains: Chains, anchors: Mapping[int, Anchor]) -> dict[Name, list[int]]:
    """The uses of each frequent description of one person, as a name whose title is "the" or its owner's entity."""
    people, mentions, syntax = people_of(chains.analysis), chains.analysis.mentions, chains.analysis.syntax
    characters = {chains.entity_of[mention] for mention in anchors}
    is_definite = np.isin(mentions.definiteness, (Definiteness.DEFINITE, Definiteness.POSSESSED))
    uses: dict[Name, list[int]] = defaultdict(list)
    for mention in np.flatnonzero(people.is_one & is_definite & (mentions.level != Level.PRONOUN)).tolist():
        first, last, head = mentions.predicted[mention].first, mentions.predicted[mention].last, mentions.heads[mention]
        is_bare = last == head or (last == head + 1 and syntax.xpos[last] == "POS")
        if (
            not is_bare
            or not 0 < head - first <= _MOST_WORDS
            or people.is_fixed[mention]
            or people.is_vocative[mention]
        ):
            continue
        words = tuple(syntax.words.lower[first + 1 : head + 1])
        if mentions.definiteness[mention] == Definiteness.DEFINITE:
            if _may_be_epithet(words, people.names[mention]):
                uses[Name(_THE, words)].append(mention)
        elif words[-1] in _RELATIVES and people.names[mention] is None:
            owner = mentions.headed_by.get(syntax.child(head, "nmod:poss") or first)
            # Who "my" or "your" is in speech is still to be decided.
            if owner is not None and chains.entity_of[owner] in characters and people.is_narration[mention]:
                uses[Name(str(chains.entity_of[owner]), words[-1:])].append(mention)
    return {
        epithet: own
        for epithet, own in uses.items()
        if len(own) >= (_LEAST_USES if epithet.title == _THE else _LEAST_USES_OF_RELATIVE)
    }


def _may_be_epithet(words: tuple[str, ...], name: Name | None) -> bool:
    """One is "the Frenchman", which passes for a name. "The man" and "the young lady" may be anyone."""
    is_anyone = words[-1] in GENERIC_PEOPLE and words[:-1] in ((), ("young",), ("other",), ("poor",))
    return not is_anyone and (name is None or (len(words) == 1 and not name.title))


def _likely_names(chains: Chains, epithet: Name, cast: Cast) -> list[Name]:
    """Those with the epithet's title; for a parent or a spouse, the family's surname after "Mr." or "Mrs."."""
    if epithet.title == _THE:
        return [name for name in cast.bearers if name.title in TITLE_NOUNS.get(epithet.words[-1], ())]
    names = people_of(chains.analysis).names
    owners = {name for mention in chains.members[int(epithet.title)] if (name := names[mention])}
    surnames = {name.words[-1:] for name in owners if name.title or len(name.words) > 1}
    family = (Name(title, surname) for title in _FAMILY_TITLES.get(epithet.words[0], ()) for surname in surnames)
    return [name for name in family if name not in owners]


def _bearer(
    own: Character, likely: list[Name], bearers: dict[Name, Character], evidence: NameEvidence
) -> Character | None:
    """The character to whom the links, the answers and a likely name lead far more than to any other."""
    [epithet], uses, gender = own.names, own.uses, own.gender
    support: dict[Character, float] = defaultdict(float)
    apart: dict[Character, float] = defaultdict(float)
    for totals, tally in ((support, evidence.wished), (support, evidence.linked), (apart, evidence.apart)):
        for name, count in tally[epithet].items():
            if name in bearers:
                totals[bearers[name]] += count
    for name, character in bearers.items():
        support[character] += evidence.answers[name].get(epithet, 0)
        # A son is "Mr. Roy" too, but he goes mostly by his given name.
        if name in likely and (epithet.title == _THE or len(evidence.mentions[name]) >= _TITLED_SHARE * character.uses):
            support[character] += _TITLE_SUPPORT * min(uses, len(evidence.mentions[name]))
    fitting = Counter(
        {
            character: merit
            for character, merit in support.items()
            if apart[character] < 1 + max(_CHANCE * uses, _APART_SHARE * merit)
            and OTHER_GENDER.get(gender) != character.gender
        }
    )
    (best, most), (_, next_most), *_ = [*fitting.most_common(2), (None, 0), (None, 0)]
    return best if most >= max(_LEAST_SUPPORT, _SUPPORT_A_USE * uses, _DOMINANCE * next_most) else None


def _is_one_person(chains: Chains, epithet: Name, uses: list[int]) -> bool:
    """A parent is, and so is whoever has capitals, or speaks under one description again and again."""
    if epithet.title != _THE:
        return len(uses) >= _LEAST_USES
    analysis = chains.analysis
    capitalised = sum(analysis.syntax.words.forms[analysis.mentions.heads[use]][0].isupper() for use in uses)
    tags = {turn.tag for turn in people_of(analysis).outer.turns}
    return 2 * capitalised > len(uses) or len(tags.intersection(uses)) >= _LEAST_USES / 2
