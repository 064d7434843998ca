"""What the commands do to files that are already there, and what they write under each name."""

import gzip
import io
import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from helpers import STORY
from hypothesis import given
from hypothesis import strategies as st
from test_batch import contents, ids, resolved  # noqa: F401

import antecede
from antecede.formats.json_output import json_line
from antecede.formats.places import Places
from antecede.viewer.page import as_json

COMMAND = [sys.executable, "-m", "antecede"]
posix = pytest.mark.skipif(os.name != "posix", reason="needs modes, signals and descriptors")


@pytest.fixture(autouse=True)
def texts(cli):
    Path("raw/sub").mkdir(parents=True)
    for name in ("a.txt", "sub/b.txt"):
        Path("raw", name).write_text(STORY)


def write_lines(*records):
    Path("in.jsonl").write_text("".join(json.dumps({"text": STORY} | record) + "\n" for record in records))


def test_corrections_are_kept_and_the_refusal_comes_before_the_work(cli, resolved):  # noqa: F811
    command = "resolve", "raw", "--to", "brat", "-o", "ann"
    assert cli(*command)[0] == cli(*command)[0] == 0
    written = contents("ann")
    Path("ann/sub_b.ann").write_text("corrected")
    resolved.clear()
    status, _, message = cli(*command)
    assert (status, resolved, Path("ann/sub_b.ann").read_text()) == (1, [], "corrected")
    assert "--force" in message
    assert cli("resolve", "raw/a.txt", "--to", "brat", "-o", "ann")[0] == 0
    assert (cli(*command, "--force")[0], contents("ann").items() >= written.items()) == (0, True)


@pytest.mark.parametrize(
    "arguments",
    [
        "convert gold --to conllu -o gold/a.ann",
        "convert gold --to conllu -o gold/a.txt",
        "convert gold/a.ann --to conllu -o gold/a.txt",
        "convert gold --to brat -o gold --force",
        "resolve gold/a.ann -o gold/a.txt",
        "resolve raw --to brat -o raw/sub --force",
        "batch raw --to brat -o raw/sub --force",
        "batch raw -o raw/sub/b.txt --force",
        "rewrite raw -o raw/sub/../a.txt",
        "explain raw -o raw/a.txt",
    ],
)
def test_no_input_is_replaced(cli, arguments):
    cli("resolve", "raw", "--to", "brat", "-o", "gold")
    before = [contents(folder) for folder in ("gold", "raw", "raw/sub")]
    status, _, message = cli(*arguments.split())
    assert (status, "the input" in message) == (1, True)
    assert [contents(folder) for folder in ("gold", "raw", "raw/sub")] == before


def test_redirected_streams_are_inputs_and_outputs_too():
    with Path("raw/a.txt").open() as stream:
        assert subprocess.run([*COMMAND, "resolve", "-o", "raw/a.txt"], stdin=stream).returncode == 1
    with Path("raw/a.txt").open("a") as stream:
        assert subprocess.run([*COMMAND, "rewrite", "raw"], stdout=stream).returncode == 1
    assert Path("raw/a.txt").read_text() == STORY
    with Path("raw/z.jsonl").open("w") as stream:
        subprocess.run([*COMMAND, "resolve", "raw", "--to", "jsonl"], stdout=stream, check=True)
    assert ids("raw/z.jsonl") == ["a.txt", "sub/b.txt"]


@posix
def test_a_descriptor_is_written_in_place():
    Path("log").write_text("earlier\n")
    with Path("log").open("a") as stream:
        subprocess.run([*COMMAND, "rewrite", "raw/a.txt", "-o", "/dev/stdout"], stdout=stream, check=True)
    assert Path("log").read_text().startswith("earlier\nAna Ruiz")


@pytest.mark.parametrize("command", ["resolve", "batch"])
@pytest.mark.parametrize("first", ["raw/out.jsonl", "raw/sub/out.txt --to text", "raw/out --to brat", "raw/out.gz"])
def test_an_earlier_output_is_not_read_as_input(cli, command, first):
    for _ in range(2):
        assert cli(command, "raw", "-o", *first.split())[0] == 0
    assert "not reading" in cli(command, "raw", "-o", "raw/second.jsonl")[2]
    assert ids("raw/second.jsonl") == ["a.txt", "sub/b.txt"]


def test_an_earlier_output_is_read_if_it_is_named_and_a_copy_is_recognised(cli):
    cli("batch", "raw", "-o", "raw/out")
    assert cli("resolve", "raw/out", "--to", "jsonl")[1].count("\n") == 2
    Path("raw/copy.jsonl").write_bytes(Path("raw/out/part-0000000.jsonl").read_bytes())
    cli("batch", "raw", "-o", "raw/second.jsonl")
    assert ids("raw/second.jsonl") == ["a.txt", "sub/b.txt"]
    assert cli("batch", "raw", "-o", "raw/copy.jsonl")[0] == 1


def test_convert_does_not_read_its_earlier_output(cli):
    cli("resolve", "raw", "--to", "brat", "-o", "gold")
    for name in ("one", "two"):
        assert cli("convert", "gold", "--to", "conllu", "-o", f"gold/{name}.conllu")[0] == 0
    assert Path("gold/one.conllu").read_text() == Path("gold/two.conllu").read_text()


def test_convert_reads_a_batchs_parts_past_a_bad_line(cli):
    cli("batch", "raw", "-o", "out")
    with Path("out/part-0000000.jsonl").open("a") as part:
        part.write("{broken\n")
    status, output, message = cli("convert", "out", "--to", "conllu")
    assert (status, output.count("# newdoc"), "line 3" in message) == (1, 2, True)


def test_convert_takes_an_encoding(cli):
    Path("a.txt").write_bytes("Zoë left.".encode("cp1252"))
    Path("a.ann").write_bytes("T1\tPerson 0 3\tZoë\n".encode("cp1252"))
    assert json.loads(cli("convert", "a.ann", "--to", "jsonl", "--encoding", "windows-1252")[1])["text"] == "Zoë left."


@pytest.mark.parametrize("command", ["resolve", "batch"])
def test_each_record_gets_files_of_its_own(cli, command):
    names = ["2-a", "a", "a", "A", "a.txt", "../a", "語" * 300, "con"]
    write_lines(*({"id": id, "text": f"Text {number}."} for number, id in enumerate(names)))
    assert cli(command, "in.jsonl", "--to", "brat", "-o", "out")[0] == 0
    assert sorted(path.read_text() for path in Path("out").glob("*.txt")) == [f"Text {n}." for n in range(len(names))]


@given(st.lists(st.text("aA2~-./é\u0301\ud800", max_size=4) | st.text()))
def test_stems_are_safe_and_differ_in_more_than_case(names):
    places = Places(several_files=False, named=True)
    stems = [places.next(name).stem for name in names]
    assert len({stem.casefold() for stem in stems}) == len(names)
    assert all(Path(stem).name == stem and stem[0] not in ".-" and len(stem.encode()) < 240 for stem in stems)


@pytest.mark.parametrize("arguments", ["resolve empty", "resolve missing", "rewrite blank.txt --to text"])
def test_a_run_that_gives_nothing_leaves_the_old_output(cli, arguments):
    Path("empty").mkdir()
    Path("blank.txt").touch()
    Path("good.jsonl").write_text("good")
    assert (cli(*arguments.split(), "-o", "good.jsonl")[0], Path("good.jsonl").read_text()) == (1, "good")


@posix
@pytest.mark.parametrize("command", ["resolve", "batch", "rewrite"])
def test_a_private_output_stays_private(cli, command):
    Path("out.jsonl").touch(0o600)
    assert (cli(command, "raw", "-o", "out.jsonl")[0], Path("out.jsonl").stat().st_mode & 0o777) == (0, 0o600)


@pytest.mark.parametrize("command", ["resolve", "batch"])
@pytest.mark.parametrize(
    "output",
    ["x.zst", "x.xlsx", "x.parquet.gz", "x.parquet --to html", "x.csv", "raw/a.txt/x.jsonl", "raw/a.txt/x --to apf"],
)
def test_what_cannot_be_written_is_refused_before_the_work(cli, resolved, command, output):  # noqa: F811
    status, _, message = cli(command, "raw/sub", "-o", *output.split())
    assert (status, message.count("\n"), resolved, os.listdir()) == (1, 1, [], ["raw"])  # noqa: PTH208


def test_the_name_of_the_output_is_honoured(cli):
    plain = cli("resolve", "raw", "--to", "jsonl", "-o", "-")[1]
    cli("resolve", "raw", "-o", "x.JSONL.GZ")
    assert gzip.decompress(Path("x.JSONL.GZ").read_bytes()).decode() == plain
    assert (cli("batch", "raw", "-o", "-")[0], Path("-").exists()) == (1, False)


@posix
def test_sigterm_leaves_the_old_output_and_no_scratch_file():
    write_lines(*[{}] * 20_000)
    Path("out.jsonl").write_text("old")
    process = subprocess.Popen([*COMMAND, "resolve", "in.jsonl", "-o", "out.jsonl", "--threads", "1"])
    while not list(Path().glob(".*.tmp")):
        assert process.poll() is None
        time.sleep(0.01)
    process.terminate()
    assert (process.wait(), Path("out.jsonl").read_text(), list(Path().glob(".*"))) == (-signal.SIGTERM, "old", [])


def test_json_is_strict():
    line = json_line({"a": [float("nan"), float("-inf")], "b": b"\0\xff", "c": "\x9b\u2028"})
    assert line == '{"a": [null, null], "b": "AP8=", "c": "\\u009b\\u2028"}\n'


ANY_TEXT = st.text(st.characters(exclude_categories=["Cs"])) | st.sampled_from(["\ud83d", "</script>\x7f\u2028😀"])
ANY_JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False, allow_infinity=False) | ANY_TEXT,
    lambda inner: st.lists(inner) | st.dictionaries(ANY_TEXT, inner),
    max_leaves=8,
)


@given(ANY_JSON | st.just(2**70))
def test_compact_json_loses_nothing_and_is_safe_in_a_line_and_in_a_page(value):
    line, in_page = json_line({"a": value}, compact=True), as_json(value)
    assert json.loads(line)["a"] == json.loads(in_page) == value
    assert len(line.splitlines()) == 1
    assert in_page.isascii() and in_page.isprintable() and "<" not in in_page


def test_the_json_that_is_written_is_the_documents_dictionary(cli):
    Path("story.txt").write_text(STORY)
    written, stored = json.loads(cli("resolve", "story.txt", "--to", "json")[1]), antecede.resolve(STORY).to_dict()
    assert {key: written[key] for key in stored} == stored


@pytest.mark.parametrize("command", ["resolve", "batch"])
def test_parquet_takes_awkward_fields(cli, command):
    parquet = pytest.importorskip("pyarrow.parquet")
    write_lines(
        {"id": 1, "empty": {}, "big": 2**70, "mixed": [{"content": "a"}, {"content": [1]}], "year": 1, "odd": "\ud800"},
        {"year": None},
    )
    assert cli(command, "in.jsonl", "-o", "x.parquet")[0] == 0
    table = parquet.read_table("x.parquet").to_pydict()
    assert [table[name][0] for name in ("empty", "big", "year", "odd")] == ["{}", str(2**70), 1, "\ufffd"]
    assert (table["id"], json.loads(table["mixed"][0])) == (["1", "in.jsonl:2"], [{"content": "a"}, {"content": [1]}])
    assert table["entities"][0][0]["name"] == "Ana Ruiz"


VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.sampled_from([2**60 + 1, 0.5]) | st.text(max_size=3),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from("ab"), inner, max_size=2),
    max_leaves=4,
)


def without_nulls(value):
    """Parquet gives each object the keys of all, and tells no integer from a float in one column."""
    if isinstance(value, dict):
        return {key: without_nulls(each) for key, each in value.items() if each is not None}
    if isinstance(value, list):
        return list(map(without_nulls, value))
    return str(value) if isinstance(value, bool) else value


@pytest.mark.parametrize("group_bytes", [1, 1000])
@given(st.lists(VALUES, min_size=1, max_size=4))
def test_parquet_loses_no_value(group_bytes, values):
    parquet = pytest.importorskip("pyarrow.parquet")
    from antecede.formats import parquet_output

    lines, stream = io.BytesIO("".join(json_line({"field": value}) for value in values).encode()), io.BytesIO()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(parquet_output, "_GROUP_BYTES", group_bytes)
        parquet_output.write_parquet(lines, stream)
    for value, stored in zip(values, parquet.read_table(stream).to_pydict()["field"], strict=True):
        found = json.loads(stored) if isinstance(stored, str) and not isinstance(value, str) else stored
        assert without_nulls(found) == without_nulls(value)
