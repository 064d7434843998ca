"""Evidence for COCKTAIL's filters: a person's alias, a shared head, and which anaphors are already solved."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from antecede.analysis.mentions import NONE
from antecede.analysis.result import Analysis, once_a_text
from antecede.arrays import Bools, Ints, ints
from antecede.english.categories import Level
from antecede.evidence.block import PairBlock, Values
from antecede.evidence.semantic import SemanticCategory, categories, possible_sexes
from antecede.evidence.strings import acronym, same_text, shared_words

_LATEST = 6  # earlier mentions with the same head, or the same last name, that are tried
_ANAPHOR_ADDS = 2  # in `shared_words`; the values above it have compatible adjuncts


def same_last_name(pairs: PairBlock) -> Values:
    """The antecedent is the nearest person with the anaphor's last name and gender."""
    is_nearest: Values = _namesakes(pairs.analysis)[pairs.anaphors] == pairs.antecedents
    return is_nearest


def same_head_word(pairs: PairBlock) -> Values:
    """The heads end in the same word, as "the Labour Party" and "the party" do."""
    return pairs.same(_head_words(pairs.analysis))


@once_a_text
def solved(analysis: Analysis) -> Bools:
    """Which mentions have an antecedent by the first filter: repetition, head, alias, apposition or copula."""
    mentions, spelling = analysis.mentions, analysis.spelling
    found: Bools = _namesakes(analysis) != NONE

    last_words = [lemma.rpartition(" ")[2] for lemma in spelling.lemmas]
    repeated = _block(analysis, _sharing_a_key(last_words, last_words))
    is_pronoun = mentions.level[repeated.anaphors] == Level.PRONOUN
    found[repeated.anaphors[is_pronoun | same_text(repeated) | (shared_words(repeated) > _ANAPHOR_ADDS)]] = True

    short_after_long = _sharing_a_key(spelling.acronyms, spelling.initials)
    shortened = _block(analysis, short_after_long, _sharing_a_key(spelling.initials, spelling.acronyms))
    is_organisation = (mentions.level == Level.NAME) & (categories(analysis) == SemanticCategory.GROUP)
    found[shortened.anaphors[acronym(shortened) & np.logical_and(*shortened.both(is_organisation))]] = True

    for targets in (mentions.apposed_to, mentions.predicated_of):
        for mention in np.flatnonzero(targets != NONE).tolist():
            if (other := mentions.headed_by.get(int(targets[mention]))) is not None:
                found[max(mention, other)] = True
    return found


def repeated_later(analysis: Analysis) -> Bools:
    """Whether a later mention has each mention's lemma."""
    lemmas = analysis.spelling.lemmas
    last = {lemma: mention for mention, lemma in enumerate(lemmas)}
    return np.array([last[lemma] > mention for mention, lemma in enumerate(lemmas)], bool)


@once_a_text
def _head_words(analysis: Analysis) -> Ints:
    numbers: dict[str, int] = {}
    return ints(numbers.setdefault(words[-1], len(numbers)) for words in analysis.spelling.heads)


@once_a_text
def _namesakes(analysis: Analysis) -> Ints:
    sexes = possible_sexes(analysis).tolist()
    bearers: dict[str, list[int]] = defaultdict(list)
    nearest = np.full(len(sexes), NONE)
    for mention, name in enumerate(analysis.spelling.personal_names):
        if name:
            earlier = bearers[name.words[-1]]
            agreeing = (other for other in reversed(earlier[-_LATEST:]) if sexes[other] & sexes[mention])
            nearest[mention] = next(agreeing, NONE)
            earlier.append(mention)
    return nearest


def _sharing_a_key(anaphor_keys: list[str], antecedent_keys: list[str]) -> Iterator[tuple[int, int]]:
    earlier: dict[str, list[int]] = defaultdict(list)
    for mention, (sought, offered) in enumerate(zip(anaphor_keys, antecedent_keys, strict=True)):
        if sought:
            yield from ((mention, other) for other in earlier[sought][-_LATEST:])
        earlier[offered].append(mention)


def _block(analysis: Analysis, *sources: Iterator[tuple[int, int]]) -> PairBlock:
    anaphors, antecedents = np.array([pair for source in sources for pair in source], np.int64).reshape(-1, 2).T
    return PairBlock(analysis, anaphors, antecedents)
