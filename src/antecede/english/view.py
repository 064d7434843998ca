"""The normalised view of a text, which the encoder reads in training and in use.

The view has the text's length, so an offset in one is the same offset in the other.
"""

import regex

from antecede.arrays import Span
from antecede.english.markup import BREAK, HIDDEN, OPAQUE, find_boilerplate, mask_markup
from antecede.english.scripts import script_breaks

__all__ = ["BREAK", "HIDDEN", "OPAQUE", "authored_spans", "normalise", "plain_character", "without_controls"]

_STRAIGHTENED = {'"': "“”„‟«»″", "'": "‘’‚‛′´ʼ", "-": "‐‑−"}
_PLAIN_FORMS = [(old, new) for new, olds in [*_STRAIGHTENED.items(), (" ", "\t\a")] for old in olds]
_CONTROLS = dict.fromkeys([*range(0x20), *range(0x7F, 0xA0), 0xA0, 0x200B, 0xFEFF, ord(OPAQUE)], " ")
_CONTROLS |= dict.fromkeys([0x0A, 0x0D, 0x85, 0x2028], "\n")
_CONTROLS |= dict.fromkeys([*range(0xD800, 0xE000), 0xFFFD], "¤")
# Markup is written with these: a tab indents, and the others open and close a terminal's codes.
_CONTROLS = {code: new for code, new in _CONTROLS.items() if chr(code) not in "\t\x1b\a"}
_UNUSUAL = regex.compile(r"[\0-\x06\x08\x0b-\x1a\x1c-\x1f\x7f-\xa0\u200b\u2028\ufeff\ufffc\ufffd\ud800-\udfff]")
_MARKER = regex.compile(r" *(?:(?P<heading>#{1,6}) |[-*+•] )")
_QUOTED_LINE = regex.compile(r"^(?: {0,3}>)+(?= |$)", regex.MULTILINE)
_NUMBERED = regex.compile(r" *\d{1,3}[.)] ")
_LABELLED = regex.compile(
    r"[\0 ]*+(?:[\[(]?\d[\d:.]{2,12}[\])]? *+)?\0*+(?:\p{Lu}[\w.'-]{0,20} ?){1,3}\d{0,2}\0*+:\0*+ "
)
_FINISHED = regex.compile(r"""[.!?:…]["')\]\0]*$""", regex.REVERSE)
_WIDEST_WRAP = 200


def normalise(text: str, markup: str | None = None) -> str:
    """The view of a text. `markup` is "markdown" or "html", if the text is known to be written in one."""
    # Markup is masked before quotation marks are straightened, since only straight ones are syntax.
    view = mask_markup(without_controls(text), markup)
    for old, new in _PLAIN_FORMS:
        view = view.replace(old, new)
    view = _QUOTED_LINE.sub(lambda match: " " * len(match[0]), view)
    return _join_wraps(view)


def without_controls(text: str) -> str:
    """A text of the same length, whose lines end in LF and whose odd spaces and control characters are plain."""
    text = text.replace("\r\n", " \n")
    return text.translate(_CONTROLS) if _UNUSUAL.search(text) else text


def authored_spans(text: str) -> list[Span]:
    """The stretches of a text around Project Gutenberg's header and licence. Any other text is one stretch."""
    edges = [0, *(edge for span in find_boilerplate(without_controls(text)) for edge in span), len(text)]
    return [(start, end) for start, end in zip(edges[::2], edges[1::2], strict=True) if start < end]


def plain_character(character: str) -> str:
    """What the view has for a character that is not markup."""
    return dict(_PLAIN_FORMS).get(character) or character.translate(_CONTROLS)


def _join_wraps(view: str) -> str:
    lines = view.split("\n")
    speeches = script_breaks(lines)
    parts = []
    block: list[str] = []
    for number, line in enumerate(lines):
        if line.strip():
            if number in speeches:
                parts += _join_block(block)
                block = []
            block.append(line)
        else:
            parts += [*_join_block(block), BREAK + line]
            block = []
    return "".join([*parts, *_join_block(block)])[1:]


def _join_block(lines: list[str]) -> list[str]:
    """Each line of a block without blank lines, behind a space or a break."""
    width = max((len(line.rstrip()) for line in lines), default=0)
    parts = []
    for index, line in enumerate(lines):
        deliberate = index == 0 or _is_deliberate(lines[index - 1].rstrip(), line, width)
        if deliberate and (marker := _MARKER.match(line)):
            line = " " * marker.end() + line[marker.end() :]
        parts.append((BREAK if deliberate else " ") + line)
    return parts


def _is_deliberate(above: str, line: str, width: int) -> bool:
    if (marker := _MARKER.match(above)) and marker["heading"]:
        return True
    finished = _FINISHED.search(above[-8:])
    for opening in (_MARKER, _NUMBERED, _LABELLED):
        if opening.match(line) and (finished or opening.match(above)):
            return True
    first_word = line.split(maxsplit=1)[0]
    if first_word[0].islower():
        return False
    # A wrapper would have kept the word on the line above if there had been room.
    return len(above) + len(first_word) < 0.6 * min(width, 100) or (width > _WIDEST_WRAP and bool(finished))
