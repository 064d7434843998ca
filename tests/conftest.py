import os
import shutil
from pathlib import Path

import pytest
from helpers import ENGINES, resolver_for
from hypothesis import settings

from antecede.cli.app import run

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")


@pytest.fixture(params=ENGINES)
def resolver(request):
    return resolver_for(request.param)


@pytest.fixture
def data():
    """The corpora and the reference scorers' test files, which are not part of the project."""
    if "ANTECEDE_DATA" not in os.environ:
        pytest.skip("ANTECEDE_DATA is not set")
    return Path(os.environ["ANTECEDE_DATA"])


@pytest.fixture
def cli(capfd, tmp_path, monkeypatch):
    """Runs a command in a scratch folder, and gives its status, output and messages."""
    monkeypatch.chdir(tmp_path)
    return lambda *arguments: (run(list(map(str, arguments))), *capfd.readouterr())


@pytest.fixture(scope="module")
def browser():
    api = pytest.importorskip("playwright.sync_api")
    chromium = shutil.which("chromium") or pytest.skip("Chromium is not installed")
    with api.sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)
