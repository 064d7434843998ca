"""Evidence from how two mentions are spelled."""

import numpy as np

from antecede.english.names import NameRelation, relate_names
from antecede.evidence.block import PairBlock, Values
from antecede.evidence.columns import Bins

WORD_COUNTS = Bins(0, 1, 2, 3)


def shared_counts(pairs: PairBlock, table: Values) -> tuple[Values, Values, Values]:
    """How many of the anaphor's words the antecedent has too, and how many words each has."""
    anaphor, antecedent = pairs.both(table)
    is_shared = (anaphor[:, None] == antecedent[None]).any(axis=1) & (anaphor >= 0)
    shared, own, other = (words.sum(axis=0, dtype=np.int8) for words in (is_shared, anaphor >= 0, antecedent >= 0))
    return shared, own, other


def exact_match(pairs: PairBlock) -> Values:
    """The heads are spelled alike."""
    return pairs.same(pairs.analysis.spelling.head)


def same_lemma(pairs: PairBlock) -> Values:
    """The heads are spelled alike, or are forms of one pronoun."""
    return pairs.same(pairs.analysis.spelling.lemma)


def same_text(pairs: PairBlock) -> Values:
    """The whole mentions are spelled alike."""
    return pairs.same(pairs.analysis.spelling.text)


def overlap_heads(pairs: PairBlock) -> Values:
    """How many words the heads share, binned."""
    return WORD_COUNTS(shared_counts(pairs, pairs.analysis.spelling.head_table)[0])


def shared_words(pairs: PairBlock) -> Values:
    """Whether they share content words, and if so whether the anaphor only adds some, only drops some, or neither."""
    shared, in_anaphor, in_antecedent = shared_counts(pairs, pairs.analysis.spelling.content_table)
    keeps_all, adds_none = shared >= in_antecedent, shared == in_anaphor
    return np.where(shared > 0, 1 + keeps_all + 2 * adds_none, 0)


def acronym(pairs: PairBlock) -> Values:
    """One is the other's initials."""
    spelling = pairs.analysis.spelling
    short, other_short = pairs.both(spelling.acronym_number)
    initials, other_initials = pairs.both(spelling.initial_number)
    result: Values = ((short >= 0) & (short == other_initials)) | ((other_short >= 0) & (other_short == initials))
    return result


def alias(pairs: PairBlock) -> Values:
    """How two names relate: "Ana Roy" conflicts with "Bo Roy", and "Mrs. Roy" has another title than "Mr. Roy"."""
    spelling = pairs.analysis.spelling
    bits, other_bits = pairs.both(spelling.name_bits)
    result = np.zeros(len(pairs), np.int8)
    result[(bits != 0) & (other_bits != 0)] = NameRelation.UNRELATED.value
    rows = np.flatnonzero(bits & other_bits)  # names that may share a word
    names = spelling.names
    candidates = zip(pairs.anaphors[rows].tolist(), pairs.antecedents[rows].tolist(), strict=True)
    result[rows] = [relate_names(names[anaphor], names[antecedent]) for anaphor, antecedent in candidates]
    return result
