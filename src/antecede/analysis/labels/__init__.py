"""The turns of a transcript, a play or a screenplay, which a speaker's name opens."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from antecede.analysis.labels.directions import ScriptReader
from antecede.analysis.labels.label import LATEST_LONE_LABEL, LONGEST_SPEECH, Label, Style
from antecede.analysis.labels.scripts import is_exchange, script_label, script_labels
from antecede.analysis.labels.transcripts import colon_label, label_for, transcript_labels
from antecede.analysis.quotations import paragraphs_of
from antecede.english.words import Words

__all__ = ["Label", "LabelledTurn", "Style", "find_labelled_turns", "find_labels", "label_for"]


class LabelledTurn(NamedTuple):
    """A label, and the first and last words of what is spoken under it."""

    label: Label
    stretches: list[tuple[int, int]]


def find_labels(words: Words) -> list[Label]:
    """The labels of a transcript or a script. Headings, fields and short sentences look like them, but have no talk."""
    paragraphs = paragraphs_of(words)
    colons = transcript_labels(words, [label for each in paragraphs if (label := colon_label(words, each))])
    cues = script_labels(words, [label for each in paragraphs if (label := script_label(words, each))], paragraphs)
    labels = max(colons, cues, key=len)
    if not _is_within_prose(words, paragraphs, labels):
        return labels
    return [label for run in _close_runs(labels) if is_exchange(words, run) for label in run]


def find_labelled_turns(words: Words) -> list[LabelledTurn]:
    """What is spoken under each label. A script's stage directions and scene headings are left out."""
    labels = find_labels(words)
    if not labels:
        return []
    paragraphs = paragraphs_of(words)
    ends = [*(label.paragraph for label in labels[1:]), len(words)]
    is_script = labels[0].style is not Style.COLON
    is_within_prose = _is_within_prose(words, paragraphs, labels)
    if not is_script and not is_within_prose and not all(words.forms[label.first].isupper() for label in labels):
        return [LabelledTurn(label, [(label.speech, end - 1)]) for label, end in zip(labels, ends, strict=True)]
    reader = ScriptReader(words, paragraphs, labels, is_within_prose)
    return [LabelledTurn(label, reader.stretches(label, end)) for label, end in zip(labels, ends, strict=True)]


def _is_within_prose(words: Words, paragraphs: list[range], labels: list[Label]) -> bool:
    """A story has more paragraphs that open with a quotation mark, and any script in it is an interlude."""
    if not labels or len(words) < LONGEST_SPEECH or labels[0].first <= LATEST_LONE_LABEL:
        return False
    return sum(words.forms[paragraph.start] in ('"', "'") for paragraph in paragraphs) > len(labels)


def _close_runs(labels: list[Label]) -> Iterator[list[Label]]:
    gaps = (place for place, (one, other) in enumerate(pairwise(labels), 1) if other.first - one.first > LONGEST_SPEECH)
    return (labels[start:end] for start, end in pairwise([0, *gaps, len(labels)]))
