"""`correct`, and `convert` on stored documents."""

import json

import pytest
from helpers import chains_of, linked

import antecede
from antecede.formats.annotation_output import FOLDER_FORMATS
from antecede.formats.inputs import Record
from antecede.formats.outputs import FORMATS, Output

DOCUMENT = linked('[Ana Ruiz]1 met [Eva]2. [She]1 smiled. "[I]1 won," [Ruiz{nsubj>said}]1 said{root}.')
MOVE = "move 18:21 13:16"


@pytest.fixture(autouse=True)
def stored(tmp_path):
    lines = [json.dumps({"id": id, "source": "wire"} | DOCUMENT.to_dict()) + "\n" for id in ("a", 7)]
    (tmp_path / "one.json").write_text(lines[0])
    (tmp_path / "two.jsonl").write_text("".join(lines))


def documents(output):
    return [antecede.Document.from_dict(json.loads(line)) for line in output.splitlines()]


def test_corrections_are_saved_and_applied_again_to_their_own_document(cli, tmp_path):
    assert cli("correct", "two.jsonl", "--id", 7, "--do", MOVE, "--save", "fixes.json", "-o", "out.jsonl")[0] == 0
    options = ["--id", 7, "--do", "rename 13:16 Eva Lind", "--save", "fixes.json", "--corrections", "fixes.json"]
    status, step_by_step, _ = cli("correct", "out.jsonl", *options)
    assert (status, step_by_step) == cli("correct", "two.jsonl", "--corrections", "fixes.json")[:2]
    untouched, corrected = documents(step_by_step)
    assert untouched == DOCUMENT
    assert "Eva Lind smiled" in corrected.rewrite().text
    assert json.loads(step_by_step.splitlines()[1])["source"] == "wire"
    assert tuple(antecede.load_corrections(tmp_path / "fixes.json", document=7)) == corrected.corrections


def test_a_correction_that_does_not_apply_is_reported_and_the_rest_are_made(cli):
    status, output, messages = cli("correct", "one.json", "--do", "remove 9:12", "--do", MOVE)
    assert status == 1
    assert "correction 1 (remove) does not apply: 'met' at 9:12" in messages
    assert ["Eva", "She"] in chains_of(*documents(output))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["two.jsonl", "--do", MOVE], "--id"),
        (["two.jsonl", "--do", MOVE, "--id", "b"], "no document has the id 'b'"),
        (["one.json"], "--do or --corrections"),
        (["one.json", "--do", "split 0:3"], "not a correction"),
        (["one.json", "--do", "remove Ana"], "START:END"),
        (["one.json", "--do", MOVE, "-o", "one.json"], "choose another output"),
        (["one.json", "--do", MOVE, "--save", "two.jsonl"], "not replaced"),
        (["one.json", "--do", MOVE, "--save", "x.json", "-o", "x.json"], "both"),
    ],
)
def test_mistakes_get_a_message_and_change_no_file(cli, tmp_path, arguments, message):
    before = {file: file.read_bytes() for file in tmp_path.iterdir()}
    status, _, messages = cli("correct", *arguments)
    assert status == 1
    assert message in messages
    assert {file: file.read_bytes() for file in tmp_path.iterdir()} == before


@pytest.mark.parametrize("to", [each for each in FORMATS if each not in FOLDER_FORMATS])
def test_every_output_is_made_from_stored_json_without_a_model(cli, monkeypatch, to):
    monkeypatch.delattr(antecede.Resolver, "__init__")
    assert cli("correct", "one.json", "--do", "rename 0:8 Dr Zed", "-o", "fixed.json")[0] == 0
    status, output, _ = cli("convert", "fixed.json", "--to", to)
    expected = DOCUMENT.correct(antecede.RenameEntity((0, 8), "Dr Zed"))
    assert status == 0
    assert Output(to).render(Record("a", expected.text, "", {"source": "wire"}), expected) in output


def test_a_bad_line_costs_only_itself(cli, tmp_path):
    whole = (tmp_path / "one.json").read_text()
    (tmp_path / "mixed.jsonl").write_text(whole + '{"broken\n{"text": "Hi."}\n' + whole)
    status, output, messages = cli("convert", "mixed.jsonl", "--to", "json")
    assert (status, documents(output)) == (1, [DOCUMENT, DOCUMENT])
    assert "line 2: not valid JSON" in messages
    assert "line 3: not a whole document" in messages
