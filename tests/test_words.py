import json
import textwrap
from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st

from antecede.analysis.pieces import PieceCutter, load_tokenizer
from antecede.analysis.windows import cut_windows
from antecede.english.view import OPAQUE, normalise
from antecede.english.words import BROKEN, split_words
from antecede.models.locations import SHIPPED

OWN_TOKENIZER = load_tokenizer(SHIPPED)
CUT = PieceCutter(OWN_TOKENIZER)
PROSE = (
    "\"I don't know,\" said Mrs. O'Hara. She had come from New York with Tom, and he wasn't well. "
    "The doctor, Paul Adams, saw him on Monday. It was nothing serious."
)


def read(text):
    words = split_words(text)
    return words.forms, words.gaps


@given(st.text(st.characters()))
def test_words_are_ordered_spans_of_the_text(text):
    words = split_words(text)
    edges = [edge for span in zip(words.starts, words.ends, strict=True) for edge in span]
    assert len(normalise(text)) == len(text)
    assert edges == sorted(edges)
    assert all(words.forms)


def test_clitics_are_words():
    assert read("She didn't, cannot, and Bo's U.S. e-mail")[0] == (
        ["She", "did", "n't", ",", "can", "not", ",", "and", "Bo", "'s", "U.S.", "e-mail"]
    )


@pytest.mark.parametrize("width", range(25, 90, 7))
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_hard_wraps_do_not_show(width, newline):
    assert read(newline.join(textwrap.wrap(PROSE, width))) == read(PROSE)


def test_curly_quotes_and_markup_do_not_show():
    assert read("# **Bo** isn’t “[here](http://a.b/c)” <b>now</b>") == read('Bo isn\'t "here" now')


def test_code_and_urls_are_single_opaque_words():
    assert read("Use `it = 1` or https://a.b/her.\n```\nshe\n```\n")[0] == ["Use", OPAQUE, "or", OPAQUE, "."]


def test_deliberate_line_ends_are_breaks():
    words = split_words("Ana: hello there\nBo: hi\n\n- one\n- two")
    assert [form for form, gap in zip(words.forms, words.gaps, strict=True) if gap == BROKEN] == [
        "Ana",
        "Bo",
        "one",
        "two",
    ]


@given(
    st.lists(
        st.sampled_from(["word ", "Stop. ", "\n\n", "antidisestablishmentarianism9x" * 3 + " ", ",", " "]), max_size=60
    ),
    st.integers(1, 40),
)
def test_windows_own_every_word_once_and_fit_the_encoder(parts, repeats):
    words = split_words("".join(parts) * repeats)
    bounds = CUT(words).bounds
    windows = cut_windows(words, bounds, 384, 64)
    assert [word for window in windows for word in range(window.own_start, window.own_end)] == list(range(len(words)))
    assert all(bounds[window.end] - bounds[window.start] <= 510 for window in windows)


def test_a_special_token_in_the_text_is_ordinary_text():
    pieces = CUT(split_words("[SEP]", [(0, 5)]))
    assert pieces.closing not in pieces.ids


def test_a_clitic_that_a_tokeniser_set_apart_is_one_word():
    assert split_words("The cook 's hat, the letter 's'").forms == [
        *("The", "cook", "'s", "hat", ","),
        *("the", "letter", "'", "s", "'"),
    ]


@given(st.lists(st.text(st.characters(max_codepoint=0x7BF, exclude_categories=["Cn"]), max_size=8), max_size=8))
def test_pieces_are_those_of_the_library_that_the_encoder_was_trained_with(parts):
    reference = reference_tokenizer()
    for form in split_words(" ".join([PROSE[:60], *parts])).forms:
        assert OWN_TOKENIZER.encode(form) == reference.encode(form, add_special_tokens=False).ids


@cache
def reference_tokenizer():
    return pytest.importorskip("tokenizers").Tokenizer.from_file(str(SHIPPED / "tokenizer.json"))


def test_a_tokenizer_that_asks_for_padding_does_not_get_it(tmp_path):
    settings = json.loads((SHIPPED / "tokenizer.json").read_text("utf-8"))
    padding = {"strategy": {"Fixed": 128}, "direction": "Right", "pad_id": 0, "pad_type_id": 0, "pad_token": "[PAD]"}
    truncation = {"direction": "Right", "max_length": 1, "strategy": "LongestFirst", "stride": 0}
    (tmp_path / "tokenizer.json").write_text(json.dumps(settings | {"padding": padding, "truncation": truncation}))
    words = split_words(f"{PROSE} Unputdownable.")
    assert PieceCutter(load_tokenizer(tmp_path))(words).ids.tolist() == CUT(words).ids.tolist()
