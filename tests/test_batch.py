import gzip
import json
import re
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest
from helpers import STORY, resolver_for

from antecede.analysis.analyser import Analyser


def write_records(count, extra=""):
    lines = (json.dumps({"id": number, "text": STORY, "year": 1900 + number}) + "\n" for number in range(count))
    Path("in.jsonl").write_text(extra + "".join(lines))


def ids(path):
    return [json.loads(line)["id"] for line in Path(path).read_text().splitlines()]


def start(*options, **streams):
    return subprocess.Popen(
        [sys.executable, "-m", "antecede", "batch", "in.jsonl", "-o", "out.jsonl", "--part-size", "5", *options],
        **streams,
    )


def wait_for_parts(count, process):
    while len(list(Path(".out.jsonl.parts").glob("part-*"))) < count:
        assert process.poll() is None
        time.sleep(0.01)


def test_a_killed_batch_resumes_and_refuses_other_options(cli):
    write_records(500, "{broken\n")
    process = start()
    wait_for_parts(2, process)
    process.kill()
    process.wait()
    assert not Path("out.jsonl").exists()
    command = "batch", "in.jsonl", "-o", "out.jsonl", "--part-size", 5
    assert "other settings (scheme)" in cli(*command, "--scheme", "litbank")[2]
    status, _, messages = cli(*command)
    assert (status, ids("out.jsonl")) == (1, list(range(500)))
    assert "line 1" in messages


def part_ids(folder):
    return sorted(id for part in Path(folder).glob("part-*") for id in ids(part))


def contents(folder):
    return {path.name: path.read_bytes() for path in Path(folder).iterdir() if path.is_file()}


@pytest.fixture
def resolved(monkeypatch):
    """The texts that are resolved in this process."""
    texts, prepare = [], Analyser.prepare
    monkeypatch.setattr(Analyser, "prepare", lambda self, text, *rest: texts.append(text) or prepare(self, text, *rest))
    return texts


def test_a_repair_costs_only_the_repaired_records(cli, resolved):
    Path("in").mkdir()
    for name in "abcdefg":
        Path(f"in/{name}.txt").write_text(f"Text {name}.")
    Path("in/b.txt").write_bytes(b"\xff\xff")
    assert cli("batch", "in", "-o", "out", "--part-size", 3)[0] == 1
    Path("in/b.txt").write_text("Text b.")
    resolved.clear()
    assert cli("batch", "in", "-o", "out", "--part-size", 3)[0] == 0
    assert (resolved, part_ids("out")) == (["Text b."], [f"{name}.txt" for name in "abcdefg"])


def test_a_one_file_batch_keeps_its_work_until_nothing_fails(cli, resolved):
    Path("in").mkdir()
    Path("in/a.txt").write_text("Text a.")
    Path("in/b.txt").write_bytes(b"Caf\xe9 b.")
    Path("in/c.txt").write_text("Text c.")
    assert (cli("batch", "in", "-o", "out.jsonl")[0], ids("out.jsonl")) == (1, ["a.txt", "c.txt"])
    Path("in/b.txt").write_text("Text b.")
    resolved.clear()
    assert cli("batch", "in", "-o", "out.jsonl")[0] == 0
    assert (resolved, ids("out.jsonl")) == (["Text b."], ["a.txt", "b.txt", "c.txt"])
    assert not Path(".out.jsonl.parts").exists()


def test_work_kept_for_a_repair_does_not_forbid_other_options(cli):
    Path("a.txt").write_text("Text a.")
    Path("b.txt").write_bytes(b"Caf\xe9 b.")
    command = "batch", "a.txt", "b.txt", "-o", "out.jsonl"
    assert cli(*command)[0] == 1
    assert (cli(*command, "--encoding", "windows-1252")[0], ids("out.jsonl")) == (0, ["a.txt", "b.txt"])


def test_another_process_knows_the_same_annotated_records(cli, monkeypatch):
    Path("a.txt").write_text("Ana said that she left.")
    relations = (f"R{n}\t{kind} Arg1:T2 Arg2:T1\n" for n, kind in enumerate(["Coreference", "Owns", "Likes", "Near"]))
    Path("a.ann").write_text("T1\tPerson 0 3\tAna\nT2\tPerson 14 17\tshe\n" + "".join(relations))
    times = set()
    for seed in "123":
        monkeypatch.setenv("PYTHONHASHSEED", seed)
        subprocess.run([sys.executable, "-m", "antecede", "batch", "a.ann", "-o", "out"], check=True)
        times.add(Path("out/part-0000000.jsonl").stat().st_mtime_ns)
    assert len(times) == 1


def test_entity_ids_stay_apart_after_a_repair(cli):
    write_records(3)
    cli("batch", "in.jsonl", "-o", "out", "--to", "conllu")
    write_records(3, json.dumps({"id": "new", "text": STORY}) + "\n")
    cli("batch", "in.jsonl", "-o", "out", "--to", "conllu")
    old, new = (set(re.findall(rb"d\d+e\d+", part)) for part in contents("out").values())
    assert old and new and not old & new


@pytest.mark.parametrize("output", ["good.jsonl", "good"])
@pytest.mark.parametrize("mistake", ["in.jsonl --field typo", "in.jsonl --field typo --force", "empty --force"])
def test_a_run_that_gives_nothing_leaves_the_old_output(cli, output, mistake):
    write_records(2)
    Path("empty").mkdir()
    cli("batch", "in.jsonl", "-o", output)
    assert cli("batch", *mistake.split(), "-o", output)[0] == 1
    assert (part_ids(output) or ids(output)) == [0, 1]


def test_a_mistake_does_not_bind_the_next_run(cli):
    write_records(2)
    cli("batch", "in.jsonl", "-o", "out", "--field", "typo")
    assert not Path("out").exists()
    assert cli("batch", "in.jsonl", "-o", "out")[0] == 0


def test_other_files_in_the_folder_are_left_alone(cli, resolved):
    write_records(2)
    Path("out").mkdir()
    for name in (".mine.tmp", "notes.txt", "part-0000007.jsonl"):
        Path("out", name).write_text("mine")
    before = contents("out")
    status, _, message = cli("batch", "in.jsonl", "-o", "out")
    assert (status, contents("out"), resolved) == (1, before, [])
    assert "part-0000007.jsonl" in message and "delete" not in message
    assert cli("batch", "in.jsonl", "-o", "out", "--force")[0] == 0
    assert part_ids("out") == [0, 1]
    assert Path("out/.mine.tmp").read_text() == Path("out/notes.txt").read_text() == "mine"


def test_an_emptied_part_is_done_again_and_an_edited_one_is_refused(cli):
    write_records(4)
    command = "batch", "in.jsonl", "-o", "out", "--part-size", 2
    cli(*command)
    whole, part = contents("out"), Path("out/part-0000000.jsonl")
    part.write_text("")
    assert (cli(*command)[0], contents("out")) == (0, whole)
    part.write_text("edited")
    assert (cli(*command)[0], part.read_text()) == (1, "edited")
    assert (cli(*command, "--force")[0], contents("out")) == (0, whole)


def test_corrections_outlive_a_resumed_batch(cli):
    write_records(2)
    cli("batch", "in.jsonl", "-o", "out", "--to", "brat")
    Path("out/0.ann").write_text("")
    write_records(3)
    assert "0.ann has changed" in cli("batch", "in.jsonl", "-o", "out", "--to", "brat")[2]
    assert (Path("out/0.ann").read_text(), Path("out/2.txt").read_text()) == ("", STORY)


def test_other_inputs_do_not_cost_a_folder_its_results(cli):
    write_records(2)
    Path("other.txt").write_text(STORY)
    cli("batch", "in.jsonl", "-o", "out")
    assert (cli("batch", "other.txt", "-o", "out")[0], part_ids("out")) == (1, [0, 1])
    assert (cli("batch", "other.txt", "-o", "out", "--force")[0], part_ids("out")) == (0, ["other.txt"])


def test_other_weights_under_the_same_name_are_refused(cli):
    write_records(2)
    shutil.copytree(resolver_for().analyser.folder, "model")
    config = Path("model/config.json")  # without this tie, the model itself does not notice another encoder
    config.write_text(json.dumps(json.loads(config.read_bytes()) | {"fitted_to": None}))
    command = "batch", "in.jsonl", "-o", "out", "--model", "model"
    assert cli(*command)[0] == 0
    with Path("model/encoder.onnx").open("ab") as encoder:
        encoder.write(b"\x32\x01x")  # a doc string, which leaves the file valid
    assert "other settings (model)" in cli(*command)[2]
    assert "is the input" in cli("batch", "in.jsonl", "--model", "model", "-o", "model/config.json")[2]


def test_damaged_receipts_are_reported(cli):
    write_records(2)
    cli("batch", "in.jsonl", "-o", "out")
    Path("out/.antecede/work/batch.sqlite").write_text("damaged" * 100)
    assert "--force" in cli("batch", "in.jsonl", "-o", "out")[2]
    assert (cli("batch", "in.jsonl", "-o", "out", "--force")[0], part_ids("out")) == (0, [0, 1])


@pytest.mark.parametrize("options", ["--processes 2", "--ray local"])
def test_a_pool_of_processes_gives_what_threads_give_without_ray(cli, monkeypatch, options):
    monkeypatch.setitem(sys.modules, "ray", None)
    write_records(7)
    assert cli("batch", "in.jsonl", "-o", "out.jsonl", "--part-size", 2, *options.split())[0] == 0
    assert Path("out.jsonl").read_text() == cli("resolve", "in.jsonl", "--to", "jsonl")[1]


def test_a_batch_goes_on_when_nobody_reads_its_messages(cli):
    write_records(2, "{broken\n")
    process = start(stderr=subprocess.PIPE)
    process.stderr.close()
    assert (process.wait(), ids("out.jsonl")) == (1, [0, 1])


def test_workers_end_with_a_killed_driver(cli):
    write_records(500)
    process = start("--processes", "2", stdout=subprocess.PIPE)
    wait_for_parts(1, process)
    process.kill()
    assert process.communicate(timeout=120)[0] == b""  # the pipe closes when the last worker has gone


def test_batch_gives_what_resolve_gives(cli):
    write_records(3)
    for form in ("rewrite", "entities.csv", "conllu"):
        cli("batch", "in.jsonl", "-o", "out.gz", "--to", form, "--part-size", 2)
        assert gzip.decompress(Path("out.gz").read_bytes()).decode() == cli("resolve", "in.jsonl", "--to", form)[1]


def test_folders(cli):
    Path("texts/deep").mkdir(parents=True)
    for name in ("a.txt", "deep/b.md"):
        Path("texts", name).write_text(STORY)
    for _ in range(2):
        assert cli("batch", "texts", "-o", "texts/out", "--part-size", 1)[0] == 0
        assert [ids(part) for part in sorted(Path("texts/out").glob("part-*"))] == [["a.txt"], ["deep/b.md"]]
    assert cli("batch", "texts", "-o", "texts/a.txt")[0] == 1
    assert Path("texts/a.txt").read_text() == STORY


def test_parquet(cli):
    pyarrow, parquet = pytest.importorskip("pyarrow"), pytest.importorskip("pyarrow.parquet")
    parquet.write_table(pyarrow.table({"text": ["", STORY], "year": [1, 2]}), "in.parquet")
    assert cli("batch", "in.parquet", "-o", "out.parquet", "--part-size", 1)[0] == 0
    assert [(row["year"], len(row["entities"])) for row in parquet.read_table("out.parquet").to_pylist()] == [
        (1, 0),
        (2, 2),
    ]
