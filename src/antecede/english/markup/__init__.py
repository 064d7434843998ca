"""Masking markup, character for character, so that only prose is left to read and to rewrite.

Each parser is loaded, and run, only for a text that shows a sign of its markup.
"""

import regex

from antecede.arrays import Span
from antecede.english.markup.code import MAY_BE_INDENTED_CODE
from antecede.english.markup.masks import BREAK, HIDDEN, OPAQUE, Mask, apply_masks

__all__ = [
    "BREAK",
    "HIDDEN",
    "MARKUPS",
    "OPAQUE",
    "closing_fence",
    "find_boilerplate",
    "mask_boilerplate",
    "mask_markup",
]

MARKUPS = ("markdown", "html")

_OPENS_HTML = regex.compile(r"\s*+<(?:!doctype html|html[\s>]|body[\s>]|\?xml)", regex.IGNORECASE)
_MAY_HAVE_TAG = regex.compile(r"<[a-zA-Z/!?]")
_SIGNS_OF_MARKDOWN = ("`", "~~~", "](", "]:")
_SIGNS_OF_GUTENBERG = ("Gutenberg", "GUTENBERG")
_SIGNS_OF_PATTERNS = ("*", "_", "\x1b", "://", "www.")
# Plain text has these too, in forms that no specification covers: URLs, a terminal's codes, and marks of emphasis.
_PATTERNS = regex.compile(
    r"""
    (?P<url> \b(?:https?://|ftp://|www\.)[^\s<>"\0]*[^\s<>"\0'.,;:!?)\]*_] )
    | \x1b(?: \[[0-9;:?]{0,64}+[A-Za-z] | \][^\x07\x1b\n]{0,2000}+(?:\x07|\x1b\\) | \(B )?
    | (?<![\w*])[*_]++(?=\S) | (?<=[^\s*_])[*_]++(?!\w)
    """,
    regex.VERBOSE,
)


def mask_markup(text: str, markup: str | None) -> str:
    """The text with `HIDDEN`, `OPAQUE` or `BREAK` in place of each character that is not prose.

    Args:
        text: Its lines end in LF.
        markup: "markdown" or "html", if that is known. Any other text may hold some of each, but also looks like
            them by chance, so there only what is unmistakable counts.
    """
    if markup is None and _OPENS_HTML.match(text):
        markup = "html"
    if markup is None and "-->" in text:
        from antecede.english.markup.subtitles import is_subtitles, mask_subtitles

        if is_subtitles(text):
            text = mask_subtitles(text)
    if markup == "markdown" or (markup is None and _may_be_markdown(text)):
        from antecede.english.markup.markdown import find_markdown

        text = apply_masks(text, find_markdown(text, is_known=markup == "markdown"))
    if "<" in text and _MAY_HAVE_TAG.search(text):
        text = _mask_html(text, is_known=markup == "html")
    text = mask_boilerplate(text)
    if markup == "html":
        text = regex.sub(r"(?<=\S *)\n(?= *+\S)", " ", text)  # where its lines end means nothing
    if any(sign in text for sign in _SIGNS_OF_PATTERNS):
        text = _PATTERNS.sub(lambda match: (OPAQUE if match["url"] else HIDDEN) * len(match[0]), text)
    return text


def find_boilerplate(text: str) -> list[Span]:
    """Where a text has Project Gutenberg's header and licence. Its lines end in LF."""
    if not any(sign in text for sign in _SIGNS_OF_GUTENBERG):
        return []
    from antecede.english.markup.gutenberg import find_gutenberg

    if _OPENS_HTML.match(text):
        text = _mask_html(text, is_known=True)
    return find_gutenberg(text)


def mask_boilerplate(text: str) -> str:
    """The text with `BREAK` in place of what `find_boilerplate` finds."""
    return apply_masks(text, [Mask(start, end, BREAK) for start, end in find_boilerplate(text)])


def closing_fence(text: str) -> str:
    """What closes a Markdown code block that the text leaves open; as a rule, nothing."""
    if "```" not in text and "~~~" not in text:
        return ""
    from antecede.english.markup.markdown import open_fence

    fence = open_fence(text)
    return f"\n{fence}" if fence else ""


def _mask_html(text: str, *, is_known: bool) -> str:
    from antecede.english.markup.html import find_html

    return apply_masks(text, find_html(text, is_known=is_known))


def _may_be_markdown(text: str) -> bool:
    if any(sign in text for sign in _SIGNS_OF_MARKDOWN) or text.startswith(("---", "+++")):
        return True
    return ("    " in text or "\t" in text) and MAY_BE_INDENTED_CODE.search(text) is not None
