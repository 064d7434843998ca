"""The recent turns, which a new one is read with: how much of them is kept, and the text that they make."""

import re
from collections.abc import Sequence
from dataclasses import replace

from antecede.analysis.transcript import Transcript
from antecede.arrays import Span
from antecede.conversation.state import RecentTurn

_MOST_TURNS = 8
# In characters. The encoder reads about a thousand at once, and does best if it sees a question with its follow-up.
_MOST_IN_ALL = 1100
_OPENING, _ENDING = 400, 300  # of the latest turn
_OLDER_OPENING = 200  # of each turn before the latest two
_GAP = " …\n\n"
_SENTENCE_END = re.compile(r"(?<=[.!?])[\"'”’)]*\s+|\n\s*")
_SPACE = re.compile(r"\s+")


class Context:
    """The recent turns and a new one, as one transcript.

    Attributes:
        text: The transcript.
        start: Where the new turn begins in it.
        end: Where that ends.
        earlier: The referent of each mention in the recent turns, and the probability that it is meant.
        labels: The speaker of each turn, by the offset of its label.
    """

    def __init__(self, recent: Sequence[RecentTurn], speaker: str, text: str) -> None:
        self.earlier: dict[Span, tuple[int, float]] = {}
        self.labels: dict[int, str] = {}
        transcript = Transcript()
        for turn in [*recent, RecentTurn(speaker, text, mentions=[])]:
            label = transcript.length + len("\n\n") if transcript.length else 0
            self.labels[label] = turn.speaker
            self.start, self.end = transcript.add(turn.speaker, turn.text)
            for start, end, referent, probability in turn.mentions:
                self.earlier[self.start + start, self.start + end] = (referent, probability)
        self.text = str(transcript)


def with_turn(recent: Sequence[RecentTurn], turn: RecentTurn) -> list[RecentTurn]:
    """The recent turns once another is added. The older that a turn is, the less of it stays."""
    turns = [*recent, _excerpt(turn, _OPENING, _ENDING)][-_MOST_TURNS:]
    turns[:-2] = [_excerpt(each, _OLDER_OPENING, 0) for each in turns[:-2]]
    # The turn before always stays: it holds what a long answer's question was about.
    while len(turns) > 2 and sum(len(each.text) for each in turns) > _MOST_IN_ALL:
        del turns[0]
    return turns


def _excerpt(turn: RecentTurn, opening: int, ending: int) -> RecentTurn:
    """A turn's first and last sentences, in at most so many characters each, with the mentions in them."""
    text = turn.text
    if len(text) <= opening + ending:
        return turn
    cut = max(_breaks(text, 0, opening), default=opening)
    head = text[:cut].rstrip()
    mentions = [mention for mention in turn.mentions if mention[1] <= len(head)]
    resumption = min(_breaks(text, len(text) - ending, len(text.rstrip())), default=None) if ending else None
    if resumption is None:
        return replace(turn, text=head, mentions=mentions)
    shift = len(head) + len(_GAP) - resumption
    for start, end, referent, probability in turn.mentions:
        if start >= resumption:
            mentions.append((start + shift, end + shift, referent, probability))
    return replace(turn, text=head + _GAP + text[resumption:], mentions=mentions)


def _breaks(text: str, start: int, end: int) -> list[int]:
    """Where sentences begin in a part of a text or, if none does, where words do."""
    for pattern in (_SENTENCE_END, _SPACE):
        if places := [match.end() for match in pattern.finditer(text, start, end)]:
            return places
    return []
