"""Reading on the viewer's page, in a real browser."""

import json
import shutil
from dataclasses import replace

import pytest
from helpers import annotated, linked
from pages import (
    DESK,
    PHONE,
    accessibility_findings,
    book,
    chosen,
    is_in_view,
    mark,
    part,
    press,
    saved,
    scene,
    show,
    tab,
)

import antecede
from antecede.chaining.scorer import Reason
from antecede.formats.differences import find_differences
from antecede.formats.inputs import Record
from antecede.formats.outputs import Output
from antecede.viewer.page import page_frame, render_document, render_page


@pytest.fixture
def page(browser):
    with tab(browser) as page:
        yield page


def doubtful():
    """A "She" that is Ana at 70%, with Eva as a rival and another mention of Ana among the runners-up."""
    document = linked("[Ana]1 met [Eva]2. [Ruiz]1 saw [Eva]2. [She]1 sang.", log_odds=0.8473)
    she = document.records[4]._replace(candidates=[(0, 2.0), (2, 1.5), (3, 0.6931)])
    reasons = [Reason("nested=no", 0.43), Reason("antecedent_role=subject", 0.3), Reason("new_cue=3-4", -0.2)]
    return replace(document, records=[*document.records[:4], she], find_reasons=lambda each: [reasons] * len(each))


def test_keys_work_at_once_and_step_through_mentions_entities_and_quotations(page, tmp_path):
    show(page, tmp_path, scene())
    press(page, "ArrowRight", "n", "n")
    assert chosen(page) == ["Ana Ruiz", "Lind", "She", "her", "Ruiz"]
    assert (page.text_content("mark.current"), page.text_content("mark.antecedent")) == ("She", "Lind")
    assert page.text_content(".count") == "3 of 5"
    for key, count in [("l", "5 of 5"), ("a", "4 of 5"), ("f", "1 of 5")]:
        press(page, key)
        assert page.text_content(".count") == count
    press(page, "q")
    assert part(page, "headline").text_content() == "Eva Lind speaks"
    assert page.get_attribute(".speaker", "data-speaker") == "Eva Lind"
    assert "I lost my key" in page.text_content(".card")
    press(page, "Escape")
    assert chosen(page) == []


def test_a_link_is_explained_in_words_with_the_librarys_probabilities(page, tmp_path):
    document = doubtful()
    show(page, tmp_path, document)
    mark(page, "She").click()
    rivals = [f"{rival.probability:.0%}" for rival in document.explain(document.mentions[4]).rivals]
    assert part(page, "headline").text_content() == "“She” is Ana"
    assert page.locator(".rivals li").all_text_contents() == ["Ana70%", f"Eva{rivals[0]}", f"Something else{rivals[1]}"]
    assert page.locator(".evidence span").all_text_contents() == ["“Ruiz” is a subject", "New cue: 3 to 4"]
    assert "nested=no" not in page.inner_text(".reasons")
    page.click(".codes summary")
    assert "nested=no" in page.inner_text(".reasons")


def test_entities_are_found_by_name_alias_and_type(page, tmp_path):
    show(page, tmp_path, scene())
    names = page.locator(".entity .name")
    for query, expected in [("ruiz", ["Ana Ruiz"]), ("zoe", ["Zoë"]), ("place", ["Paris"]), ("nobody", [])]:
        part(page, "search").fill(query)
        assert names.all_text_contents() == expected
    part(page, "search").fill("")
    part(page, "type").select_option("place")
    assert names.all_text_contents() == ["Paris"]
    assert page.locator("mark").all_text_contents() == ["Paris", "Paris"]


def test_the_command_lines_filters_apply(page, tmp_path):
    output = Output("html", types=("person",), min_mentions=5)
    opening, closing = output.frame()
    show(page, tmp_path, opening + output.render(Record("a", scene().text, "a"), scene()) + closing)
    assert page.locator(".entity .name").all_text_contents() == ["Ana Ruiz"]
    assert page.locator("mark").count() == 5


def test_a_book_has_chapters_and_a_network_and_each_step_lands_in_view(page, tmp_path):
    show(page, tmp_path, book())
    page.wait_for_selector("[data-marked=all]")
    page.evaluate("find('Zed came') && getSelection().anchorNode.parentElement.scrollIntoView()")
    page.wait_for_selector("aside:not(.is-empty)")
    press(page, "ArrowRight")
    assert page.text_content("mark.current") == "Zed"
    for key in ("ArrowRight", "ArrowRight", "f", "n", "l", "p"):
        press(page, key)
        assert is_in_view(page, "mark.current")
    page.click("[data-list=chapters]")
    page.click("nav button:has-text('CHAPTER II.')")
    assert is_in_view(page, ".prose h2:text-is('CHAPTER II')")
    page.click("[data-view=network]")
    page.click(".node:has-text('Bo') circle")
    assert part(page, "headline").text_content() == "Bo"
    assert sorted(page.locator(".network tbody tr").all_text_contents()) == ["Ana – Bo60", "Eva – Bo60"]


def test_printing_gives_the_whole_text(page, tmp_path):
    show(page, tmp_path, book())
    page.emulate_media(media="print")
    last = page.locator("[data-part=text] p").last.bounding_box()
    assert page.evaluate("document.documentElement.scrollHeight") >= last["y"] > 3 * DESK["height"]
    assert page.pdf().count(b"/Type /Page\n") > 3


def test_a_phone_has_room_for_the_text_and_buttons_to_step(browser, tmp_path):
    with tab(browser, viewport=PHONE, is_mobile=True, has_touch=True) as page:
        show(page, tmp_path, render_page("a_very_long_name_" * 9, book()))
        part(page, "drawer").tap()
        page.tap(".entity:has-text('Bo')")
        page.get_by_label("Last mention of Bo").tap()
        part(page, "next").tap()
        assert page.text_content("mark.current") == "I"
        assert part(page, "text").bounding_box()["height"] > 0.7 * PHONE["height"]
        part(page, "fold").tap()
        assert is_in_view(page, "mark.current")
        assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]


def test_the_slider_gives_what_rewrite_gives(page, tmp_path):
    document = linked("😀 [Ana]1 sang.\r\n[She]1 saw [herself]1. [She]1 left. [She]1 ran.", log_odds=2.0)
    show(page, tmp_path, document)
    page.click("[data-view=rewritten]")
    texts = set()
    for threshold in (0.3, 0.7, 1):
        part(page, "threshold").fill(str(threshold))
        expected = document.rewrite(threshold=threshold)
        texts.add(expected.text)
        assert page.locator(".edit ins").all_text_contents() == [edit.text for edit in expected.edits]
        assert page.locator(".edit del").all_text_contents() == ["She"] * len(expected.edits)
        assert saved(page, part(page, "saveRewritten")).read_bytes().decode() == expected.text
    assert len(texts) > 1
    page.click(".kept:text('herself')")
    assert "Rewriting leaves it alone: reflexive." in page.text_content(".reasons")


def test_only_hard_wrapped_lines_are_joined(page, tmp_path):
    wrapped = "Ana went down to the harbour in the morning, and there she saw that the\nboat had gone out with the tide"
    verse = "The tide is out,\nthe boat is gone"
    show(page, tmp_path, linked(f"{wrapped} while everybody in the town was at\nchurch.\n\n{verse}"))
    first, second = page.locator("[data-part=text] p").all_text_contents()
    assert ("\n" not in first, second) == (True, verse)


def test_a_difference_leads_to_its_place(page, tmp_path):
    document = linked("[Ana]1 met [[her]1 aunt]2 yesterday, notwithstanding everything imaginable. [She]2 saw Bo.")
    gold = annotated("[Ana]1 met [[her]1 aunt yesterday]2, notwithstanding everything imaginable. [She]1 saw [Bo]2.")
    differences = find_differences(document, gold)
    assert [(each.kind, each.detail) for each in differences] == [
        ("Wrong boundary", "gold marks “her aunt yesterday”"),
        ("Wrong link", "linked to “her aunt”; gold links it to “her”"),
        ("Missed mention", "gold links it to “her aunt yesterday”"),
    ]
    show(page, tmp_path, render_page("a", document, differences))
    rows = part(page, "differences").locator("button")
    assert rows.nth(1).locator(".excerpt").text_content() == "…everything imaginable. She saw Bo."
    rows.nth(1).click()
    assert page.text_content("mark.current") == "She"
    rows.nth(2).click()
    assert page.evaluate("[...CSS.highlights.get('chosen')].join()") == "Bo"


def test_several_documents_have_an_index_and_no_full_path_is_given_away(page, tmp_path):
    opening, closing = page_frame()
    html = (
        opening + render_document("/home/ana/a.txt", scene()) + render_document(r"C:\ana\b.txt", doubtful()) + closing
    )
    assert "/ana" not in html
    assert r"\ana" not in html
    show(page, tmp_path, html)
    assert page.locator("#documents .name").all_text_contents() == ["a.txt", "b.txt"]
    assert accessibility_findings(page) == []
    page.click("#documents button:has-text('b.txt')")
    mark(page, "She").click()
    press(page, "x")
    page.reload()
    assert page.text_content(".viewer h1") == "b.txt"
    page.go_back()
    file = saved(page, page.locator("#save"))
    assert [each.kind for each in antecede.load_corrections(file, document=r"C:\ana\b.txt")] == ["remove"]
    assert antecede.load_corrections(file, document=r"C:\bo\b.txt") == []
    assert "ana" not in json.loads(file.read_text())["documents"][0]["id"]


def test_users_text_stays_text(page, tmp_path):
    text = '</script><img src=x onerror="document.title=1"> & Ana <b>Ruiz</b> said she <!-- <script> {this} sang.'
    document = antecede.resolve(text, mentions=[(0, 47), (50, 65), (71, 74)])
    show(page, tmp_path, render_page(text, document.correct(antecede.RenameEntity((0, 47), text))))
    page.locator("mark").first.click()
    press(page, "c", "m", "Escape")
    page.click("[data-view=rewritten]")
    assert (page.title(), page.locator("img").count()) == (f"{text} – Antecede", 0)
    assert part(page, "text").text_content() == page.text_content(".viewer h1") == text


def test_an_empty_text_opens(page, tmp_path):
    show(page, tmp_path, antecede.resolve(""))
    press(page, *"nfaqcymxgrsu", "ArrowRight", "ArrowLeft")
    page.click("[data-view=rewritten]")
    page.click("[data-view=text]")
    assert part(page, "headline").text_content() == "Choose a mention"


def test_a_notebook_gets_the_page_in_a_sandbox_and_is_told_that_nothing_is_kept(page, tmp_path):
    show(page, tmp_path, f'<meta charset="utf-8">{scene()._repr_html_()}')
    assert "allow-same-origin" not in page.get_attribute("iframe", "sandbox")
    frame = page.frame_locator("iframe")
    mark(frame, "She").click()
    press(page, "x", "c")
    assert "cannot keep your corrections" in part(frame, "log").text_content()


@pytest.mark.parametrize("viewport", [DESK, PHONE], ids=["desk", "phone"])
@pytest.mark.parametrize("colours", ["light", "dark"])
def test_no_screen_has_an_accessibility_finding(browser, tmp_path, viewport, colours):
    gold = annotated("[Ana Ruiz]1 met [Eva Lind]2 in Paris. [Lind]2")
    with tab(browser, viewport=viewport, color_scheme=colours) as page:
        show(page, tmp_path, render_page("story.txt", scene(), find_differences(scene(), gold)))
        mark(page, "She").click()
        if viewport is PHONE:
            part(page, "fold").click()
        findings = accessibility_findings(page)
        page.click("[data-view=rewritten]")
        press(page, "y", "c", "m")
        findings += accessibility_findings(page)
        press(page, "Escape")
        page.click("[data-view=network]")
        press(page, "/")
        findings += accessibility_findings(page)
        assert findings == []


def test_firefox_reads_and_corrects(tmp_path):
    marionette = pytest.importorskip("marionette_driver.marionette")
    binary = shutil.which("firefox-esr") or pytest.skip("Firefox is not installed")
    file = tmp_path / "page.html"
    file.write_text(render_page("book", book()), "utf-8")
    firefox = marionette.Marionette(bin=binary, headless=True, port=0, gecko_log=str(tmp_path / "log"))

    def element(selector):
        return firefox.find_element("css selector", selector)

    try:
        firefox.start_session()
        firefox.navigate(file.as_uri())
        element("mark").click()
        element("[data-part=text]").send_keys("lm")
        element("#query").send_keys("bo\ue007")  # Enter
        assert (element("[data-part=headline]").text, element(".count").text) == ("“Ana” is Bo", "61 of 61")
        top, height = firefox.execute_script(
            "return [arguments[0].getClientRects()[0].top, innerHeight]", [element(".current")]
        )
        assert 0 < top < height
        firefox.refresh()
        assert element("[data-part=correctionCount]").get_property("textContent") == "1"
        element("[data-view=network]").click()
        assert len(firefox.find_elements("css selector", ".node")) == 4
        element("[data-view=rewritten]").click()
        assert element(".edit ins").text == "Ana"
    finally:
        firefox.cleanup()
