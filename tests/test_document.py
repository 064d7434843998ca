"""Explanations, equality, and what importing the package loads."""

import json
import subprocess
import sys
from dataclasses import replace

import pytest
from helpers import TableScorer, labelled, linked

from antecede import Document
from antecede.assembly.building import assemble
from antecede.chaining.first_choice import FirstChoice
from antecede.formats.terminal import show_explanation
from antecede.models.schemes import Confidence
from antecede.resolved.text import Setup


def scored(marked, scores):
    """The document that these scores give under the constraints."""
    text, scorer = labelled(marked), TableScorer(scores)
    chains = FirstChoice(window=20)(text.analysis, scorer)
    setup = Setup("table", "gum", singletons=False, rewrite_threshold=0.5)
    return Document.from_resolved(assemble(text.document.text, chains, scorer, setup, Confidence(), 0.5))


@pytest.fixture
def overruled():
    """The scores would have "She" be the man."""
    return scored("[The pilot]1 came. [The man]2 left. [She]1 sang.", {(2, 1): 5.0, (2, 0): 1.0})


def test_an_explanation_names_the_constraint_and_what_it_ruled_out(overruled):
    pilot, man, she = overruled.all_mentions
    explanation = overruled.explain(she)
    assert (explanation.antecedent, explanation.constraint, explanation.overruled) == (pilot, "another gender", man)
    assert 'decided by the constraint "another gender", which ruled out "The man" at 16' in show_explanation(
        overruled, explanation
    )


def test_a_forced_link_overrules_nothing():
    document = scored("[Ana]1: [I]1 came.\n[Bo]2: Good.\n[Ana]1: Yes.", {})
    explanation = document.explain(document.all_mentions[1])
    assert (explanation.constraint, explanation.overruled) == ("labelled speaker", None)
    assert 'decided by the constraint "labelled speaker"\n' in show_explanation(document, explanation)


def test_a_link_that_the_scores_chose_has_no_constraint():
    document = scored("[The pilot]1 came. [She]1 sang.", {(1, 0): 1.0})
    explanation = document.explain(document.mentions[1])
    assert (explanation.antecedent.text, explanation.constraint, explanation.overruled) == ("The pilot", None, None)
    assert "constraint" not in show_explanation(document, explanation) + json.dumps(document.to_dict())


def test_constraints_are_stored_in_the_form_that_the_server_promises(overruled):
    from antecede.integrations.server.schema import WholeDocument

    stored = json.loads(json.dumps(overruled.to_dict()))
    assert Document.from_dict(stored).explain_all() == overruled.explain_all()
    she = WholeDocument.model_validate(stored | {"id": None}).entities[0].mentions[1]
    assert (she.constraint, she.overruled) == ("another gender", 1)


def test_the_viewer_says_which_constraint_decided(browser, overruled):
    page = browser.new_page()
    page.set_content(overruled.to_html())
    page.click("mark:text('She')")
    assert "Decided by the constraint “another gender”, which ruled out The man." in page.text_content(".reasons")
    page.click("mark:text('The pilot')")
    assert "constraint" not in page.text_content(".reasons")


def test_equality_covers_quotations_and_syntax():
    document = linked('"[I]1 came," [Ana]1 told [Bo]2.')
    [quotation] = document.quotations
    assert quotation.speaker.name == "Ana"
    assert document == Document.from_dict(document.to_dict())
    assert document != replace(document, quotations=[])
    assert document != replace(document, quotations=[replace(quotation, speaker=None)])
    assert document != replace(document, syntax=replace(document.syntax, upos=["X"] * len(document.syntax.upos)))


def test_only_what_is_used_is_imported():
    program = (
        "import sys, antecede; print(*sys.modules); antecede.resolve('Ana said that she came.'); print(*sys.modules)"
    )
    output = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stdout
    on_import, on_first_result = (set(line.split()) for line in output.splitlines())
    assert not on_import & {"numpy", "onnxruntime", "pydantic"}
    assert "onnxruntime" in on_first_result
    assert not on_first_result & {"antecede.viewer", "antecede.rewriting", "antecede.conversation", "antecede.corpora"}
