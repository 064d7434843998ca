"""Evidence from where two mentions stand: distance, syntax and speech."""

import numpy as np

from antecede.analysis.mentions import NONE, Role
from antecede.analysis.result import Analysis
from antecede.analysis.speakers import Voice
from antecede.evidence.pairs import Bins, Pairs, Values, column, mention_column, once_a_text

_MENTIONS = Bins(1, 2, 3, 4, 5, 7, 10, 16, 32, 64, 128)
_SENTENCES = Bins(0, 1, 2, 3, 5, 10)
_WORDS = Bins(0, 1, 2, 3, 4, 5, 11, 21, 51, 151)

mention_column("voice", [voice.name.lower() for voice in Voice], lambda analysis: analysis.speech.voice)


def words_between(pairs: Pairs) -> Values:
    first, other_first = pairs.both(pairs.mentions.first)
    last, other_last = pairs.both(pairs.mentions.last)
    between: Values = np.maximum(first - other_last, other_first - last) - 1
    return between


@column(_MENTIONS.labels)
def mention_distance(pairs: Pairs) -> Values:
    return _MENTIONS(np.abs(pairs.anaphors - pairs.antecedents))


@column(_SENTENCES.labels)
def sentence_distance(pairs: Pairs) -> Values:
    return _SENTENCES(np.abs(np.subtract(*pairs.both(pairs.mentions.sentence))))


@column(_WORDS.labels)
def word_distance(pairs: Pairs) -> Values:
    return _WORDS(words_between(pairs))


@column("no inside same_head")
def nested(pairs: Pairs) -> Values:
    return (words_between(pairs) < 0).astype(np.int8) + pairs.same(pairs.mentions.head)


def _points_at(pairs: Pairs, target_words: Values) -> Values:
    head, other_head = pairs.both(pairs.mentions.head)
    target, other_target = pairs.both(target_words)
    result: Values = (target == other_head) | (other_target == head)
    return result


@column()
def appositive(pairs: Pairs) -> Values:
    return _points_at(pairs, pairs.mentions.apposed_to)


@column()
def copula(pairs: Pairs) -> Values:
    return _points_at(pairs, pairs.mentions.predicated_of)


@once_a_text
def _verbs(analysis: Analysis) -> Values:
    mentions = analysis.mentions
    return np.where((mentions.role >= Role.SUBJECT) & (mentions.role <= Role.OBLIQUE), mentions.governor, NONE)


@column("no plain reflexive")
def co_arguments(pairs: Pairs) -> Values:
    """Two arguments of one verb, which corefer only through a reflexive."""
    mentions = pairs.mentions
    together = pairs.same(_verbs(pairs.analysis)) & (pairs["nested"] == 0)
    result: Values = together * (1 + np.maximum(*pairs.both(mentions.reflexive)))
    return result


@column("unknown different same same_turn")
def speaker(pairs: Pairs) -> Values:
    speech = pairs.analysis.speech
    return np.where(pairs.same(speech.turn), 3, _compare(pairs, speech.speaker))


@column("unknown different same")
def participant(pairs: Pairs) -> Values:
    """Whether both denote the same party to a conversation, as "I" and the subject of "said" do."""
    return _compare(pairs, pairs.analysis.speech.participant)


def _compare(pairs: Pairs, values: Values) -> Values:
    one, other = pairs.both(values)
    return np.where(np.minimum(one, other) < 0, 0, 1 + (one == other))
