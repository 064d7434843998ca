"""The examples that `help` shows run, and give what they say."""

import doctest
from importlib import import_module

import pytest

MODULES = {
    "antecede": None,
    "antecede.resolver": None,
    "antecede.english.names.parser": None,
    "antecede.document": None,
    "antecede.book": None,
    "antecede.english.headings": None,
    "antecede.english.lemmas": None,
    "antecede.index.entity_index": None,
    "antecede.resolved.text": None,
    "antecede.rewriting.edits": None,
    "antecede.conversation.conversation": None,
    "antecede.integrations.spacy_component": "spacy",
    "antecede.integrations.langchain": "langchain_text_splitters",
    "antecede.integrations.llamaindex": "llama_index.core",
}


@pytest.mark.parametrize(("module", "needs"), MODULES.items())
def test_examples(module, needs):
    if needs:
        pytest.importorskip(needs)
    results = doctest.testmod(import_module(module))
    assert results.attempted > 0
    assert results.failed == 0
