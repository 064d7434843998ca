import json
import pickle
import shutil
import subprocess
import sys
from itertools import count, islice
from pathlib import Path

import numpy as np
import pytest
from helpers import ENGINES, STORY, chains_of, labelled, linked, partition, resolver_for
from hypothesis import given
from hypothesis import strategies as st

import antecede
from antecede.analysis.supplied import Supplied
from antecede.engines.cocktail.partition import HillClimbing
from antecede.engines.neural.entity_ranking import EntityRanking
from antecede.engines.neural.scorer import NeuralScorer
from antecede.engines.tracker.greedy_chain import GreedyChain
from antecede.evidence import Pairs
from antecede.models.locations import SHIPPED
from antecede.models.runtime import Graph
from antecede.models.schemes import SCHEMES
from antecede.parallel import available_cores

AWKWARD = st.lists(
    st.sampled_from(
        [
            "Ana ",
            "she ",
            "her dog",
            " it ",
            "\r\n",
            "\0",
            "\ud800",
            "👩‍👧",
            "e\u0301",
            '"',
            "[SEP]",
            ". ",
            "**",
            "`",
            "I ",
            "Bo: ",
            "cannot ",
        ]
    )
    | st.text(max_size=4),
    max_size=25,
).map("".join)


def test_a_description_before_a_name_goes_by_that_name():
    text = "[Stage{NN} magician{nsubj>opened} Tom{appos>magician} Ruiz{flat>Tom}]1 opened the show. [He]1 bowed."
    mentions = labelled(text).analysis.spelling
    assert (mentions.head_texts[0], mentions.names[0].words) == ("tom ruiz", ("tom", "ruiz"))
    assert linked(text).entities[0].name == "Tom Ruiz"


def test_resolves_a_story():
    document = antecede.resolve(STORY)
    assert chains_of(document) == [["Ana Ruiz", "She", "her"], ["a boat", "it", "it"]]
    ana = document.entities[0]
    assert (ana.id, ana.name, ana.type, ana.gender) == (0, "Ana Ruiz", "person", "feminine")
    assert [(m.head, m.level, m.number) for m in ana.mentions[:2]] == [
        ("Ana Ruiz", "name", "singular"),
        ("She", "pronoun", "singular"),
    ]
    assert [sentence.text for sentence in document.sentences] == [STORY[:33], STORY[34:]]


@pytest.mark.parametrize("scheme", SCHEMES)
@pytest.mark.parametrize("engine", ENGINES)
def test_every_engine_has_every_scheme(engine, scheme):
    resolver = antecede.Resolver(engine, scheme=scheme)
    text = "Marie Curie lived in a small flat. She worked hard, and Curie won."
    if engine == "rules" and resolver.engine.scorer.last_name == "nobody":  # that baseline links no pronoun to a name
        assert chains_of(resolver(text))[0] == ["Marie Curie", "Curie"]
        return
    assert chains_of(resolver(text))[0] == ["Marie Curie", "She", "Curie"]
    # The constraints and the chainer can make that chain with any scores, so the scores are checked too.
    analysis = resolver.analyse(text, Supplied.checked(text, [(0, 11), (21, 33), (35, 38), (56, 61)]))
    pairs = Pairs(analysis, anaphors=np.array([2, 2, 3, 3]), antecedents=np.array([0, 1, 0, 1]))
    she_marie, she_flat, curie_marie, curie_flat = resolver.engine.scorer.score(pairs)
    assert she_marie > she_flat + 0.5
    assert curie_marie > curie_flat + 0.5


def test_a_name_is_clean():
    marked = "[Marie{nsubj>died} Curie{flat>Marie}, the physicist{appos>Marie} who found{acl:relcl} radium{obj>found}]1"
    entity = linked(f"{marked}, died. [Curie]1 is famous.").entities[0]
    assert (entity.name, entity.aliases) == ("Marie Curie", ("Curie",))


@pytest.mark.parametrize("engine", ENGINES)
@given(text=AWKWARD)
def test_mentions_index_the_text_and_form_a_partition(engine, text):
    document = resolver_for(engine, singletons=True)(text)
    mentions = [mention for entity in document.entities for mention in entity.mentions]
    assert len({(m.start, m.end) for m in mentions}) == len(mentions)
    for m in mentions:
        assert text[m.start : m.end] == m.text != ""
        assert 0 <= m.confidence <= 1
        assert not any(0 < edge < len(text) and text[edge - 1 : edge + 1].isalpha() for edge in (m.start, m.end))
    loaded = antecede.Document.from_dict(json.loads(json.dumps(document.to_dict())))
    assert (loaded, loaded.rewrite(), loaded.explain_all()) == (document, document.rewrite(), document.explain_all())


@pytest.mark.parametrize("text", ["", " \n", "\0", "?"])
def test_empty_text_gives_an_empty_document(resolver, text):
    assert resolver(text).entities == []
    assert resolver(text).rewrite().text == text


def test_results_do_not_depend_on_batch_or_threads(resolver):
    texts = [STORY, "It rained.", (STORY + "\n\n") * 45, ""]
    alone = [resolver_for(resolver.engine.name, threads=1)(text) for text in texts]
    assert list(resolver_for(resolver.engine.name, threads=3).pipe(texts)) == alone
    assert alone[2].all_mentions[-1].end > len(texts[2]) - 30


def test_pipe_is_lazy_and_carries_context():
    results = antecede.pipe((STORY, number) for number in count())
    assert [number for _, number in islice(results, 3)] == [0, 1, 2]


def test_given_mentions_are_linked_exactly(resolver):
    spans = [(34, 37), (0, 8), (0, 2), (16, 23)]
    document = resolver(STORY, mentions=spans)
    assert sorted((m.start, m.end) for m in document.all_mentions) == sorted(spans)
    assert resolver(STORY, mentions=[]).all_mentions == []


def test_given_attributes_words_and_speakers_are_used():
    given = antecede.GivenMention(16, 32, head=(18, 22), type="vehicle", level="name")
    entity = resolver_for(singletons=True)(STORY, mentions=[given]).entities[0]
    assert (entity.type, entity.mentions[0].head, entity.mentions[0].level) == ("vehicle", "boat", "name")
    text = "I came . I left . I stayed ."
    document = antecede.resolve(
        text, words=text.split(), sentences=[(0, 8), (9, 17), (18, 28)], speakers=["A", "B", "A"]
    )
    assert [[m.start for m in entity.mentions] for entity in document.entities] == [[0, 18]]
    assert len(document.sentences) == 3


@pytest.mark.parametrize(
    "call",
    [
        lambda: antecede.resolve(b"bytes"),
        lambda: antecede.resolve("x" * 10_000_001),
        lambda: antecede.resolve("short", mentions=[(2, 99)]),
        lambda: antecede.resolve("short", mentions=["sh"]),
        lambda: antecede.resolve("short", words=["long"]),
        lambda: antecede.resolve("short", speakers=["A"]),
        lambda: antecede.pipe("one text"),
        lambda: antecede.Resolver("other"),
        lambda: antecede.Resolver(threads=0),
        lambda: antecede.Document.from_dict({"format": 99}),
    ],
)
def test_bad_input_is_an_input_error(call):
    with pytest.raises(antecede.InputError):
        call()


def test_bad_model_folders_are_named(tmp_path):
    with pytest.raises(antecede.ModelError, match="no neural model"):
        antecede.Resolver(model=tmp_path)
    shutil.copy(SHIPPED / "config.json", tmp_path)
    with pytest.raises(antecede.ModelError, match="tokenizer"):
        antecede.Resolver(model=tmp_path)
    (tmp_path / "config.json").write_text('{"format": 99}')
    with pytest.raises(antecede.ModelError, match="upgrade"):
        antecede.Resolver(model=tmp_path)


def test_documents_and_resolvers_pickle():
    assert pickle.loads(pickle.dumps(resolver_for()))(STORY) == pickle.loads(pickle.dumps(antecede.resolve(STORY)))


def test_explanations_give_the_evidence_used(resolver):
    document = resolver("Marie Curie lived in a small flat. She worked hard.")
    explanation = document.explain(document.entities[0].mentions[1])
    assert explanation.antecedent.text == "Marie Curie"
    assert explanation.evidence
    assert explanation.score is not None


def test_the_library_is_silent_offline_and_light():
    program = """
import os, sys
sys.addaudithook(lambda event, _: event == "socket.connect" and os._exit(3))
import antecede
assert "numpy" not in sys.modules
antecede.resolve("Ana said that she would come.").rewrite()
assert os.environ["ORT_DISABLE_TELEMETRY"] == "1"
heavy = {"torch", "transformers", "scipy", "sklearn", "antecede.training", "antecede.engines.cocktail", "rapidfuzz"}
assert not heavy & set(sys.modules)
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, env={})
    assert (done.returncode, done.stdout, done.stderr) == (0, b"", b"")


def test_threads_respect_a_container_limit(tmp_path):
    (tmp_path / "cpu.max").write_text("50000 100000\n")
    assert available_cores(tmp_path) == 1


def test_the_weights_stay_under_45_megabytes():
    assert sum(file.stat().st_size for file in SHIPPED.iterdir()) <= 45_000_000


@pytest.mark.parametrize(
    "chainer", [GreedyChain(), HillClimbing(), EntityRanking()], ids=lambda each: type(each).__name__
)
def test_any_scorer_works_with_any_chainer(resolver, chainer):
    analyser = resolver.analyser
    pairwise = NeuralScorer(Graph(SHIPPED / "pairs.onnx"), analyser.config, analyser.scheme, ranking=False)
    scorer = pairwise if resolver.engine.name == "neural" else resolver.engine.scorer
    analysis = resolver.analyse(STORY, Supplied.checked(STORY, [(0, 8), (26, 32), (34, 37)]))
    # Only the scores can link these: a pronoun and a name share no word, and no constraint helps.
    assert partition(chainer(analysis, scorer, constraints=())) == [[0, 2], [1]]


def test_without_scipy_scoring_works_and_fitting_names_its_extra(tmp_path):
    notes = str(Path(__file__).parents[1] / "examples" / "notes")
    program = f"""
import sys
sys.modules["scipy"] = sys.modules["sklearn"] = None
from antecede.cli.app import run
assert not run(["score", {notes!r}, {notes!r}])
assert run(["train", {notes!r}, "--engine", "maxent", "-o", "model"])
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, cwd=tmp_path)
    assert done.returncode == 0, done.stderr
    assert 'pip install ".[fit]"' in done.stderr
    assert not list(tmp_path.iterdir())
