"""Training COCKTAIL: the paper's own rule set, and the finer one that ships."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from statistics import fmean
from typing import Any

import numpy as np

from antecede.engines.cocktail.columns import PATH_LABELS
from antecede.engines.cocktail.rules import Rule, parse_conditions
from antecede.engines.cocktail.seeds import COLUMNS_WITHOUT_SINGLETONS, PAPER_SEEDS, REFINING_COLUMNS, SEEDS, SEMANTIC
from antecede.engines.cocktail.selection import omits_singletons
from antecede.engines.cocktail.stored import CocktailModel, RuleSet
from antecede.engines.engine import Engine
from antecede.evaluation.labelled import LabelledText, mean_f1
from antecede.metrics.partitions import Tally, muc
from antecede.training.cocktail.key_mentions import as_given, without_singletons
from antecede.training.cocktail.mining import mine_rules
from antecede.training.cocktail.noun_pairs import LabelledPairs
from antecede.training.cocktail.splitting import Splitter, satisfying
from antecede.training.engine_scores import conll_f1, overlaps
from antecede.training.tuning import DevSet, coordinate_ascent

_LEAST_LINKS = 2  # for a pattern to become a rule
_THRESHOLDS = ("0.9", "0.8", "0.7", "0.6", "0.5")  # t_R
_LEAST_RECOGNISED, _MOST_MISTAKEN = 0.5, 0.05  # shares of the dev documents, without singletons and with them
_CHOICES: dict[str, Sequence[Any]] = {
    "leniency": (1.0, 1.5, 2.0, 3.0),
    "negative_scale": (0.03, 0.1, 0.3, 1.0),
    "combination": ("entropy", "order"),
}


def train_cocktail(texts: Sequence[LabelledText], dev: DevSet) -> tuple[CocktailModel, LabelledPairs]:
    """Mine and refine the rules of all three filters.

    Args:
        texts: The training documents.
        dev: Chooses the settings.

    Returns:
        The model, and the labelled pairs that bootstrapping it will need.
    """
    model = _tuned(_finer_rules(texts, Splitter(REFINING_COLUMNS)), _CHOICES, partial(conll_f1, dev=dev))
    if dev.corpus.has_singletons:
        model.without_singletons = _rules_without_singletons(model, texts, dev)
    return model, LabelledPairs.collect(texts, model.engine())


def train_paper(texts: Sequence[LabelledText], dev: DevSet) -> tuple[CocktailModel, LabelledPairs]:
    """Count the paper's own rules, and mine its third filter. Only t_R is tuned, and no constraint is obeyed.

    Args:
        texts: The training documents.
        dev: Chooses t_R.

    Returns:
        The model, and the labelled pairs that bootstrapping it will need.
    """
    counted = {rule.name: rule for rule in mine_rules(texts, PAPER_SEEDS)}
    rules = [str(counted.get(seed.name, seed)) for seed in PAPER_SEEDS]  # the fixed order has those never seen too
    two_filters = CocktailModel(rules=rules, orders_every_rule=True, obeys_constraints=False)
    pairs = LabelledPairs.collect(texts, two_filters.engine())
    choices = dict.fromkeys(tuple(map(str, semantic_rules(pairs, threshold))) for threshold in _THRESHOLDS)
    models = [two_filters.model_copy(update={"rules": [*rules, *semantic]}) for semantic in choices]
    model = max(models, key=lambda each: conll_f1(each.engine(), dev))
    return model, LabelledPairs.collect(texts, model.engine())


def semantic_rules(pairs: LabelledPairs, threshold: str) -> list[Rule]:
    """The third filter: the patterns that mostly join coreferring common nouns, where R reaches t_R."""
    passing = "|".join(label for label in reversed(_THRESHOLDS) if label >= threshold)
    scope = f"common_nouns=yes and path_confidence={passing}"
    links = np.bincount(pairs.table["pattern"][pairs.linked & satisfying(pairs.table, parse_conditions(scope))])
    patterns = [PATH_LABELS["pattern"][number] for number in np.flatnonzero(links >= _LEAST_LINKS).tolist()]
    seeds = [Rule(SEMANTIC, parse_conditions(f"pattern={each} and {scope}")) for each in patterns if each != "longer"]
    counted = (rule for seed in seeds for rule in Splitter()(seed, pairs.table, pairs.linked))
    return [rule for rule in counted if rule.relevance() > 0]


def _finer_rules(texts: Sequence[LabelledText], splitter: Splitter) -> CocktailModel:
    return CocktailModel(rules=list(map(str, mine_rules(texts, SEEDS, splitter))), leniency=1.5, negative_scale=0.1)


def _tuned(
    model: CocktailModel, choices: dict[str, Sequence[Any]], measure: Callable[[Engine], float]
) -> CocktailModel:
    """The model with those of the `choices` for its fields that do best."""

    def objective(update: dict[str, Any]) -> float:
        return measure(model.model_copy(update=update).engine())

    start = model.model_dump(include=set(choices))
    return model.model_copy(update=coordinate_ascent(start, choices, objective, rounds=1))


def _rules_without_singletons(model: CocktailModel, texts: Sequence[LabelledText], dev: DevSet) -> RuleSet | None:
    """Rules for key mentions, if the engine can tell those from the scheme's usual ones and dev prefers the rules."""
    key_dev = replace(dev, texts=[without_singletons(text) for text in dev.texts])
    whole = [as_given(text.analysis, range(len(text.entities))) for text in dev.texts]
    recognised = fmean(omits_singletons(text.analysis) for text in key_dev.texts)
    if recognised < _LEAST_RECOGNISED or fmean(map(omits_singletons, whole)) > _MOST_MISTAKEN:
        return None

    def measure(engine: Engine) -> float:
        """Key mentions are scored as often by MUC's measure as by CoNLL's."""
        found = overlaps(engine, key_dev)
        return mean_f1(found) + sum(map(muc, found), Tally()).score.f1

    splitter = Splitter(COLUMNS_WITHOUT_SINGLETONS, most_parts=48, least_gain=8)
    second = _finer_rules([without_singletons(text) for text in texts], splitter)
    second.combination = model.combination
    second = _tuned(second, {name: _CHOICES[name] for name in ("leniency", "negative_scale")}, measure)
    if measure(second.engine()) <= measure(model.engine()):
        return None
    return RuleSet(rules=second.rules, leniency=second.leniency, negative_scale=second.negative_scale)
