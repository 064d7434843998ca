"""What release 0.3.0 wrote opens whole."""

import json
import pickle
import zipfile
from pathlib import Path

import pytest
from helpers import chains_of

import antecede
from antecede.corpora.readers import read_annotated
from antecede.engines.cocktail.stored import CocktailModel
from antecede.engines.tracker.stored import BaselineModel, MaxentModel

STORED = Path(__file__).parent / "data" / "release-0.3.0"
PUMP = (Path(__file__).parents[1] / "examples" / "notes" / "pump.txt").read_text("utf-8")
CHAINS = [["Ana Ruiz", "your", "Ana", "her", "she"], ["Bo Lind", "I", "Bo", "He"], ["your key", "it"]]


def read_json(path):
    return json.loads(path.read_text("utf-8"))


@pytest.fixture(scope="module")
def models(tmp_path_factory):
    folder = tmp_path_factory.mktemp("models")
    with zipfile.ZipFile(STORED / "models.zip") as archive:
        archive.extractall(folder)
    return folder


def test_a_document_keeps_its_chains_groups_quotations_and_evidence():
    document = antecede.Document.from_dict(read_json(STORED / "document.json"))
    assert chains_of(document) == CHAINS
    ana, bo, _ = document.entities
    assert (ana.name, ana.type, ana.gender, ana.aliases) == ("Ana Ruiz", "person", "feminine", ("Ana",))
    assert [entity.members for entity in document.all_entities if entity.members] == [(ana, bo)]
    [quotation] = document.quotations
    assert (quotation.text, quotation.speaker, quotation.addressee) == ('"I have your key,"', ana, bo)
    explanation = document.explain(ana.mentions[-1])
    assert (explanation.antecedent.text, explanation.score) == ("her", 6.031)
    assert explanation.evidence[0] == ("sentence_distance=0", 0.869)
    assert (explanation.constraint, explanation.overruled) == (None, None)
    assert "Ana Ruiz and Bo Lind walked to the harbour." in document.rewrite().text


def test_a_document_is_written_back_as_it_was():
    stored = read_json(STORED / "document.json")
    written = antecede.Document.from_dict(stored).to_dict()
    assert written["entities"][0]["is_named"]
    assert written["entities"][0]["name_counts"] == {"Ana Ruiz": 1, "Ana": 1}
    for entity in written["entities"]:
        del entity["is_named"], entity["name_counts"], entity["descriptions"]
    for quotation in written["quotations"]:
        assert quotation.pop("confidence") is quotation.pop("attribution") is None
    assert written.pop("name_weights") == {}
    assert written | {"id": stored["id"]} == stored


def test_a_pickled_document_is_the_same_document():
    unpickled = pickle.loads((STORED / "document.pickle").read_bytes())
    assert isinstance(unpickled, antecede.Document)
    assert unpickled == antecede.Document.from_dict(read_json(STORED / "document.json"))


@pytest.mark.parametrize("name", ["document.json", "summary.jsonl"])
def test_results_are_read_as_annotation(name):
    [annotation] = read_annotated(STORED / name)
    chains = [[annotation.text[slice(*each.span)] for each in entity.mentions] for entity in annotation.entities]
    assert chains == CHAINS


def test_a_conversation_goes_on_with_its_turns_names_and_ids():
    saved = read_json(STORED / "conversation.json")
    conversation = antecede.Resolver().conversation(saved)
    assert [turn["text"] for turn in conversation.to_dict()["recent"]] == [turn["text"] for turn in saved["recent"]]
    turn = conversation.add("Where did she study?", speaker="User")
    assert turn.rewritten == "Where did Marie Curie study?"
    assert [link.entity_id for link in turn.links if link.text == "she"] == [saved["names"]["marie curie"]]
    assert [link.entity_id for link in conversation.add("Tom Hale laughed.").links] == [saved["entities"]]


def test_a_neural_folder_finds_the_chains_that_it_was_trained_on(models):
    assert chains_of(antecede.Resolver(model=models / "neural")(PUMP)) == [
        ["Dana Whitlock", "She", "she", "Whitlock", "herself"],
        ["the feed pump", "it", "the unit"],
        ["a new seal", "The seal", "it"],
    ]


@pytest.mark.parametrize(
    ("engine", "kind"), [("maxent", MaxentModel), ("cocktail", CocktailModel), ("rules", BaselineModel)]
)
def test_a_classical_folder_keeps_every_setting_and_is_the_one_in_use(models, engine, kind):
    file = models / "classical" / f"{engine}-gum.json"
    stored, loaded = read_json(file), kind.read(file)
    written = loaded.model_dump(mode="json", exclude_unset=True)
    assert written | {"format": stored["format"]} == stored
    resolver = antecede.Resolver(engine, model=models / "classical")
    assert resolver.engine.confidence == loaded.confidence != antecede.Resolver(engine).engine.confidence
    assert chains_of(resolver(PUMP))[0] == ["Dana Whitlock", "She", "she", "Whitlock", "herself"]
