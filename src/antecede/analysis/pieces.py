"""Words as the encoder's input: word pieces, and the capitals and spacing that an uncased vocabulary drops."""

from dataclasses import dataclass
from enum import IntEnum
from functools import lru_cache
from itertools import chain
from pathlib import Path

import numpy as np
from kitoken import Kitoken

from antecede.arrays import Ints, ints
from antecede.english.view import OPAQUE
from antecede.english.words import ATTACHED, Words
from antecede.errors import ModelError

SHAPES = 13  # four kinds of capitalisation by three of spacing, and one for the special pieces
_SPACINGS = 3
_MOST_PIECES_A_WORD = 8
_MOST_LETTERS = 64


class _Case(IntEnum):
    LOWER = 0
    CAPITALISED = 1
    UPPER = 2
    MIXED = 3


@dataclass(frozen=True)
class Pieces:
    """The pieces of a whole text. `ids` and `shapes` have one value a piece."""

    ids: Ints
    shapes: Ints
    bounds: Ints  # word i has the pieces from bounds[i] up to bounds[i + 1]
    opening: int  # the special pieces around a window
    closing: int

    def window(self, start: int, end: int) -> dict[str, Ints]:
        """The encoder's input for the words from `start` up to `end`."""
        bounds = self.bounds[start : end + 1]
        part = slice(bounds[0], bounds[-1])
        return {
            "pieces": np.concatenate([[self.opening], self.ids[part], [self.closing]]),
            "shapes": np.concatenate([[0], self.shapes[part], [0]]),
            "first_pieces": bounds[:-1] - bounds[0] + 1,
            "last_pieces": bounds[1:] - bounds[0],
        }


def load_tokenizer(folder: Path) -> Kitoken:
    """The tokenizer of a model folder. It adds no special pieces, and reads a literal "[SEP]" as ordinary text.

    Raises:
        ModelError: If it is missing or damaged.
    """
    try:
        tokenizer = Kitoken.from_tokenizers_file(str(folder / "tokenizer.json"))
    except Exception as error:  # the library raises bare exceptions
        raise ModelError(f"{folder / 'tokenizer.json'} is missing or damaged") from error
    config = tokenizer.config()
    steps = [step for step in config["processing"] if not {"Pad", "Truncate"} & set(step)]
    if steps != config["processing"]:  # some encoders' files ask for these, and would have each word padded
        tokenizer.set_config(config | {"processing": steps})
    return tokenizer


def _special_piece(tokenizer: Kitoken, *positions: str) -> int:
    """The piece that the tokenizer's template has at the first of these positions that it fills."""
    templates = {template["position"]: template["content"] for template in tokenizer.config()["templates"]}
    for position in positions:
        if position in templates:
            return tokenizer.encode(templates[position], encode_specials=True)[-1]
    raise ModelError("the encoder's tokenizer must put a special piece before a text, and one after it")


def _case_of(form: str) -> _Case:
    if form == form.lower():
        return _Case.LOWER
    if form == form.capitalize():
        return _Case.CAPITALISED
    return _Case.UPPER if form.isupper() else _Case.MIXED


class PieceCutter:
    """Cuts words into the pieces of an encoder's vocabulary.

    Args:
        tokenizer: The encoder's.
        attach_punctuation: Put no space before a word that has none in the text.
    """

    def __init__(self, tokenizer: Kitoken, *, attach_punctuation: bool = False) -> None:
        self._attach_punctuation = attach_punctuation
        self._encode = tokenizer.encode
        self._opening = _special_piece(tokenizer, "SequenceStart", "SubSequenceStart")
        self._closing = _special_piece(tokenizer, "SequenceEnd", "SubSequenceEnd")
        self._cut = lru_cache(maxsize=50_000)(self._cut_word)

    def __call__(self, words: Words) -> Pieces:
        """The pieces of a text's words."""
        if self._attach_punctuation:
            cut = [
                self._cut(form[:_MOST_LETTERS], gap == ATTACHED)
                for form, gap in zip(words.forms, words.gaps, strict=True)
            ]
        else:
            cut = [self._cut(form[:_MOST_LETTERS]) for form in words.forms]
        counts = ints(len(ids) for ids, _ in cut)
        shapes = 1 + _SPACINGS * ints(case for _, case in cut) + ints(words.gaps)
        bounds = np.concatenate([[0], np.cumsum(counts)])
        ids = ints(chain.from_iterable(ids for ids, _ in cut))
        return Pieces(ids, np.repeat(shapes, counts), bounds, self._opening, self._closing)

    def _cut_word(self, form: str, is_attached: bool = False) -> tuple[list[int], int]:
        # Byte-level vocabularies spell a word's start with a space.
        space = "" if is_attached else " "
        ids = self._encode(space + ("link" if form == OPAQUE else form)) or self._encode(" _")
        if len(ids) > _MOST_PIECES_A_WORD:
            ids = [*ids[: _MOST_PIECES_A_WORD - 1], ids[-1]]
        return ids, _case_of(form)
