"""Which text each training step reads. The plan follows from the seed, so a run can resume at any step."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from math import ceil
from random import Random
from typing import NamedTuple

from antecede.corpora.annotation import Coverage
from antecede.training.neural.data.passages import Passage
from antecede.training.neural.data.unlabelled import CHARACTERS_A_WORD, TextDraw, TextSlice, Unlabelled

_STRETCH_WORDS = (450, 1100)  # long enough that links cross windows
_SHORT_WORDS = 200  # a text of fewer goes into a step with others like it
_CROP_SHARE = 0.1  # of each epoch's wholly annotated words
_PARTIAL_WORDS = 50_000  # of each partly annotated corpus in an epoch, beside whole ones
_TAUGHT_CROP_SHARE = 0.33  # of the taught steps
_TEXT_FOR_CROPS = 6  # times the words wanted, since most sentences make no crop
_TAUGHT_UNTIL = 0.95  # which leaves a tenth of the annotated steps to the end


class Cut(NamedTuple):
    """A stretch of a passage, in words."""

    passage: int
    start: int
    end: int

    @property
    def words(self) -> int:
        """How many words it has."""
        return self.end - self.start


Step = list[Cut] | TextDraw


def interleaved(annotated: Sequence[list[Cut]], taught: Sequence[TextDraw]) -> list[Step]:
    """Annotated steps grow more frequent through the run, and have its end to themselves."""
    timed: list[tuple[float, Step]] = [((place / len(annotated)) ** 0.5, s) for place, s in enumerate(annotated, 1)]
    timed += [(_TAUGHT_UNTIL * place / len(taught), step) for place, step in enumerate(taught)]
    return [step for _, step in sorted(timed, key=lambda each: each[0])]


def annotated_steps(passages: Sequence[Passage], epochs: float, batch_words: int, seed: int) -> list[list[Cut]]:
    """Steps of about `batch_words`, each of stretches or of short texts."""
    random = Random(seed)
    starts = [passage.sentence_starts() for passage in passages]
    most_partial_words = _PARTIAL_WORDS if any(passage.complete for passage in passages) else float("inf")
    steps = []
    for done in range(ceil(epochs)):
        cuts: list[Cut] = []
        partial: dict[str, list[Cut]] = defaultdict(list)
        for index, passage in enumerate(passages):
            for _ in passage.mentions:  # a text counts once for each scheme that labels it
                for stretch in _stretches(index, starts[index], len(passage.words), random):
                    if passage.complete:
                        cuts += [stretch, *_crops(stretch, starts[index], random)]
                    elif passage.coverage is not Coverage.JUDGED or passage.has_judgement(stretch.start, stretch.end):
                        partial[passage.corpus].append(stretch)
        for own in partial.values():
            cuts += _sample(own, most_partial_words, random)
        random.shuffle(cuts)
        # Short texts of like length need little padding.
        short = sorted((cut for cut in cuts if cut.words < _SHORT_WORDS), key=lambda cut: cut.words)
        long = [cut for cut in cuts if cut.words >= _SHORT_WORDS]
        epoch = [*_pack(long, batch_words - _STRETCH_WORDS[0] * 3 // 4), *_pack(short, batch_words)]
        random.shuffle(epoch)
        steps += epoch[: ceil(len(epoch) * (epochs - done))]
    return steps


def taught_steps(
    sources: Sequence[Unlabelled], schemes: Sequence[str], words: int, passes: float, batch_words: int, seed: int
) -> list[TextDraw]:
    """About `words` in all. A source's share grows with the root of its size, so that small genres are heard.

    No source is read more than about `passes` times.
    """
    random = Random(seed)
    left = _shares(sources, words, passes)
    endless = [_endless(source.slices, random) for source in sources]
    steps = []
    while sum(left) > 0:
        as_crops = random.random() < _TAUGHT_CROP_SHARE
        factor = _TEXT_FOR_CROPS if as_crops else 1
        wanted = min(batch_words, sum(left))
        slices = []
        drawn = 0.0
        while drawn < 0.7 * wanted and sum(left) > 0:
            [source] = random.choices(range(len(sources)), left)
            slices.append(next(endless[source]))
            size = len(slices[-1].text) / CHARACTERS_A_WORD / factor
            left[source] = max(0, left[source] - size)
            drawn += size
        steps.append(TextDraw(slices, schemes, ceil(drawn), as_crops))
    return steps


def _shares(sources: Sequence[Unlabelled], words: float, passes: float) -> list[float]:
    """What a small source cannot give goes to the larger ones."""
    sizes = [source.words for source in sources]
    shares = [0.0] * len(sources)
    waiting = sorted(range(len(sources)), key=sizes.__getitem__)
    for place, source in enumerate(waiting):
        fair = words * sizes[source] ** 0.5 / sum(sizes[other] ** 0.5 for other in waiting[place:])
        shares[source] = min(fair, passes * sizes[source])
        words -= shares[source]
    return shares


def _endless(slices: Sequence[TextSlice], random: Random) -> Iterator[TextSlice]:
    while True:
        yield from random.sample(slices, len(slices))


def _sample(cuts: list[Cut], words: float, random: Random) -> Iterator[Cut]:
    for cut in random.sample(cuts, len(cuts)):
        if words > 0:
            words -= cut.words
            yield cut


def _stretches(passage: int, starts: list[int], length: int, random: Random) -> Iterator[Cut]:
    start = 0
    while start < length:
        ideal = start + random.randint(*_STRETCH_WORDS)
        place = bisect_left(starts, ideal)
        end = starts[place] if place < len(starts) and starts[place] < ideal + 150 else ideal
        end = length if length - end < 300 else end
        yield Cut(passage, start, end)
        start = end


def _crops(stretch: Cut, starts: list[int], random: Random) -> Iterator[Cut]:
    inside = [start for start in starts if stretch.start <= start < stretch.end]
    for place, start in enumerate(inside):
        if random.random() < _CROP_SHARE / 2:
            end = [*inside, stretch.end][min(len(inside), place + random.randint(1, 3))]
            if 8 <= end - start <= 120:
                yield Cut(stretch.passage, start, end)


def _pack(cuts: list[Cut], least_words: int) -> Iterator[list[Cut]]:
    step: list[Cut] = []
    words = 0
    for cut in cuts:
        step.append(cut)
        words += cut.words
        if words >= least_words:
            yield step
            step, words = [], 0
    if step:
        yield step
