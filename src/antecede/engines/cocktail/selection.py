"""Telling whether a caller's mentions are key mentions: those of an annotation that leaves out singletons."""

from collections import Counter
from statistics import fmean

from antecede.analysis.result import Analysis, once_a_text

_LEAST_NOUNS = 5  # of either kind, to judge by
_MOST_RATIO = 0.65  # in GUM it is about 0.95 with singletons, and 0.35 without
# A caller who chose by kind, such as only people and places, gives fewer recurring nouns, and fewer of other types.
_LEAST_RECURRING, _LEAST_OF_OTHER_TYPES = 0.4, 0.15
_USUAL_CHOICE = ("person", "place", "organization")
_NOUN_TAGS = ("NOUN", "PROPN")
_WORDS_JUDGED = 2000  # in a longer stretch, nearly every noun recurs


@once_a_text
def omits_singletons(analysis: Analysis) -> bool:
    """Whether the caller gave mentions, with many of the nouns that recur but far fewer of those that occur once."""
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
    types = [mentions.predicted[mentions.headed_by[word]].type for word in nouns if word in mentions.headed_by]
    if (
        fmean(recurring) < _LEAST_RECURRING
        or fmean(each not in _USUAL_CHOICE for each in types) < _LEAST_OF_OTHER_TYPES
    ):
        return False
    return fmean(once) < _MOST_RATIO * fmean(recurring)
