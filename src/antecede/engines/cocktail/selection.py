"""Telling whether a caller's mentions are key mentions: those of an annotation that leaves out singletons."""

from collections import Counter
from statistics import fmean

from antecede.analysis.result import Analysis, once_a_text

_LEAST_NOUNS = 5  # of either kind, to judge by
_LEAST_RECURRING = 0.6  # a caller who gives fewer has chosen by kind, such as only people
_MOST_RATIO = 0.6  # in GUM it is about 0.95 with singletons, and 0.3 without
_NOUN_TAGS = ("NOUN", "PROPN")
_WORDS_JUDGED = 2000  # in a longer stretch, nearly every noun recurs


@once_a_text
def omits_singletons(analysis: Analysis) -> bool:
    """Whether the caller gave mentions, with most of the nouns that recur but far fewer of those that occur once."""
    mentions, syntax = analysis.mentions, analysis.syntax
    if not len(mentions) or mentions.predicted[0].span is None:
        return False
    lower = syntax.words.lower
    nouns = [
        word
        for word, (tag, relation) in enumerate(zip(syntax.upos[:_WORDS_JUDGED], syntax.relations, strict=False))
        if tag in _NOUN_TAGS and not relation.startswith(("compound", "flat"))
    ]
    uses = Counter(lower[word] for word in nouns)
    once = [word in mentions.headed_by for word in nouns if uses[lower[word]] == 1]
    recurring = [word in mentions.headed_by for word in nouns if uses[lower[word]] > 1]
    if min(len(once), len(recurring)) < _LEAST_NOUNS:
        return False
    return fmean(recurring) > _LEAST_RECURRING and fmean(once) < _MOST_RATIO * fmean(recurring)
