"""A file's layers and rows, and the text that its sentences make."""

import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from antecede.arrays import Span
from antecede.corpora.identity import Identity, read_note
from antecede.corpora.offsets import Shift, best_shift
from antecede.corpora.webanno.spelling import FORMAT_LINE, SentenceNote, unescape, utf16_length
from antecede.errors import InputError
from antecede.files import read_text
from antecede.limits import MAX_CHARACTERS

_LAYER = re.compile(r"#T_(SP|CH|RL)=([^|]+)\|?(.*)")
_ROW = re.compile(r"([0-9]+-[0-9]+(?:\.[0-9]+)?)\t([0-9]{1,9})-([0-9]{1,9})\t([^\t]*)(.*)")


class Layer(NamedTuple):
    """A kind of annotation, with a column for each of its features."""

    kind: str  # "SP" for spans, "CH" for chains, "RL" for relations
    name: str
    columns: dict[str, int]  # by feature; a layer without any has one column, under ""

    @property
    def short_name(self) -> str:
        """Without its Java package."""
        return self.name.rpartition(".")[2]


class Row(NamedTuple):
    """A token or, if its id has a dot, a part of one."""

    line: int
    id: str
    span: Span
    form: str
    cells: list[str]


@dataclass
class _Sentence:
    lines: list[str] = field(default_factory=list)
    note: SentenceNote = field(default_factory=SentenceNote)
    rows: list[Row] = field(default_factory=list)


class Table(NamedTuple):
    """A whole file. Its rows' spans index `text`."""

    layers: list[Layer]
    rows: list[Row]
    text: str
    identity: Identity | None


def read_table(path: Path, encoding: str | None) -> Table:
    """Raises `InputError`, with the line, where the file departs from the format."""
    first, *lines = re.split(r"\r\n|\r|\n", read_text(path, encoding).lstrip())
    if not first.startswith(f"{FORMAT_LINE}3"):
        raise InputError(f"{path}: of WebAnno's formats only TSV 3 is read: export it as that")
    layers: list[Layer] = []
    sentences = [_Sentence()]
    for number, line in enumerate(lines, 2):
        try:
            _read_line(line, number, layers, sentences)
        except ValueError as error:
            raise InputError(f"{path}, line {number}: {error}") from error
    if sentences[-1].lines and not sentences[-1].rows:
        raise InputError(f"{path}: its last sentence has no tokens; is the file cut short?")
    text, rows = _joined([sentence for sentence in sentences if sentence.rows], path)
    return Table(layers, rows, text, read_note(sentences[0].note.identity))


def _read_line(line: str, number: int, layers: list[Layer], sentences: list[_Sentence]) -> None:
    width = 1 + max(layers[-1].columns.values()) if layers else 0
    if line.startswith("#") and sentences[-1].rows:
        sentences.append(_Sentence())
    sentence = sentences[-1]
    if line.startswith(FORMAT_LINE):
        raise ValueError("a second document begins here, and each needs a file of its own")
    if layer := _LAYER.fullmatch(line.strip()):
        if len(sentences) > 1:
            raise ValueError("a layer is declared after the first sentence")
        features = layer[3].rstrip("|").split("|")
        layers.append(Layer(layer[1], layer[2], {name: column for column, name in enumerate(features, width)}))
    elif line.startswith("#Text="):
        sentence.lines.append(unescape(line.removeprefix("#Text=").rstrip("\t")))  # a spreadsheet pads with tabs
    elif line.startswith("#Sentence.id="):
        sentence.note = SentenceNote.from_id(line.partition("=")[2])
    elif line.strip() and not line.startswith("#"):
        sentence.rows.append(_read_row(line, number, width))
        if not sentence.lines:
            raise ValueError("a token comes before its sentence's #Text=")


def _read_row(line: str, number: int, width: int) -> Row:
    if not (row := _ROW.fullmatch(line)):
        raise ValueError("not a token's row, which has its number, its offsets and its text between tabs")
    cells = [cell.strip() for cell in row[5].split("\t")[1:]]
    if len(cells) < width:
        raise ValueError(f"the header declares {width} columns of annotation, and this row has {len(cells)}")
    return Row(number, row[1], (int(row[2]), int(row[3])), row[4], cells)


def _joined(sentences: list[_Sentence], path: Path) -> tuple[str, list[Row]]:
    """The format has only the width of what lies between sentences. More than one character is taken for a break."""
    parts, rows = [], []
    length = padding = previous_end = 0  # the last is in the file's own offsets
    for sentence in sentences:
        text, begin = "\n".join(sentence.lines), sentence.rows[0].span[0]
        width = begin - previous_end if begin >= previous_end else 1
        if (padding := padding + width) > MAX_CHARACTERS:  # a few digits could ask for any amount
            raise InputError(f"{path}, line {sentence.rows[0].line}: the offset {begin} lies far beyond the text")
        gap = sentence.note.before or (" " if width == 1 else "\n" * width)
        length += len(gap)
        rows += _placed(sentence.rows, text, length, path)
        parts += [gap, text, sentence.note.after]
        length += len(text) + len(sentence.note.after)
        trailing = text[len(text.rstrip()) :]
        previous_end = max(row.span[1] for row in sentence.rows) + utf16_length(trailing)
    return "".join(parts), rows


def _placed(rows: list[Row], sentence: str, start: int, path: Path) -> list[Row]:
    """A sentence's rows, with offsets into the whole text, in which the sentence begins at `start`."""
    begin = rows[0].span[0]

    def is_misquoted(row: Row, shift: Shift) -> bool:
        first, end = shift(row.span[0] - begin), shift(row.span[1] - begin)
        # The specification escapes a token's text, and INCEpTION does not.
        return not 0 <= first <= end <= len(sentence) or sentence[first:end] not in (row.form, unescape(row.form))

    # The offsets should count UTF-16 units, but scripts often write characters.
    shift = best_shift(sentence, lambda shift: sum(is_misquoted(row, shift) for row in rows))
    for row in rows:
        if is_misquoted(row, shift):
            raise InputError(f"{path}, line {row.line}: its sentence does not have {row.form!r} there; was it edited?")
    return [row._replace(span=(start + shift(row.span[0] - begin), start + shift(row.span[1] - begin))) for row in rows]
