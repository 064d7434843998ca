"""Finding letters and emails, whose headers, greeting and signature say who writes and who reads."""

from dataclasses import dataclass, field

import regex

from antecede.arrays import Span

QUOTED_WRITER = "quoted writer"  # the speaker of what an email quotes from an earlier one
_OPENING = 600  # characters of addresses and dates that may stand above a greeting
_CLOSING = 600  # and of contact details below a signature
_LONGEST_LETTER = 20_000  # characters, unless it has headers or opens the text

_WORD = r"\p{Lu}[\p{L}\p{M}'’-]*+(?:(?<=\b(?:\p{Lu}|Mr|Mrs|Ms|Dr|Prof|St|Jr|Inc|Ltd))\.)?"
_NAME = rf"{_WORD}(?: (?:(?:van|von|der|de|da|la|bin|al|&) ){{0,2}}{_WORD}){{0,4}}"
_NO_NAME = r"(?!(?i:all|everyone|everybody|team|folks|guys|there|both|again|world|I|p\.?s)\b)"
_END = r"[ \t]*\r?$"
_SIGN_OFFS = (
    r"(?:(?:with )?(?:best|kind|kindest|warm|warmest|many|all the|all my|much|lots of) )?"
    r"(?:regards|wishes|thanks|best|love)|thank you|thanks again|cheers|warmly|take care"
    r"|(?:ever )?your (?:(?:most|very|ever) )?(?:loving|affectionate|devoted|faithful|obedient|humble|sincere|dutiful)"
    r"(?: (?:and )?[a-z]+){1,2}"
    r"|(?:(?:very )?(?:sincerely|faithfully|truly|respectfully|cordially|affectionately|ever|yours) ?){1,2}"
)
_GREETING = (
    rf"(?:(?:My dear|MY DEAR|DEAR|Dear|Dearest|Hi|Hello|Hey|Good (?:morning|afternoon|evening)),? {_NO_NAME}"
    rf"(?P<greeted>{_NAME})(?:[,:!]|{_END})"
    r"|(?<=\n[ \t]*\r?\n[ \t]*)(?P<greeted>Sir|Madam)[,:])"
)
_SIGNATURE = (
    rf"(?i:{_SIGN_OFFS})(?:[,.!]?[ \t]*(?:\r?\n[ \t]*){{1,4}}|, )(?:-+ ?)?{_NO_NAME}(?P<signed>{_NAME})(?:,.*)?{_END}"
)
_HEADERS = r"(?P<headers>From: .*\n(?:(?:To|Cc|Bcc|Date|Sent|Subject|Reply-To):.*(?:\n|\Z)(?:[ \t]+\S.*\n)*)+)"
_EARLIER = rf"(?P<earlier>On .{{5,200}}\s(?:.{{0,80}} )?wrote:{_END}|-{{2,20}} ?(?i:(?:original|forwarded) message))"
_MARKS = regex.compile(rf"(?m)^\ufeff?[ \t]*+(?:{_HEADERS}|{_EARLIER}|(?P<quoted>>.*)|{_GREETING}|{_SIGNATURE})")
_NARRATION = regex.compile(r"\bI \p{Ll}")
_ADDRESS = r"[\w.+-]+@[\w.-]+\w"
# One party alone: a name, perhaps quoted or with its surname first, and then perhaps an address.
_PARTY = (
    rf"""[ \t]+(?:"(?P<name>[^"\n@]{{1,80}})"|(?P<name>{_NAME}(?:, {_WORD}(?= [<\[]))?)|<?(?P<name>{_ADDRESS})>?)"""
    rf"(?:[ \t]*[<\[(][^<>\n,;]*[>\])])?{_END}(?!\n[ \t]+\S)"
)
_EARLIER_WRITER = regex.compile(rf"[\s,](?!(?:AM|PM|On)\b)(?P<name>{_NAME})(?:\s<[^<>]*>)?\swrote:")
_SENDER, _RECIPIENT = regex.compile(rf"(?m)From:{_PARTY}"), regex.compile(rf"(?m)^To:{_PARTY}")


@dataclass
class Letter:
    """A stretch of a text that one party writes to another. All places are offsets in the text."""

    start: int
    end: int
    has_headers: bool = False
    writer: list[Span] = field(default_factory=list)  # the names in `From:` and in the signature
    reader: list[Span] = field(default_factory=list)  # those in `To:` and in the greeting
    quoted: list[Span] = field(default_factory=list)  # lines that are not its own words, in order
    is_quoted_reply: bool = False  # it follows "On Monday, Bo wrote:", and so one ">" opens its own lines
    last_quoted: int | None = None  # the end of the last such line
    is_greeted: bool = False
    is_signed: bool = False
    follows_narration: bool = False  # someone says "I" above it, where a letter of its own has addresses and dates

    @property
    def opens_text(self) -> bool:
        """Whether it is the text itself, and not a letter that the text quotes."""
        return self.start <= _OPENING and not self.follows_narration


def find_letters(text: str) -> list[Letter]:
    """A text's letters in order. One that stands within a longer text needs headers, or a greeting and a signature."""
    letters = [Letter(0, len(text))]
    for mark in _MARKS.finditer(text):
        letter = letters[-1]
        if mark["quoted"]:
            _quote(letter, mark)
        elif mark["signed"]:
            _sign(letter, mark)
        elif mark["greeted"] and letter.has_headers and not letter.is_greeted and not letter.is_signed:
            letter.reader.append(mark.span("greeted"))
            letter.is_greeted = True
        else:
            letter.end = min(letter.end, mark.start())
            letters.append(_opened_by(mark, text, letter))
    for letter in letters:
        letter.end = min(letter.end, letter.last_quoted or letter.end)
    return [letter for letter in letters if _is_whole(letter, len(text))]


def find_signatures(text: str) -> list[Span]:
    """The names that stand under a sign-off, whether or not the letter's beginning shows."""
    return [mark.span("signed") for mark in _MARKS.finditer(text) if mark["signed"]]


def _opened_by(mark: regex.Match[str], text: str, above: Letter) -> Letter:
    letter = Letter(mark.start(), len(text), has_headers=bool(mark["headers"]), is_greeted=bool(mark["greeted"]))
    if letter.is_greeted:
        letter.reader.append(mark.span("greeted"))
        letter.follows_narration = _NARRATION.search(text, 0, min(letter.start, _OPENING)) is not None
    elif letter.has_headers:
        for pattern, names in ((_SENDER, letter.writer), (_RECIPIENT, letter.reader)):
            if party := pattern.search(text, *mark.span()):
                names.append(party.span("name"))
    elif writer := _EARLIER_WRITER.search(text, *mark.span()):
        letter.is_quoted_reply = True
        letter.writer.append(writer.span("name"))
        letter.reader += above.writer[:1]
    return letter


def _quote(letter: Letter, mark: regex.Match[str]) -> None:
    is_own = letter.is_quoted_reply and not mark["quoted"][1:].lstrip().startswith(">")
    if not is_own:
        letter.quoted.append(mark.span())
        return
    if letter.last_quoted and mark.string[letter.last_quoted : mark.start()].strip(" \t\r\n"):
        # An answer between the lines, with any deeper quotation in it.
        while letter.quoted and letter.quoted[-1][0] >= letter.last_quoted:
            letter.quoted.pop()
        letter.quoted.append((letter.last_quoted, mark.start()))
    letter.last_quoted = mark.end()


def _sign(letter: Letter, mark: regex.Match[str]) -> None:
    # "Thanks, Bo" on one line may as well thank Bo as be signed by him.
    is_thanks = "\n" not in mark[0] and "thank" in mark[0].lower()
    if letter.is_signed or is_thanks:
        return
    letter.writer.append(mark.span("signed"))
    letter.quoted.append(mark.span())  # "Yours" is no word of the letter itself
    letter.is_signed = True
    has_postscript = letter.opens_text and letter.end - mark.end() <= _CLOSING
    if not letter.has_headers and not has_postscript:
        letter.end = mark.end()


def _is_whole(letter: Letter, text_length: int) -> bool:
    if letter.has_headers or (letter.is_quoted_reply and letter.last_quoted):
        return True
    is_short = letter.end - letter.start <= _LONGEST_LETTER
    if letter.is_greeted:
        return (letter.is_signed and (is_short or letter.opens_text)) or (letter.opens_text and is_short)
    return letter.is_signed and is_short and letter.start == 0 and text_length <= _LONGEST_LETTER
