"""Corrections of documents that are built by hand."""

import json
import pickle
from pathlib import Path

import pytest
from helpers import chains_of, linked
from hypothesis import given, settings
from hypothesis import strategies as st

import antecede
from antecede import AddMention, Document, MergeEntities, MoveMention, RemoveMention, RenameEntity, SetSpeaker
from antecede.corrections.files import FiledText, read_texts
from antecede.resolved.corrections import ConfirmMention

MIXED = "[Ana Ruiz]1 met [Eva Lind]2. [Lind]1 smiled. [She]1 waved [[her{PRP$}]1 hat]3. [Ruiz]1 left. [She]1 ran."
SPEECH = (
    '[Ana]1 met [Eva]2. "[I]1 lost [[my]1 key]3," [she{nsubj>said}]1 said{root}. '
    "[[Ana]1 and [Eva]2]4 left. [They]4 ran."
)


def at(document, text, nth=0):
    return [mention for mention in document.all_mentions if mention.text == text][nth]


def span_of(document, text):
    start = document.text.index(text)
    return start, start + len(text)


def test_pronouns_move_with_the_mention_that_they_hang_on():
    document = linked(MIXED)
    corrected = document.correct(MoveMention(at(document, "Lind"), at(document, "Eva Lind")))
    assert chains_of(corrected) == [["Ana Ruiz", "Ruiz", "She"], ["Eva Lind", "Lind", "She", "her"]]
    assert [entity.aliases for entity in corrected.entities] == [("Ruiz",), ("Lind",)]
    assert "Eva Lind waved Eva Lind's hat. Ruiz left. Ana Ruiz ran." in corrected.rewrite().text
    why = corrected.explain(at(document, "Lind"))
    assert (why.constraint, why.antecedent.text, why.overruled.text) == ("a correction: move", "Eva Lind", "Ana Ruiz")
    assert corrected.explain(at(document, "Ruiz")).antecedent.text == "Ana Ruiz"
    assert document == linked(MIXED)


def test_a_mention_can_move_alone_and_a_placed_pronoun_follows_nothing():
    document = linked(MIXED)
    lind, eva = at(document, "Lind"), at(document, "Eva Lind")
    assert chains_of(document.correct(MoveMention(lind, eva, with_pronouns=False)))[1] == ["Eva Lind", "Lind"]
    placed = document.correct([MoveMention(at(document, "She"), lind), MoveMention(lind, eva)])
    assert chains_of(placed)[1] == ["Eva Lind", "Lind"]


def test_a_split_keeps_the_other_ids_and_the_gender_follows():
    document = linked("[Ana]1 met [Bo]2. [Cy]1 came. [He]1 sat.")
    corrected = document.correct(MoveMention(at(document, "Cy"), None))
    described = [(entity.id, entity.name, entity.gender) for entity in corrected.all_entities]
    assert described == [(0, "Ana", None), (1, "Bo", None), (2, "Cy", "masculine")]


def test_a_merge_keeps_both_names_through_later_corrections():
    document = linked("[Eric Blair]1 wrote. [Blair]1 left. [Orwell]2 came. [He]2 sat in [the room]3.")
    merged = document.correct(MergeEntities(at(document, "Orwell"), at(document, "Blair")))
    assert merged.explain(at(document, "Orwell")).constraint == "a correction: merge"
    [entity] = merged.correct(RemoveMention(at(document, "He"))).entities
    assert (entity.id, entity.name_counts) == (0, (("Eric Blair", 1), ("Blair", 1), ("Orwell", 1)))


def test_removing_and_adding_mentions():
    document = linked("[Ana]1 came. [The pilot]1 sat. [She]1 thanked the crew and it rained on her.")
    removed = document.correct(RemoveMention(at(document, "The pilot")))
    assert removed.explain(at(document, "She")).antecedent.text == "Ana"
    added = removed.correct([AddMention(span_of(document, "her"), to=document.entities[0])])
    assert added.rewrite().text.endswith("Ana thanked the crew and it rained on Ana.")
    crew = added.correct(AddMention(span_of(document, "the crew"), type="person")).all_entities[-1]
    assert (crew.name, crew.type, crew.mentions[0].head, crew.is_named) == ("the crew", "person", "crew", False)


def test_a_given_name_is_used_in_rewriting_and_survives_storage_and_merging():
    document = linked("[The pilot]1 came. [She]1 sat. [Ruiz]2 left.")
    renamed = Document.from_dict(document.correct(RenameEntity(document.entities[0], "Ana Ruiz")).to_dict())
    assert renamed.rewrite(nominals=True).text == "Ana Ruiz came. Ana Ruiz sat. Ruiz left."
    [entity] = renamed.correct(MergeEntities(at(document, "She"), into=at(document, "Ruiz"))).entities
    assert (entity.name, entity.aliases, entity.is_named) == ("Ana Ruiz", ("Ruiz",), True)


def test_a_quotation_and_its_i_follow_the_mention_that_speaks():
    document = linked(SPEECH)
    assert document.quotations[0].speaker.name == "Ana"
    corrected = document.correct(MoveMention(at(document, "she"), at(document, "Eva")))
    assert corrected.quotations[0].speaker.name == "Eva"
    assert chains_of(corrected)[1] == ["Eva", "I", "my", "she", "Eva"]


def test_a_speaker_that_was_set_stays():
    document = linked(SPEECH)
    corrected = document.correct(SetSpeaker(document.quotations[0], at(document, "Eva")))
    assert "Eva lost Eva's key" in corrected.rewrite(first_and_second_person=True).text
    reloaded = Document.from_dict(corrected.to_dict())
    assert reloaded.correct(MoveMention(at(document, "she"), None)).quotations[0].speaker.name == "Eva"
    assert reloaded.correct(SetSpeaker(span_of(document, "lost"), None)).quotations[0].speaker is None


def test_groups_follow_their_members():
    document = linked(SPEECH)

    def members(corrected):
        return [member.name for member in corrected.entity_of(at(corrected, "They")).members]

    assert members(document.correct(RenameEntity(at(document, "Eva"), "Eva Lind"))) == ["Ana", "Eva Lind"]
    assert members(document.correct(MergeEntities(at(document, "Eva"), at(document, "Ana")))) == []


def test_saved_corrections_apply_where_another_model_found_other_mentions(tmp_path):
    old = linked("[Ana]1 met [the pilot of the jet]2. [She]1 smiled at [the]3 crew.")
    corrected = old.correct([MoveMention(span_of(old, "She"), span_of(old, "pilot")), RemoveMention(at(old, "the"))])
    antecede.save_corrections(corrected.corrections, tmp_path / "fixes.json")
    saved = antecede.load_corrections(tmp_path / "fixes.json")
    assert tuple(saved) == corrected.corrections
    new = linked("[Ana]1 met [the pilot]2 of the jet. She smiled at [the crew]3.").correct(saved)
    assert [[each.text for each in entity.mentions] for entity in new.all_entities] == [
        ["Ana"],
        ["the pilot", "She"],
        ["the crew"],
    ]


@pytest.mark.parametrize(
    ("correction", "message"),
    [
        (MoveMention((9, 12), (0, 8)), "'met' at 9:12 is not a mention; the nearest is"),
        (RemoveMention((900, 903)), "outside the text"),
        (AddMention((4, 12)), "crosses the mention 'Ana Ruiz'"),
        (AddMention((8, 9)), "holds no word"),
        (AddMention((9, 12), to=(28, 34)), "is not a mention"),
        (SetSpeaker((0, 3), (0, 8)), "in no quotation"),
        (RenameEntity(linked("[Bob Hale]1 met [him]1.").entities[0], "Bo"), "the text has changed"),
    ],
)
def test_one_that_does_not_apply_is_reported_and_costs_only_itself(correction, message):
    document, good, errors = linked(MIXED), RenameEntity((0, 8), "Ana"), []
    with pytest.raises(antecede.CorrectionError, match=f"correction 2 .*{message}"):
        document.correct([good, correction])
    assert document.correct([correction, good], on_error=errors.append) == document.correct(good)
    assert [error.correction for error in errors] == [correction]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("notes", "not valid JSON"),
        ('{"format": 2, "corrections": []}', "upgrade"),
        ('{"format": 1, "corrections": [{"kind": "split"}]}', "correction 1: .* merge, move"),
        ('{"format": 1, "corrections": [{"kind": "move", "mention": [0, 3]}]}', "needs the field 'to'"),
        ('{"format": 1, "corrections": [{"kind": "remove", "mention": [3, 0]}]}', "not a span"),
    ],
)
def test_a_file_that_is_not_understood_is_neither_read_nor_replaced(tmp_path, content, message):
    file = tmp_path / "fixes.json"
    file.write_text(content)
    with pytest.raises(antecede.InputError, match=message):
        antecede.load_corrections(file)
    with pytest.raises(antecede.InputError, match="not replaced"):
        antecede.save_corrections([], file)
    assert file.read_text() == content


def test_a_confirmed_link_is_sure_and_is_made_again_under_another_model():
    document = linked("[Ana]1 met [Eva]2. [She]2 sang.", log_odds=0.5)
    ana, eva, she = document.all_mentions
    confirmed = document.correct([ConfirmMention(she, eva), ConfirmMention(eva, None)])
    assert chains_of(confirmed) == chains_of(document)
    assert [each.confidence for each in confirmed.all_mentions] == [ana.confidence, 1, 1]
    assert confirmed.explain(she).constraint == "a correction: confirm"
    assert chains_of(linked("[Ana]1 met [Eva]1. [She]1 sang.").correct(confirmed.corrections)) == [["Eva", "She"]]


def test_a_move_notes_the_entity_that_it_rejects_until_a_merge_takes_that_back():
    document = linked(MIXED)
    moved = document.correct(MoveMention(at(document, "She", 1), at(document, "Eva Lind")))
    assert moved.corrections[0].away_from.text == "Ruiz"
    assert moved.correct(MergeEntities(*moved.entities[:2])).corrections[0].away_from is None


def test_a_file_can_hold_the_text(tmp_path):
    document = linked(MIXED).correct(RemoveMention((0, 8)))
    antecede.save_corrections(document.corrections, tmp_path / "fixes.json", document.text)
    assert read_texts(tmp_path / "fixes.json") == [FiledText(None, document.text)]
    assert tuple(antecede.load_corrections(tmp_path / "fixes.json")) == document.corrections


DOCUMENTS = [
    linked(MIXED),
    linked(SPEECH),
    Document.from_dict(json.loads((Path(__file__).parent / "data/release-0.3.0/document.json").read_text("utf-8"))),
]


def any_correction(document):
    words = document.syntax.words
    runs = [(first, last) for first in range(len(words)) for last in range(first, min(first + 3, len(words)))]
    phrases = st.sampled_from([words.span(*run) for run in runs])
    mentions = st.sampled_from(document.all_mentions) | st.sampled_from(document.all_entities)
    return st.one_of(
        st.builds(MergeEntities, mentions, mentions),
        st.builds(MoveMention, mentions | phrases, st.none() | mentions, st.booleans()),
        st.builds(ConfirmMention, mentions, st.none() | mentions),
        st.builds(RemoveMention, mentions | phrases),
        st.builds(AddMention, phrases, st.none() | mentions),
        st.builds(RenameEntity, mentions, st.sampled_from(["Zed", "the Firm"])),
        st.builds(SetSpeaker, st.sampled_from(document.quotations or [(0, 1)]), st.none() | mentions),
    )


@pytest.mark.parametrize("document", DOCUMENTS)
@settings(max_examples=100)
@given(data=st.data())
def test_any_corrections_leave_a_sound_document(document, data):
    corrections = data.draw(st.lists(any_correction(document), max_size=10))
    corrected = document.correct(corrections, on_error=lambda error: None)
    entities = corrected.all_entities
    spans = [(mention.start, mention.end) for entity in entities for mention in entity.mentions]
    assert len(set(spans)) == len(spans) == len(corrected.records)
    assert len({entity.id for entity in entities}) == len(entities)
    for entity in entities:
        first, *later = corrected.explain_all(entity.mentions)
        assert all(corrected.entity_of(mention) is entity for mention in entity.mentions)
        assert first.antecedent is None
        assert all(each.antecedent in entity.mentions for each in later)
        assert entity.name
        assert all(member in entities and not member.members for member in entity.members)
    assert all({each.speaker, each.addressee} <= {*entities, None} for each in corrected.quotations)
    for copy in (
        Document.from_dict(json.loads(json.dumps(corrected.to_dict()))),
        pickle.loads(pickle.dumps(corrected)),
    ):
        assert copy == corrected
        assert copy.corrections == corrected.corrections
        assert copy.explain_all() == corrected.explain_all()
        assert copy.rewrite(nominals=True).text == corrected.rewrite(nominals=True).text
    assert document.correct(corrected.corrections) == corrected
    assert corrected.to_html()


@pytest.mark.parametrize(("name", "rewritten"), [("Halvex", "Halvex is late."), ("the Linds", "The Linds are late.")])
def test_the_verb_agrees_with_a_name_given_to_we(name, rewritten):
    document = linked("[We{nsubj>late}]1 are{VBP AUX cop>late} late{JJ root}.").correct(RenameEntity((0, 2), name))
    assert document.rewrite(first_and_second_person=True).text == rewritten
