"""Reasons in plain words, and rivals as probabilities."""

import re
from dataclasses import replace

import pytest
from helpers import STORY, linked

from antecede.chaining.constraints import CALLERS_CONSTRAINTS, CONSTRAINTS
from antecede.evidence import COLUMNS
from antecede.formats.terminal import show_explanation
from antecede.resolved.phrases import CONSTRAINT_PHRASES, constraint_phrase, evidence_phrase, with_mentions


def test_no_column_is_left_as_a_code():
    for name, column in COLUMNS.items():
        for label in column.labels or ["word"]:
            phrase = with_mentions(evidence_phrase(f"{name}={label} & same_type=yes"), "she", "Ana")
            assert not re.search(r"[_={}]|\d[-+]", phrase), phrase


def test_every_constraint_has_a_phrase():
    assert {each.name for each in (*CONSTRAINTS, *CALLERS_CONSTRAINTS)} <= CONSTRAINT_PHRASES.keys()


def test_what_the_table_lacks_is_worded_from_its_name():
    assert evidence_phrase("chapter_distance=10+") == "chapter distance: 10 or more"
    assert evidence_phrase("anaphor_mood=very_sad") == "mood: very sad, for {this}"
    assert constraint_phrase("another ship") == "the rule “another ship” applies"
    assert constraint_phrase("a correction: merge") == "a correction put it here"


def test_a_mention_that_looks_like_a_placeholder_stays_as_it_is():
    assert with_mentions("{this} follows {other}", "{other}", "Ana") == "“{other}” follows “Ana”"


def test_every_engine_explains_in_words(resolver):
    document = resolver(STORY)
    phrases = [phrase for each in document.explain_all() for phrase, _ in each.evidence_in_words]
    assert phrases
    assert not any("=" in phrase for phrase in phrases)


def test_rivals_are_other_entities_which_share_what_the_confidence_leaves():
    document = linked("[Ana]1 met [Eva]2. [Eva]2 saw [Ana]1. [She]1 sang.", log_odds=1.0)
    records = [*document.records[:4], document.records[4]._replace(candidates=[(0, 9.0), (2, 0.5), (1, 0.0)])]
    document = replace(document, records=records)
    explanation = document.explain(document.mentions[4])
    eva, other = explanation.rivals
    assert (eva.mention, other.mention) == (document.mentions[2], None)
    assert explanation.mention.confidence + eva.probability + other.probability == pytest.approx(1)
    assert f'rival: Eva ("Eva" at 13), {eva.probability:.0%}' in show_explanation(document, explanation)
