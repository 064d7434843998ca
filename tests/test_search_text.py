"""What a chunk gives to a search index."""

import json

from helpers import linked
from hypothesis import given
from hypothesis import strategies as st
from test_rewriting import DOCUMENTS


def last_chunk(document, **options):
    return document.chunks(spans=[(document.sentences[-1].start, len(document.text))], **options)[0]


def test_the_words_come_first_then_the_title_then_the_names():
    document = linked("[Ana Ruiz]1 runs{VBZ} [Acme]2:organization. [She]1 sold{VBD} [the firm]2 and [her{PRP$}]1 car.")
    assert last_chunk(document).search_text == "She sold the firm and her car.\nAna Ruiz; Acme"
    assert last_chunk(document, title="News").search_text == "She sold the firm and her car.\nNews\nAna Ruiz; Acme"
    assert document.chunks(20)[0].search_text == "Ana Ruiz runs Acme."


def test_a_short_name_leans_on_the_fullest():
    assert last_chunk(linked("[Anton Leopold Roy]1 came. [Roy]1 sat.")).names == ("Anton Leopold Roy",)


def test_a_speech_leans_on_its_speaker():
    document = linked('[Ana]1 said, "Bo left. The boat sank{VBD}."')
    assert last_chunk(document).names == ("Ana",)


def test_search_takes_names_that_are_too_doubtful_to_read():
    chunk = last_chunk(linked("[Ana]1 came. [She]1 sat.", log_odds=-0.5))
    assert (chunk.text, chunk.names) == ("She sat.", ("Ana",))
    assert last_chunk(linked("[Ana]1 came. [She]1 sat.", log_odds=-3.0)).names == ()


def test_a_chunk_lists_every_named_entity():
    document = linked("[Ana]1 met [Tom]2. [They]3 saw [a dog]4 in [Paris]5:place.")
    assert [entity.name for entity in last_chunk(document).entities] == ["Ana", "Tom", "Paris"]


@given(DOCUMENTS, st.integers(1, 200))
def test_the_original_is_never_changed_and_no_name_comes_twice(document, size):
    for chunk in document.chunks(size, "Title"):
        assert chunk.search_text.startswith(f"{chunk.original}\nTitle")
        assert len(set(chunk.names)) == len(chunk.names)


@given(DOCUMENTS, st.floats(0, 1), st.booleans(), st.booleans())
def test_each_pronoun_is_replaced_or_has_a_reason(document, threshold, once, keep):
    rewritten = document.rewrite(threshold=threshold, once_per_sentence=once, keep_quotations=keep)
    handled = [edit.start for edit in rewritten.edits if edit.sources] + [each.start for each in rewritten.skipped]
    assert sorted(handled) == [mention.start for mention in document.all_mentions if mention.level == "pronoun"]


def test_titles_and_reasons_on_the_command_line(cli, tmp_path):
    records = [{"text": "Tom missed the bus. He walked.", "headline": "Monday"}, {"text": "It rained."}]
    (tmp_path / "in.jsonl").write_text("".join(json.dumps(record) + "\n" for record in records))
    command = "resolve", "in.jsonl", "--to", "chunks", "--chunk-size", 20, "--title-field", "headline"
    chunks = [json.loads(line) for line in cli(*command, "--title", "Diary")[1].splitlines()]
    assert [chunk["search_text"] for chunk in chunks[1:]] == ["He walked.\nMonday\nTom", "It rained.\nDiary"]
    status, _, errors = cli(*command)
    assert status == 1 and "no field 'headline'" in errors
    assert '0:2 "It": refers to nothing' in cli("rewrite", "in.jsonl", "--why")[1]
    first = json.loads(cli("rewrite", "in.jsonl", "--threshold", 1)[1].splitlines()[0])
    assert [(each["text"], each["reason"], each["name"]) for each in first["skipped"]] == [
        ("He", "below the threshold", "Tom")
    ]
