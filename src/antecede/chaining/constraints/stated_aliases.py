"""Names that the text itself gives to one entity: "Halvex, trading as Brightway", "the Lind Art Fund (LAF)"."""

import re

import numpy as np

from antecede.analysis.result import Analysis
from antecede.english.categories import Level
from antecede.english.names import is_acronym_of, parse_proper_name

STATED_ALIAS = "a stated alias"
_CUE = re.compile(
    r"(?:\( )?(?:[,—–-]+ )?(?:(?:who|which) )?(?:(?:is|was|are|were) )?"
    r"(?:(?:also|better|best|formerly|previously|then|now|once|commonly|popularly|widely|otherwise|more|later) )*"
    r"(?:(?:known(?: (?:in|to|among|by|throughout)(?: \w+){1,3})?|trading|trades|doing business|does business|"
    r"referred to) as|"
    r"nicknamed|alias|aka|a\.k\.a\.?|d / b / a|d/b/a|dba|t/a|n[ée]e|formerly)"
    r"""(?: ["“'‘])?"""
)
_CUE_ENDS = frozenset({"as", "nicknamed", "alias", "aka", "a.k.a", "a.k.a.", "d/b/a", "dba", "t/a", "née", "nee"})
_LONGEST_CUE = 9  # words
_OPENING_MARKS = frozenset("\"“'‘")


def stated_aliases(analysis: Analysis) -> dict[int, int]:
    """Each name that follows a phrase such as "known as", or an acronym in brackets, links to the name before it."""
    mentions, lower = analysis.mentions, analysis.syntax.words.lower
    names = np.flatnonzero((mentions.level == Level.NAME) & ~np.array(mentions.coordinated, bool)).tolist()
    ending_at: dict[int, int] = {}
    links = {}
    previous_start = None
    for mention in names:
        start = mentions.predicted[mention].first
        before = start - 2 if start > 1 and lower[start - 1] in _OPENING_MARKS else start - 1
        if before > 0 and start != previous_start:
            if lower[before] == "(":
                antecedent = ending_at.get(before - 1)
                if antecedent is not None and _is_acronym(analysis, mention, antecedent):
                    links[mention] = antecedent
            elif lower[before] in _CUE_ENDS or lower[before] == "formerly":
                antecedent = _name_before_cue(analysis, mention, ending_at)
                if antecedent is not None:
                    links[mention] = antecedent
        previous_start = start
        _note_ends(analysis, mention, ending_at)
    return links


def _note_ends(analysis: Analysis, mention: int, ending_at: dict[int, int]) -> None:
    """A name ends with its head, or with the capitalised words that complete it. The outermost has the place."""
    mentions, forms = analysis.mentions, analysis.syntax.words.forms
    end = mentions.head_words[mention][-1]
    ending_at.setdefault(end, mention)
    for word in range(end + 1, mentions.predicted[mention].last + 1):
        if forms[word][0].isupper():
            ending_at.setdefault(word, mention)
        elif forms[word] not in ("of", "for", "and", "the", "on", "&"):
            break


def _name_before_cue(analysis: Analysis, alias: int, ending_at: dict[int, int]) -> int | None:
    mentions, syntax = analysis.mentions, analysis.syntax
    start = mentions.predicted[alias].first
    for end in range(start - 2, max(-1, start - 2 - _LONGEST_CUE), -1):
        if end in ending_at and syntax.sentence_of[end] == syntax.sentence_of[start]:
            if not _CUE.fullmatch(" ".join(syntax.words.lower[end + 1 : start])):
                return None
            antecedent = ending_at[end]
            # In "a plant in Ohio known as Fernald", the alias is the plant's.
            word = mentions.heads[antecedent]
            is_modifier = syntax.relations[word] == "nmod" and syntax.upos[syntax.parents[word]] == "NOUN"
            is_set_off = not syntax.words.lower[end + 1].isalpha()
            is_same_type = mentions.predicted[antecedent].type == mentions.predicted[alias].type
            return None if is_modifier and not (is_set_off and is_same_type) else antecedent
    return None


def _is_acronym(analysis: Analysis, alias: int, antecedent: int) -> bool:
    mentions, forms = analysis.mentions, analysis.syntax.words.forms
    short = mentions.predicted[alias]
    if short.first != short.last:
        return False
    bracket = short.first - 1 if forms[short.first - 1] == "(" else short.first - 2
    acronym = parse_proper_name(forms[short.first])
    for start in range(mentions.predicted[antecedent].first, mentions.head_words[antecedent][0] + 1):
        full = parse_proper_name(" ".join(forms[start:bracket]))
        if acronym and full and is_acronym_of(acronym, full):
            return True
    return False
