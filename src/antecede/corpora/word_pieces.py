"""The jsonlines of BERT-based resolvers, whose `sentences` are segments of word pieces."""

import re
from collections import defaultdict
from itertools import groupby
from typing import Any

from antecede.corpora.token_lists import TokenSentence

_SPECIAL_PIECE = re.compile(r"\[(CLS|SEP|PAD|unused\d+|SPEAKER_START|SPEAKER_END)\]|</?s>|<pad>")
_BYTE_LEVEL_SPACE = "\u0120"
WORD_STARTS = (_BYTE_LEVEL_SPACE, "▁")
# GPT-2 writes a visible Latin-1 byte as itself, and the others as the characters from U+0100 on.
_VISIBLE_BYTES = [*range(33, 127), *range(161, 173), *range(174, 256)]
_OTHER_BYTES = [byte for byte in range(256) if byte not in _VISIBLE_BYTES]
_BYTE_OF = {chr(byte): bytes([byte]) for byte in _VISIBLE_BYTES} | {
    chr(code): bytes([byte]) for code, byte in enumerate(_OTHER_BYTES, 256)
}


def join_pieces(record: dict[str, Any], speakers: list[str]) -> tuple[list[TokenSentence], list[int]]:
    """The sentences of words, and each piece's word among them.

    Args:
        record: Has the pieces in `sentences`, each piece's word in `subtoken_map`, and perhaps a `sentence_map`.
        speakers: One for each piece.
    """
    pieces = [piece for segment in record["sentences"] for piece in segment]
    segments = [number for number, segment in enumerate(record["sentences"]) for _ in segment]
    word_map, sentence_map = record["subtoken_map"], record.get("sentence_map") or segments
    if not len(pieces) == len(word_map) == len(sentence_map):
        raise ValueError(f"`subtoken_map` and `sentence_map` must have an entry for each of the {len(pieces)} pieces")
    places_of: dict[int, list[int]] = defaultdict(list)
    for place, piece in enumerate(pieces):
        if not _SPECIAL_PIECE.fullmatch(piece):
            places_of[word_map[place]].append(place)
    forms = _forms(record, pieces, places_of)
    sentences = []
    for _, group in groupby(places_of, lambda word: sentence_map[places_of[word][0]]):
        words = list(group)
        sentences.append(TokenSentence([forms[word] for word in words], speakers[places_of[words[0]][0]]))
    index_of = {word: index for index, word in enumerate(places_of)}
    return sentences, [index_of.get(word, -1) for word in word_map]


def _forms(record: dict[str, Any], pieces: list[str], places_of: dict[int, list[int]]) -> dict[int, str]:
    originals = record.get("tokens")
    if originals and len(originals) == max(record["subtoken_map"]) + 1:  # they keep what the vocabulary lost
        return {word: originals[word] for word in places_of}
    spelt = {word: [pieces[place] for place in places] for word, places in places_of.items()}
    if any(piece.startswith(_BYTE_LEVEL_SPACE) for piece in pieces):
        return {word: _from_byte_level(parts).strip() or "_" for word, parts in spelt.items()}
    return {word: "".join(re.sub("^(##(?=.)|▁)", "", part) for part in parts) or "_" for word, parts in spelt.items()}


def _from_byte_level(pieces: list[str]) -> str:
    encoded = b"".join(_BYTE_OF.get(character) or character.encode() for character in "".join(pieces))
    return encoded.decode(errors="replace")
