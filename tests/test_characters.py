"""The second pass, on texts whose first-pass scores are given."""

import numpy as np
import pytest
from helpers import TableScorer, labelled, partition
from hypothesis import given, settings
from hypothesis import strategies as st

from antecede.analysis.letters import find_letters
from antecede.characters.gathering import DRIFTED
from antecede.engines.engine import Engine
from antecede.engines.neural.entity_ranking import EntityRanking
from antecede.evidence import NULL
from antecede.models.schemes import Confidence


def revised(marked, scores=None):
    engine = Engine("neural", TableScorer(scores or {}, default=-9.0), EntityRanking(), Confidence())
    text = labelled(marked)
    text.analysis.letters = find_letters(text.document.text)
    return engine.chain(text.analysis)


def marked_partition(marked):
    entities = np.array(labelled(marked).entities)
    return sorted(np.flatnonzero(entities == entity).tolist() for entity in set(entities.tolist()))


def test_a_name_joins_its_only_possible_bearer():
    chains = revised("[Ana Roy]1 left. [Tom]2 came. [Ana]1 wrote. [Tom]2 read.")
    assert partition(chains) == [[0, 2], [1, 3]]
    assert [link.constraint for link in chains.links[2:]] == ["the only full name", "the same name"]


ANSWERED = (
    '"Come here, [Pidge{vocative}]1," said [Tom{nsubj}]2.\n\n"No," said [Vera{nsubj}]1.\n\nIt rained. ' + "On. " * 20
)
CASTS = {
    "a shared surname": "[Ana Roy]1 left. [Eva Roy]2 came. [Roy]3 wrote.",
    "a title or none": "[Tom Roy]1 left. [Mr. Tom Roy]1 came. [Tom Roy]1 sat. [Mrs. Tom Roy]2 wrote.",
    "a nickname": "[Margaret Roy]1 left. [Peggy]1 came.",
    "a given name and a surname": "[Eva]1 left. [Miss Roy]1 came. [Eva Roy]1 sat.",
    "two in a list": "[Mr. Roy]1 and [Tom{conj>Mr.} Roy]2 left.",
    "two who speak to each other": '"Go," said [Mr. Roy]1.\n\n"No," said [Mr. Tom Roy]2.',
    "a married name": "[Miss Lund]1 married [Mr. Roy]2. [Mrs. Roy]1 left.",
    "a marriage that may be": "[Miss Lund]1 would have married [Mr. Roy]2. [Mrs. Roy]3 left.",
    "a name that one answers to": (ANSWERED + "\n\n") * 3,
    "a play's short labels": "[Hal]1. Is [Oswald]2 here?\n\n[Osw]2. [I]2 am, [Halvard]1.\n\n[Hal]1. Are [you]3?",
    "a standing epithet": "[Captain Roy]1 came. " * 4 + "[The captain]1:person left. [Tom]2 sat. " * 8,
}


@pytest.mark.parametrize("marked", CASTS.values(), ids=CASTS)
def test_the_cast(marked):
    assert partition(revised(marked)) == marked_partition(marked)


def test_a_place_that_is_once_taken_for_a_person_stays_apart():
    marked = "[Ana Holt]1 left. [Holt]2:place is near. [Holt]2 is old. [Holt]2 is cold. [Holt]3 is far."
    chains = revised(marked, {(2, 1): 9, (3, 2): 9, (4, 3): 9})
    assert partition(chains) == [[0], [1, 2, 3, 4]]


def test_a_chain_that_drifts_is_cut_at_its_weakest_link_and_doubted():
    marked = "[I]1 woke. [I]1 sat. [Tom]2 came. [He]2 ate. [He]2 left. [I]1 slept."
    chains = revised(marked, {(1, 0): 9, (3, 2): 6, (4, 3): 7, (5, 4): 2})
    assert partition(chains) == [[0, 1, 5], [2, 3, 4]]
    assert chains.links[5].constraint == "one narrator"
    assert chains.links[4].log_odds < 1 < chains.links[1].log_odds


def test_a_narrator_does_not_join_a_character_through_one_link():
    chains = revised("[I]1 woke. [I]1 sat. [Tom]2 came. [I]1 slept.", {(1, 0): 9, (2, 1): 3, (3, 2): 9})
    assert partition(chains) == [[0, 1, 3], [2]]
    assert chains.links[2].constraint == DRIFTED


def test_the_narrator_is_named_by_those_who_address_them():
    scene = '[I]1 sat. [Tom]2 came.\n\n"Well, [Nadia{vocative}]1?" said [Tom{nsubj}]2.\n\n"No," [I{nsubj}]1 said.\n\n'
    assert partition(revised(scene * 2)) == marked_partition(scene * 2)


def test_talk_without_labels_has_no_one_narrator():
    marked = "[I]1 met [you]2 in May.\n\n[I]2 saw [you]1 first."
    assert partition(revised(marked, {(2, 1): 5, (3, 0): 5})) == marked_partition(marked)


def test_a_letter_in_the_narration_has_its_own_writer():
    marked = "[I]1 read on.\n\nDear [Ana]3,\n\n[I]2 am ill.\n\nYours truly,\n[Tom]2\n\n[I]1 wept."
    assert partition(revised(marked, {(2, 0): 3})) == marked_partition(marked)


def test_a_heading_changes_the_voice():
    marked = "[Ana]1's Diary\n\n[I]1 woke. [I]1 met [Tom]2.\n\n[Tom]2's Diary\n\n[I]2 slept. [Ana]1 woke [me]2."
    assert partition(revised(marked)) == marked_partition(marked)


def test_a_chapter_alone_does_not():
    marked = "Chapter 1\n\n[I]1 woke. [I]1 met [Tom]2.\n\nChapter 2\n\n[I]1 slept. [Tom]2 woke [me]1."
    assert partition(revised(marked)) == marked_partition(marked)


def test_a_turns_pronouns_go_to_its_speaker_and_its_addressee():
    marked = '"Come in," said [Ana{nsubj}]1.\n\n"Why?" asked [Tom{nsubj}]2.\n\n"[I]1 like [you]2."\n\n"[I]2 know."'
    chains = revised(marked, {(2, 1): 1, (4, 2): 1})
    assert partition(chains) == marked_partition(marked)
    assert chains.links[2].constraint == "the speaker"


def test_a_pronoun_that_reaches_nobody_is_scored_against_the_cast():
    marked = "[Mr. Roy]1 came. " * 3 + "[The dog]2 sat. " * 120 + "[He]1 left."
    chains = revised(marked, {(123, 2): -1})
    assert chains.entity_of[123] == 0
    assert chains.links[123].constraint == "a second look at the cast"


PARAGRAPHS = st.sampled_from(
    [
        "[Ana Roy]1 met [Mr. Roy]1.",
        "[I]1 saw [her]1 with [the doctor]1.",
        "[He]1 told [Ana]1.",
        '"[I]1 like [you]1, [Tom{vocative}]1," said [she{nsubj}]1.',
        '"Did [you]1 see [him]1?"',
        "\"'[I]1 will go,' [Tom]1 said to [me]1.\"",
        "[Tom]1's Diary",
    ]
)


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.lists(PARAGRAPHS, min_size=1, max_size=14), st.integers(0, 99))
def test_the_chains_stay_a_partition_whose_links_lead_back_within_each_entity(paragraphs, seed):
    random = np.random.default_rng(seed)
    scores = {(later, earlier): random.normal(-1, 3) for later in range(60) for earlier in range(later)}
    chains = revised("\n\n".join(paragraphs), scores)
    assert sorted(mention for members in chains.members.values() for mention in members) == list(
        range(len(chains.links))
    )
    for entity, members in chains.members.items():
        assert entity == min(members)
        for mention in members:
            antecedent = chains.links[mention].antecedent
            assert chains.entity_of[mention] == entity
            assert antecedent == NULL if mention == entity else (antecedent < mention and antecedent in members)
