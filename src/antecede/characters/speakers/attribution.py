"""Giving each turn its speaker and addressee, and giving them the turn's "I", its "you" and its tag."""

import numpy as np

from antecede.analysis.mentions import NONE
from antecede.arrays import logit
from antecede.chaining.chains import Attribution, Chains, Decision
from antecede.characters.gathering import move_mentions
from antecede.characters.people import Dialogue, people_of
from antecede.characters.speakers.evidence import SpeakerEvidence
from antecede.characters.speakers.scorer import Inputs, shipped_scorer
from antecede.english.categories import Level

SPEAKER, ADDRESSEE = "the speaker", "the addressee"
_LEAST_LISTED = 0.1  # the probability below which nobody is named
_LEAST_RELINKED = 0.4  # and below which the first pass's links stand


def attribute_turns(chains: Chains, dialogue: Dialogue) -> list[Attribution]:
    """Who speaks each turn of a dialogue, and to whom. The chains stay as they are."""
    if not dialogue.turns:
        return []
    scorer = shipped_scorer()
    inputs = Inputs.of(SpeakerEvidence(chains, dialogue))
    speakers = scorer.speakers(inputs)
    addressees = scorer.addressees(inputs, speakers)
    rows = np.arange(len(speakers))
    speaker = speakers[:, :-1].argmax(axis=1)
    addressees[rows, speaker] = 0
    addressee = addressees[:, :-1].argmax(axis=1)
    columns = zip(
        dialogue.turns,
        inputs.candidates[rows, speaker].tolist(),
        scorer.confidence(speakers[rows, speaker], inputs.is_tagged).tolist(),
        inputs.candidates[rows, addressee].tolist(),
        addressees[rows, addressee].tolist(),
        strict=True,
    )
    witnesses: dict[int, int] = {}

    def witness(entity: int, probability: float) -> int | None:
        """A mention that is sure to stay in the entity."""
        if entity == NONE or probability < _LEAST_LISTED:
            return None
        if entity not in witnesses:
            people, levels = people_of(chains.analysis), chains.analysis.mentions.level
            members = np.array(chains.members[entity])
            mobility = np.where(
                people.is_fixed[members],
                -1,
                levels[members] + 3 * ~dialogue.is_frame[members] * (levels[members] != Level.NAME),
            )
            witnesses[entity] = int(members[mobility.argmin()])
        return witnesses[entity]

    return [
        Attribution(
            turn.stretches, turn.tag, witness(one, confidence), confidence, witness(other, probability), probability
        )
        for turn, one, confidence, other, probability in columns
    ]


def relink_speech(chains: Chains, dialogue: Dialogue, attributions: list[Attribution]) -> None:
    """Move each turn's "I" and its tag to its speaker, and its "you" to its addressee, with what hangs on them."""
    people, entity_of = people_of(chains.analysis), chains.entity_of
    moves: dict[int, tuple[int, Decision]] = {}
    is_called = people.is_you | (people.is_vocative & (chains.analysis.mentions.level != Level.NAME))
    for mention in np.flatnonzero((people.is_i | is_called) & (dialogue.turn_of != NONE)).tolist():
        _, _, speaker, confidence, addressee, probability = attributions[dialogue.turn_of[mention]]
        if people.is_i[mention]:
            if speaker is not None and confidence >= _LEAST_RELINKED:
                moves[mention] = entity_of[speaker], _decision(SPEAKER, confidence)
            continue
        is_own_speaker = speaker is not None and entity_of[mention] == entity_of[speaker]
        if addressee is not None and (probability >= _LEAST_RELINKED or is_own_speaker):
            moves[mention] = entity_of[addressee], _decision(ADDRESSEE, probability)
    for _, tag, speaker, confidence, _, _ in attributions:
        if speaker is None or tag is None or confidence < _LEAST_RELINKED:
            continue
        if chains.analysis.mentions.level[tag] != Level.NAME and not people.is_i[tag]:
            moves[tag] = entity_of[speaker], _decision(SPEAKER, confidence)
    witnesses = {mention for each in attributions for mention in (each.speaker, each.addressee) if mention is not None}
    move_mentions(
        chains, {m: move for m, move in moves.items() if not people.is_fixed[m] and m not in witnesses}, witnesses
    )


def _decision(reason: str, probability: float) -> Decision:
    return Decision(reason, logit(min(probability, 0.999)))
