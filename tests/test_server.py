import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest
from helpers import STORY

httpx = pytest.importorskip("httpx")
pytest.importorskip("fastapi")


@pytest.fixture(scope="module")
def log(tmp_path_factory):
    return tmp_path_factory.mktemp("server") / "log"


@pytest.fixture(scope="module")
def client(log):
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        port = free.getsockname()[1]
    command = [
        sys.executable,
        "-m",
        "antecede",
        "serve",
        "--port",
        str(port),
        "--max-body",
        "50000",
        "--max-queue",
        "32",
    ]
    with (
        log.open("w") as stream,
        httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=120, trust_env=False) as client,
    ):
        process = subprocess.Popen(command, stdout=stream, stderr=stream)
        for _ in range(600):
            with suppress(httpx.ConnectError):
                client.get("/health")
                break
            time.sleep(0.1)
        yield client
        process.terminate()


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
    assert (
        client.post(
            "/resolve", content=rb'{"text": "a \ud800"}', headers={"content-type": "application/json"}
        ).status_code
        == 200
    )
    assert "127.0.0.1" in log.read_text()
    assert "Ruiz" not in log.read_text()


def test_32_clients_are_all_served_and_more_are_told_to_wait(client):
    def statuses(clients, requests, text):
        with ThreadPoolExecutor(clients) as pool:
            return set(pool.map(lambda _: client.post("/resolve", json={"text": text}).status_code, range(requests)))

    assert statuses(32, 96, STORY) == {200}
    assert statuses(80, 80, STORY * 25) == {200, 503}


def test_the_page_resolves_pasted_text(client, browser):
    page = browser.new_page()
    page.goto(str(client.base_url))
    page.fill("textarea", STORY)
    page.click("button")
    assert page.frame_locator("iframe").locator("nav button span").first.text_content() == "Ana Ruiz"
