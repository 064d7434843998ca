import pytest
from hypothesis import given
from hypothesis import strategies as st

from antecede.english.headings import find_headings

PROSE = "It rained all that day, and Ana stayed in the mill with her brother, who\nwas mending a sack.\n\n" * 14


def book(*headings, body=PROSE):
    return "".join(f"{heading}\n\n{body}\n\n" for heading in headings)


def titles(text):
    return [heading.title for heading in find_headings(text)]


@pytest.mark.parametrize(
    "headings",
    [
        ["CHAPTER I.", "CHAPTER II.", "CHAPTER THE LAST"],
        ["Chapter Twenty", "Chapter Twenty-One", "Chapter One Hundred and Two"],
        ["Chap. 1: The Mill", "Chap. 2--The Flood", "CHAPTER 3 in which it rains"],
        ["THE FIRST CHAPTER", "THE SECOND CHAPTER"],
        ["Letter 1", "Letter 2 [Written later]", "Chapter 1"],
        ["STAVE ONE", "STAVE TWO"],
        ["I", "II", "III"],
        ["1.", "2.", "4."],
        ["[ 1 ]", "[ 2 ]"],
        ["ONE", "TWO", "THREE"],
        ["I. The Return", "II. Mrs. Todd"],
        ["I The Old Family", "II The Shop"],
        ["PROLOGUE", "CHAPTER I", "CHAPTER II", "THE EPILOGUE"],
        ["PART I", "PART II"],
        ["THE SISTERS", "AN ENCOUNTER", "TWO GALLANTS"],
        ["INT. MILL - DAY", "EXT. YARD - NIGHT"],
    ],
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_headings_as_they_are_printed(headings, line_end):
    text = book(*headings).replace("\n", line_end)
    found = find_headings(text)
    assert [heading.title for heading in found] == headings
    assert [text[heading.start : heading.end].strip() for heading in found] == headings


@pytest.mark.parametrize(
    ("printed", "expected"),
    [
        (["CHAPTER I\n\nTHE MILL", "CHAPTER II\n\nConclusion"], ["CHAPTER I. THE MILL", "CHAPTER II. Conclusion"]),
        (["Chapter I.\nThe Mill.", "Chapter II.\nThe Flood."], ["Chapter I. The Mill.", "Chapter II. The Flood."]),
        (["CHAPTER I\n\n“TOM!”", "CHAPTER II", "CHAPTER III"], ["CHAPTER I", "CHAPTER II", "CHAPTER III"]),
        (["_Chapter I_", "_Chapter II_"], ["Chapter I", "Chapter II"]),
        (["# The Mill\n\n## Rain", "## Flood"], ["Rain", "Flood"]),
        (["CHAPTER I\n\nI", "II", "CHAPTER II", "II", "III"], ["CHAPTER I", "CHAPTER II"]),
        (["I\n\n1", "2", "II\n\n1", "2", "III\n\n1", "2"], ["I", "II", "III"]),
    ],
)
def test_titles_and_sections(printed, expected):
    assert titles(book(*printed)) == expected


def test_a_wrapped_title_is_whole():
    title = "Chapter VI: The Reverend Arthur Beebe, the Reverend Cuthbert Eager,\nand Others Drive Out"
    assert titles(book(title)) == [title.replace("\n", " ")]


def test_parts_join_their_first_chapter():
    text = book(
        "VOLUME I\n\nBook One\n\nI", "II", "Book Two\n\nI", "II", "VOLUME II\n\nBook Three\n\nI", "II", "FINALE"
    )
    found = find_headings(text)
    parts = ["VOLUME I / Book One", "VOLUME I / Book Two", "VOLUME II / Book Three"]
    assert [heading.part for heading in found] == [*(part for part in parts for _ in range(2)), ""]
    assert text[found[4].start :].startswith("VOLUME II")


def test_acts_and_scenes():
    speech = "ANA.\nWho is there?\n\nBO.\nA friend."
    text = book("ACT I\nSCENE I. A mill.", "SCENE II. A yard.", "ACT II\n\nSCENE I. A road.", "ACT III", body=speech)
    assert [(heading.part, heading.title) for heading in find_headings(text)] == [
        ("ACT I", "SCENE I. A mill."),
        ("ACT I", "SCENE II. A yard."),
        ("ACT II", "SCENE I. A road."),
        ("", "ACT III"),
    ]


@pytest.mark.parametrize(
    "contents",
    [
        "CONTENTS\n\nChapter 1\nChapter 2\nChapter 3\nEpilogue",
        "Chapter 1\n\nChapter 2\n\nChapter 3",
        "Contents\n\n   I. The Mill      1\n  II. The Flood    20\n III. The End      31",
        "CONTENTS.\n\nCHAPTER I.\nRain.--A sack is mended.\n\nCHAPTER II.\nMore rain.\n\nCHAPTER III.\nIt stops.",
        "CONTENTS\n\nBOOK I\nChapter 1\nChapter 2\nChapter 3",
    ],
)
@pytest.mark.parametrize("between", ["", PROSE], ids=["directly", "after a dedication"])
def test_contents_are_no_chapters(contents, between):
    headings = ["Chapter 1", "Chapter 2", "Chapter 3", "Epilogue"]
    text = f"THE MILL\n\n{contents}\n\n\n{between}{book(*headings)}"
    found = find_headings(text)
    assert [heading.title for heading in found] == headings
    assert found[0].start == text.rindex("Chapter 1")


@pytest.mark.parametrize("cast", ["ANA, a miller.\n\n", PROSE], ids=["short", "long"])
def test_a_plays_contents_are_no_scenes(cast):
    contents = "Contents\n\nACT I\nScene I. A mill.\nScene II. A yard.\n\nACT II\nScene I. A road.\n\n"
    text = contents + f"Dramatis Personae\n\n{cast}" + book("ACT I\n\nSCENE I", "SCENE II", "ACT II\n\nSCENE I")
    assert [(each.part, each.title) for each in find_headings(text)] == [
        ("ACT I", "SCENE I"),
        ("ACT I", "SCENE II"),
        ("ACT II", "SCENE I"),
    ]


def test_contents_name_chapters_that_have_no_numbers():
    text = "Contents\n\nThe Door . . 1\nThe Search  9\n\n" + book("The Door", "A Letter", "The Search")
    assert titles(text) == ["The Door", "The Search"]


def test_short_chapters_that_count_again_are_no_contents():
    text = book("Part 1\n\nChapter 1", "Chapter 2", "Chapter 3", "Part 2\n\nChapter 1", "Chapter 2", body="Ana came.")
    assert len(titles(text)) == 5


def test_a_file_without_blank_lines():
    assert titles("Chapter 1\nAna came. She sat.\nBo left.\nChapter 2\nIt rained.") == ["Chapter 1", "Chapter 2"]


def test_a_web_page():
    page = "".join(f"<h2><a id='c'></a>CHAPTER {number}.<br>Rain</h2>\n<p>Ana came.</p>\n" for number in ("I", "II"))
    assert titles(f"<html><body>{page}</body></html>") == ["CHAPTER I. Rain", "CHAPTER II. Rain"]


@pytest.mark.parametrize(
    "text",
    [
        "",
        PROSE,
        f"{PROSE}I.\n\nIn the greenest valley\nStood a mill.\n\nII.\n\nBanners floated\nOn its roof.\n\n{PROSE}",
        f"1. Mend the sack\n\n2. Fill it\n\n3. Carry it home\n\n{PROSE}",
        f"Chapter 3 describes the mill.\n\n{PROSE}Part one of it is dull.\n\n",
        f"{PROSE}She had read as far as\nChapter 4\nwhen he came.",
        f"{PROSE}BOOK I. (Folio), CHAPTER I. (Sperm Whale).--This whale,\n{PROSE}",
        book("1.1 Terms", "2.1 Payment", "3.1 Notice"),
        book("ANA", "BO", "ANA", "BO"),
        book("I AM HERE!", "Act on it", "Book a room"),
    ],
)
def test_what_only_looks_like_a_heading(text):
    assert titles(text) == []


PIECES = ["Chapter 1", "CHAPTER II.", "ACT I", "I", "II", "1", "2.", "Contents", "Epilogue", "THE MILL", "<h1>", PROSE]


@given(st.lists(st.tuples(st.sampled_from(PIECES), st.sampled_from(["\n", "\n\n", "\r\n\r\n\r\n", " "])), max_size=25))
def test_headings_are_in_order_and_inside_the_text(pieces):
    text = "".join(piece + gap for piece, gap in pieces)
    offsets = [offset for heading in find_headings(text) for offset in heading[:2]]
    assert [0, *offsets, len(text)] == sorted([0, *offsets, len(text)])
