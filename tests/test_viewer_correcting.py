"""Correcting on the viewer's page. What it shows and saves must be what the library makes of the saved file."""

import json
from dataclasses import replace

import pytest
from helpers import chains_of, linked
from pages import SCENE, chosen, mark, part, press, saved, scene, show, tab

import antecede
from antecede.corpora.readers import read_annotated


@pytest.fixture
def page(browser):
    with tab(browser) as page:
        yield page


def answer(page, typed):
    page.keyboard.type(typed)
    press(page, "Enter")


def save(page):
    page.click("[data-list=check]")
    return saved(page, part(page, "saveCorrections"))


def shown_chains(page):
    page.click("[data-list=entities]")
    chains = []
    for row in page.locator(".entity").all():
        row.click()
        chains.append(chosen(page))
    return sorted(chains)


def test_every_correction_by_keyboard(page, tmp_path):
    document = linked(f"😀 {SCENE}")  # which JavaScript counts as two characters
    show(page, tmp_path, document)
    press(page, "ArrowRight", "n", "m")
    answer(page, "eva")
    assert chosen(page) == ["Eva Lind", "Lind", "She", "her", "I", "my", "Eva"]
    press(page, "n", "y", "r")
    answer(page, "Dr Lind")
    press(page, "i")
    answer(page, "the pilot")
    answer(page, "zoe")
    press(page, "g")
    answer(page, "ana")
    press(page, "ArrowRight", "x", "Q", "s")
    answer(page, "ana")
    press(page, "u", "U")
    corrections = antecede.load_corrections(save(page))
    corrected = document.correct(corrections)
    assert [each.kind for each in corrections] == ["move", "confirm", "rename", "add", "merge", "remove", "speaker"]
    assert corrections[0].away_from.text == "Ana Ruiz"
    assert shown_chains(page) == sorted(chains_of(corrected))
    assert chains_of(corrected)[0] == ["Ana Ruiz", "I", "my", "The pilot", "Zoë", "Ruiz"]
    assert corrected.entities[1].name == "Dr Lind"


def test_correcting_by_mouse_with_undo_and_a_reload(page, tmp_path):
    show(page, tmp_path, scene())
    mark(page, "Lind").click()
    page.click("button:has-text('Wrong')")
    part(page, "pickerTick").uncheck()
    mark(page, "Eva Lind").click()
    assert chosen(page) == ["Eva Lind", "Lind", "I", "my", "Eva"]
    page.evaluate("find('pilo')")
    page.click("button:has-text('Make it a mention')")
    page.click("[role=option]:has-text('something new')")
    page.click(".speaker")
    page.click("button:has-text('Speaker')")
    page.click("[role=option]:has-text('Ana Ruiz')")
    page.reload()
    assert page.get_attribute(".speaker", "data-speaker") == "Ana Ruiz"
    page.click("[data-list=check]")
    part(page, "undo").click()
    assert page.get_attribute(".speaker", "data-speaker") == "Eva Lind"
    corrected = scene().correct(antecede.load_corrections(save(page)))
    assert shown_chains(page) == sorted([*chains_of(corrected), ["pilot"]])


def test_the_queue_has_the_least_sure_first_and_its_file_is_annotation(page, tmp_path):
    document = linked("[Ana]1 met [Bo]2. [She]1 sang. [He]2 left. [She]1 ran.")
    sureness = {"He": 0.3, "Bo": 0.5}
    entities = [
        replace(
            entity, mentions=tuple(replace(each, confidence=sureness.get(each.text, 0.9)) for each in entity.mentions)
        )
        for entity in document.entities
    ]
    show(page, tmp_path, replace(document, all_entities=entities))
    press(page, "c")
    assert page.text_content("mark.current") == "He"
    press(page, "y")
    assert page.text_content("mark.current") == "Bo"
    press(page, "y")
    assert part(page, "queue").locator("b").all_text_contents() == ["Ana", "She", "She"]
    file = tmp_path / "fixes.json"
    file.write_bytes(save(page).read_bytes())
    [annotation] = read_annotated(file)
    assert annotation.text == document.text
    assert [(link.mention, link.other) for link in annotation.judgements.links] == [((22, 24), (8, 10))]
    assert list(annotation.judgements.first_mentions) == [(8, 10)]


def test_a_file_is_opened_once_and_what_does_not_fit_is_reported(page, tmp_path):
    earlier = scene().correct(antecede.RenameEntity(scene().entities[0], "Dr Ruiz"))
    later = earlier.correct(antecede.MergeEntities(earlier.entities[1], earlier.entities[0]))
    file = tmp_path / "fixes.json"
    antecede.save_corrections([*later.corrections, antecede.RemoveMention((9, 12))], file)
    show(page, tmp_path, earlier)
    page.click("[data-list=check]")
    for message in ("Added 2 corrections.", "Added 0 corrections."):
        part(page, "correctionsFile").set_input_files(file)
        page.wait_for_selector(f".status:text('{message}')")
    assert page.text_content(".log .problem") == "Not applied: “met” is not a mention"
    assert shown_chains(page) == sorted(chains_of(later))
    assert [each["kind"] for each in json.loads(save(page).read_text())["corrections"]] == ["rename", "merge", "remove"]
    file.write_text('{"format": 1, "corrections": [{"kind": "move"}]}')
    part(page, "correctionsFile").set_input_files(file)
    page.wait_for_selector(".status:text('That is not a corrections file.')")
