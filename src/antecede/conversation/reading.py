"""What the engine made of a new turn, read after the recent ones. Mentions are given by their index."""

from bisect import bisect_left

import numpy as np

from antecede.arrays import ints
from antecede.assembly.explanations import ReasonFinder
from antecede.chaining.candidates import WINDOW
from antecede.conversation.history import Context
from antecede.conversation.questions import is_in_question
from antecede.english.pronouns import PRONOUNS, Pronoun
from antecede.evidence import Pairs
from antecede.resolved.text import ResolvedText

_LONGEST_QUESTION = 300  # characters
_MOST_SCORE = 50  # keeps the odds finite


class Reading:
    """A resolved transcript, seen from its last turn.

    Args:
        document: The transcript, resolved.
        context: Where its turns lie.
        was_asking: The turn's speaker also asked the last question.

    Attributes:
        indexes: The turn's mentions.
        is_question: Whether the turn asks for something. "No, I meant the other one" does, after a question.
    """

    def __init__(self, document: ResolvedText, context: Context, *, was_asking: bool) -> None:
        self.document, self.context = document, context
        mentions, syntax = document.all_mentions, document.syntax
        self.indexes = range(
            bisect_left(mentions, context.start, key=lambda mention: mention.start),
            bisect_left(mentions, context.end, key=lambda mention: mention.start),
        )
        last_word = bisect_left(syntax.words.starts, context.end) - 1
        has_words = last_word >= 0 and syntax.words.starts[last_word] >= context.start
        if context.end - context.start <= _LONGEST_QUESTION:
            self.is_question = has_words and (was_asking or is_in_question(syntax, last_word))
        else:  # a long answer may end in an offer of more
            self.is_question = has_words and was_asking and "?" in syntax.words.lower[last_word]

    def is_asked(self, index: int) -> bool:
        """Whether a mention is in the question itself, and not in a long text that leads up to it."""
        return self.is_question and self.context.end - self.document.all_mentions[index].start <= _LONGEST_QUESTION

    def may_look_back(self, index: int) -> bool:
        """Whether a mention stands where the earlier turns are still in mind."""
        return self.is_asked(index) or self.document.all_mentions[index].start - self.context.start < _LONGEST_QUESTION

    def pronoun(self, index: int) -> Pronoun | None:
        """The personal pronoun that a mention is, if any."""
        if self.document.all_mentions[index].level != "pronoun":
            return None
        return PRONOUNS.get(self.document.syntax.words.lower[self.document.records[index].root])

    def antecedents(self, index: int) -> tuple[dict[int, float], float]:
        """The probability of each earlier mention as a mention's antecedent, and that of its having none."""
        document, finder = self.document, self.document.find_reasons
        record, confidence = document.records[index], document.all_mentions[index].confidence
        # Only the neural ranking scores are odds that add up. Of another engine, its decision has to do.
        if document.setup.engine != "neural" or not isinstance(finder, ReasonFinder) or index == 0:
            return ({}, confidence) if record.antecedent is None else ({record.antecedent: confidence}, 1 - confidence)
        earlier = range(max(0, index - WINDOW), index)
        rows = ints(finder.kept[other] for other in earlier)
        scores = finder.scorer.score(Pairs(finder.analysis, np.full_like(rows, finder.kept[index]), rows))
        odds = np.exp(np.minimum(scores.astype(float), _MOST_SCORE))
        total = 1 + float(odds.sum())
        return dict(zip(earlier, (odds / total).tolist(), strict=True)), 1 / total
