"""Which text each training step reads. The plan follows from the seed, so a run can resume at any step."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from math import ceil
from random import Random
from typing import NamedTuple

from antecede.training.neural.passages import Passage
from antecede.training.neural.recipe import Recipe

_STRETCH_WORDS = (450, 1100)  # long enough that links cross windows
_SHORT_STEP_WORDS = 600
_TAUGHT_UNTIL = 0.95  # which leaves a tenth of the gold steps to the end


class Cut(NamedTuple):
    passage: int
    start: int
    end: int


class Step(NamedTuple):
    cuts: list[Cut]
    taught: bool  # its passages are the unlabelled ones


def plan_run(labelled: list[list[Cut]], unlabelled: Sequence[Passage], seed: int) -> list[Step]:
    """Gold steps grow more frequent through the run, and have its end to themselves."""
    cuts = [Cut(index, 0, len(passage.words)) for index, passage in enumerate(unlabelled)]
    taught = list(_pack(cuts, _SHORT_STEP_WORDS))
    Random(seed).shuffle(taught)
    timed = [((place / len(labelled)) ** 0.5, Step(step, False)) for place, step in enumerate(labelled, 1)]
    timed += [(_TAUGHT_UNTIL * place / len(taught), Step(step, True)) for place, step in enumerate(taught)]
    return [step for _, step in sorted(timed, key=lambda each: each[0])]


def plan_steps(passages: Sequence[Passage], epochs: float, seed: int, recipe: Recipe) -> list[list[Cut]]:
    random = Random(seed)
    starts = [passage.sentence_starts() for passage in passages]
    # A text counts once for each scheme that labels it.
    whole = [index for index, passage in enumerate(passages) if passage.complete for _ in passage.mentions]
    questions = [Cut(index, 0, len(passage.words)) for index, passage in enumerate(passages) if not passage.complete]
    steps = []
    for done in range(ceil(epochs)):
        stretches = [cut for i in whole for cut in _stretches(i, starts[i], len(passages[i].words), random)]
        crops = [crop for cut in stretches for crop in _crops(cut, starts[cut.passage], recipe.crops, random)]
        epoch = [
            *_pack(stretches, _STRETCH_WORDS[0]),
            *_pack(crops, _SHORT_STEP_WORDS),
            *_pack(random.sample(questions, min(len(questions), recipe.questions)), _SHORT_STEP_WORDS + 200),
        ]
        random.shuffle(epoch)
        steps += epoch[: ceil(len(epoch) * (epochs - done))]
    return steps


def _stretches(passage: int, starts: list[int], length: int, random: Random) -> Iterator[Cut]:
    start = 0
    while start < length:
        ideal = start + random.randint(*_STRETCH_WORDS)
        place = bisect_left(starts, ideal)
        end = starts[place] if place < len(starts) and starts[place] < ideal + 150 else ideal
        end = length if length - end < 300 else end
        yield Cut(passage, start, end)
        start = end


def _crops(stretch: Cut, starts: list[int], share: float, random: Random) -> Iterator[Cut]:
    inside = [start for start in starts if stretch.start <= start < stretch.end]
    for place, start in enumerate(inside):
        if random.random() < share / 2:
            end = [*inside, stretch.end][min(len(inside), place + random.randint(1, 3))]
            if 8 <= end - start <= 120:
                yield Cut(stretch.passage, start, end)


def _pack(cuts: list[Cut], words: int) -> Iterator[list[Cut]]:
    """Steps of at least this many words, from cuts of like length, which need little padding."""
    step: list[Cut] = []
    for cut in sorted(cuts, key=lambda cut: cut.end - cut.start):
        step.append(cut)
        if sum(cut.end - cut.start for cut in step) >= words:
            yield step
            step = []
    if step:
        yield step
