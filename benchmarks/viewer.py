"""The viewer on a novel: what its page costs to write, its size, and how quickly Chromium opens it and answers.

The targets are 8% of resolving, 12 MB, 2 s to open, and 100 ms for a search, a step or a correction.
"""

import json
import shutil
import tempfile
import time
from pathlib import Path
from statistics import median

from common import ROOT, parser
from playwright.sync_api import sync_playwright

import antecede
from antecede.viewer.page import render_page

NOVEL = "corpora/litbank/original/158_emma.txt"
ROUNDS = 6
WINDOW = {"width": 1360, "height": 800}
# From a key's press to the end of the next frame's layout and painting.
STOPWATCH = """
const nextFrame = () => new Promise(done => requestAnimationFrame(() => setTimeout(() => done(performance.now()))));
addEventListener("keydown", event => (window.answered = nextFrame().then(now => now - event.timeStamp)), true);
window.opened = new Promise(done => addEventListener("load", done)).then(nextFrame);
"""
# A round's keys, each with what it is timed as. It starts among the mentions of the main character.
KEYS = [
    ("/", None),
    *((letter, "A letter of a search") for letter in "emma"),
    ("Enter", "Choosing an entity"),
    ("l", "A jump across the book"),
    *(("p", "A step in an entity") for _ in range(3)),
    *(("ArrowLeft", "A step to the next mention") for _ in range(3)),
    ("m", "Opening a question"),
    ("Enter", "Moving a mention"),
    ("g", "Opening a question"),
    ("Enter", "Merging entities"),
    ("x", "Removing a mention"),
    *(("u", "Undoing") for _ in range(3)),
    ("c", "A step in the queue"),
    ("y", "Confirming a link"),
]


def written(options):
    """The novel's page. If it is resolved here, a line says what the page cost beside that."""
    if options.stored:
        return render_page("Emma", antecede.Document.from_dict(json.loads(options.stored.read_text("utf-8"))))
    resolver = antecede.Resolver(threads=1)
    started = time.process_time()
    document = resolver((options.data / NOVEL).read_text("utf-8"))
    resolved = time.process_time()
    html = render_page("Emma", document)
    resolving, writing = resolved - started, time.process_time() - resolved
    print(f"Resolving took {resolving:.1f} s of CPU, and writing the page {writing:.1f} s: {writing / resolving:.1%}")
    return html


def main_thread_clock(page):
    """Gives the milliseconds of CPU that the page's main thread has used, which other programs do not inflate."""
    session = page.context.new_cdp_session(page)
    session.send("Performance.enable", {"timeDomain": "threadTicks"})

    def clock():
        metrics = session.send("Performance.getMetrics")["metrics"]
        return 1000 * next(each["value"] for each in metrics if each["name"] == "TaskDuration")

    return clock


def take_picture(page):
    """A stretch of dialogue, with a "she" chosen."""
    page.click("[data-list=chapters]")
    page.locator("[data-part=chapters] button").nth(6).click()
    page.click("[data-list=entities]")
    page.focus("[data-part=text]")
    for key in ("q", "q", "q", "ArrowRight"):
        page.keyboard.press(key)
    while page.text_content("mark.current").lower() != "she":
        page.keyboard.press("ArrowRight")
    page.locator("mark.current").evaluate("mark => mark.scrollIntoView({block: 'center'})")
    page.mouse.move(0, 0)
    page.screenshot(path=ROOT / "docs/viewer.png")


def main():
    arguments = parser(__doc__)
    arguments.add_argument("--stored", type=Path, help="the novel as `--to json` wrote it, in place of resolving it")
    arguments.add_argument("--picture", action="store_true", help="take docs/viewer.png again, and time nothing more")
    options = arguments.parse_args()
    html = written(options)
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        file = Path(folder, "novel.html")
        file.write_text(html, "utf-8")
        print(f"The page has {file.stat().st_size / 1e6:.1f} MB")
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page(viewport=WINDOW)
        page.add_init_script(STOPWATCH)
        cpu = main_thread_clock(page)
        page.goto(file.as_uri())
        print(f"It can be used after {page.evaluate('opened') / 1000:.2f} s ({cpu() / 1000:.2f} s of CPU)", end="")
        page.wait_for_selector("[data-marked=all]", timeout=300_000)
        print(f", and is marked throughout after {page.evaluate('performance.now()') / 1000:.1f} s\n")
        if options.picture:
            take_picture(page)
            return
        times = {}
        for key, action in KEYS * ROUNDS:
            before = cpu()
            page.keyboard.press(key)
            times.setdefault(action, []).append((page.evaluate("answered"), cpu() - before))
    print("| Action | Median, ms | Slowest, ms | Median CPU, ms | Most CPU, ms |\n|---|---|---|---|---|")
    for action, each in times.items():
        figures = (f"{median(column):.0f} | {max(column):.0f}" for column in zip(*each, strict=True))
        if action:
            print(f"| {action} | {' | '.join(figures)} |")


if __name__ == "__main__":
    main()
