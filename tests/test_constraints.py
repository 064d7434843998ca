"""Every chainer obeys every constraint, and the neural engine's own ranking."""

import re
from collections import Counter
from itertools import combinations
from pathlib import Path

import pytest
from helpers import TableScorer, labelled, partition
from hypothesis import given
from hypothesis import strategies as st

from antecede.chaining.chains import Chains, Link, training_candidates
from antecede.chaining.constraints import CONSTRAINTS
from antecede.chaining.constraints.agreement import is_another_person
from antecede.chaining.first_choice import FirstChoice
from antecede.engines.cocktail.partition import HillClimbing
from antecede.engines.neural.entity_ranking import EntityRanking
from antecede.engines.tracker.greedy_chain import GreedyChain
from antecede.english.names import NameRelation, parse_name, relate_people
from antecede.evidence import NULL

CHAINERS = [EntityRanking(), GreedyChain(compare_latest=True), HillClimbing(), FirstChoice(window=64)]
every_chainer = pytest.mark.parametrize("chainer", CHAINERS, ids=lambda chainer: type(chainer).__name__)
# In each, the scores would link the last mention to the first.
OPPOSED = {
    "another person's name": "[Ana Roy]1 left. [Eva Roy]2 stayed.",
    "another gender": "[Mr. Roy]1 left. [She]2 stayed.",
    "a name of another gender": "[Ana]1:feminine left. [He]2 stayed.",
    "another part in the turn": '"[I]1 left when [you]2 came."',
    "the subject of its verb": "[The cook]1 came and thanked{conj} [him{obj>thanked}]2.",
    "another person in the sentence": "[The cook]1 wrote to [the pilot]2.",
    "another speaker": "[Ana]1: Hello.\nBo: [I]2 came.\nAna: Good.\nBo: Yes.",
}


def chain(marked, scores=None, chainer=CHAINERS[0], constraints=CONSTRAINTS):
    return chainer(labelled(marked).analysis, TableScorer(scores or {}), constraints)


@every_chainer
@pytest.mark.parametrize("name", OPPOSED)
def test_a_constraint_overrules_a_score_and_is_named(chainer, name):
    assert partition(chain(OPPOSED[name], {(1, 0): 1}, chainer, constraints=())) == [[0, 1]]
    chains = chain(OPPOSED[name], {(1, 0): 1}, chainer)
    assert partition(chains) == [[0], [1]]
    assert (chains.links[1].constraint, chains.links[1].overruled) == (name, 0)


@every_chainer
def test_a_sure_score_outweighs_what_discourages_but_not_what_forbids(chainer):
    assert partition(chain(OPPOSED["a name of another gender"], {(1, 0): 9}, chainer)) == [[0, 1]]
    assert partition(chain(OPPOSED["another gender"], {(1, 0): 40}, chainer)) == [[0], [1]]


@every_chainer
def test_the_next_best_antecedent_takes_an_overruled_ones_place(chainer):
    chains = chain("[Mrs. Lee]1 came. [Mr. Roy]2 left. [She]1 stayed.", {(2, 1): 2, (2, 0): 1}, chainer)
    assert partition(chains) == [[0, 2], [1]]
    assert chains.links[2].overruled == 1


@every_chainer
def test_a_labelled_speakers_i_needs_no_score(chainer):
    chains = chain("[Ana]1: [I]1 came.\n[Bo]2: [I]2 left.\n[Ana]1: Good.", {(3, 1): 9}, chainer)
    assert partition(chains) == [[0, 1, 4], [2, 3]]
    assert chains.links[3].constraint == "labelled speaker"


@every_chainer
@pytest.mark.parametrize(
    "marked",
    [
        "[The cook]1 cut [himself]1.",
        "[The cook]1 took the knives with [him]1.",
        "[The cook]1 took [his]1 knives.",
        "[Timothy Roy]1 left. [Tim]1 stayed.",
        "[Eric Blair]1, [George{appos>Eric} Orwell]1, left.",
        "[The cook{nsubj>pilot}]1 is{cop>pilot} [a pilot{root}]1.",
    ],
)
def test_what_grammar_allows_or_the_text_equates_is_left_alone(chainer, marked):
    assert partition(chain(marked, {(1, 0): 1}, chainer)) == [[0, 1]]


PEOPLE = ["Mr. Roy", "Mrs. Roy", "He", "She", "Mr. Lee", "Mrs. Lee"]


@every_chainer
@given(people=st.lists(st.sampled_from(PEOPLE), min_size=2, max_size=9), data=st.data())
def test_whatever_the_scores_no_entity_has_two_genders_or_two_surnames(chainer, people, data):
    pairs = [(later, earlier) for earlier, later in combinations(range(len(people)), 2)]
    scores = data.draw(st.fixed_dictionaries(dict.fromkeys(pairs, st.floats(-5, 20))))
    entities = partition(chain(" ".join(f"[{person}]1 left." for person in people), scores, chainer))
    assert sorted(mention for entity in entities for mention in entity) == list(range(len(people)))
    for entity in entities:
        assert len({people[mention].startswith(("Mrs", "She")) for mention in entity}) == 1
        assert len({people[mention][-3:] for mention in entity if "." in people[mention]}) <= 1


def test_the_docs_list_exactly_these_constraints():
    page = (Path(__file__).parents[1] / "docs" / "constraints.md").read_text("utf-8")
    assert re.findall(r"(?m)^\| (.+?) \| (?:Forces|Forbids|Discourages) ", page) == [each.name for each in CONSTRAINTS]


@pytest.mark.parametrize(
    ("one", "other", "relation"),
    [
        ("ana roy", "roy", NameRelation.PART),
        ("a. roy", "ana roy", NameRelation.SAME),
        ("dr. roy", "mr. roy", NameRelation.OTHER_TITLE),
        ("mrs. roy", "miss roy", NameRelation.CONFLICTING),
        ("ana roy", "eva roy", NameRelation.CONFLICTING),
        ("ana", "eva", NameRelation.UNRELATED),
    ],
)
def test_how_two_peoples_names_relate(one, other, relation):
    one, other = parse_name(one.split()), parse_name(other.split())
    assert relate_people(one, other) == relate_people(other, one) == relation


def test_probability_is_summed_over_an_entitys_mentions():
    scores = {(1, 0): 3, (3, 0): 1, (3, 1): 1, (3, 2): 1.3}
    assert partition(chain("[Ana]1 came. [She]1 sat. [Eva]2 came. [She]1 left.", scores)) == [[0, 1, 3], [2]]


def test_training_sees_the_candidates_that_a_faultless_chainer_would():
    text = labelled("[Ana]1 left. " + "[Bo]2 came. " * 8 + "[Ana]1 wrote.")
    chains, seen = Chains(text.analysis), []
    for block in chains.blocks(2):
        pairs = chains.candidates(block, 3)
        seen += zip(pairs.anaphors.tolist(), pairs.antecedents.tolist(), strict=True)
        for mention in block.tolist():
            chains.add(Link({0: NULL, 1: NULL, 9: 0}.get(mention, mention - 1), 0, []))
    blocks = training_candidates(text.analysis, text.entities.tolist(), 2, 3)
    assert [pair for each in blocks for pair in zip(each.anaphors, each.antecedents, strict=True)] == seen
    assert (9, 0) in seen
    assert (9, 1) not in seen


def test_a_rare_name_vouches_for_another_only_if_it_fits_the_usual_ones():
    def name(text):
        return parse_name(text.split())

    assert not is_another_person(name("miss lee"), Counter({name("ana"): 90, name("ana lee"): 1}))
    assert is_another_person(name("miss lee"), Counter({name("ana roy"): 90, name("ana lee"): 1}))
