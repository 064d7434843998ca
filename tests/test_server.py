import asyncio
import json
import re
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from threading import Event

import pytest
from helpers import STORY, resolver_for
from pages import PHONE, accessibility_findings, mark, part, press, saved, tab

import antecede

httpx = pytest.importorskip("httpx")
pytest.importorskip("fastapi")

from antecede.integrations.server.admission import Limits, Load  # noqa: E402
from antecede.integrations.server.app import make_app  # noqa: E402

PATIENCE = 120  # seconds; only a failing test waits so long
JSON = {"content-type": "application/json"}
DIALOGUE = f'{STORY}\n\n"I like it," Bo said to Ana. Ana and Bo left, and they sang.'
UNFINISHED_HEADERS = b"POST /resolve HTTP/1.1\r\nHost: test\r\n"
UNFINISHED_BODY = UNFINISHED_HEADERS + b'Content-Type: application/json\r\nContent-Length: 5000\r\n\r\n{"text": "'


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return result


@contextmanager
def serving(log, *options):
    """A server on a free loopback port, and a client of it."""
    with log.open("w") as stream:
        command = [sys.executable, "-m", "antecede", "serve", "--port", "0", "--threads", "1", *options]
        process = subprocess.Popen(command, stdout=stream, stderr=stream)
    try:
        address = wait_until(lambda: re.search(r"http://127\.0\.0\.1:\d+", log.read_text()))[0]
        with httpx.Client(base_url=address, timeout=PATIENCE, trust_env=False) as client:
            yield process, client
    finally:
        process.kill()
        process.wait()


def connect(client, data):
    connection = socket.create_connection(("127.0.0.1", client.base_url.port), PATIENCE)
    connection.sendall(data)
    return connection


def whole_request(text):
    body = json.dumps({"text": text}).encode()
    return UNFINISHED_HEADERS + b"Content-Type: application/json\r\nContent-Length: %d\r\n\r\n" % len(body) + body


@pytest.fixture(scope="module")
def log(tmp_path_factory):
    return tmp_path_factory.mktemp("server") / "log"


@pytest.fixture(scope="module")
def client(log):
    with serving(log, "--max-body", "50000", "--max-queue", "32", "--client-timeout", "2") as (_, client):
        yield client


def test_endpoints(client):
    assert client.get("/health").json()["status"] == "ok"
    assert client.get("/openapi.json").json()["paths"].keys() == {"/health", "/resolve", "/rewrite", "/chunks", "/view"}
    assert client.post("/resolve", json={"text": STORY}).json()["entities"][0]["name"] == "Ana Ruiz"
    assert "Ana Ruiz painted" in client.post("/rewrite", json={"text": STORY}).json()["rewritten"]
    assert len(client.post("/chunks", json={"text": STORY, "size": 60}).json()["chunks"]) == 2


def test_bad_requests_are_refused_and_no_text_is_logged(client, log):
    assert client.post("/resolve?text=Ruiz", json={"body": STORY}).status_code == 422
    assert client.post("/resolve", json={"text": STORY, "mentions": [[5, 999]]}).status_code == 422
    assert client.post("/resolve", json={"text": STORY * 1000}).status_code == 413
    assert client.post("/resolve", content=iter([STORY.encode()] * 1000), headers=JSON).status_code == 413
    assert client.post("/resolve", content=rb'{"text": "a \ud800"}', headers=JSON).status_code == 200
    assert client.post("/resolve", content=rb'{"text": "a", "\ud800": 1}', headers=JSON).status_code == 422
    assert "Content-Type" in client.post("/resolve", data={"text": STORY}).json()["detail"]
    assert "Ruiz" not in log.read_text()


@pytest.mark.parametrize("path", ["/resolve", "/rewrite", "/chunks", "/view"])
def test_an_option_that_would_be_ignored_is_refused(client, path):
    answer = client.post(path, json={"text": STORY, "treshold": 0.5})
    assert (answer.status_code, answer.json()) == (422, {"detail": "body.treshold: unknown field"})
    assert client.post(f"{path}?threshold=0.5", json={"text": STORY}).status_code == 422


@pytest.mark.parametrize(
    ("path", "body", "status"),
    [
        ("/resolve", {"text": DIALOGUE}, 200),
        ("/resolve", {"text": DIALOGUE, "to": "json", "id": 7}, 200),
        ("/resolve", {"text": "", "to": "json"}, 200),
        ("/rewrite", {"text": DIALOGUE, "id": "a"}, 200),
        ("/chunks", {"text": DIALOGUE, "size": 60}, 200),
        ("/view", {"text": DIALOGUE, "id": "a"}, 200),
        ("/view", {}, 422),
        ("/chunks", {"text": STORY * 1000}, 413),
        ("/rewrite", b'{"text": "caf\xe9"}', 400),
        ("/health", None, 200),
    ],
)
def test_the_schema_describes_what_is_sent(client, path, body, status):
    jsonschema = pytest.importorskip("jsonschema")
    method = "get" if body is None else "post"
    answer = client.request(method, path, content=json.dumps(body) if isinstance(body, dict) else body, headers=JSON)
    assert answer.status_code == status
    api = client.get("/openapi.json").json()
    [(media_type, described)] = api["paths"][path][method]["responses"][str(status)]["content"].items()
    assert answer.headers["content-type"].startswith(media_type)
    assert described["schema"]
    sent = answer.json() if media_type == "application/json" else answer.text
    jsonschema.validate(sent, {**described["schema"], "components": api["components"]})


def test_32_clients_are_all_served(client):
    with ThreadPoolExecutor(32) as pool:
        assert set(pool.map(lambda _: client.post("/resolve", json={"text": STORY}).status_code, range(96))) == {200}


def test_stalled_clients_keep_nobody_out_and_are_dropped(client):
    with ExitStack() as stack:
        uploads = [stack.enter_context(connect(client, UNFINISHED_BODY)) for _ in range(40)]
        silent = [stack.enter_context(connect(client, data)) for data in (b"", UNFINISHED_HEADERS)]
        assert client.post("/resolve", json={"text": STORY}).status_code == 200
        assert {upload.recv(12) for upload in uploads} == {b"HTTP/1.1 408"}
        assert {connection.recv(12) for connection in silent} == {b""}


def test_a_trickle_is_a_stall(client):
    with connect(client, UNFINISHED_BODY) as upload:
        upload.settimeout(0.2)

        def answer_after_one_more_byte():
            with suppress(TimeoutError):
                return upload.recv(12)
            upload.sendall(b"a")
            return None

        assert wait_until(answer_after_one_more_byte) == b"HTTP/1.1 408"


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SIGTERM")
def test_a_client_that_leaves_is_forgotten_and_sigterm_answers_the_others(tmp_path):
    def requests():
        return client.get("/health").json()["requests"]

    novel = whole_request(f"{STORY}\n\n" * 20_000)
    with serving(tmp_path / "log", "--client-timeout", "1000") as (process, client):
        with connect(client, novel):
            wait_until(lambda: requests() == 1)
        wait_until(lambda: requests() == 0)
        with connect(client, UNFINISHED_BODY) as stalled, connect(client, novel) as waiting:
            wait_until(lambda: requests() == 1)
            process.terminate()
            assert stalled.recv(12) == waiting.recv(12) == b"HTTP/1.1 503"
            process.wait(PATIENCE)
    assert "Traceback" not in (tmp_path / "log").read_text()


class EndlessOnLongTexts:
    """A resolver that reads a long text until it is interrupted."""

    threads, scheme = 1, "gum"

    def __init__(self):
        self.engine = resolver_for().engine
        self.begun, self.interrupted = [], Event()

    def hand_over(self, work, job, length, checkpoint=None):
        return work(self, job, checkpoint)

    def resolve_together(self, requests):
        return resolver_for().resolve_together(requests)

    def __call__(self, text, mentions, progress):
        self.begun.append(text)
        try:
            return wait_until(lambda: progress(1, 2))
        finally:
            self.interrupted.set()


def test_long_texts_hold_up_no_short_one_and_health_tells_when_the_queue_is_full():
    resolver = EndlessOnLongTexts()
    load = Load(Limits(max_body=50_000, max_queue=3, client_timeout=10))

    async def scenario(client):
        async def post_long_text():
            before = load.requests
            task = asyncio.create_task(client.post("/resolve", json={"text": STORY * 100}))
            await asyncio.to_thread(wait_until, lambda: load.requests > before and resolver.begun)
            return task

        long_ones = [await post_long_text(), await post_long_text()]
        assert (await client.post("/resolve", json={"text": STORY})).status_code == 200
        long_ones.append(await post_long_text())
        refused, health = await client.post("/resolve", json={"text": STORY}), await client.get("/health")
        assert (refused.status_code, refused.headers["retry-after"]) == (503, "1")
        assert (health.status_code, health.json()["status"]) == (503, "busy")
        for task in long_ones:
            task.cancel()
        assert await asyncio.to_thread(resolver.interrupted.wait, PATIENCE / 2)
        assert (await client.get("/health")).status_code == 200

    asyncio.run(
        scenario(httpx.AsyncClient(transport=httpx.ASGITransport(make_app(resolver, load)), base_url="http://a"))
    )
    assert len(resolver.begun) == 1


def test_waiting_requests_are_read_together_and_each_gets_the_answer_that_it_would_alone(monkeypatch):
    resolver, groups, is_open = antecede.Resolver(threads=1), [], Event()
    load = Load(Limits(max_body=50_000, max_queue=32, client_timeout=10))
    resolve_together = resolver.resolve_together

    def held(requests):
        groups.append([text for text, _ in requests])
        assert is_open.wait(PATIENCE)
        return resolve_together(requests)

    monkeypatch.setattr(resolver, "resolve_together", held)
    requests = [
        ("/resolve", {"text": "It rained.", "id": "first"}),
        ("/resolve", {"text": "Ana said that she would come.", "to": "json"}),
        ("/rewrite", {"text": "Tom missed the bus. He is late."}),
        ("/resolve", {"text": "Bo lost his key.", "mentions": [[0, 2], [8, 11]]}),
        ("/chunks", {"text": "Ana left. She sang.", "size": 10}),
        ("/resolve", {"text": "I left.", "narrator": "Ana"}),
    ]

    async def in_a_crowd(client, requests):
        is_open.clear()
        groups.clear()
        tasks = []
        for path, body in [*requests, ("/resolve", {"text": "Its client left."})]:
            tasks.append(asyncio.create_task(client.post(path, json=body)))
            await asyncio.to_thread(wait_until, lambda: groups and load.requests == len(tasks))
        await asyncio.sleep(0.1)
        tasks.pop().cancel()
        await asyncio.to_thread(wait_until, lambda: load.requests == len(tasks))
        is_open.set()
        together = [(each.status_code, each.text) for each in await asyncio.gather(*tasks)]
        assert len(groups[1]) > 1 and not any("Its client left." in group for group in groups)
        alone = [await client.post(path, json=body) for path, body in requests]
        assert together == [(each.status_code, each.text) for each in alone]
        return [status for status, _ in together]

    async def scenario(client):
        assert await in_a_crowd(client, requests) == [200] * 6
        bad = ("/resolve", {"text": "Bo left.", "mentions": [[0, 99]]})
        assert await in_a_crowd(client, [*requests[:2], bad, requests[2]]) == [200, 200, 422, 200]

    asyncio.run(
        scenario(httpx.AsyncClient(transport=httpx.ASGITransport(make_app(resolver, load)), base_url="http://a"))
    )


def test_a_view_takes_corrections_and_only_the_servers_models(client):
    rename = {"kind": "rename", "entity": [0, 8], "name": "Dr Ruiz"}
    assert "Dr Ruiz" in client.post("/view", json={"text": STORY, "corrections": [rename]}).text
    assert "Dr Ruiz" not in client.post("/view", json={"text": STORY}).text
    assert client.post("/view", json={"text": STORY, "corrections": [{"kind": "split"}]}).status_code == 422
    assert "only default" in client.post("/view", json={"text": STORY, "model": "models/mine"}).json()["detail"]
    stream = client.post(
        "/view/data", json={"text": STORY, "corrections": [rename, {"kind": "remove", "mention": [9, 15]}]}
    )
    [(place, problem)] = json.loads(stream.text.splitlines()[-1])["problems"]
    assert (place, "is not a mention" in problem) == (1, True)


@pytest.fixture
def page(client, browser):
    with tab(browser) as page:
        page.goto(str(client.base_url))
        yield page


def resolve(page, text):
    page.fill("#text", text)
    page.click("[name=resolve]")


def test_the_served_page_applies_corrections_at_once_and_survives_a_reload(page):
    resolve(page, STORY)
    mark(page, "She").click()
    press(page, "r")
    page.keyboard.type("Dr Ruiz\n")
    for _ in range(2):
        page.click("[data-view=rewritten]")
        page.wait_for_selector(".edit ins:text-is('Dr Ruiz')")
        page.reload()
    assert "Dr Ruiz" in saved(page, page.get_by_text("Save page")).read_text("utf-8")
    page.click("[data-view=rewritten]")
    press(page, "u")
    assert page.locator(".edit ins").first.text_content() == "Ana Ruiz"
    page.click("text=Edit text")
    page.reload()
    assert page.input_value("#text") == STORY


def test_a_later_text_takes_the_place_of_one_that_is_being_read(page):
    resolve(page, f"{STORY}\n\n" * 500)
    assert page.is_visible("progress")
    with page.expect_event("requestfailed"):
        resolve(page, "Bo said that he would come.")
    assert part(page, "text").text_content() == "Bo said that he would come."


def test_the_page_says_what_to_do_when_it_cannot_resolve(page):
    resolve(page, "word " * 10_001)
    assert "--max-body" in page.text_content("#message")
    page.route("**/view/data", lambda route: route.abort())
    resolve(page, STORY)
    page.wait_for_selector("#message:has-text('antecede serve')")
    assert (page.input_value("#text"), page.locator(".viewer").count()) == (STORY, 0)
    page.set_input_files("[name=file]", {"name": "old.txt", "mimeType": "text/plain", "buffer": b"caf\xe9"})
    page.wait_for_selector("#message:has-text('old.txt is not plain text in UTF-8')")


def test_a_dropped_file_keeps_its_line_ends_and_takes_a_cast_and_a_scheme(page):
    text = "Nell came home.\r\n\r\nShe sang."
    drop = """text => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([text], "nell.txt"));
        document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true}));
    }"""
    page.click("#examples button:text('A story')")
    assert accessibility_findings(page) == []
    page.set_viewport_size(PHONE)
    page.emulate_media(color_scheme="dark")
    page.evaluate(drop, text)
    page.wait_for_selector("#message:has-text('nell.txt')")
    assert accessibility_findings(page) == []
    page.click("[name=resolve]")
    mark(page, "She").click()
    assert part(page, "headline").text_content() == "“She” is Eleanor Vane"
    press(page, "y", "/")
    page.click("[data-list=check]")
    file = saved(page, part(page, "saveCorrections"))
    assert json.loads(file.read_text())["documents"] == [{"text": text, "scheme": "litbank"}]
    assert antecede.load_corrections(file)[0].mention.start == text.index("She")
