import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from antecede.analysis.labels import find_labels
from antecede.english.view import OPAQUE, normalise
from antecede.english.words import BROKEN, split_words


def prose(text, markup=None):
    return " ".join(form for form in split_words(text, markup=markup).forms if form != OPAQUE)


HTML = [
    '<a href="/x" title="a > b, he said"></a>',
    "<img alt='he <ran>' hidden src=\"" + "A" * 5000 + '">',
    '<input disabled\n\n value="he">',
    "<code>he <b>said</b> it</code>",
    "<pre><code>he\n\n    ran</code></pre>\n\n",
    "<kbd>he</kbd>",
    '<script>if (a<b && he) { write("<script>") }</script>',
    "<STYLE media=all>he {}</STYLE>",
    "<svg><svg><title>he</title></svg><text>it</text></svg>",
    "<!-- he <b> -->",
    "<?php echo $he->name; ?>",
    '<my-long-custom-element-name x:y="he"/>',
]
MARKDOWN = [
    "\n\n    if he == 1: print(he)\n\n",
    "\n\n\tcat his_file | wc -l\n\n",
    "\n````md\n```\nhe\n```\n````\n",
    "\n~~~python\nhe\n~~~\n",
    "\n- ```\n  he\n  ```\n\n",
    "\n> ```\n> he\n> ```\n\n",
    "\n> ```\n> he\n\n",
    "\n\n>     he = 1\n\n",
    "``he ` it``",
    "`" + "he " * 100 + "`",
    '[](</his file> "he said")',
    "![he](a.png)",
    "[](https://a.b/he_(it))",
    '\n\n[he]: https://a.b "his page"\n\n[he] [][he]',
]


@pytest.mark.parametrize(
    ("markup", "piece"),
    [(markup, piece) for markup in (None, "html", "markdown") for piece in HTML]
    + [(markup, piece) for markup in (None, "markdown") for piece in MARKDOWN],
)
def test_code_tags_and_attributes_are_not_prose(markup, piece):
    assert prose(f"Tom left {piece} today", markup) == "Tom left today"


def test_what_is_indented_is_code_in_markdown_and_prose_elsewhere():
    text = "---\ntitle: His day\n---\n# Tom\n\n    He left, with the person(s) named.\n"
    assert prose(text, "markdown") == "Tom"
    assert prose(text) == "Tom He left , with the person ( s ) named ."


@pytest.mark.parametrize(
    "text",
    [
        "``Go,'' he said. ``Now.''",
        "I don`t think he can`t.",
        "`Go,' he said. `Now.'",
        "One.\n\n~~~\n\nThen he left.\n\n~~~\n\nTwo.",
        "If a<b and he says c>d.",
        "Use a <script> tag, he said.",
        "Bo <bo@example.org> said he would.",
        "An unclosed <!-- and he left.",
        "[Ana]: he",
        "<div>\n\n    <p class=a>he left</p>\n</div>",
    ],
)
def test_prose_that_looks_like_markup_is_read(text):
    assert "he" in split_words(text).forms


def test_character_references_are_their_characters():
    text = "He&rsquo;s at the caf&eacute;&nbsp;of AT&amp;T"
    words = split_words(text)
    assert words.forms == ["He", "'s", "at", "the", "café", "of", "AT&T"]
    assert text[slice(*words.span(1, 4))] == "&rsquo;s at the caf&eacute;"


def test_lines_of_html_source_are_not_paragraphs():
    words = split_words('<p>Then\n  <a href="/people/ana-ruiz/biography">Ana</a> left\n</p><p>Bo', markup="html")
    assert [form for form, gap in zip(words.forms, words.gaps, strict=True) if gap == BROKEN] == ["Then", "Bo"]


def test_terminal_codes_and_flags():
    assert prose("\x1b[1;31mTom\x1b(B\x1b[m \x1b]8;;file:///his\aleft\x1b]8;;\a 🇫🇷🇩🇪") == "Tom left 🇫🇷 🇩🇪"


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("opening", "cue"),
    [
        (
            "WEBVTT\nKind: captions\n\nNOTE he\nleft\n\n",
            "ab/{0}-0\n00:0{0}.000 --> 00:0{0}.900 line:0\n<v.loud {1}>{2}</v>\n\n",
        ),
        ("WEBVTT\n\n", "{0}\n00:00:0{0}.000 --> 00:00:0{0}.900\n{1}: {2}\n\n"),
        ("", "{0}\n00:00:0{0},000 --> 00:00:0{0},900\n{{\\an8}}- [{1}]: <i>{2}</i>\n"),
    ],
)
def test_subtitles_are_transcripts(opening, cue, newline):
    ana, bo = "Ruiz, Ana (she/her)", "bo van der Lind-Berg"
    said = [(ana, "I sent my"), (ana, "report\ntoday."), (bo, "I lost it."), (ana, "Oh.")]
    text = opening + "".join(cue.format(number, *turn) for number, turn in enumerate(said, 1))
    words = split_words(text.replace("\n", newline))
    assert " ".join(words.forms) == "Ruiz Ana : I sent my report today . Bo Van Der Berg : I lost it . Ruiz Ana : Oh ."
    assert [words.forms[label.first] for label in find_labels(words)] == ["Ruiz", "Bo", "Ruiz"]
    assert words.gaps.count(BROKEN) == 3


@settings(max_examples=300)
@given(
    st.lists(
        st.sampled_from(
            [
                *"<>[]()`*_&;:=\"'\\!|-\n\r\t\0 aß",
                *(
                    "<a ",
                    "</a>",
                    "<code>",
                    "</code>",
                    "<script>",
                    "</script>",
                    "<!--",
                    "-->",
                    "<![x",
                    "](",
                    "```",
                    "    ",
                ),
                *("&amp;", "&#0;", "&#10;", "\n00:01.000 --> 00:02.000\n", "<v ", "\n\n", "[a]: b\n", "|-|-|\n"),
            ]
        )
    ),
    st.sampled_from(["", "WEBVTT\n\n"]),
    st.sampled_from([None, "markdown", "html"]),
)
def test_any_markup_keeps_the_offsets(pieces, opening, markup):
    text = opening + "".join(pieces)
    words = split_words(text, markup=markup)
    edges = [edge for span in zip(words.starts, words.ends, strict=True) for edge in span]
    assert len(normalise(text, markup)) == len(text)
    assert [0, *edges, len(text)] == sorted([0, *edges, len(text)])
    assert all(words.forms)


def test_plain_prose_loads_no_parser():
    code = (
        "import sys; from antecede.english.words import split_words; split_words('Tom [sic] left.\\n\\n    He ran.');"
        "print({'markdown_it', 'html.parser'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_a_files_ending_says_whether_what_is_indented_is_code(cli, tmp_path):
    text = "Tom wrote this:\n\n    he left.\n"
    for name, count in {"a.md": 4, "a.txt": 7}.items():
        (tmp_path / name).write_text(text)
        assert cli("resolve", name, "--to", "conllu")[1].count("\t") == 9 * count
