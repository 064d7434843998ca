"""A file of corrections as partial annotation: what is read from it, scored on it and taught by it."""

import json
import re

import numpy as np
import pytest
from annotation_helpers import chains_in
from helpers import annotated, linked
from hypothesis import given
from hypothesis import strategies as st
from marked_text import analysis_of

from antecede import InputError
from antecede.corpora.catalogue import open_all
from antecede.corpora.readers import read_annotated
from antecede.evaluation.judgements import judgement_scores
from antecede.models.locations import SHIPPED
from antecede.resolved.corrections import shared_id
from antecede.training.neural.data.partial import judged_pairs
from antecede.training.neural.data.passages import make_passages
from antecede.training.neural.data.schedule import annotated_steps
from antecede.training.neural.self_labels import with_self_labels

MARKED = "[Ana]1 met [Bea]2. [She]2 smiled at [Cy]3, and [he]3 thanked [her]2."
TEXT = annotated(MARKED).text
WORDS = ["Ana", "Bea", "She", "Cy", "he", "her"]


def at(word, text=TEXT):
    if word is None:
        return None
    start, end = re.search(rf"\b{word}\b", text).span()
    return {"start": start, "end": end, "text": word, "head": [start, end]}


def move(word, to, away_from=None):
    return {"kind": "move", "mention": at(word), "to": at(to), "away_from": at(away_from)}


def confirm(word, to):
    return {"kind": "confirm", "mention": at(word), "to": at(to)}


def merge(word, into):
    return {"kind": "merge", "entity": at(word), "into": at(into)}


def remove(word):
    return {"kind": "remove", "mention": at(word)}


def add(word, to=None):
    return {"kind": "add", "span": at(word), "to": at(to)}


def save(folder, *corrections, name="fixes.json", **document):
    data = {"format": 1, "documents": [{"text": TEXT, **document}], "corrections": corrections}
    (folder / name).write_text(json.dumps(data))
    return folder / name


def links_in(document):
    return [(TEXT[slice(*one)], verdict, TEXT[slice(*other)]) for one, other, verdict in document.judgements.links]


@pytest.mark.parametrize(
    ("corrections", "links"),
    [
        ([move("She", "Bea", "Ana")], [("She", "corrected", "Bea"), ("She", "rejected", "Ana")]),
        ([move("She", None, "Ana")], [("She", "rejected", "Ana")]),
        ([confirm("She", "Ana"), move("She", "Bea")], [("She", "corrected", "Bea")]),
        ([move("She", "Bea", "Ana"), move("She", "Ana")], [("She", "corrected", "Ana")]),
        ([move("She", None, "Ana"), merge("She", "Ana")], [("She", "corrected", "Ana")]),
        ([confirm("her", "She"), move("She", "Bea")], [("She", "corrected", "Bea")]),
        ([move("She", "Bea", "Ana"), remove("She")], []),
    ],
)
def test_a_later_correction_takes_back_an_earlier_one(tmp_path, corrections, links):
    assert links_in(read_annotated(save(tmp_path, *corrections))[0]) == links


WORD = st.sampled_from(WORDS)
CORRECTION = st.one_of(
    st.builds(move, WORD, WORD | st.none(), WORD | st.none()),
    st.builds(confirm, WORD, WORD),
    st.builds(merge, WORD, WORD),
    st.builds(add, WORD, WORD | st.none()),
    st.builds(remove, WORD),
)


@given(st.lists(CORRECTION, min_size=1, max_size=8))
def test_judgements_never_contradict_each_other(tmp_path_factory, corrections):
    [key] = read_annotated(save(tmp_path_factory.mktemp("fixes"), *corrections))
    assert {share for _, share, _ in judgement_scores([(key, key)])} <= {1, None}
    assert len(key.written_mentions()) == sum(len(entity.mentions) for entity in key.entities)


def test_only_judged_pairs_are_taught(tmp_path):
    """Nobody said whether "Cy" is "Bea", nor what "her" is. That "Bea" is not "Ana" follows."""
    corpora = open_all([save(tmp_path, move("She", "Bea", "Ana"), confirm("he", "Cy"))], "train", None)
    assert with_self_labels(corpora, SHIPPED, 1, is_taught=False) == corpora
    assert chains_in(corpora[0].documents[0]) == [["Ana"], ["Bea", "She"], ["Cy", "he"]]
    [passage], analysis = make_passages(corpora), analysis_of(MARKED)
    by_word = {mention.first: mention for mention in passage.main_mentions}
    pairs = judged_pairs(passage, analysis, [by_word.get(found.first) for found in analysis.mentions.predicted])
    taught = [(WORDS[one], WORDS[other]) for one, other in zip(pairs.anaphors, pairs.antecedents, strict=True)]
    assert taught == [("Bea", "Ana"), ("She", "Ana"), ("She", "Bea"), ("he", "Cy")]


def test_training_reads_only_the_stretches_with_a_correction(tmp_path):
    path = save(tmp_path, confirm("he", "Cy"), text=TEXT + " It rained on." * 3000)
    steps = annotated_steps(make_passages(open_all([path], "train", None)), 3, 800, 0)
    assert [cut.start for step in steps for cut in step] == [0, 0, 0]


def test_each_kind_is_scored_on_a_stored_result(cli, tmp_path):
    (tmp_path / "result.json").write_text(json.dumps(linked(MARKED).to_dict()))
    save(tmp_path, move("She", "Ana", "Bea"), confirm("he", "Cy"), confirm("Cy", None), add("met"), remove("smiled"))
    status, output, _ = cli("score", "fixes.json", "result.json", "--json")
    assert status == 0
    assert {row["measure"]: row["count"] for row in map(json.loads, output.splitlines())} == {
        "judgements met": "3 of 6",
        "corrected links made": "0 of 1",
        "rejected links avoided": "0 of 1",
        "confirmed links kept": "2 of 2",
        "added mentions found": "0 of 1",
        "removed mentions left out": "1 of 1",
    }


@pytest.mark.parametrize(("speaker", "count"), [("Ana", "1 of 1"), ("Bea", "0 of 1"), (None, "0 of 1")])
def test_speakers_are_scored(cli, tmp_path, speaker, count):
    text = '"Come in," said Ana to Bea.'
    save(tmp_path, {"kind": "speaker", "quotation": [0, 10], "speaker": at(speaker, text)}, text=text)
    assert count in cli("evaluate", "fixes.json")[1]


def test_corrections_stay_apart_from_whole_annotation_and_keep_their_scheme(tmp_path):
    save(tmp_path, remove("he"), scheme="litbank")
    (tmp_path / "whole.json").write_text(json.dumps({"text": TEXT, "chains": [[[0, 3]]]}))
    corpora = open_all([tmp_path], "train", None)
    assert [(corpus.scheme, corpus.complete) for corpus in corpora] == [("litbank", False), ("gum", True)]


def test_corrections_without_their_text_or_with_another_are_refused(cli, tmp_path):
    with pytest.raises(InputError, match=r"correction 1: the text does not have 'he' at \d+"):
        read_annotated(save(tmp_path, remove("he"), text=f" {TEXT}"))
    (tmp_path / "bare.json").write_text(json.dumps({"format": 1, "corrections": [remove("he")]}))
    assert "the text of correction 1 is not among" in cli("evaluate", "bare.json")[2]
    assert "mark only part of a text" in cli("convert", save(tmp_path, remove("he")), "--to", "conllu")[2]


@pytest.mark.parametrize("opening", ['{"format": 1, "corrections": [\n', '{"format": 1,\n"corrections": ['])
def test_a_file_is_read_however_its_lines_are_broken(tmp_path, opening):
    rest = f'{json.dumps(remove("he"))}\n], "documents": [{json.dumps({"text": TEXT})}]}}'
    (tmp_path / "typed.json").write_text(opening + rest)
    assert len(read_annotated(tmp_path / "typed.json")[0].judgements.spans) == 1


@pytest.mark.parametrize("id", [None, shared_id("/home/a.txt")])
def test_correct_applies_a_pages_file_and_adds_to_it_so_that_it_stays_annotation(cli, tmp_path, id):
    (tmp_path / "result.json").write_text(json.dumps({**linked(MARKED).to_dict(), "id": "/home/a.txt"}))
    save(tmp_path, {**confirm("he", "Cy"), "document": id}, id=id)
    options = ["--corrections", "fixes.json", "--do", "move 13:16 0:3", "-o", "fixed.json"]
    assert cli("correct", "result.json", *options, "--save", "new.json")[0] == 0
    moved = [("She", "corrected", "Ana"), ("She", "rejected", "Bea")]
    assert links_in(read_annotated(tmp_path / "new.json")[0]) == moved
    assert cli("correct", "result.json", *options, "--save", "fixes.json")[0] == 0
    [document] = read_annotated(tmp_path / "fixes.json")
    assert links_in(document) == [("he", "confirmed", "Cy"), *moved]
    assert "3 of 3" in cli("score", "fixes.json", "fixed.json")[1]


def test_corrections_alone_move_only_the_heads_for_links_and_spans_and_are_learnt(tmp_path):
    pytest.importorskip("torch")
    from antecede.evaluation.labelled import label
    from antecede.evaluation.report import Report
    from antecede.training.job import Job
    from antecede.training.neural.dev_scores import NetworkResolver
    from antecede.training.neural.export.storage import load_network
    from antecede.training.neural.fitting import fit_network
    from antecede.training.neural.options import TrainingOptions

    path = save(tmp_path, move("he", "Bea", "Cy"), add("smiled"), remove("Ana"))
    job = Job(open_all([path], "train", None), [], SHIPPED, tmp_path, "", 1, lambda *_: None, lambda _: None)
    job.folder.mkdir()
    network = fit_network(job, TrainingOptions(epochs=25, learning_rate=1e-3), [])
    before, after = load_network(SHIPPED, network.config).state_dict(), network.state_dict()
    moved = {name for name in before if not np.array_equal(before[name], after[name])}
    assert moved and all(name.startswith(("pairs.", "words.spans.")) for name in moved)
    resolver, report = NetworkResolver(network, job.folder, "gum"), Report()
    report.add(resolver, job.train[0], label(resolver, job.train[0].documents))
    assert report.rows[0].value >= 75
