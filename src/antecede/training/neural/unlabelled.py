"""Drawing passages from unlabelled texts, for a teacher to label."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, pairwise
from pathlib import Path
from random import Random

from antecede.analysis.lexicon import PRONOUNS
from antecede.analysis.windows import likely_sentence_starts
from antecede.analysis.words import split_words
from antecede.corpora.catalogue import litbank_novels
from antecede.errors import InputError
from antecede.formats.inputs import Reading, list_files, read_records
from antecede.training.neural.passages import Passage, Word

_SLICE = 4600  # characters, which hold about as many words as a stretch of labelled text
_SHORT_SHARE = 0.35  # of the words, drawn as crops of one to three sentences
_CROP_WORDS = range(10, 100)


@dataclass(frozen=True)
class Unlabelled:
    name: str
    texts: list[str]
    scheme: str  # the one that suits these texts best
    licence: str = "not stated"


def read_unlabelled(path: Path, scheme: str) -> Unlabelled:
    """A clone of LitBank gives its train novels alone; any other file or folder, all its texts."""
    novels = litbank_novels(path, "train")
    texts, licences = [], set()
    for record in read_records(list_files(novels or [path]), Reading()):
        if isinstance(record, InputError):
            raise record
        texts += [record.text] * bool(record.text.strip())
        licences.add(str((record.fields or {}).get("licence", "not stated")))
    if not texts:
        raise InputError(f"{path}: no text found")
    if novels:
        return Unlabelled("LitBank train novels", texts, "litbank", "public domain")
    return Unlabelled(path.name, texts, scheme, "; ".join(sorted(licences)))


def draw_passages(sources: Sequence[Unlabelled], words: int, schemes: Sequence[str], seed: int) -> list[Passage]:
    """About this many words. A source's share grows with the root of its size, so that small genres are heard."""
    random = Random(seed)
    weights = [sum(map(len, source.texts)) ** 0.5 for source in sources]
    passages = []
    for source, weight in zip(sources, weights, strict=True):
        own = source.scheme if source.scheme in schemes else schemes[0]
        others = [scheme for scheme in schemes if scheme != own] or [own]
        for drawn in _draw(source.texts, words * weight / sum(weights), random):
            # Each further scheme costs time, so a passage is taught in two.
            passages.append(Passage(drawn, {own: [], random.choice(others): []}, complete=False))
    return passages


def _draw(texts: list[str], words: float, random: Random) -> Iterator[list[Word]]:
    """Stretches come from one end of the shuffled slices and crops from the other. A small source runs out."""
    slices = []
    for text in texts:
        size = -(-len(text) // max(1, round(len(text) / _SLICE)))
        slices += [(text, start, start + size) for start in range(0, len(text), size)]
    random.shuffle(slices)
    stretches = (list(chain.from_iterable(_whole_sentences(*each))) for each in slices)
    crops = (crop for each in reversed(slices) for crop in _crops(_whole_sentences(*each), random))
    for passages, left in ((stretches, words * (1 - _SHORT_SHARE)), (crops, words * _SHORT_SHARE)):
        while left > 0 and (passage := next(filter(None, passages), None)):
            left -= len(passage)
            yield passage


def _whole_sentences(text: str, start: int, end: int) -> list[list[Word]]:
    words = split_words(text[start:end])
    plain = [Word(form, gap) for form, gap in zip(words.forms, words.gaps, strict=True)]
    cuts = [*[0] * (start == 0), *likely_sentence_starts(words), *[len(words)] * (end >= len(text))]
    return [plain[first:after] for first, after in pairwise(cuts)]


def _crops(sentences: list[list[Word]], random: Random) -> Iterator[list[Word]]:
    """Those whose first third-person pronoun comes late enough to have its antecedent within."""
    for first in range(0, len(sentences), 3):
        crop = [word for sentence in sentences[first : first + random.randint(1, 3)] for word in sentence]
        pronouns = (PRONOUNS.get(word.form.lower()) for word in crop)
        place = next((place for place, pronoun in enumerate(pronouns) if pronoun and pronoun.person == 3), 0)
        if place > 4 and len(crop) in _CROP_WORDS:
            yield crop
