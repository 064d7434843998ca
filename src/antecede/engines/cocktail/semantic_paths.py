"""COCKTAIL's third filter: the pairs of nouns that only their meaning can link, and the WordNet path of each."""

import numpy as np

from antecede.analysis.result import Analysis, once_a_text
from antecede.analysis.roles import Definiteness
from antecede.arrays import Bools
from antecede.engines.cocktail.wordnet_paths import Path, Senses, path_finder
from antecede.english.categories import Level
from antecede.english.wordnet import wordnet
from antecede.evidence import Pairs
from antecede.evidence.agreement import Concord
from antecede.evidence.filters import same_head_word, solved
from antecede.evidence.semantic import SemanticCategory, categories, entries
from antecede.evidence.structure import Nesting

_REACH, _FAR_REACH = 3, 9  # sentences
_MOST_INNER_MENTIONS = 4


@once_a_text
def thing_nouns(analysis: Analysis) -> Bools:
    """Which mentions are common nouns, and not for people."""
    upos = analysis.syntax.upos
    is_noun = np.array([upos[head] == "NOUN" for head in analysis.mentions.heads], bool)
    is_thing: Bools = is_noun & (categories(analysis) != SemanticCategory.PERSON)
    return is_thing


def needs_semantics(pairs: Pairs) -> Bools:
    """The pairs of release 0.3.0's semantic rules: a definite noun, soon after another of its type and number."""
    definiteness = pairs["anaphor_definiteness"]
    needs: Bools = np.logical_and(*pairs.both(thing_nouns(pairs.analysis)))
    needs &= (definiteness == Definiteness.DEFINITE) | (definiteness == Definiteness.DEMONSTRATIVE)
    needs &= np.abs(np.subtract(*pairs.both(pairs.mentions.sentence))) <= _REACH
    needs &= (pairs["same_type"] == 1) & (pairs["number_agreement"] != Concord.CLASH)
    needs &= (pairs["exact_match"] == 0) & (pairs["nested"] == Nesting.NO)
    return needs


def other_nouns(pairs: Pairs) -> Bools:
    """Which pairs are worth a search: nouns or names with different heads, of which the later is still unsolved."""
    worth: Bools = np.logical_and(*pairs.both(pairs.mentions.level != Level.PRONOUN))
    worth &= ~solved(pairs.analysis)[pairs.anaphors] & ~same_head_word(pairs)
    worth &= (pairs["same_type"] == 1) & (pairs["number_agreement"] != Concord.CLASH)
    worth &= np.abs(np.subtract(*pairs.both(pairs.mentions.sentence))) <= _FAR_REACH
    worth &= pairs["nested"] == Nesting.NO
    return worth


def semantic_paths(pairs: Pairs) -> list[tuple[Path, float] | None]:
    """Each pair's WordNet path with its confidence R, or None if it has no path."""
    senses = _senses(pairs.analysis)
    mentions = list(zip(pairs.anaphors.tolist(), pairs.antecedents.tolist(), strict=True))
    paths = path_finder()([(senses[anaphor], senses[antecedent]) for anaphor, antecedent in mentions])
    return [
        None if path is None else (path, path.confidence(f1=_inner_mentions_corefer(pairs.analysis, *pair)))
        for path, pair in zip(paths, mentions, strict=True)
    ]


@once_a_text
def _senses(analysis: Analysis) -> list[Senses]:
    """A name that WordNet lacks stands for its last word: "the Mersey Tunnel" is a tunnel. A person's does not."""
    senses = [entry.senses for entry in entries(analysis)]
    is_thing_name = (analysis.mentions.level == Level.NAME) & (categories(analysis) != SemanticCategory.PERSON)
    for name in np.flatnonzero(is_thing_name & ~thing_nouns(analysis)).tolist():
        senses[name] = senses[name] or wordnet().entry(analysis.spelling.heads[name][-1]).senses
    return senses


def _inner_mentions_corefer(analysis: Analysis, anaphor: int, antecedent: int) -> bool:
    """The paper's f1. No chains exist yet, so the first filter's repetition stands for them."""
    predicted, lemmas = analysis.mentions.predicted, analysis.spelling.lemmas

    def inner_lemmas(outer: int) -> set[str]:
        following = range(outer + 1, min(outer + 1 + _MOST_INNER_MENTIONS, len(predicted)))
        return {lemmas[mention] for mention in following if predicted[mention].last <= predicted[outer].last}

    return not inner_lemmas(anaphor).isdisjoint(inner_lemmas(antecedent))
