"""The default engine's chainer: each mention joins the entity on which most of its antecedents' probability falls."""

from dataclasses import dataclass
from math import exp, log

import numpy as np

from antecede.analysis.mentions import Role
from antecede.analysis.result import Analysis
from antecede.arrays import Bools
from antecede.chaining.candidates import WINDOW
from antecede.chaining.chains import RIVALS, Chains, Link, Ranked, rank
from antecede.chaining.characters import join_characters
from antecede.chaining.doubts import Doubts
from antecede.chaining.profiles import Profiles
from antecede.chaining.stated import stated_links
from antecede.evidence import NULL
from antecede.scoring.scorer import Scorer

_BLOCK = 96
_CONSIDERED = 12
_SURE = 8.0
_RESISTED = 0.3  # the most odds that a conflicting entity keeps against a new one


@dataclass(frozen=True)
class EntityRanking:
    new_entity_bias: float = 0.0
    new_pronoun_bias: float = 0.0  # in its place for "he", "she" and "they", which seldom open an entity

    def __call__(self, analysis: Analysis, scorer: Scorer) -> Chains:
        chains, profiles = Chains(analysis), Profiles(analysis)
        doubts, stated = Doubts(chains), stated_links(analysis)
        is_clause, is_dummy = _clauses(analysis), analysis.mentions.role == Role.EXPLETIVE
        for block in chains.blocks(_BLOCK):
            pairs = chains.candidates(block, WINDOW)
            # A noun phrase may hold a pronoun for itself ("a man who lost his dog"), but a clause may not.
            barred = (pairs["nested"] > 0) & is_clause[pairs.antecedents]
            # GUM links the two in "it is clear that she left", but a reader sees no reference there.
            barred |= is_dummy[pairs.antecedents] & is_clause[pairs.anaphors]
            scores = np.where(barred, -np.inf, np.minimum(scorer.score(pairs), 50))
            ranked = rank(pairs, scores, block, -8, _CONSIDERED)
            for mention, candidates in enumerate(ranked, int(block[0])):
                if mention in stated:
                    link = Link(stated[mention], _SURE, candidates[:RIVALS])
                else:
                    link = self._choose(mention, candidates, chains, profiles, doubts)
                chains.add(link)
                profiles.add(chains.entity_of[mention], mention)
                doubts.add(chains.entity_of[mention], mention)
        join_characters(chains, profiles)
        return chains

    def _choose(self, mention: int, candidates: Ranked, chains: Chains, profiles: Profiles, doubts: Doubts) -> Link:
        pronoun = chains.analysis.mentions.pronouns[mention]
        needs_antecedent = pronoun is not None and pronoun.person == 3 and pronoun.lemma != "it"
        bias = self.new_pronoun_bias - doubts.against(NULL, mention) if needs_antecedent else self.new_entity_bias
        odds = {NULL: exp(bias)}
        best_in = {NULL: NULL}
        for antecedent, score in candidates:
            entity = chains.entity_of[antecedent]
            odds[entity] = odds.get(entity, 0) + exp(score)
            best_in.setdefault(entity, antecedent)
        for entity, value in odds.items():
            if entity == NULL or value < odds[NULL] / 20:
                continue
            other_name = profiles.has_other_name(entity, mention)
            conflicts, doubt = other_name or profiles.conflicts(entity, mention), doubts.against(entity, mention)
            if (conflicts or doubt) and not _equated(chains.analysis, mention, best_in[entity]):
                odds[entity] = value * exp(-doubt)
                if conflicts:
                    odds[entity] = min(odds[entity], odds[NULL]) * (1e-3 if other_name else _RESISTED)
        chosen = max(odds, key=odds.__getitem__)
        against = sum(value for entity, value in odds.items() if entity != chosen)
        return Link(best_in[chosen], log(odds[chosen] / (against + 1e-4)), candidates[:RIVALS])


def _clauses(analysis: Analysis) -> Bools:
    upos, relations = analysis.syntax.upos, analysis.syntax.relations
    heads = analysis.mentions.heads
    return np.array([upos[head] in ("VERB", "AUX") or relations[head].startswith("csubj") for head in heads], bool)


def _equated(analysis: Analysis, mention: int, antecedent: int) -> bool:
    mentions = analysis.mentions
    return mentions.heads[antecedent] in (mentions.apposed_to[mention], mentions.predicated_of[mention])
