"""Project Gutenberg's header and licence are skipped. The samples keep the real marker lines, and shorten the rest."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import antecede
from antecede.english.headings import find_headings
from antecede.english.view import authored_spans
from antecede.english.words import split_words

BOOK = "THE MILL\n\nChapter 1\n\nAna came to the mill. She was late.\n\nChapter 2\n\nBo met her there.\n"
TERMS = (
    "This eBook is for the use of anyone anywhere at no cost and with\nalmost no restrictions whatsoever.  You may "
    "copy it under the terms of the Project Gutenberg License included\nwith this eBook or online at www.gutenberg.org"
)
FIELDS = "Title: The Mill\n\nAuthor: Cy Dunn\n\nRelease Date: May 2, 2004 [EBook #1]\n\nLanguage: English"
CLAUSE = "You agree to this clause, which does not name the project at all, and goes on at length.\n" * 18
SMALL_PRINT = (
    "***START**THE SMALL PRINT!**FOR PUBLIC DOMAIN ETEXTS**START***\nWhy is this here? You know: lawyers.\n\n"
    f"ABOUT PROJECT GUTENBERG-TM ETEXTS\n{CLAUSE}\nDISTRIBUTION UNDER PROJECT GUTENBERG-tm\n{CLAUSE}\n"
)
LICENCE = (
    "Updated editions will replace the previous one--the old editions\nwill be renamed.\n\n*** START: FULL LICENSE ***"
    f"\n\nTHE FULL PROJECT GUTENBERG LICENSE\n\n{CLAUSE}\nSection 2. The Mission of Project Gutenberg™\n\n{CLAUSE}\n"
    "This Web site includes information about Project Gutenberg-tm,\nand how to hear about new eBooks.\n"
)
OLD_TERMS = (
    "Copyright laws are changing all over the world.  Be sure to check the laws\nfor your country.\n\n"
    "Please read the legal small print, and other information about Project Gutenberg.\n\n"
    "**Welcome To The World of Free Plain Vanilla Electronic Texts**\n\n"
    "*****These eBooks Were Prepared By Thousands of Volunteers!*****"
)
FORMS = {
    "today": (
        f"\ufeffThe Project Gutenberg eBook of The Mill\n    \n{TERMS}\n\n{FIELDS}\n\nOriginal publication: Hull\n\n"
        "Credits: Di Eck\n\n*** START OF THE PROJECT GUTENBERG EBOOK THE MILL ***",
        f"            *** END OF THE PROJECT GUTENBERG EBOOK THE MILL ***\n\n    \n\n{LICENCE}",
    ),
    "markers alone": (
        "*** START OF THE PROJECT GUTENBERG EBOOK 11 ***",
        "*** END OF THE PROJECT GUTENBERG EBOOK 11 ***",
    ),
    "with credits": (
        f"Project Gutenberg's The Mill, by Cy Dunn\n\n{TERMS}\n\n{FIELDS}\n\n*** START OF THIS PROJECT GUTENBERG "
        "EBOOK THE MILL ***\n\n\n\nProduced by Di Eck and the Online Distributed\nProofreading Team",
        "End of Project Gutenberg's The Mill, by\nCy Dunn\n\n*** END OF THIS PROJECT GUTENBERG EBOOK THE MILL ***\n\n"
        f"***** This file should be named 1.txt or 1.zip *****\n\nProduced by Di Eck\n\n{LICENCE}",
    ),
    "wrapped markers": (
        f"The Project Gutenberg eBook, The Mill, by Cy Dunn\n\n{TERMS}\n\n{FIELDS}\n\n***START OF THE PROJECT GUTENBERG"
        " EBOOK THE MILL, OR\nLATE AGAIN***\n\nE-text prepared by Di Eck\n\nNote: Project Gutenberg also has an HTML "
        "version of this\n      file.\n\n      Images of the original pages are available through\n      a library.",
        f"***END OF THE PROJECT GUTENBERG EBOOK THE MILL, OR\nLATE AGAIN***\n\n{LICENCE}",
    ),
    "small print first": (
        f"**The Project Gutenberg Etext of The Mill**\n#2 in our series by Cy Dunn\n\n{OLD_TERMS}\n\nThe Mill\n\n"
        f"May, 1996 [Etext #1]\n\nInformation about Project Gutenberg (one page)\n\n{CLAUSE}\n{SMALL_PRINT}"
        "*END*THE SMALL PRINT! FOR PUBLIC DOMAIN ETEXTS*Ver.04.29.93*END*\n\nThis etext was prepared by Di Eck."
        "\n\nDi Eck\ndi@example.org",
        "End of The Project Gutenberg Etext of The Mill",
    ),
    "small print last": (
        f"The Project Gutenberg EBook of The Mill\n\n{OLD_TERMS}\n\n{FIELDS}\n\n*** START OF THE PROJECT GUTENBERG "
        "EBOOK, THE MILL ***\n\nTranscribed from the 1890 edition by Di Eck",
        "*** END OF THE PROJECT GUTENBERG EBOOK, THE MILL ***\n\nThis file should be named mill10.txt\n\nProject "
        f"Gutenberg eBooks are often made from several editions.\n\n{SMALL_PRINT}"
        "*END THE SMALL PRINT! FOR PUBLIC DOMAIN EBOOKS*Ver.02/11/02*END*",
    ),
    "no line closes the header": (
        f"The Project Gutenberg Etext of The Mill\n\n{OLD_TERMS}\n\n{FIELDS}",
        "End of this Project Gutenberg Etext of The Mill\n\nMore information about this book is at the top of this "
        f"file.\n\n{SMALL_PRINT}*END THE SMALL PRINT! FOR PUBLIC DOMAIN ETEXTS*Ver.10/04/01*END*",
    ),
    "copyrighted": (
        f"This is a COPYRIGHTED Project Gutenberg Etext, Details Below\n\n{OLD_TERMS}\n\n{SMALL_PRINT}"
        "*SMALL PRINT! Ver.12.12.00 FOR COPYRIGHT PROTECTED ETEXTS*END*",
        "*** END OF THE COPYRIGHTED PROJECT GUTENBERG EBOOK THE MILL ***",
    ),
    "Shakespeare": (
        f"This is the 100th Project Gutenberg Etext.\n\n{OLD_TERMS}\n\n****   SMALL PRINT! FOR COMPLETE SHAKESPEARE"
        ' ****\n\n["Small Print" V.12.08.93]',
        "<<THIS ELECTRONIC VERSION OF THE COMPLETE WORKS OF WILLIAM\nSHAKESPEARE IS PROVIDED BY PROJECT GUTENBERG ETEXT"
        "\nSERVICE THAT CHARGES FOR DOWNLOAD TIME OR FOR MEMBERSHIP.>>",
    ),
    "Australia": (
        f"A Project Gutenberg of Australia eBook\n\n{FIELDS}\n\nThis eBook is made available at no cost under the terms"
        "\nof the Project Gutenberg of Australia License\n\nTo contact Project Gutenberg of Australia go to "
        "http://gutenberg.net.au\n\n------\n\nTitle:      The Mill\nAuthor:     Cy Dunn",
        "Project Gutenberg Australia",
    ),
    "header already cut off": ("Produced by Di Eck.", "End of the Project Gutenberg EBook of The Mill, by Cy Dunn"),
}


def printed(form, book=BOOK):
    header, licence = FORMS[form]
    return f"{header}\n\n\n{book}\n\n{licence}\n"


def words_of(text):
    words = split_words(text)
    return [text[start:end] for start, end in zip(words.starts, words.ends, strict=True)]


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("form", FORMS)
def test_only_the_book_is_read(form, line_end):
    text = printed(form).replace("\n", line_end)
    assert words_of(text) == words_of(BOOK)
    assert " ".join(text[start:end] for start, end in authored_spans(text)).split() == BOOK.split()
    assert [heading.title for heading in find_headings(text)] == ["Chapter 1", "Chapter 2"]


@given(st.lists(st.sampled_from([form for form in FORMS if form != "header already cut off"]), min_size=2, max_size=3))
def test_books_in_one_file_lose_no_word(forms):
    words = iter(words_of("".join(map(printed, forms))))
    assert all(word in words for word in words_of(BOOK) * len(forms))


def test_books_in_one_file_lose_their_licences():
    assert words_of(printed("today") + printed("with credits") + printed("today")) == words_of(BOOK) * 3


def test_a_web_page_is_skipped_alike():
    page = "".join(f"<p>{paragraph}</p>\n" for paragraph in printed("today").lstrip("\ufeff").split("\n\n"))
    page = f"<!DOCTYPE html>\n<html><head><title>The Project Gutenberg eBook of The Mill</title></head>\n{page}</html>"
    assert words_of(page) == words_of(BOOK)
    assert not any("Gutenberg" in page[start:end] for start, end in authored_spans(page))


def test_a_credit_takes_no_title_with_it():
    credit = "Produced by Di Eck and the Online\nDistributed Proofreading Team at http://www.pgdp.net"
    assert words_of(f"{credit}\n{BOOK}\nEnd of Project Gutenberg's The Mill, by Cy Dunn") == words_of(BOOK)


def test_notes_around_the_file_are_read():
    before, after = "Ana sent me this.\n\n", "\n\nI liked it, and told her so."
    assert words_of(before + printed("with credits") + after) == words_of(before + BOOK + after)


@pytest.mark.parametrize(
    "text",
    [
        "Project Gutenberg's founder was Michael Hart. He typed its first text.\n\nIt grew.",
        "The Project Gutenberg eBook of Emma is the one that I read.\n\nIt has no pictures.",
        "Nobody expects the\nend of the Project Gutenberg archive.\n\nIt has a small print run.",
        "This ebook is made available at no cost by Halvex.\n\nProject Gutenberg has others.",
    ],
)
def test_prose_about_the_project_is_read(text):
    assert authored_spans(text) == [(0, len(text))]


def test_a_quoted_marker_takes_no_prose_with_it():
    before, after = "Project Gutenberg's Emma has this line:\n\n", "\n\nCut the file there. Gutenberg allows that."
    for word in ("START", "END"):
        assert words_of(f"{before}*** {word} OF THE PROJECT GUTENBERG EBOOK EMMA ***{after}") == words_of(
            before + after
        )


def test_offsets_index_the_callers_text():
    text = printed("with credits")
    doc, shift = antecede.resolve(text), text.index(BOOK)
    assert doc.text == text
    alone = antecede.resolve(BOOK).all_mentions
    assert [(m.start - shift, m.text) for m in doc.all_mentions] == [(m.start, m.text) for m in alone]
    assert doc.rewrite().text.startswith(text[:shift])


@pytest.mark.parametrize("size", [30, 100_000])
def test_chunks_hold_only_the_book(size):
    chunks = antecede.resolve(printed("with credits")).chunks(size)
    assert " ".join(chunk.original for chunk in chunks).split() == BOOK.split()
