"""The steps of the second pass, in order."""

from collections import Counter

import numpy as np

from antecede.chaining.chains import REQUIRED_LOG_ODDS, Chains, Decision
from antecede.chaining.constraints import KNOWN_ENTITY
from antecede.chaining.constraints.known import referents
from antecede.chaining.scorer import Scorer
from antecede.characters.cast import ONLY_FULL_NAME, SAME_NAME, Cast
from antecede.characters.epithets import epithet_anchors
from antecede.characters.gathering import Anchor, join_chains, join_if_allowed, split_chains
from antecede.characters.looking_again import look_again, look_again_at_speech
from antecede.characters.name_evidence import NameEvidence
from antecede.characters.narrator import find_narrators
from antecede.characters.people import people_of
from antecede.characters.speakers.attribution import attribute_turns, relink_speech
from antecede.english.categories import Gender
from antecede.english.names import Name

STEPS = ("cast", "narrator", "epithets", "looking again", "speakers")  # a benchmark can drop each
ONE_NARRATOR = Decision("one narrator", 4.0)
_NARRATORS_NAME = "the narrator's name"
_SAME_NAME_LOG_ODDS, _OTHER_NAME_LOG_ODDS = 3.0, 1.5
_DOMINANCE = 4  # a shared name alone stands for the bearer who is named this many times as often as any other


def revise(chains: Chains, scorer: Scorer, steps: tuple[str, ...] = STEPS) -> None:
    """Mend finished chains with what the whole text shows of its people, and note who speaks.

    Args:
        chains: They are changed in place.
        scorer: The one that made them.
        steps: Those of `STEPS` to take.
    """
    people = people_of(chains.analysis)
    if np.count_nonzero(people.is_one) > 1:
        _gather_characters(chains, scorer, steps)
    if "speakers" in steps and people.outer.turns:
        for dialogue in (people.outer, people.inner):
            chains.attributions.append(attribute_turns(chains, dialogue))
            relink_speech(chains, dialogue, chains.attributions[-1])
        if "looking again" in steps:
            look_again_at_speech(chains, scorer, chains.attributions[0])


def _gather_characters(chains: Chains, scorer: Scorer, steps: tuple[str, ...]) -> None:
    people = people_of(chains.analysis)
    cast = Cast(chains.analysis, NameEvidence(chains, people.names))
    anchors = _anchors(chains, cast, steps)
    split_chains(chains, anchors)
    join_chains(chains, anchors)
    if "epithets" in steps and (epithets := epithet_anchors(chains, cast, anchors)):
        anchors |= epithets
        split_chains(chains, anchors)
        join_chains(chains, anchors)
    if "cast" in steps:
        _join_shared_names(chains, cast, anchors)
    if "looking again" in steps:
        look_again(chains, scorer, anchors)


def _anchors(chains: Chains, cast: Cast, steps: tuple[str, ...]) -> dict[int, Anchor]:
    """The mentions whose character is sure: names, each narrator's "I", and what the caller knows."""
    anchors = _narrators_anchors(chains, cast) if "narrator" in steps else {}
    of_names = {
        name: Anchor(
            character.known or character,
            Decision(reason, _SAME_NAME_LOG_ODDS if reason == SAME_NAME else _OTHER_NAME_LOG_ODDS),
            character.gender,
        )
        for character in (cast.characters if "cast" in steps else ())
        for name, reason in character.names.items()
    }
    names = people_of(chains.analysis).names
    anchors |= {mention: of_names[name] for mention, name in enumerate(names) if name in of_names}
    for mention, known in referents(chains.analysis).items():
        gender = anchors[mention].gender if mention in anchors else Gender.UNKNOWN
        anchors[mention] = Anchor(known, Decision(KNOWN_ENTITY, REQUIRED_LOG_ODDS), gender)
    return anchors


def _narrators_anchors(chains: Chains, cast: Cast) -> dict[int, Anchor]:
    """Each narrator's "I". The names that a narrator goes by are made one character's."""
    people, known = people_of(chains.analysis), referents(chains.analysis)
    anchors: dict[int, Anchor] = {}
    for number, (pronouns, characters) in enumerate(find_narrators(people, cast)):
        given = next((known[mention] for mention in pronouns if mention in known), None)
        characters = [
            cast.bearers[next(iter(each.names))] for each in characters if not given or each.known in (None, given)
        ]
        for character in characters[1:]:
            cast.join(characters[0], character, _NARRATORS_NAME)
        if characters and given:
            characters[0].known = given
        identity = given or (characters[0].known or characters[0] if characters else number)
        free = (mention for mention in pronouns if not people.is_fixed[mention])
        anchors |= dict.fromkeys(free, Anchor(identity, ONE_NARRATOR, is_narrator=True))
    return anchors


def _join_shared_names(chains: Chains, cast: Cast, anchors: dict[int, Anchor]) -> None:
    """A chain that has only a shared name goes to its main bearer or, without one, to the others that have it."""
    anchored = Counter(chains.entity_of[mention] for mention in anchors)
    witnesses = {anchor.character: mention for mention, anchor in anchors.items()}
    loose = [
        (mention, name)
        for mention, name in enumerate(people_of(chains.analysis).names)
        if name in cast.shared and chains.entity_of[mention] not in anchored
    ]
    firsts: dict[Name, int] = {}
    for mention, name in loose:
        main, *others = (cast.bearers[next(iter(each.names))] for each in cast.shared[name])
        witness = witnesses.get(main.known or main)
        if witness is not None and all(other is main or main.uses >= _DOMINANCE * other.uses for other in others):
            join_if_allowed(chains, witness, mention, Decision(ONLY_FULL_NAME, _OTHER_NAME_LOG_ODDS))
        else:
            join_if_allowed(chains, firsts.setdefault(name, mention), mention, Decision(SAME_NAME, _SAME_NAME_LOG_ODDS))
