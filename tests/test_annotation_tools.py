"""brat's configuration, Label Studio's JSON and WebAnno TSV: as their tools write them, and through our commands."""

import json
import logging
from xml.etree import ElementTree

import pytest
from annotation_helpers import chains_in, save, write_files
from helpers import STORY, annotated
from hypothesis import given
from hypothesis import strategies as st

from antecede import InputError
from antecede.corpora.annotation import AnnotatedEntity, AnnotatedMention, AnnotatedText, Token
from antecede.corpora.readers import read_annotated
from antecede.formats.annotation_output import write_annotation

TOOLS = ["label-studio", "webanno"]
CHAIN_LAYER = "#T_CH=de.tudarmstadt.ukp.dkpro.core.api.coref.type.CoreferenceLink|referenceRelation|referenceType"
TEXT = "Ana met Bo and she left"


def typed_chains(document):
    return sorted(sorted((m.span, m.type or "") for m in entity.mentions) for entity in document.entities)


@st.composite
def documents(draw):
    """Reserved characters and odd white space, with mentions that cross, repeat, and begin or end inside words."""
    pieces = [
        "Ana",
        "🙂",
        "e\u0301",
        ".",
        "\\",
        "\\n",
        "\\u0041",
        "_",
        "*",
        "|",
        "[1]",
        "->",
        ";",
        "#Text=",
        "\x01",
        '"',
    ]
    spaces = [" ", "  ", "\n", "\r\n", "\r", "\n\n", "\t", "\f", "\xa0", "\u2028", ". "]
    text = "".join(draw(st.lists(st.sampled_from(pieces + spaces), max_size=12))) + "x" + draw(st.sampled_from(spaces))
    edges = st.sampled_from([index for index, character in enumerate(text) if not character.isspace()])
    types = st.sampled_from([None, "person", "a|b", "x[2]", "a_b->1-1", "*", "<&\\"])
    entities = [AnnotatedEntity(str(number)) for number in range(3)]
    for one, other, entity, kind in draw(st.lists(st.tuples(edges, edges, st.integers(0, 2), types), max_size=6)):
        entities[entity].mentions.append(AnnotatedMention(((min(one, other), max(one, other) + 1),), type=kind))
    return AnnotatedText("doc", text, [entity for entity in entities if entity.mentions])


@pytest.mark.parametrize("format", TOOLS)
@given(documents())
def test_the_exact_text_chains_and_types_come_back(tmp_path_factory, format, document):
    [read] = read_annotated(save(document, format, tmp_path_factory.mktemp("tools")), gold=True)
    assert (read.text, typed_chains(read)) == (document.text, typed_chains(document))


def tsv(*lines):
    """Rows are given with spaces for tabs."""
    rows = (line if line.startswith("#") else line.replace(" ", "\t") + "\t" * bool(line) for line in lines)
    return "#FORMAT=WebAnno TSV 3.3\n" + "".join(row + "\n" for row in rows)


def read_tsv(folder, *lines):
    return read_annotated(write_files(folder, {"a.tsv": tsv(*lines)})[0])[0]


def test_webanno_is_written_in_utf16_offsets_with_stacked_links():
    document = annotated("🙂 [[Her]1 a_b]2. [She]1", "a")
    assert write_annotation("webanno", document, 1)["a.tsv"] == tsv(
        *(CHAIN_LAYER, "", "", "#Text=🙂 Her a_b."),
        *("1-1 0-2 🙂 _ _", "1-2 3-6 Her *->1-1|*->2-1 *[1]|*[2]", "1-3 7-10 a_b *->2-1 *[2]", "1-4 10-11 . _ _"),
        *("", "#Text=She", "2-1 12-15 She *->1-2 *[1]"),
    )


def test_webanno_keeps_what_lies_between_a_documents_own_tokens(tmp_path):
    mention = AnnotatedMention(((2, 5),))
    document = AnnotatedText("a", "**Ana's** x", [AnnotatedEntity("1", [mention])], [Token(2, 7), Token(10, 11)])
    [read] = read_annotated(save(document, "webanno", tmp_path))
    assert (read.text, chains_in(read)) == (document.text, [["Ana"]])


def test_webanno_chains_with_parts_of_tokens_and_other_layers(tmp_path, caplog):
    document = read_tsv(
        tmp_path,
        *("#T_SP=webanno.custom.Mood|", "#T_CH=webanno.custom.SimpleLink|referenceType|referenceRelation", "", ""),
        *("#Text=🙂 pro-Ana", "#Text=voters", "1-1 0-2 🙂 * _ _", "1-2 3-10 pro-Ana _ PER[2] bridging->2-1"),
        *("1-2.1 7-10 Ana _ nam[1] coref->1-1", "1-2.2 7-7  _ *[1] *->1-2", "1-3 11-17 voters _ PER[2] bridging->2-1"),
        *("", "#Sentence.id=b", "#Text=her all", "2-1 19-22 her _ pr[1] *->1-3", "2-2 23-26 all _ *[2] *->2-2"),
    )
    assert document.text == "🙂 pro-Ana\nvoters\n\nher all"
    assert chains_in(document) == [["Ana", "her"], ["all"], ["pro-Anavoters"]]
    assert [entity.mentions[0].type for entity in document.entities] == ["person", None, None]
    assert "layer Mood, relation bridging, spans without characters" in caplog.text


def test_webanno_relations_between_stacked_spans(tmp_path):
    document = read_tsv(
        tmp_path,
        *("#T_SP=webanno.custom.Referent|infstat|entity", "#T_RL=webanno.custom.Coref|type|BT_webanno.custom.Referent"),
        *("", "", "#Text=Her boat it she oar"),
        "1-1 0-3 Her new[1]|new[2] object[1]|person[2] ana|ana|bridge 1-3[0_1]|1-4[0_2]|1-5[0_1]",
        *("1-2 4-8 boat new[1] object[1] _ _", "1-3 9-11 it giv object _ _", "1-4 12-15 she giv person _ _"),
        "1-5 16-19 oar acc object _ _",
    )
    assert chains_in(document) == [["Her", "she"], ["Herboat", "it"], ["oar"]]
    assert document.entities[0].mentions[0].type == "person"


def test_webanno_offsets_that_count_characters_are_understood(tmp_path):
    rows = ("1-1 0-1 🙂 _ _", "1-2 2-5 Ana *->1-1 *[1]", "", "#Text=She", "2-1 6-9 She *->1-2 *[1]")
    document = read_tsv(tmp_path, CHAIN_LAYER, "", "#Text=\\uD83D\\uDE42 Ana", *rows)
    assert (document.text, chains_in(document)) == ("🙂 Ana She", [["Ana", "She"]])


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        (["1-1 0-3 Bob _ _"], "line 4: its sentence does not have 'Bob'"),
        (["1-1 0-3 Ana"], "line 4: the header declares 2 columns"),
        (["1-1 0-3 Ana *[1] *->1-1"], "is not a link of a chain"),
        (["1-1 900000000-900000003 Ana _ _"], "far beyond the text"),
        (["Ana"], "not a token's row"),
        ([], "cut short"),
    ],
)
def test_bad_webanno_names_the_line(tmp_path, lines, message):
    with pytest.raises(InputError, match=message):
        read_tsv(tmp_path, CHAIN_LAYER, "#Text=Ana", *lines)


def test_a_projects_export_is_named_by_its_folders(tmp_path):
    write_files(tmp_path, {"curation/a.txt/CURATION_USER.tsv": tsv(CHAIN_LAYER, "#Text=Ana", "1-1 0-3 Ana _ _")})
    assert [document.id for document in read_annotated(tmp_path)] == ["a.txt"]


def region(id, start, end, text=None):
    value = {"start": start, "end": end, "text": text or TEXT[start:end], "labels": ["PER"]}
    return {"id": id, "from_name": "l", "to_name": "t", "type": "labels", "value": value}


def she_is(name, **fields):
    """An annotation or a prediction."""
    link = {"type": "relation", "from_id": "she", "to_id": name, "direction": "right"}
    return {"result": [link, region("Ana", 0, 3), region("Bo", 8, 10), region("she", 15, 18)], **fields}


def export(folder, *tasks):
    records = [{"id": number, "data": {"text": TEXT}, **task} for number, task in enumerate(tasks)]
    return write_files(folder, {"export.json": json.dumps(records, indent=1)})[0]


ANA, BO = [["Ana", "she"], ["Bo"]], [["Ana"], ["Bo", "she"]]


@pytest.mark.parametrize(
    "annotations",
    [
        [she_is("Ana", updated_at="2024-02"), she_is("Bo", updated_at="2024-01")],
        [she_is("Ana", ground_truth=True), she_is("Bo", updated_at="2025")],
        [she_is("Ana"), she_is("Bo", was_cancelled=True)],
    ],
)
def test_a_task_gives_its_ground_truth_or_its_latest_finished_annotation(tmp_path, annotations):
    path = export(tmp_path, {"annotations": annotations, "predictions": [she_is("Bo")], "drafts": [she_is("Bo")]})
    assert chains_in(read_annotated(path, gold=True)[0]) == chains_in(read_annotated(path)[0]) == ANA
    assert chains_in(read_annotated(path, is_response=True)[0]) == BO


def test_predictions_and_skipped_tasks_never_pass_for_annotation(tmp_path, caplog):
    unfinished = [
        {"annotations": [], "predictions": [she_is("Bo")]},
        {"annotations": [she_is("Bo", was_cancelled=True)]},
    ]
    with caplog.at_level(logging.WARNING):
        [document] = read_annotated(export(tmp_path, *unfinished, {"annotations": [she_is("Ana")], "predictions": [7]}))
    assert (document.id, chains_in(document)) == ("2", ANA)
    assert "left out 2 of 3 tasks" in caplog.text
    with pytest.raises(InputError, match="predictions do not count"):
        read_annotated(export(tmp_path, *unfinished), gold=True)


def test_regions_as_label_studio_saves_them(tmp_path):
    """Offsets in UTF-16, as old releases have them; a line break spelled out; a space that the mouse took in."""
    results = [region("a", 3, 12, "Ana\\nRuiz "), region("b", 12, 15, "she"), region("c", 16, 18, "it")]
    results += [{"type": "relation", "from_id": "b", "to_id": to, "labels": [label]} for to, label in ["aX", "cY"]]
    results[-2]["labels"] = ["same_as"]
    stored = {"result": results, "task": {"id": 5, "data": {"$undefined$": "🙂 Ana\nRuiz she it", "source": "x"}}}
    [document] = read_annotated(write_files(tmp_path, {"5": json.dumps(stored)})[0], gold=True)
    assert typed_chains(document) == [[((2, 10), "person"), ((11, 14), "person")], [((15, 17), "person")]]
    assert document.unread == {"relation Y"}


@pytest.mark.parametrize(
    ("record", "message"),
    [
        ({"data": {"text": "/data/upload/1/a.txt"}, "annotations": [she_is("Ana")]}, "only a file's address"),
        ({"data": {"text": TEXT}, "annotations": [she_is("Cy")]}, "a relation joins 'Cy'"),
        ({"text": TEXT, "label": [], "annotator": 1, "annotation_id": 1}, "JSON-MIN leaves out relations"),
    ],
)
def test_bad_tasks_name_the_cause(tmp_path, record, message):
    with pytest.raises(InputError, match=message):
        read_annotated(write_files(tmp_path, {"a.json": json.dumps([record])})[0])


@pytest.mark.parametrize("format", ["brat", *TOOLS])
def test_resolve_and_batch_write_the_same_drafts_which_are_input_again(cli, tmp_path, format):
    write_files(tmp_path, {"in/a.txt": STORY, "in/b.txt": f"🙂\n\n{STORY}\n"})
    assert (
        cli("resolve", "in", "--to", format, "-o", "one")[0] == cli("batch", "in", "--to", format, "-o", "two")[0] == 0
    )
    one, two = ({path.name: path.read_bytes() for path in (tmp_path / name).glob("[!.]*")} for name in ("one", "two"))
    assert one == two
    status, again, messages = cli("resolve", "one", "--to", "jsonl")
    assert (status, again, messages) == (0, cli("resolve", "in", "--to", "jsonl")[1], "")
    assert ("predictions do not count" in cli("evaluate", "one")[2]) == (format == "label-studio")


def test_a_configuration_lists_the_drafts_types_with_their_schemes_and_an_edited_one_stays(cli, tmp_path):
    mentions = [AnnotatedMention(((0, 3),), type="gpe"), AnnotatedMention(((8, 10),), type="R&D")]
    source = save(AnnotatedText("a", TEXT, [AnnotatedEntity(m.type, [m]) for m in mentions]), "jsonl", tmp_path)
    assert cli("convert", source, "--to", "label-studio", "-o", "tasks")[0] == 0
    labels = [each.get("value") for each in ElementTree.parse(tmp_path / "tasks/label_config.xml").iter("Label")]
    assert {"gpe", "R&D", "facility", "Mention"} <= set(labels)
    assert cli("convert", source, "--to", "brat", "-o", "drafts")[0] == 0
    conf = tmp_path / "drafts/annotation.conf"
    assert conf.read_text().partition("\n\n")[0].split() == ["[entities]", *labels]
    conf.write_text("mine")
    status, _, messages = cli("convert", source, "--to", "brat", "-o", "drafts")
    assert (status, conf.read_text()) == (0, "mine")
    assert "annotation.conf is not as Antecede wrote it" in messages
