"""Project Gutenberg's header, credits and licence, in the forms that its files have had since the 1990s.

A text that only speaks of Project Gutenberg, or quotes one of its marker lines, keeps its prose: more than the line
itself is skipped only where a header's or a licence's own wording is there too.
"""

import regex

from antecede.arrays import Span
from antecede.english.markup.masks import BREAK, HIDDEN

_FLAGS = regex.VERBOSE | regex.MULTILINE | regex.IGNORECASE
_PG = r"Project\s++Gutenberg"
_EBOOK = r"e-?(?:book|text)s?\b"
_TO_STARS = r"(?:(?:[^*\n]|\*(?!\*)|\n(?![ \t]*+\n)){0,300}+\*{2,}+|[^\n]*+)"  # a long title is wrapped

_MARKER = regex.compile(
    rf"""
    ^[ \t]*+ (?:
      (?P<start> \*{{2,}}+[ ]*+START[ ]OF[ ](?:TH(?:E|IS)[ ])?(?:COPYRIGHTED[ ])?{_PG}{_TO_STARS}
        | \**+(?-i:END)[* ]*+THE[ ]SMALL[ ]PRINT![^\n]*+ | \*++[ ]*+SMALL[ ]PRINT![^\n]*\*END\*
        | \["Small[ ]Print"[ ]V\.[^\n]*+ | To[ ]contact[ ]{_PG}[ ]of[ ]Australia[^\n]*+ )
    | (?P<end> \*{{2,}}+[ ]*+END[ ]OF[ ](?:TH(?:E|IS)[ ])?(?:COPYRIGHTED[ ])?{_PG}{_TO_STARS}
        | \**+[ ]*+(?-i:End|END|The[ ][Ee]nd)[ ]of[ ](?:th(?:e|is)[ ])?(?:COPYRIGHTED[ ])?{_PG}
          (?:['’]s|,|[ ](?:Australia[ ]|Canada[ ])?(?:{_EBOOK}|edition)|[ ](?-i:\p{{Lu}})|[ \t]*+$)[^\n]*+
          (?:\n[^\n]{{1,80}}+(?=\n[ \t]*+\n|\s*+\Z))?
        | \*++[ ]*+START:[ ]FULL[ ]LICENSE[^\n]*+ | (?-i:THE[ ]FULL[ ]PROJECT[ ]GUTENBERG[ ]LICENSE)
        | (?:This[ ]site[ ]is[ ]full[ ]of[ ]FREE[ ]ebooks[ -]++)?{_PG}[ ](?:of[ ])?Australia(?=\s*+\Z) )
    | (?P<terms> This[ ]{_EBOOK}[ ]is[ ](?:for[ ]the[ ]use[ ]of[ ]anyone|made[ ]available[ ]at[ ]no[ ]cost)
        | (?P<volunteers> \*++These[ ]{_EBOOK}[ ](?:Were|Are)[ ]Prepared[ ]By ) )
    | (?P<notice> <<THIS[ ]ELECTRONIC[ ]VERSION[ ]OF[^<>]{{0,1000}}+>> )
    )
    """,
    _FLAGS,
)
_HEADER_OPENING = regex.compile(
    rf"""
    ^[ \t*]*+ (?:(?:The|A|This[ ]is[ ](?:an?|the)(?:[ ][\w,]++){{0,3}}?)[ ])? {_PG}
      (?:['’]s[ ](?-i:[^a-z\s]) | [ ](?:of[ ])?(?:Australia|Canada) | ['’]?s?[ ](?:{_EBOOK}|edition|release)
       | [ ][^\n]{{1,80}}[ ]by[ ](?-i:\p{{Lu}}))
    | ^[ \t*]*+ (?:Copyright[ ]laws[ ]are[ ]changing | Welcome[ ]To[ ]The[ ]World[ ]of[ ]Free[ ]Plain[ ]Vanilla
      | START\W++THE[ ]SMALL[ ]PRINT | The[ ]Legal[ ]Small[ ]Print | More[ ]information[ ]about[ ]this[ ]book[ ]is[ ]at
      | This[ ]{_EBOOK}[ ]is[ ]for[ ]the[ ]use[ ]of[ ]anyone)
    """,
    _FLAGS,
)
_HEADER_WORDING = regex.compile(
    r"no\s++cost|Copyright\s++laws|Plain\s++Vanilla|small\s++print|^[ \t]*+(?:Title|Release[ ]Date)[ ]*+:", _FLAGS
)
_LICENCE_WORDING = regex.compile(
    r"file\s++should\s++be\s++named|Updated\s++editions\s++will|FULL\s++LICENSE|small\s++print|To\s++protect\s++the"
    rf"|END[ ]OF[ ]TH(?:E|IS)[ ]{_PG}",
    _FLAGS,
)
_NAMES_PROJECT = regex.compile(r"gutenberg|small[ ]print|FULL[ ]LICENSE", _FLAGS)
# The proofreaders' address ends their credit, even in a copy that has lost the blank line after it.
_PARAGRAPH = regex.compile(r"\s*+(?P<text>\S[^\n]*+(?:(?!(?<=pgdp\.net ?)\n\p{Lu})\n[ \t]*+\S[^\n]*+)*+)")
_REST_OF_PARAGRAPH = regex.compile(r"[^\n]*+(?:(?:\n[ \t]*+\S[^\n]*+){1,12}+(?=\n[ \t]*+\n|\s*+\Z))?")
_MADE_BY = regex.compile(
    rf"""
    \A\W*+ (?:(?:This|An?)[ ])?
      (?:(?:{_EBOOK}|text|file|edition|electronic[ ]\w++|HTML[ ]\w++)[ ](?:was[ ]|has[ ]been[ ])?)?
      (?:originally[ ])? (?:produced|prepared|transcribed|scanned|digiti[sz]ed|typed|proofed|proofread)
      (?:[ ]and[ ][\w-]++)? [ ](?:by[ ](?-i:\p{{Lu}}|the|an)|from[ ](?:the|images)|for[ ]Project)
    """,
    _FLAGS,
)
_CREDIT = regex.compile(
    rf"""
    {_MADE_BY.pattern}
    | \A(?:Title|Author|Editor|Translator|Illustrator|Release[ ]Date|Posting[ ]Date|Last[ ]Updated|Edition|Language
      |Character[ ]set[ ]encoding|Credits|Date[ ]first[ ]posted)[ ]*+:
    | \A[-=*_ ]++\Z | {_PG} | pgdp\.net | Distributed\s++Proofread | Canadian\s++public\s++domain
    | Images\s++of\s++the\s++original\s++pages | \w@\w.{{0,40}}+\Z
    """,
    _FLAGS,
)
_LONGEST_HEADER = 25_000  # characters, with the old "small print"
_LONGEST_GAP = 3000  # between two signs of one header or licence
_LONGEST_CREDIT = 1000


def find_gutenberg(text: str) -> list[Span]:
    """The stretches that are Project Gutenberg's and not the author's, in order. A file may hold several books.

    Args:
        text: Its lines end in LF. Any HTML in it is already masked.
    """
    text = text.replace(BREAK, "\n").replace(HIDDEN, " ")
    spans: list[Span] = []
    done = 0
    is_header_open = False  # its terms of use have been seen, but not the line that closes it
    while marker := _MARKER.search(text, done):
        start, end = marker.span()
        if marker["end"]:
            end = _end_of_licence(text, marker)
        elif not marker["notice"]:
            start = _start_of_header(text, done, marker, is_header_open)
            end = _end_of_paragraph(text, end) if marker["terms"] else end
            is_certain = marker["start"] or marker["volunteers"] or is_header_open
            if not is_certain and not _NAMES_PROJECT.search(text, start, end):
                done = end  # another publisher's terms
                continue
            end = _end_of_credits(text, end)
        is_header_open = marker["terms"] is not None
        spans.append((start, end))
        done = end
    # Many copies have lost their header, and kept the credits that followed it.
    first = _PARAGRAPH.match(text)
    if spans and first and first.end() < min(spans[0][0], _LONGEST_CREDIT) and _MADE_BY.match(first["text"]):
        spans.insert(0, first.span())
    return spans


def _start_of_header(text: str, done: int, marker: regex.Match[str], is_header_open: bool) -> int:
    """The first line that opens a header, with no long stretch of other text between it and the marker."""
    reached = marker.start()
    for sign in reversed(list(_NAMES_PROJECT.finditer(text, max(done, reached - _LONGEST_HEADER), reached))):
        if reached - sign.end() > _LONGEST_GAP:
            break
        reached = sign.start()
    if is_header_open and reached - done <= _LONGEST_CREDIT:
        return done
    opening = _HEADER_OPENING.search(text, max(done, reached - _LONGEST_CREDIT), marker.start())
    if opening is None or not (marker["terms"] or _HEADER_WORDING.search(text, opening.start(), marker.end())):
        return marker.start()
    return opening.start()


def _end_of_credits(text: str, end: int) -> int:
    """The catalogue's fields and the volunteers' credits follow the header."""
    while paragraph := _PARAGRAPH.match(text, end):
        credit = paragraph["text"]
        if len(credit) > _LONGEST_CREDIT or not _CREDIT.search(credit) or _MARKER.search(credit):
            break
        end = paragraph.end()
    return end


def _end_of_licence(text: str, marker: regex.Match[str]) -> int:
    """The licence goes on for as long as it keeps naming Project Gutenberg, and stops at the next book's header."""
    end = marker.end()
    if not _LICENCE_WORDING.search(text, end, end + _LONGEST_GAP):
        return end
    later_markers = _MARKER.finditer(text, end)  # the licence quotes the usual terms, so those open no header
    limit = next((each.start() for each in later_markers if each["start"] or each["volunteers"]), len(text))
    for sign in _NAMES_PROJECT.finditer(text, end, limit):
        if sign.start() - end > _LONGEST_GAP:
            break
        end = sign.end()
    runs_into_header = limit < len(text) and limit - end <= _LONGEST_GAP
    return limit if runs_into_header else _end_of_paragraph(text, end)


def _end_of_paragraph(text: str, offset: int) -> int:
    rest = _REST_OF_PARAGRAPH.match(text, offset)
    return rest.end() if rest else offset
