"""Opening the viewer's page in a browser, and the documents that its tests share."""

import json
from contextlib import contextmanager
from functools import cache
from pathlib import Path

import pytest
from helpers import linked

from antecede.viewer.page import render_page

DESK, PHONE = {"width": 1280, "height": 800}, {"width": 375, "height": 667}
SCENE = (
    "[Ana Ruiz]1 met [Eva Lind]2 in [Paris{obl}]3:place. [Lind]1 smiled. [She]1 waved [[her{PRP$}]1 hat]4.\n\n"
    '"[I]2 lost [[my]2 key]5," [Eva{nsubj>said}]2 said{root}. The pilot saw [Paris]3. '
    "[Zoë]6 left. [Ruiz]1 ran. [Bo]7 came. [He]7 sat."
)


@cache
def scene():
    """The last "Lind" is wrongly Ana, and takes two pronouns with it. "The pilot" is not marked."""
    return linked(SCENE, log_odds=2.0)


@cache
def book():
    paragraph = (
        '[Ana]1 met [Eva]2. [She]1 saw [Bo]3.\n\n"[I]2 came," [Eva{nsubj>said}]2 said{root}. ' + "It rained. " * 12
    )
    chapters = [f"CHAPTER {number}\n\n" + f"{paragraph}\n\n" * 20 for number in ("I", "II", "III")]
    return linked("".join(chapters) + "[Zed]4 came. [He]4 saw [Ana]1.", log_odds=2.0)


@contextmanager
def tab(browser, **options):
    """A page on which any error in a script, or a request to another site, fails the test."""
    context = browser.new_context(**{"viewport": DESK, **options})
    context.set_default_timeout(15_000)
    page, problems = context.new_page(), []
    page.on("pageerror", lambda error: problems.append(error.stack))
    page.on(
        "request",
        lambda sent: sent.url.startswith(("file:", "blob:", "http://127.0.0.1:")) or problems.append(sent.url),
    )
    yield page
    context.close()
    assert not problems


def show(page, folder, content):
    """Opens a document, or a whole page, from a file."""
    file = folder / "page.html"
    file.write_text(content if isinstance(content, str) else render_page("story.txt", content), "utf-8")
    page.goto(file.as_uri())


def part(page, name):
    return page.locator(f"[data-part={name}]")


def mark(page, text, nth=0):
    return page.locator(f"mark:text-is({json.dumps(text, ensure_ascii=False)})").nth(nth)


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def chosen(page):
    return page.locator("mark.chosen").all_text_contents()


def saved(page, control):
    """The file that a control gives."""
    with page.expect_download() as download:
        control.click()
    return Path(download.value.path())


def is_in_view(page, selector):
    box, frame = page.locator(selector).bounding_box(), part(page, "text").bounding_box()
    return frame["y"] <= box["y"] and box["y"] + box["height"] <= frame["y"] + frame["height"]


def accessibility_findings(page):
    axe = pytest.importorskip("axe_playwright_python.sync_playwright")
    if page.evaluate("typeof axe") == "undefined":
        page.evaluate(axe.Axe().axe_script)
    violations = page.evaluate("axe.run({resultTypes: ['violations']}).then(result => result.violations)")
    return [(each["id"], each["impact"], each["nodes"][0]["html"][:200]) for each in violations]
