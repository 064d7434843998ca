"""Evidence that the mention tracker reads: spelling in detail, frequency and position."""

from collections import Counter
from collections.abc import Sequence
from sys import maxunicode

import numpy as np

from antecede.analysis.mentions import NONE
from antecede.analysis.result import Analysis, once_a_text
from antecede.arrays import Ints, ints
from antecede.english.categories import Level
from antecede.evidence.block import PairBlock, Values
from antecede.evidence.columns import Bins
from antecede.evidence.strings import exact_match, overlap_heads, shared_counts

FEW = Bins(0, 1, 2, 3)
COUNTS = Bins(1, 2, 3, 4, 5, 11)
POSITIONS = Bins(0, 1, 2, 5, 10)
KINDS = ("name", "nominal", "other_pronoun", "i", "we", "you", "he", "she", "it", "they")  # the first are the levels
UNSHARED_CAPITALS = ("neither_has_any", "one_has_none", "all", "0", "1", "2+")
_MOST_UNSHARED = 2
_NOUN_TAGS = ("NOUN", "PROPN")
_EDITS = Bins(0, 1, 2, 3, 5)
_MOST_LETTERS = 100  # of a head, that are compared
_SHORTEST_SUBSTRING = 4  # letters, unless it is whole words


def kinds(analysis: Analysis) -> Ints:
    """Each mention's place in `KINDS`: which personal pronoun it is, or else its level."""
    mentions = analysis.mentions
    return ints(
        KINDS.index(pronoun.lemma) if pronoun else level
        for pronoun, level in zip(mentions.pronouns, mentions.level.tolist(), strict=True)
    )


def types(analysis: Analysis) -> list[str]:
    """Each mention's entity type."""
    return [mention.type or "none" for mention in analysis.mentions.predicted]


def heads(analysis: Analysis) -> list[str]:
    """Each mention's head, without spaces."""
    return [head.replace(" ", "_") for head in analysis.spelling.head_texts]


def head_lengths(analysis: Analysis) -> Ints:
    """The number of words in each head, binned."""
    return FEW(ints(map(len, analysis.mentions.head_words)))


def positions(analysis: Analysis) -> Ints:
    """The number of each mention's sentence, binned."""
    return POSITIONS(analysis.mentions.sentence)


def same_head_counts(analysis: Analysis) -> Ints:
    """How many mentions have each mention's head, binned."""
    head = analysis.spelling.head
    return COUNTS(np.bincount(head)[head])


def same_word_counts(analysis: Analysis) -> Ints:
    """How often the commonest word of each head occurs in the text, binned."""
    counts = Counter(analysis.syntax.words.lower)
    return COUNTS(ints(max(counts[word] for word in words) for words in analysis.spelling.heads))


def mention_word_counts(analysis: Analysis) -> Ints:
    """The paper's SameWordCount: how often the commonest noun or head word of each mention occurs, binned.

    Function words are left out, since every mention with "the" would reach the highest bin.
    """
    lower, upos, mentions = analysis.syntax.words.lower, analysis.syntax.upos, analysis.mentions
    counts = Counter(lower)
    nouns = np.array([counts[word] if tag in _NOUN_TAGS else 0 for word, tag in zip(lower, upos, strict=True)])
    rows = zip(mentions.predicted, mentions.heads, strict=True)
    return COUNTS(ints(max(counts[lower[head]], nouns[each.first : each.last + 1].max()) for each, head in rows))


def edit_distance(pairs: PairBlock) -> Values:
    """The Levenshtein distance between the heads, binned."""
    distances, _ = pairs.cached(_compare_heads)
    return _EDITS(distances)


def word_edit_distance(pairs: PairBlock) -> Values:
    """The Levenshtein distance in words between the whole mentions, binned."""
    return _EDITS(_edit_distances(pairs, _words_as_letters(pairs.analysis)))


@once_a_text
def _words_as_letters(analysis: Analysis) -> list[str]:
    """Each mention with one character for each of its words, since strings compare faster than lists."""
    numbers: dict[str, int] = {}
    letters = "".join(chr(numbers.setdefault(word, len(numbers)) % maxunicode) for word in analysis.syntax.words.lower)
    return [letters[mention.first : mention.last + 1] for mention in analysis.mentions.predicted]


def substring_match(pairs: PairBlock) -> Values:
    """One head is a run of the other's words, or is a noun of four letters or more within it."""
    distances, length_differences = pairs.cached(_compare_heads)
    has_pronoun = np.logical_or(*(level == Level.PRONOUN for level in pairs.both(pairs.mentions.level)))
    matches: Values = (distances == length_differences) & ~has_pronoun  # so far, only that one is a subsequence
    texts = pairs.analysis.spelling.head_texts
    for row in np.flatnonzero(matches & (distances > 0)).tolist():
        short, long = sorted((texts[pairs.anaphors[row]], texts[pairs.antecedents[row]]), key=len)
        matches[row] = f" {short} " in f" {long} " or (len(short) >= _SHORTEST_SUBSTRING and short in long)
    return matches


def word_run_match(pairs: PairBlock) -> Values:
    """One head is a run of the other's whole words: "Clinton" of "Bill Clinton", but not "India" of "Indiana"."""
    matches = pairs.cached(exact_match).copy()
    texts = pairs.analysis.spelling.head_texts
    for row in np.flatnonzero((pairs.cached(overlap_heads) > 0) & ~matches).tolist():
        short, long = sorted((texts[pairs.anaphors[row]], texts[pairs.antecedents[row]]), key=len)
        matches[row] = f" {short} " in f" {long} "
    return matches


def unshared_capitals(pairs: PairBlock) -> Values:
    """The paper's diffCapitals: the capitalised words that one head has and the other lacks, in `UNSHARED_CAPITALS`."""
    shared, own, other = shared_counts(pairs, _capitalised_words(pairs.analysis))
    unshared = np.minimum(own + other - 2 * shared, _MOST_UNSHARED).clip(0)
    cases = {
        "neither_has_any": own + other == 0,
        "one_has_none": np.minimum(own, other) == 0,
        "all": shared == 0,
    }
    places = [UNSHARED_CAPITALS.index(label) for label in cases]
    return np.select(list(cases.values()), places, UNSHARED_CAPITALS.index("0") + unshared)


@once_a_text
def _capitalised_words(analysis: Analysis) -> Ints:
    """A word table of the heads' capitalised words, without those that only open a sentence, and without "I"."""
    syntax, spelling = analysis.syntax, analysis.spelling
    table = spelling.head_table.copy()
    for mention, (words, level) in enumerate(zip(analysis.mentions.head_words, analysis.mentions.level, strict=True)):
        for place, word in enumerate(words[-len(table) :]):
            is_telling = level == Level.NAME or (level == Level.NOMINAL and not syntax.opens_sentence[word])
            if not (is_telling and syntax.words.forms[word][0].isupper()):
                table[place, mention] = NONE
    return table


def different_capitals(pairs: PairBlock) -> Values:
    """How far the heads differ in their number of capitalised words, binned."""
    return FEW(np.abs(np.subtract(*pairs.both(_capitals(pairs.analysis)))))


@once_a_text
def _capitals(analysis: Analysis) -> Ints:
    forms = analysis.syntax.words.forms
    return ints(sum(forms[word][0].isupper() for word in words) for words in analysis.mentions.head_words)


def _compare_heads(pairs: PairBlock) -> tuple[Values, Values]:
    """The edit distance between the heads, and the difference in their lengths."""
    distances = _edit_distances(pairs, pairs.analysis.spelling.head_texts)
    return distances, np.abs(np.subtract(*pairs.both(_head_letters(pairs.analysis))))


@once_a_text
def _head_letters(analysis: Analysis) -> Ints:
    return ints(min(len(head), _MOST_LETTERS) for head in analysis.spelling.head_texts)


def _edit_distances(pairs: PairBlock, texts: Sequence[str]) -> Values:
    """Between the texts of each pair's mentions."""
    # Imported here, since the default engine does not need it.
    from rapidfuzz.distance import Levenshtein
    from rapidfuzz.process import cdist

    anaphors, rows = np.unique(pairs.anaphors, return_inverse=True)
    antecedents, columns = np.unique(pairs.antecedents, return_inverse=True)
    sides = [[texts[mention][:_MOST_LETTERS] for mention in side.tolist()] for side in (anaphors, antecedents)]
    distances: Values = cdist(*sides, scorer=Levenshtein.distance, dtype=np.int32)[rows, columns]
    return distances
