"""A book's counts, on documents whose parse and chains are given by hand."""

import csv
import io
import json
from dataclasses import replace
from pathlib import Path

import pytest
from helpers import linked
from hypothesis import given
from hypothesis import strategies as st

import antecede
from antecede.books.graph_files import as_graphml
from antecede.books.speech import count_words
from antecede.books.tables import BOOK_TABLES
from antecede.english.words import split_words
from antecede.formats.tables import TABLES

STORY = """THE MILL

Chapter 1

[Ana]1 met [Bo]2. [She]1 opened [[her]1 door]5.

"I don't like rain," said [Ana]1.

"Nor do I."

Chapter 2

[Cy]3 thanked [Bo]2. [[Ana]1 and [Bo]2]4 smiled.

"Di said 'come home to-day' to me," said [Cy]3. [Di]6 smiled.

[Di]6 left. [The cooks]7 came. [They]7 left."""
SPEECH = [
    ('"I don\'t like rain,"', "Ana", "Bo", None),
    ('"Nor do I."', "Bo", "Ana", None),
    ("\"Di said 'come home to-day' to me,\"", "Cy", "Ana and Bo", ("'come home to-day'", "Di", "Cy", None)),
]


@pytest.fixture(scope="module")
def doc():
    document = linked(STORY)
    named = {entity.name: entity for entity in document.all_entities}

    def quotation(text, speaker, addressee, inner):
        start = document.text.index(text)
        within = (quotation(*inner),) if inner else ()
        return antecede.Quotation(start, start + len(text), text, named[speaker], named[addressee], 0.9, None, within)

    return replace(document, quotations=[quotation(*each) for each in SPEECH])


def edges(network):
    return {(edge.source.name, edge.target.name): edge[2:] for edge in network.edges}


def test_chapters_hold_every_word(doc):
    book = antecede.Book(doc)
    assert [(chapter.number, chapter.title) for chapter in book.chapters] == [
        (0, ""),
        (1, "Chapter 1"),
        (2, "Chapter 2"),
    ]
    assert " ".join(doc.text[chapter.start : chapter.end] for chapter in book.chapters).split() == doc.text.split()


def test_characters(doc):
    book = antecede.Book(doc)
    counts = [(each.name, each.mentions, each.quotations, each.words_spoken) for each in book.characters]
    assert counts == [("Ana", 5, 1, 4), ("Bo", 3, 1, 3), ("Cy", 2, 1, 4), ("Di", 2, 1, 3)]
    ana = book.character("ana")
    assert (ana.gender, ana.first_chapter.number, ana.last_chapter.number) == ("feminine", 1, 2)
    assert [each[1:] for each in ana.appearances] == [(4, 1, 4), (1, 0, 0)]
    assert ana.called == {"Ana": 3}


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ("[Ana]1 ducked and shouted{conj}.", "does:duck does:shout"),
        ("[Ana]1 ducked and [Bo{nsubj>shouted}]2 shouted{conj}.", "does:duck"),
        ("[[Bo]2 and [Ana]1]3 smiled.", "does:smile"),
        ("[Ana]1 did{aux} not{advmod} give{VB} up{IN compound:prt}.", "does:not give up"),
        ("[Bo]2 thanked [Ana]1.", "undergoes:thank"),
        ("[Ana{nsubj:pass}]1 was{aux:pass} caught{VBN} and tried{VBN conj}.", "undergoes:catch undergoes:try"),
        ("[Bo{nsubj:pass}]2 was{aux:pass} seen{VBN} by [Ana{obl:agent}]1.", "does:see"),
        ("[Bo]2 took [[Ana's]1 gloves]3 and hat{conj>gloves}.", "owns:glove owns:hat"),
        ("[Ana]1 was{cop} tall{JJ root} and proud{JJ conj}.", "is:tall is:proud"),
        ("[Ana]1 was{cop} in{case} town{root}.", ""),
        ("[Ana]1 seemed happy{JJ xcomp}.", "is:happy"),
        ("[Bo]2 met [poor{JJ} Ana]1, who{WP nsubj>sang} sang{acl:relcl>Ana}.", "undergoes:meet is:poor does:sing"),
    ],
)
def test_traits(marked, expected):
    document = linked(marked)
    [ana] = [each for each in document.all_entities if each.name.endswith("Ana") and not each.members]
    traits = antecede.Book(document, cast=[ana]).characters[0].traits
    assert " ".join(f"{each.role}:{'not ' * each.is_negated}{each.lemma}" for each in traits) == expected


def test_conversations_reach_groups_and_inner_speakers(doc):
    book = antecede.Book(doc)
    second = {("Cy", "Ana"): (1, 4), ("Cy", "Bo"): (1, 4), ("Di", "Cy"): (1, 3)}
    assert edges(book.conversations(2)) == second
    assert edges(book.conversations()) == {("Ana", "Bo"): (1, 4), ("Bo", "Ana"): (1, 3), **second}


def test_cooccurrences(doc):
    book = antecede.Book(doc)
    assert edges(book.cooccurrences()) == {
        ("Ana", "Bo"): (2, 0),
        ("Ana", "Cy"): (1, 0),
        ("Bo", "Cy"): (1, 0),
        ("Cy", "Di"): (1, 0),
    }
    assert ("Ana", "Cy") not in edges(book.cooccurrences(within="sentence"))
    assert edges(book.cooccurrences(book.chapters[1])) == {("Ana", "Bo"): (1, 0)}


def test_words(doc):
    words = antecede.Book(doc).words
    assert all(doc.text[word.start : word.end] == word.text for word in words)
    by_text = {word.text: word for word in words}
    assert (by_text["opened"].lemma, by_text["opened"].chapter, by_text["opened"].paragraph) == ("open", 1, 2)
    assert words[by_text["She"].parent] == by_text["opened"]
    names = {entity.id: entity.name for entity in doc.all_entities} | {None: None}
    assert names[by_text["She"].entity] == "Ana"
    assert [names[by_text[text].speaker] for text in ("met", "rain", "home", "me")] == [None, "Ana", "Di", "Cy"]


@given(st.lists(st.sampled_from(["rain", "don't", "to-day", "Ana's", '"Go!"', "Mr.", "cannot", "3.5"]), max_size=8))
def test_words_are_counted_as_a_reader_would(words):
    text = " -- ".join(words)
    assert count_words(split_words(text), 0, len(text)) == len(words)


def test_tables_agree_with_each_other(doc):
    book = antecede.Book(doc)
    assert {f"{name}.csv" for name in BOOK_TABLES} <= TABLES.keys()
    spoken = [
        sum(row["words_spoken"] for row in book.table(name)) for name in ("characters", "appearances", "chapters")
    ]
    assert spoken == [14, 14, 14]
    for name in ("conversations", "cooccurrences"):
        assert sum(row["weight"] for row in book.table(name)) == sum(r["weight"] for r in book.table(f"chapter-{name}"))
    quotations = book.table("quotations")
    assert [row["outer_start"] for row in quotations] == [None, None, None, quotations[2]["start"]]
    assert quotations[3]["speaker_name"] == "Di" and quotations[3]["confidence"] == 0.9


def test_a_stored_or_corrected_document_needs_no_model(doc):
    stored = antecede.Document.from_dict(json.loads(json.dumps(doc.to_dict())))
    assert antecede.Book(stored).table("characters") == antecede.Book(doc).table("characters")
    cy, di = (antecede.Book(doc).character(name).entity for name in ("Cy", "Di"))
    merged = antecede.Book(doc.correct(antecede.MergeEntities(cy, di)))
    assert (merged.character("Di").mentions, merged.character("Di").words_spoken) == (4, 7)


def test_an_empty_text_has_empty_tables(tmp_path):
    book = antecede.Book(antecede.resolve(""))
    assert not any(book.table(name) for name in BOOK_TABLES)
    assert all(path.is_file() for path in book.save(tmp_path))


def test_bad_arguments_are_refused(doc):
    book = antecede.Book(doc)
    for call in (
        lambda: antecede.Book(STORY),
        lambda: antecede.Book(doc, cast=["Ana"]),
        lambda: antecede.Book(doc, cast=linked("[Ed]1 left.").all_entities),
        lambda: book.character("Ed"),
        lambda: book.conversations(9),
        lambda: book.cooccurrences(within="page"),
        lambda: book.table("people"),
    ):
        with pytest.raises(antecede.InputError):
            call()


def test_graph_files_open_in_networkx(doc, tmp_path):
    networkx = pytest.importorskip("networkx")
    book = antecede.Book(doc)
    book.save(tmp_path, "mill")
    for name, network in (("conversations", book.conversations()), ("cooccurrences", book.cooccurrences())):
        graph = networkx.read_graphml(tmp_path / f"mill.{name}.graphml", node_type=int)
        expected = network.to_networkx()
        assert graph.is_directed() == network.is_directed
        assert (dict(graph.nodes), graph.adj) == (dict(expected.nodes), expected.adj)
    timeline = networkx.read_gexf(tmp_path / "mill.cooccurrences.gexf", relabel=True)
    assert timeline.edges["Ana", "Bo"]["weight"] == 2
    assert timeline.edges["Ana", "Bo"]["chapter_weight"] == [(1, 1.0, 1.99), (1, 2.0, 2.99)]
    assert timeline.nodes["Cy"]["spells"] == [(2.0, 2.99)]


def test_names_stay_text(doc, tmp_path):
    renamed = antecede.Book(doc.correct(antecede.RenameEntity(doc.entities[0], '=A1 <b> & "c"')))
    renamed.save(tmp_path)
    assert "'=A1" in (tmp_path / "book.characters.csv").read_text()
    assert "=A1 &lt;b&gt; &amp;" in as_graphml(renamed.cooccurrences())


def rows_of(text):
    return list(csv.DictReader(io.StringIO(text, newline="")))


def test_the_command_writes_texts_and_stored_documents(cli, doc):
    Path("in/old").mkdir(parents=True)
    Path("in/a.txt").write_text("Chapter 1\n\nAna met Bo. She thanked him.")
    Path("in/old/a.txt").write_text("Cy left.")
    Path("in/bad.txt").write_bytes(b"caf\xe9 \xff")
    Path("stored.json").write_text(json.dumps({**doc.to_dict(), "id": "mill.txt"}))
    status, _, messages = cli("book", "in", "stored.json", "-o", "out")
    assert status == 1 and "bad.txt" in messages and "3 books" in messages
    assert {path.name.partition(".")[0] for path in Path("out").glob("*.html")} == {"a", "a~2", "mill"}
    for table in TABLES:
        assert Path(f"out/mill.{table}").read_bytes().decode() == cli("convert", "stored.json", "--to", table)[1]
    few = cli("convert", "out/mill.json", "--to", "conversations.csv", "--min-mentions", 3)[1]
    assert [(row["source_name"], row["target_name"]) for row in rows_of(few)] == [("Ana", "Bo"), ("Bo", "Ana")]


def test_the_command_spares_edited_files(cli, doc):
    Path("mill.json").write_text(json.dumps({**doc.to_dict(), "id": "mill"}))
    assert cli("book", "mill.json", "-o", "out")[0] == 0
    assert cli("book", "mill.json", "-o", "out", "--min-mentions", 3)[0] == 0
    table = Path("out/mill.characters.csv")
    assert len(rows_of(table.read_text())) == 2
    table.write_text("my notes")
    status, _, messages = cli("book", "mill.json", "-o", "out")
    assert (status, table.read_text()) == (1, "my notes") and "--force" in messages
    assert cli("book", "mill.json", "-o", "out", "--force")[0] == 0
    assert "already resolved" in cli("book", "mill.json", "-o", "other", "--narrator", "Ana")[2]
    assert "name a folder" in cli("book", "mill.json", "-o", "-")[2]
