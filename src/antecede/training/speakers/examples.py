"""Dialogues with the evidence on their turns, and the candidates that are right where that is known."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from antecede.analysis.mentions import NONE
from antecede.analysis.result import Analysis
from antecede.analysis.roles import Definiteness
from antecede.analysis.tags import Tie
from antecede.arrays import Bools
from antecede.chaining.chains import Chains
from antecede.characters.people import people_of
from antecede.characters.second_pass import STEPS
from antecede.characters.speakers.evidence import SpeakerEvidence
from antecede.characters.speakers.scorer import Inputs
from antecede.corpora.annotation import AnnotatedText
from antecede.engines.engine import Engine
from antecede.english.categories import Level
from antecede.english.gender import GENERIC_PEOPLE
from antecede.english.words import split_words
from antecede.training.speakers.masking import HiddenAnswer


class Example(NamedTuple):
    """One text's turns. A row of answers without a true value is not known."""

    inputs: Inputs
    speakers: Bools  # (turns, candidates)
    addressees: Bools
    is_tested: Bools  # (turns,) its speaker comes from annotation or a hidden tag, and not from a tag in view


def chains_before_speakers(engine: Engine, analysis: Analysis) -> Chains:
    """The chains that the scorer of speakers reads."""
    return replace(engine, steps=tuple(step for step in STEPS if step != "speakers")).chain(analysis)


def annotated_example(chains: Chains, gold: AnnotatedText) -> Example:
    """From a text with annotated speakers. The entity of a turn's "you" is its addressee."""
    people, words = people_of(chains.analysis), chains.analysis.syntax.words
    example = _unanswered(chains)
    # LitBank's two layers number their entities separately, and agree on the name before the number.
    names = {each.span: entity.id.rpartition("-")[0] for entity in gold.entities for each in entity.mentions}
    gold_names = [names.get(span) for span in chains.analysis.mentions.spans]
    is_sure = ~people.is_you & (~people.is_i | people.is_narration)
    name_of = {}
    for entity, members in chains.members.items():
        votes = Counter(gold_names[each] for each in members if gold_names[each] and is_sure[each])
        name_of[entity] = max(votes, key=votes.__getitem__, default=None)

    def answer(turn: int, name: str | None) -> Bools:
        right = np.array([name_of.get(each) == name for each in example.inputs.candidates[turn].tolist()])
        right[-1] = not right.any()
        return right

    for start, end, speaker in gold.quotations:
        middle, _ = words.covering(((start + end) // 2, end))
        if (turn := _turn_at(chains, middle)) is not None and not example.is_tested[turn]:
            example.speakers[turn], example.is_tested[turn] = answer(turn, speaker.rpartition("-")[0]), True
    for mention in np.flatnonzero(people.is_you & (people.outer.turn_of != NONE))[::-1].tolist():
        if gold_names[mention]:
            turn = people.outer.turn_of[mention]
            example.addressees[turn] = answer(turn, gold_names[mention])
    return example


def masked_example(chains: Chains, answers: Sequence[HiddenAnswer]) -> Example:
    """From a text whose hidden tags and vocatives give the answers, as do those that are left in view."""
    analysis, people = chains.analysis, people_of(chains.analysis)
    example = _unanswered(chains)
    candidates, levels = example.inputs.candidates, analysis.mentions.level
    for number, turn in enumerate(people.outer.turns):
        if turn.tag is not None and turn.tie is not Tie.EARLIER_WORDS:
            is_vague = analysis.spelling.lemmas[turn.tag] in GENERIC_PEOPLE or levels[turn.tag] == Level.PRONOUN
            is_relative = analysis.mentions.definiteness[turn.tag] == Definiteness.POSSESSED  # and may have a name too
            if people.is_i[turn.tag] or not (is_vague or is_relative):
                example.speakers[number] = candidates[number] == chains.entity_of[turn.tag]
    for mention in np.flatnonzero(
        people.is_vocative & (levels == Level.NAME) & (people.outer.turn_of != NONE)
    ).tolist():
        number = people.outer.turn_of[mention]
        example.addressees[number] = candidates[number] == chains.entity_of[mention]
    entities_called = _entities_by_phrase(chains)
    for offset, phrase, is_speaker in answers:
        row = _turn_at(chains, analysis.syntax.words.covering((offset, offset + 1))[0])
        if row is not None and (right := np.isin(candidates[row], entities_called(phrase))).any():
            (example.speakers if is_speaker else example.addressees)[row] = right
            example.is_tested[row] |= is_speaker
    return example


def _unanswered(chains: Chains) -> Example:
    inputs = Inputs.of(SpeakerEvidence(chains, people_of(chains.analysis).outer))
    shape = inputs.candidates.shape
    return Example(inputs, np.zeros(shape, bool), np.zeros(shape, bool), np.zeros(shape[0], bool))


def _turn_at(chains: Chains, word: int) -> int | None:
    turns = people_of(chains.analysis).outer.turns
    return next((number for number, turn in enumerate(turns) if turn.first <= word <= turn.last), None)


def _entities_by_phrase(chains: Chains) -> Callable[[str], list[int]]:
    """The entities that go by a phrase in the narration. "The man" may be anyone, and so gives none."""
    analysis, people = chains.analysis, people_of(chains.analysis)
    uses: dict[str, Counter[int]] = {}
    for mention in np.flatnonzero(people.is_narration & ~people.is_he_or_she).tolist():
        uses.setdefault(analysis.spelling.lemmas[mention], Counter())[chains.entity_of[mention]] += 1

    def entities(phrase: str) -> list[int]:
        head = " ".join(split_words(phrase).lower).removeprefix("the ")
        counts = Counter[int]() if head in GENERIC_PEOPLE else uses.get(head, Counter())
        return [entity for entity, count in counts.items() if 3 * count >= counts.total()]

    return entities
