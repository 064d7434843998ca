"""Every `python` block of the docs runs, and so does every `console` block, whose shown output must appear."""

import doctest
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples(page, tmp_path, monkeypatch):
    text = page.read_text("utf-8")
    for module in re.findall(r"<!-- needs (\S+) -->", text):
        pytest.importorskip(module)
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")
    for block in re.findall(r"(?ms)^```console\n(.*?)^```", text):
        for command, shown in re.findall(r"(?m)^\$ (.*)\n((?:(?!\$ ).*\n)*)", block):
            done = subprocess.run(command, shell=True, capture_output=True, text=True)
            assert done.returncode == 0, done.stderr
            assert all(line in done.stdout for line in shown.splitlines() if line != "..."), done.stdout
    source = "\n".join(re.findall(r"(?ms)^```python\n(.*?)^```", text))
    examples = doctest.DocTestParser().get_doctest(source, {}, page.name, str(page), 0)
    assert bool(examples.examples) == bool(source)
    assert not doctest.DocTestRunner(optionflags=doctest.NORMALIZE_WHITESPACE).run(examples).failed
    for target in re.findall(r"\]\((?!http)([^)#]+)", re.sub(r"`[^`]*`", "", text)):
        assert (page.parent / target).exists(), target
