from itertools import product

import numpy as np
import pytest
from helpers import TableScorer, chains_of, labelled, linked, partition
from hypothesis import given, settings
from hypothesis import strategies as st

import antecede
from antecede.characters.speakers.decoding import turn_marginals
from antecede.engines.neural.entity_ranking import EntityRanking


def unscored_chains(marked):
    """The chains that speech alone makes, where the scorer is against every link."""
    return partition(EntityRanking()(labelled(marked).analysis, TableScorer({})))


def speech(document):
    return [(q.text, q.speaker and q.speaker.name, q.addressee and q.addressee.name) for q in document.quotations]


@pytest.mark.parametrize("marks", ['""', "“”", "''", "‘’"])
def test_a_quotation_has_a_speaker_and_an_addressee(marks):
    quotation = f"{marks[0]}The boys' bus isn't here,{marks[1]}"
    assert speech(linked(f"{quotation} [Maria]1 told [Tom]2.")) == [(quotation, "Maria", "Tom")]


def test_untagged_turns_alternate():
    document = linked(
        '"Come in," said [Maria{nsubj}]1.\n\n"Why?" asked [Tom{nsubj}]2.\n\n"It is cold."\n\n"Very well."'
    )
    assert [speaker for _, speaker, _ in speech(document)] == ["Maria", "Tom", "Maria", "Tom"]


def test_speech_runs_over_paragraphs():
    document = linked('[Tom]2 waited.\n\n[Maria]1 said, "It was late.\n\n"Nobody came that night."')
    assert [speaker for _, speaker, _ in speech(document)] == ["Maria", "Maria"]


def test_a_borrowed_term_is_not_speech():
    assert linked('[They]1 called it a "soft launch" at first.').quotations == []


@pytest.mark.parametrize("stamp", ["", "(00:01:15) ", "\\[00:01:15] ", "10:42 "])
def test_labels_tell_who_i_is(stamp):
    marked = f"{stamp}[Maria]1: [I]1 wrote the report.\n{stamp}[Tom]2: [I]2 read it.\n{stamp}[Maria]1: [I]1 know."
    assert unscored_chains(marked) == [[0, 1, 4, 5], [2, 3]]
    document = linked(marked)
    assert speech(document)[1] == ("I read it.", "Tom", "Maria")


def test_fields_are_not_speakers():
    assert linked("Born: 1867\nDied: 1934\nField: physics").quotations == []


def test_the_shipped_model_keeps_a_narrator_as_one_entity():
    text = "I woke early. " + "The wind blew over the roofs and the rain fell on the road. " * 70 + "I went out."
    assert ["I", "I"] in chains_of(antecede.resolve(text))


def test_she_is_not_the_man_who_spoke_before():
    marked = '"Come in," [Roy]1:{} said. "No, thank you," [she{{nsubj>replied}}]2 replied{{conj}}.'
    turns = {gender: labelled(marked.format(gender)).analysis.speech.turns for gender in ("masculine", "feminine")}
    assert [turn.speaker for turn in turns["masculine"]] == [0, 1]
    assert [turn.speaker for turn in turns["feminine"]] == [0]


def test_a_quotation_has_its_attribution_and_a_confidence():
    tagged, untagged = linked('"Come in," said [Maria{nsubj}]1 to [Tom]2.\n\n"Why?"').quotations
    assert tagged.attribution.text == "Maria"
    assert untagged.attribution is None
    assert 0 < untagged.confidence < tagged.confidence <= 1


def test_a_quotation_within_one_has_its_own_speaker():
    document = linked("\"Then [Vera{nsubj>said}]2 said, 'Go home,' and [I]1 went,\" [Tom{nsubj>added}]1 added{conj}.")
    [outer] = document.quotations
    assert [(each.text, each.speaker.name) for each in (outer, *outer.inner)] == [
        (outer.text, "Tom"),
        ("'Go home,'", "Vera"),
    ]
    assert antecede.Document.from_dict(document.to_dict()) == document
    corrected = document.correct(antecede.SetSpeaker(outer.inner[0], document.entities[0].mentions[0]))
    assert corrected.quotations[0].inner[0].speaker.name == "Tom"
    assert (corrected.quotations[0].inner[0].confidence, corrected.quotations[0].confidence) == (1, outer.confidence)


@settings(max_examples=30, derandomize=True, deadline=None)
@given(st.integers(0, 10_000), st.integers(1, 5))
def test_decoding_gives_the_sums_over_every_casting(seed, count):
    random = np.random.default_rng(seed)
    candidates = np.array([random.permutation([0, 1, 2, -2])[:3] for _ in range(count)])
    scores, repeats = random.normal(size=(count, 3)), random.normal(size=(count, 2))
    opens = np.append(True, random.random(count - 1) < 0.2)
    expected, expected_repeats = np.zeros((count, 3)), np.zeros((count, 2))
    for casting in product(range(3), repeat=count):
        cast = candidates[range(count), casting]
        is_repeat = np.array(
            [
                [
                    turn >= back
                    and not opens[turn - back + 1 : turn + 1].any()
                    and cast[turn] == cast[turn - back] >= 0
                    for back in (1, 2)
                ]
                for turn in range(count)
            ]
        )
        odds = np.exp(scores[range(count), casting].sum() + (is_repeat * repeats).sum())
        expected[range(count), casting] += odds
        expected_repeats += odds * is_repeat
    marginals, repeat_marginals = turn_marginals(candidates, scores, repeats, opens)
    assert marginals == pytest.approx(expected / expected[0].sum())
    assert repeat_marginals == pytest.approx(expected_repeats / expected[0].sum())
