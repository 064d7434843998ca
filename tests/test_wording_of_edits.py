"""Edits that read well, the options that hold edits back, and the reasons for a pronoun that stays."""

import json
from dataclasses import replace

import pytest
from helpers import linked

import antecede
from antecede.rewriting.name_confidence import PRODUCT
from antecede.rewriting.phrasing import Phrasing


def last_sentence(marked, **options):
    return linked(marked).rewrite(**options).text.rpartition(". ")[2]


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        # A particular set stays one, and a kind stays a kind.
        ("Tom had [various{JJ} ideas]1. Bo liked [them]1.", "Bo liked the ideas."),
        ("Tom met [a few{JJ} sailors]1. Bo fed [them]1.", "Bo fed the sailors."),
        ("Tom saw [a lot of sailors]1. [They]1 need{VBP} food.", "The sailors need food."),
        ("Tom likes{VBZ} [cats]1. Bo feeds{VBZ} [them]1.", "Bo feeds cats."),
        ("[Pilots{NNS}]1 like{VBP} [their]1 planes.", "Pilots like the pilots' planes."),
        # Capitals.
        ("[Supplier{NN}]1:organization pays{VBZ} [its]1 staff.", "Supplier pays Supplier's staff."),
        ("[Sugar{NN}]1 is sweet. Bo likes{VBZ} [it]1.", "Bo likes sugar."),
        # Words that are needed.
        ("Bo paid [the other{JJ} Party]1:organization. [It]1 left.", "The other Party left."),
        ("Bo saw [another{DT} boat]1. [It]1 sank{VBD}.", "The other boat sank."),
        ("Bo wants{VBZ} [access{NN} to the server]1. Ana has [it]1.", "Ana has access to the server."),
        ("Bo signed [this Agreement]1:abstract. [It]1 ended.", "This Agreement ended."),
        ("Bo read [Section 8(a)]1:abstract. [It]1 ended.", "Section 8(a) ended."),
        ("Bo met [the Dalai Lama]1. [He]1 smiled.", "The Dalai Lama smiled."),
        (
            "Bo got{VBD} [the payments of interest and fees]1. Ana took{VBD} [them]1.",
            "Ana took the payments of interest and fees.",
        ),
        ("Bo met [the managers of property]1. Ana took{VBD} [their]1 keys.", "Ana took the managers' keys."),
        ("[Danish{JJ} ships]1 came. Bo saw [them]1.", "Bo saw the Danish ships."),
        # Agreement.
        ("Bo sold [the shares]1. [It]1 rises{VBZ} and falls{VBZ conj}.", "The shares rise and fall."),
        ("Bo called [the police]1. [They]1 know{VBP}.", "The police know."),
        ("[[Ana]1 and [James]2]3 came. Bo took [their]3 coats.", "Bo took Ana and James's coats."),
        # Names that are no fuller than they need be.
        ("[Anton Leopold Roy]1 came. [Roy]1 sat. [He]1 ate.", "Roy ate."),
        ("[Anton Leopold Roy]1 came. [He]1 ate.", "Anton Leopold Roy ate."),
        ("[Ana Ruiz]1 came. [Ruiz]1 lost{VBD} [her{PRP$}]1 key.", "Ruiz lost Ruiz's key."),
        (
            "[Acme]1:organization grew. Now{RB} [the Company]1 pays{VBZ} [its]1 staff.",
            "Now the Company pays the Company's staff.",
        ),
        # A topic is no predicate.
        ("[This]1 is{cop>valve} [a valve{root}]1. [It]1 leaks{VBZ}.", "The valve leaks."),
        # "My" holds within one voice.
        ("[I]1 met [[my]1 brother]2. [He]2 smiled.", "My brother smiled."),
    ],
)
def test_wording(marked, expected):
    assert last_sentence(marked) == expected


def test_the_topic_of_a_question_is_named():
    document = linked("What{WP nsubj>pump} is{cop>pump} [a heat pump{root}]1? How{RB} does [it]1 work{VB}?")
    assert document.rewrite().text.endswith("How does the heat pump work?")


def test_a_sentence_keeps_its_full_stop():
    document = linked("Bo chose{VBD} [Plan B.]1:abstract\n\n[It]1 failed.")
    assert (document.entities[0].name, document.rewrite().text) == ("Plan B", "Bo chose Plan B.\n\nPlan B failed.")


def test_a_role_is_no_name():
    document = linked("[User]1: [[My]1 laptop]2 broke{VBD}.\n\n[Assistant]3: Bo fixed [it]2.")
    for persons in (False, True):
        text = document.rewrite(first_and_second_person=persons).text
        assert text.startswith("User: My laptop") and text.endswith(("fixed your laptop.", "fixed the laptop."))


@pytest.mark.parametrize(
    ("marked", "reason"),
    [
        ("Bo deleted [the clause]1 in [its]1 entirety.", "idiom"),
        ("[Ana]1 made{VBD} [her{PRP$}]1 way home.", "idiom"),
        ("[The firm]1 is famous in [its]1 own{JJ} right.", "idiom"),
        ("[Acme]1:organization grew. [It]1 differs{VBZ} from{case>Acme} [Acme{obl}]1.", "would stand beside itself"),
        ("[Acme]1:organization grew. [It]1 bought [Acme]2:organization.", "would stand beside itself"),
        ("[The engine]1 failed. [He]1 left.", "does not agree with the name"),
        ("Bo saw [a bus]1. Ana made{VBD} [it]1 home.", "idiom"),
        ("[Tom]1 cut [himself]1.", "reflexive"),
        ("[Tom]1 is late, isn't [he]1?", "only a pronoun fits"),
        ("[Every boy]1 loves{VBZ} [his]1 dog.", "no name or description"),
        ("[Others{NNS}]1 came. [They]1 sat.", "no name or description"),
        ("It rained.", "refers to nothing"),
    ],
)
def test_a_pronoun_that_stays_says_why(marked, reason):
    document = linked(marked)
    rewritten = document.rewrite()
    [skipped] = rewritten.skipped
    assert (rewritten.edits, skipped.reason) == ((), reason)
    assert document.text[skipped.start : skipped.end] == skipped.text


def test_a_phrase_that_only_looks_like_an_idiom_is_rewritten():
    document = linked("[Acme]1:organization sold{VBD} at [its]1 best{JJ amod>price} price.")
    assert document.rewrite().text == "Acme sold at Acme's best price."


def test_an_unsure_pronoun_gives_its_likeliest_name():
    [skipped] = linked("[Ana]1 came. [She]1 sat.", log_odds=0.0).rewrite().skipped
    assert (skipped.reason, skipped.name, skipped.confidence) == ("below the threshold", "Ana", 0.5)


def test_an_entity_can_be_named_once_in_a_sentence():
    document = linked("[Tom]1 lost{VBD} [his]1 key. [He]1 went to [his]1 office.")
    rewritten = document.rewrite(once_per_sentence=True)
    assert rewritten.text == "Tom lost his key. Tom went to his office."
    assert [each.reason for each in rewritten.skipped] == ["named in this sentence"] * 2


@pytest.mark.parametrize(("opening", "closing"), ['""', "“”"])
def test_quoted_speech_can_be_left_alone(opening, closing):
    document = linked(f"[Tom]1 came. [Ana]2 said, {opening}[He]1 ate.{closing} Bo saw [him]1.")
    rewritten = document.rewrite(keep_quotations=True)
    assert rewritten.text == f"Tom came. Ana said, {opening}He ate.{closing} Bo saw Tom."
    assert [each.reason for each in rewritten.skipped] == ["in quoted speech"]
    assert f"{opening}Tom ate." in document.rewrite().text


def test_a_transcript_is_not_quoted_speech():
    document = linked("[Ana]1: [Tom]2 came.\n\n[Bo]3: [He]2 left.")
    assert document.rewrite(keep_quotations=True).text.endswith("Tom left.")


def test_a_description_gives_way_only_to_a_fuller_one():
    document = linked("Bo bought [a heat pump]1. [The pump]1 failed. [The broken{JJ} device]1 leaked.")
    expected = "Bo bought a heat pump. The heat pump failed. The broken device leaked."
    assert document.rewrite(nominals=True).text == expected
    assert document.rewrite().edits == ()


def test_learnt_weights_keep_a_long_run_of_sure_pronouns_and_are_stored():
    document = linked("[Ana]1 came. " + "[She]1 sat. " * 30, log_odds=3.0)
    assert len(document.rewrite(threshold=0.75).edits) == 5
    weights = ((PRODUCT, 0.1), ("weakest link", 0.9))
    learnt = replace(document, setup=document.setup._replace(name_weights=weights))
    assert len(learnt.rewrite(threshold=0.75).edits) == 30
    assert antecede.Document.from_dict(json.loads(json.dumps(learnt.to_dict()))).rewrite() == learnt.rewrite()


def test_an_amount_far_from_its_noun_still_has_words():
    document = linked("Bo met [a lot of sad{JJ} old{JJ} tired{JJ} big{JJ} slow{JJ} sailors]1. [They]1 left.")
    assert Phrasing(document).spellings(0, is_in_same_sentence=False, owns=False)
    assert document.rewrite().edits == ()
