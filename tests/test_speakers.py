import pytest
from helpers import chains_of, linked

import antecede


def speech(document):
    return [(q.text, q.speaker and q.speaker.name, q.addressee and q.addressee.name) for q in document.quotations]


@pytest.mark.parametrize("marks", ['""', "“”", "''", "‘’"])
def test_a_quotation_has_a_speaker_and_an_addressee(marks):
    quotation = f"{marks[0]}The boys' bus isn't here,{marks[1]}"
    assert speech(linked(f"{quotation} [Maria]1 told [Tom]2.")) == [(quotation, "Maria", "Tom")]


def test_untagged_turns_alternate():
    document = linked('"Come in," said [Maria]1.\n\n"Why?" asked [Tom]2.\n\n"It is cold."\n\n"Very well."')
    assert [speaker for _, speaker, _ in speech(document)] == ["Maria", "Tom", "Maria", "Tom"]


def test_speech_runs_over_paragraphs():
    document = linked('[Tom]2 waited.\n\n[Maria]1 said, "It was late.\n\n"Nobody came that night."')
    assert [speaker for _, speaker, _ in speech(document)] == ["Maria", "Maria"]


def test_a_borrowed_term_is_not_speech():
    assert antecede.resolve('They called it a "soft launch" at first.').quotations == []


@pytest.mark.parametrize("stamp", ["", "[00:01:15] ", "10:42 "])
def test_labels_tell_who_i_is(stamp):
    document = antecede.resolve(f"{stamp}Maria: I wrote the report.\n{stamp}Tom: I read it.\n{stamp}Maria: I know.")
    assert ["Maria", "I", "Maria", "I"] in chains_of(document)
    assert ["Tom", "I"] in chains_of(document)
    assert speech(document)[1] == ("I read it.", "Tom", "Maria")


def test_fields_are_not_speakers():
    assert antecede.resolve("Born: 1867\nDied: 1934\nField: physics").quotations == []


def test_a_narrator_is_one_entity():
    text = "I woke early. " + "The wind blew over the roofs and the rain fell on the road. " * 70 + "I went out."
    assert ["I", "I"] in chains_of(antecede.resolve(text))
