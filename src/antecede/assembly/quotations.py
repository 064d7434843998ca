"""A result's quotations, with the entities that speak and hear them."""

from bisect import bisect_right
from collections.abc import Iterator, Mapping
from dataclasses import replace

import numpy as np

from antecede.chaining.chains import Attribution, Chains
from antecede.characters.people import people_of
from antecede.characters.speakers.attribution import attribute_turns
from antecede.resolved.parts import Entity, Mention, Quotation


def build_quotations(
    text: str, chains: Chains, entities: Mapping[int, Entity], mentions: Mapping[int, Mention]
) -> list[Quotation]:
    """Each stretch of direct speech, in order.

    Args:
        text: The caller's text.
        chains: Its chains. If no second pass has decided the speakers, they are decided here.
        entities: The kept entities, by their numbers in the chains.
        mentions: The kept mentions, by their rows.
    """
    if not chains.analysis.speech.turns:
        return []
    people = people_of(chains.analysis)
    words = chains.analysis.syntax.words

    def quotations(attribution: Attribution) -> Iterator[Quotation]:
        speaker, addressee = (
            None if mention is None else entities.get(chains.entity_of[mention])
            for mention in (attribution.speaker, attribution.addressee)
        )
        tag = None if attribution.tag is None else mentions.get(attribution.tag)
        for start, end in (words.span(first, last) for first, last in attribution.stretches if first <= last):
            yield Quotation(
                start,
                end,
                text[start:end],
                speaker=speaker,
                addressee=None if addressee is speaker else addressee,
                confidence=round(attribution.confidence, 4) if speaker else None,
                attribution=tag if tag and speaker and tag.entity_id == speaker.id else None,
            )

    attributed = chains.attributions or [attribute_turns(chains, each) for each in (people.outer, people.inner)]
    outer, inner = ([quotation for each in turns for quotation in quotations(each)] for turns in attributed)
    starts = [quotation.start for quotation in outer]
    for quotation in inner:
        holder = bisect_right(starts, quotation.start) - 1
        outer[holder] = replace(outer[holder], inner=(*outer[holder].inner, quotation))
    labelled = [quotation for each in _labelled(chains) for quotation in quotations(each)]
    return sorted([*labelled, *outer], key=lambda quotation: quotation.start)


def _labelled(chains: Chains) -> Iterator[Attribution]:
    """The turns whose speakers a label or the caller gives."""
    speech = chains.analysis.speech
    # A speaker whom the caller supplied has no mention in the text, but may say "I".
    self_mentions = {
        speech.turns[speech.turn[mention]].speaker_name: mention
        for mention in np.flatnonzero(speech.labelled_participant >= 0).tolist()
        if speech.turn[mention] >= 0
    }
    for turn in speech.turns:
        if turn.quoted is None:
            speaker = self_mentions.get(turn.speaker_name) if turn.speaker is None else turn.speaker
            addressee = self_mentions.get(turn.addressee_name) if turn.addressee is None else turn.addressee
            yield Attribution(turn.stretches, turn.speaker, speaker, 1.0, addressee, 1.0)
