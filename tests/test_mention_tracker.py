"""The worked examples of "Tracking Mentions to Put Them in Chains", and Greedy-Chain on scores given by hand."""

from dataclasses import replace

import numpy as np
import pytest
from helpers import TableScorer, chains_of, labelled, pair, partition, resolver_for

from antecede.corpora.annotation import AnnotatedEntity, AnnotatedMention, AnnotatedText
from antecede.engines.tracker.greedy_chain import GreedyChain
from antecede.engines.tracker.head_word import HEAD_WORD
from antecede.engines.tracker.maximum_entropy import MaxentScorer
from antecede.engines.tracker.stored import BaselineModel
from antecede.engines.tracker.templates import LEXICAL, MODELS, templates_of
from antecede.evidence import NULL, Pairs
from antecede.evidence.table import AROUND, BETWEEN
from antecede.metrics.scorer import ace_scores
from antecede.training.tracker.maximum_entropy import MaxentOptions, fit_weights
from antecede.training.tracker.regression import CUTOFF, find_features

GOLDWATER = (
    "And yet, when [Goldwater]1 ran for president as [the [Republican]2:organization nominee]1 in nineteen sixty four, "
    "[he]1 was regarded as an extremist."
)
SENTENCE_1 = "When [his girlfriend]1, [Sherri{appos>girlfriend} Weiss]1, asks{VBZ} him to go with her, he agrees."
SENTENCE_2 = (
    "Blunt and colorful, Goldwater was admired at the end by leaders of both political parties, including President "
    "Clinton, whose [wife]1:person, [Hillary{appos>wife}]1, worked for the [Goldwater]2 campaign "
    "as a [teenager]1. That he was is clear."
)


def evidence(pairs, *names):
    return [pairs.label(name, 0) for name in names]


def test_the_goldwater_sentence_by_the_papers_walk_through():
    scores = TableScorer({(1, 0): 1.0, (3, 0): 2.0, (3, 2): 0.5})
    assert partition(GreedyChain()(labelled(GOLDWATER).analysis, scores, constraints=())) == [[0, 1, 3], [2]]


def test_the_shipped_tracker_links_he_to_goldwater():
    text = labelled(GOLDWATER)
    document = resolver_for("maxent")(text.document.text, mentions=text.analysis.mentions.spans)
    [chain] = chains_of(document)
    assert (chain[0], chain[-1]) == ("Goldwater", "he")


def test_sentence_1_is_an_apposition_and_sentence_2_has_the_comma():
    assert evidence(pair(labelled(SENTENCE_1), 1, 0), "appositive", "comma") == ["yes", "yes"]
    assert evidence(pair(labelled(SENTENCE_2), 1, 0), "comma") == ["yes"]


def test_table_5():
    pairs = pair(labelled(SENTENCE_2), 3, 1)
    common = evidence(pairs, "appositive", "comma", "sentence_distance", "edit_distance", "head_distance")
    assert common == ["no", "no", "0", "far", "5-10"]
    assert evidence(pairs, "antecedent_type", "antecedent_level", "antecedent_head_length") == ["person", "name", "1"]
    assert evidence(pairs, "anaphor_type", "anaphor_level", "anaphor_head_length") == ["person", "nominal", "1"]
    for side in ("antecedent", "anaphor"):
        assert evidence(pairs, f"{side}_hypernym_6", f"{side}_hypernym_5", f"{side}_morph") == [
            "person",
            "organism",
            "direct",
        ]
    assert " ".join(evidence(pairs, *AROUND)) == "whose wife , , worked for campaign as a . that he"


def test_table_6():
    pairs = pair(labelled(SENTENCE_2), 3, 2)
    assert evidence(pairs, "head_distance", "antecedent_morph", "antecedent_hypernym_6") == ["3", "absent", "none"]
    assert evidence(pairs, *BETWEEN) == ["campaign", "as", "a", "none", "none", "none"]
    assert set(evidence(pairs, *AROUND)) == {"none"}


def test_string_evidence():
    text = labelled(
        "[Bill Clinton]1 joined [the World Health Organization]2:organization. "
        "[Clinton]1 left [the WHO]2 and [the geese{NNS}]3."
    )
    assert evidence(pair(text, 2, 0), "exact_match", "substring_match", "overlap_heads", "alias") == [
        "no",
        "yes",
        "1",
        "part",
    ]
    assert evidence(pair(text, 3, 1), "acronym") == ["yes"]
    assert evidence(pair(text, 4, 1), "acronym", "anaphor_morph", "anaphor_number") == ["no", "morphed", "plural"]


@pytest.mark.parametrize(
    ("response", "value"),
    [(["Gh", "n", "R"], 84.4), (["Gn", "h", "R"], 96.9), (["Gn", "Rh"], 96.9), (["GnhR"], 33.3), (["Gnh", "R"], 100)],
)
def test_ace_values(response, value):
    levels = {"G": "name", "R": "name", "n": "nominal", "h": "pronoun"}

    def document(chains):
        entities = []
        for chain in chains:
            spans = [("GRnh".index(letter), "GRnh".index(letter) + 1) for letter in chain]
            kind = "organization" if chain[0] == "R" else "person"
            mentions = [AnnotatedMention((s,), s, kind, levels[letter]) for s, letter in zip(spans, chain, strict=True)]
            entities.append(AnnotatedEntity(chain, mentions))
        return AnnotatedText("", "GRnh", entities)

    assert round(100 * ace_scores([(document(["Gnh", "R"]), document(response))])[0], 1) == value
    key = document(["Gnh", "R"])
    key.entities[1] = replace(key.entities[1], generic=True)
    assert ace_scores([(key, document(["Gnh"]))]) == (1, (1, 1, 1))


class TestGreedyChain:
    @pytest.fixture
    def analysis(self):
        return labelled("[Ana]1 sang. [She]1 left. [The singer]1 slept. [Bo]2 came. [Ana]1 woke.").analysis

    def test_only_canonical_mentions_stand_for_an_entity(self, analysis):
        scores = TableScorer({(1, 0): 2, (2, 1): 2})
        assert partition(GreedyChain()(analysis, scores, constraints=()))[:2] == [[0, 1], [2]]
        assert partition(GreedyChain(compare_latest=True)(analysis, scores, constraints=()))[0] == [0, 1, 2]

    def test_each_level_has_its_threshold(self, analysis):
        scores = TableScorer({(1, 0): -1, (2, 0): -1, (4, 0): 1})
        assert partition(GreedyChain((0.5, 0.5, 0.2))(analysis, scores, constraints=()))[0] == [0, 1, 4]

    def test_a_single_mention_is_closed_to_links(self, analysis):
        assert len(partition(GreedyChain()(analysis, TableScorer({(1, 0): 2, (0, NULL): 5}), constraints=()))) == 5

    def test_the_look_to_the_right_closes_what_nothing_wants(self, analysis):
        scores, thresholds = TableScorer({(1, 0): -1}), (0.5, 0.5, 0.2)
        assert len(partition(GreedyChain(thresholds)(analysis, scores, constraints=()))) == 5
        assert len(partition(GreedyChain(thresholds, look_right=False)(analysis, scores, constraints=()))) == 4

    def test_the_second_pass_reaches_beyond_the_window(self, analysis):
        scores = TableScorer({(4, 0): 2})
        assert [0, 4] in partition(GreedyChain(window=2)(analysis, scores, constraints=()))
        assert [0] in partition(GreedyChain(window=2, second_pass=False)(analysis, scores, constraints=()))


def baseline(text, **settings):
    return partition(BaselineModel(obeys_constraints=False, **settings).engine().chain(labelled(text).analysis))


def test_the_baselines_spelling_rules_work_on_words():
    text = "[India]1:place and [Indiana]2:place. [Bill Clinton]3 saw [the door]4. [Clinton]3 shut [the door]4."
    assert baseline(text, last_name="nobody") == [[0], [1], [2, 4], [3, 5]]


@pytest.mark.parametrize(("last_name", "chain"), [("nobody", [0]), ("he_and_she", [0, 2]), ("all", [0, 2, 3, 4])])
def test_whom_the_last_name_rule_serves(last_name, chain):
    text = "[Maria]1 sang in [Paris]2:place. [She]1 thanked [me]3 and [the cook]4."
    assert baseline(text, last_name=last_name)[0] == chain


def test_the_head_word_baseline_groups_by_head_alone():
    text = labelled("[The door]1 stopped [him]2. [He]3 shut [a door]4 in [India]5.")
    assert partition(HEAD_WORD.chain(text.analysis)) == [[0, 3], [1, 2], [4]]


def test_same_word_count_reads_every_noun_of_the_mention():
    text = labelled("[The harbour pilot]1 left the harbour. The harbour slept, and [the cook]2 too.")
    assert evidence(pair(text, 1, 0), "antecedent_mention_word_count", "anaphor_mention_word_count") == ["3", "1"]


@pytest.mark.parametrize(
    ("one", "other", "expected"),
    [
        ("Bill Clinton", "Bill Clinton", ["0", "yes", "0"]),
        ("Bill Clinton", "Clinton", ["1", "yes", "1"]),
        ("Bill Clinton", "Hillary Clinton", ["2+", "no", "1"]),
        ("Indiana", "India", ["all", "no", "1"]),
        ("Clinton", "the old cook", ["one_has_none", "no", "3-4"]),
        ("I", "the cook", ["neither_has_any", "no", "2"]),
        ("the old cook", "a cook", ["neither_has_any", "yes", "2"]),
    ],
)
def test_spelling_is_compared_word_by_word(one, other, expected):
    pairs = pair(labelled(f"[{one}]1 met [{other}]2."), 1, 0)
    assert evidence(pairs, "unshared_capitals", "word_run_match", "word_edit_distance") == expected


def test_the_base_model_sees_no_wordnet_or_context_even_against_null():
    assert LEXICAL.isdisjoint(column for side in MODELS["BM"] for template in side for column in template)


def test_training_keeps_frequent_features_and_scores_both_directions():
    text = labelled("[Ana]1 met [Bo]2. [Ana]1 thanked [Bo]2 in [Paris]3.")
    recipe = MaxentOptions(templates_of([("exact_match", "exact_match")], MODELS["BM"].null), regularisation=1)
    assert list(fit_weights([text] * (CUTOFF // 2 - 1), recipe)[0]["exact_match"]) == ["no"]
    scorer = MaxentScorer(*fit_weights([text] * CUTOFF, recipe))
    same, reverse, other, single, repeated = scorer.score(
        Pairs(text.analysis, np.array([2, 0, 1, 4, 0]), np.array([0, 2, 0, NULL, NULL]))
    )
    assert same == reverse > 0 > other
    assert single > repeated


def test_one_mention_in_many_pairs_does_not_pass_the_cutoff():
    text = labelled("[Ana]1 sang. " * 2 * CUTOFF + "[Bo]2 left.")
    pairs = Pairs(text.analysis, *np.tril_indices(len(text.entities), -1))

    def heads(by_mentions):
        return [each.values for each in find_features([pairs], [("anaphor_head",) * 2], by_mentions=by_mentions)]

    assert (heads(False), heads(True)) == (["ana", "bo"], ["ana"])
