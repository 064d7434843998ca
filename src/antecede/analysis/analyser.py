"""One pass of the encoder over a text."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from antecede.analysis.decoding import assemble_syntax, confident_genders
from antecede.analysis.known_names import KnownNames, with_known_traits
from antecede.analysis.labels import Label, find_labels
from antecede.analysis.letters import Letter, find_letters
from antecede.analysis.mentions import Mentions, PredictedMention
from antecede.analysis.pieces import PieceCutter, Pieces, load_tokenizer
from antecede.analysis.result import Analysis
from antecede.analysis.spans import (
    CERTAIN,
    Spans,
    forbid_edges,
    offer_likely_spans,
    offer_names,
    one_for_each_head,
    select_spans,
)
from antecede.analysis.speakers import with_script_names
from antecede.analysis.supplied import GivenMention, Supplied
from antecede.analysis.syntax import Syntax
from antecede.analysis.windows import Window, cut_windows
from antecede.arrays import Floats, Ints, logit, sigmoid
from antecede.english.categories import Level
from antecede.english.words import Words, split_words
from antecede.errors import InputError, ModelError
from antecede.models.config import ModelConfig
from antecede.models.runtime import Graph, RunGraph, run_each
from antecede.models.schemes import SCHEMES

MapWindows = Callable[[Callable[[Window], Any], list[Window]], Iterable[Any]]
_WORDS_A_RUN = 1000  # more would hold more memory, and save no time


class _WindowReading(NamedTuple):
    tags: Ints
    mentions: list[PredictedMention]
    vectors: Floats


@dataclass(frozen=True)
class PreparedText:
    """A text as it stands before the encoder reads it."""

    text: str
    supplied: Supplied
    words: Words
    pieces: Pieces
    windows: list[Window]
    letters: list[Letter]
    labels: list[Label]
    known_names: KnownNames | None
    openings: Floats  # added to each word's score for opening a sentence
    required: Ints  # (spans, 2): what must be a mention, in order
    names: Ints  # (spans, 2): the known names, and those that head and sign a letter, in order


_WindowOf = tuple[PreparedText, Window]


class Analyser:
    """Finds a text's words, syntax and mentions.

    Args:
        folder: A model folder.
        scheme: Whose idea of a mention to follow.
        open_graph: Gives the graph of a path. Training puts its own network in the graphs' place.
    """

    def __init__(self, folder: Path, scheme: str, open_graph: Callable[[Path], RunGraph] = Graph) -> None:
        self.folder, self.scheme = folder, scheme
        self.config = ModelConfig.read(folder / "config.json")
        if scheme not in self.config.schemes:
            raise ModelError(
                f"{folder} was not trained on the scheme {scheme}, only on {', '.join(self.config.schemes)}"
            )
        self._cutter = PieceCutter(load_tokenizer(folder), attach_punctuation=self.config.attach_punctuation)
        self._encoder = open_graph(folder / "encoder.onnx")
        self._mention_head = open_graph(folder / "mentions.onnx")

    def prepare(self, text: str, supplied: Supplied) -> PreparedText:
        """Cuts a text into words, pieces and windows.

        Args:
            text: The caller's text.
            supplied: What the caller already knows of it.

        Raises:
            InputError: If mentions are given for a text without words. No later step refuses an input.
        """
        words = split_words(text, supplied.words, supplied.markup)
        given = supplied.mentions
        if given and not len(words):
            raise InputError("mentions were given, but the text has no words")
        letters = find_letters(text) if len(words) else []
        known_names = KnownNames(words, supplied.knowledge) if supplied.knowledge else None
        labels = find_labels(words) if given is None else []
        required = [(label.first, label.last) for label in labels]
        required += [words.covering((each.start, each.end)) for each in given or ()]
        pieces = self._cutter(words)
        return PreparedText(
            text=text,
            supplied=supplied,
            words=words,
            pieces=pieces,
            windows=cut_windows(words, pieces.bounds, self.config.window, self.config.context),
            letters=letters,
            labels=labels,
            known_names=known_names,
            openings=_sentence_openings(words, supplied),
            required=np.array(required, np.int64).reshape(-1, 2),
            names=_names_to_offer(words, letters, known_names),
        )

    def analyse(self, text: PreparedText, map_windows: MapWindows) -> Analysis:
        """Analyses one text, a window at a time. `map_windows` is like `map`, and may use several threads."""
        return self._finish(text, list(map_windows(lambda window: self._read([(text, window)])[0], text.windows)))

    def analyse_together(self, texts: Sequence[PreparedText]) -> list[Analysis]:
        """Analyses several texts, whose windows share runs of the encoder. Each result is what `analyse` gives."""
        windows = [(text, window) for text in texts for window in text.windows]
        readings = iter([reading for run in _in_runs(windows) for reading in self._read(run)])
        return [self._finish(text, [next(readings) for _ in text.windows]) for text in texts]

    def _finish(self, text: PreparedText, readings: list[_WindowReading]) -> Analysis:
        supplied, words, known_names = text.supplied, text.words, text.known_names
        syntax = assemble_syntax(words, text.windows, [reading.tags for reading in readings], self.config)
        predicted = [mention for reading in readings for mention in reading.mentions]
        if supplied.mentions is not None:
            predicted = list(_as_given(predicted, supplied.mentions, syntax))
        predicted = with_script_names(predicted, text.labels)
        kept = one_for_each_head(Mentions(syntax, predicted, np.empty(0)))
        # Row by row, since a book's vectors are too large to copy twice.
        rows = [row for reading in readings for row in reading.vectors]
        vectors = np.array([rows[index] for index in kept], np.float32).reshape(-1, self.config.vector_size)
        mentions = Mentions(syntax, [predicted[index] for index in kept], vectors)
        owners = known_names.owners(mentions) if known_names else {}
        if owners:
            mentions = with_known_traits(mentions, owners, self.config.types_of(self.scheme))
        speakers = supplied.word_speakers(words)
        return Analysis(
            mentions, speakers, text=text.text, letters=text.letters, knowledge=supplied.knowledge, owners=owners
        )

    def _read(self, windows: Sequence[_WindowOf]) -> list[_WindowReading]:
        encoded = run_each(self._encoder, [self._encoder_input(*each) for each in windows])
        all_spans = [self._spans(*each, scores) for each, (_, _, scores) in zip(windows, encoded, strict=True)]
        return [
            self._describe(window, states, tags, spans)
            for (_, window), (states, tags, _), spans in zip(windows, encoded, all_spans, strict=True)
        ]

    def _encoder_input(self, text: PreparedText, window: Window) -> dict[str, Any]:
        return {
            **text.pieces.window(window.start, window.end),
            "openings": text.openings[window.start : window.end],
            "scheme": [SCHEMES.index(self.scheme)],
        }

    def _describe(self, window: Window, states: Floats, tags: Ints, spans: Spans) -> _WindowReading:
        if not len(spans.words):
            return _WindowReading(tags, [], np.empty((0, self.config.vector_size), np.float32))
        # A given span may run past the window; its vector then stands for the part inside.
        inside = np.minimum(spans.words, len(states) - 1)
        vectors, type_scores, genders = self._mention_head(states=states, spans=inside)
        typing_scheme, types = self.config.typing_scheme(self.scheme), self.config.types_of(self.scheme)
        type_numbers = type_scores[:, SCHEMES.index(typing_scheme), : len(types)].argmax(1)
        rows = zip(
            (spans.words + window.start).tolist(),
            type_numbers.tolist(),
            confident_genders(genders).tolist(),
            sigmoid(spans.log_odds).tolist(),
            strict=True,
        )
        mentions = [
            PredictedMention(first, last, types[type_number], guessed_gender=gender, probability=probability)
            for (first, last), type_number, gender, probability in rows
        ]
        return _WindowReading(tags, mentions, vectors)

    def _spans(self, text: PreparedText, window: Window, scores: Floats) -> Spans:
        owned = slice(*np.searchsorted(text.required[:, 0], [window.own_start, window.own_end]))
        required = text.required[owned] - window.start
        if text.supplied.mentions is not None:
            return Spans(required, np.full(len(required), CERTAIN))
        required = required[required[:, 1] < len(scores)]
        scores[required[:, 0], required[:, 1]] = CERTAIN
        threshold = logit(self.config.schemes[self.scheme].mention_threshold)
        lower = text.words.lower[window.start : window.end]
        offer_likely_spans(scores, lower, threshold)
        own_names = slice(*np.searchsorted(text.names[:, 0], [window.own_start, window.own_end]))
        offer_names(scores, text.names[own_names] - window.start, lower, threshold)
        forbid_edges(scores, text.words, window)
        for opening in np.flatnonzero(text.openings[window.start : window.end] > 0).tolist():
            scores[:opening, opening:] = -CERTAIN  # no mention crosses a given sentence's start
        return select_spans(scores, window, threshold)


def _in_runs(windows: Sequence[_WindowOf]) -> Iterator[list[_WindowOf]]:
    run: list[_WindowOf] = []
    words = 0
    for text, window in windows:
        if run and words + window.end - window.start > _WORDS_A_RUN:
            yield run
            run, words = [], 0
        run.append((text, window))
        words += window.end - window.start
    if run:
        yield run


def _names_to_offer(words: Words, letters: list[Letter], known_names: KnownNames | None) -> Ints:
    names = [words.covering(span) for letter in letters for span in (*letter.writer, *letter.reader)]
    if known_names:
        names += known_names.spans()
    return np.array(sorted(names), np.int64).reshape(-1, 2)


def _sentence_openings(words: Words, supplied: Supplied) -> Floats:
    """Given sentences are the only ones, and a given speaker's turn opens one."""
    openings = np.zeros(len(words), np.float32)
    if not len(words):
        return openings
    if supplied.sentences is not None:
        openings[:] = -CERTAIN
    turns = [(start, end) for start, end, _ in supplied.speakers or []]
    for span in [*(supplied.sentences or []), *turns]:
        first, _ = words.covering(span)
        openings[first] = CERTAIN
    return openings


def _as_given(
    predicted: list[PredictedMention], given: list[GivenMention], syntax: Syntax
) -> Iterator[PredictedMention]:
    for mention, known in zip(predicted, given, strict=True):
        yield mention._replace(
            type=known.type or mention.type,
            head=syntax.head_of(*syntax.words.covering(known.head)) if known.head else None,
            level=Level[known.level.upper()] if known.level else None,
            span=(known.start, known.end),
        )
