"""`antecede index`, the frameworks' use of an index, and the fitting of its scorer."""

import json
import pickle
import random
import sys
from pathlib import Path

import pytest
from helpers import linked
from test_ray import StandInRay

from antecede import EntityIndex
from antecede.index.context import Rarity
from antecede.training.index.examples import make_examples
from antecede.training.index.fitting import fit_weights
from antecede.training.index.labels import Article

NAMES = ["Marie Curie", "Niels Bohr", "Lise Meitner"]
TEXT = "Marie Curie missed the bus. She walked."


@pytest.fixture
def news(cli):
    Path("news").mkdir()
    for number in range(6):
        Path(f"news/{number}.txt").write_text(f"{NAMES[number % 3]} spoke in Paris on day {number}.")


def listed(cli, path, *options):
    return [json.loads(line) for line in cli("index", "list", path, "--json", *options)[1].splitlines()]


def test_a_second_run_does_only_what_changed(cli, news):
    command = "index", "add", "news/index.db", "news"
    assert cli(*command)[0] == 0
    [before] = listed(cli, "news/index.db", "curie")
    Path("news/0.txt").write_text(TEXT)
    status, _, message = cli(*command)
    assert (status, "1 document added, 5 unchanged" in message) == (0, True)
    assert listed(cli, "news/index.db", "curie") == [before | {"mentions": 3}]


def test_a_document_from_elsewhere_replaces_none_unasked(cli, news):
    cli("index", "add", "a.db", "news")
    Path("more").mkdir()
    Path("more/1.txt").write_text(TEXT)
    status, _, message = cli("index", "add", "a.db", "more")
    assert (status, "--replace" in message, listed(cli, "a.db", "Bohr")[0]["documents"]) == (1, True, 2)
    assert cli("index", "add", "a.db", "more", "--prefix", "more/")[0] == 0
    assert cli("index", "add", "a.db", "more", "--replace")[0] == 0
    assert [listed(cli, "a.db", name)[0]["documents"] for name in ("Bohr", "Curie")] == [1, 4]


@pytest.mark.parametrize("lifetime", [0, 2, 5])
def test_a_run_that_is_resumed_gives_the_same_index(cli, news, monkeypatch, lifetime):
    ray = StandInRay()
    monkeypatch.setitem(sys.modules, "ray", ray)
    monkeypatch.setenv("RAY_USAGE_STATS_ENABLED", "0")
    command = "index", "add", "a.db", "news", "--part-size", 1, "--ray", "127.0.0.1:6379"
    ray.lifetime = lifetime
    assert cli(*command)[0] == 1
    ray.lifetime = 6
    assert cli(*command)[0] == cli("index", "add", "b.db", "news")[0] == 0
    assert listed(cli, "a.db") == listed(cli, "b.db") != []


def test_decisions_and_lookups(cli, news):
    cli("index", "add", "a.db", "news", "--processes", 1)
    curie, bohr, meitner = (listed(cli, "a.db", name)[0]["id"] for name in NAMES)
    assert cli("index", "keep-apart", "a.db", curie, bohr)[0] == 0
    assert cli("index", "merge", "a.db", curie, bohr)[0] == 1
    assert cli("index", "merge", "a.db", curie, meitner)[0] == 0
    assert cli("index", "split", "a.db", bohr, "4.txt")[0] == cli("index", "remove", "a.db", "0.txt")[0] == 0
    shown = json.loads(cli("index", "show", "a.db", meitner, "--json")[1])
    assert [link["decided_by"] for link in shown["links"]] == ["merge", "scorer", "merge"]
    assert "the same full name" in cli("index", "show", "a.db", "Marie Curie")[1]
    assert (cli("index", "list", "missing.db")[0], Path("missing.db").exists()) == (1, False)


def test_langchain_metadata_has_the_ids():
    splitters = pytest.importorskip("langchain_text_splitters")
    from langchain_core.documents import Document

    from antecede.integrations.langchain import CoreferenceTransformer, StandaloneSplitter

    index, inner = EntityIndex(), splitters.RecursiveCharacterTextSplitter(chunk_size=28, chunk_overlap=0)
    pieces = StandaloneSplitter(inner, index=index).split_documents([Document(TEXT, id="a")])
    pieces += CoreferenceTransformer(index=index).transform_documents([Document(TEXT, id="b")])
    assert [piece.metadata["antecede_entity_ids"] for piece in pieces] == [str(index.find("Curie")[0].id)] * 3
    assert index.documents() == ["a", "b"]


def test_llamaindex_metadata_has_the_ids_and_does_not_embed_them(tmp_path):
    core = pytest.importorskip("llama_index.core")
    from antecede.integrations.llamaindex import CoreferenceTransformer, StandaloneSplitter

    index = EntityIndex(tmp_path / "a.db")
    splitter = StandaloneSplitter(core.node_parser.SimpleFileNodeParser(), index=index)
    transformer = pickle.loads(pickle.dumps(CoreferenceTransformer(index=index)))
    nodes = [*splitter([core.Document(text=TEXT, id_="a")]), *transformer([core.Document(text=TEXT, id_="b")])]
    assert [node.metadata["antecede_entity_ids"] for node in nodes] == [str(index.find("Curie")[0].id)] * 2
    assert all("antecede_entity_ids" in node.excluded_embed_metadata_keys for node in nodes)
    assert (index.documents(), str(index.path) in transformer.to_json()) == (["a", "b"], True)


def test_fitting_learns_that_a_shared_topic_tells_namesakes_apart():
    topics = {"Ana": "launched the rocket toward the moon", "Bo": "baked the marzipan for the wedding"}
    articles = [
        Article(linked(f"[{name}]1 {topic}."), {0: given}, is_annotated=True)
        for given, topic in topics.items()
        for name in [f"{given} Roy", "Roy"] * 6
    ]
    weights = fit_weights(list(make_examples(articles, Rarity(), random.Random(0))))
    assert weights["similar topics, with part of a name"] > 1
