"""Mining rules from annotated chains: counting each rule's right and wrong applications."""

from collections.abc import Iterator, Sequence

import numpy as np

from antecede.arrays import Bools, Ints
from antecede.chaining.chains import training_candidates
from antecede.engines.cocktail.columns import values_of
from antecede.engines.cocktail.partition import HillClimbing
from antecede.engines.cocktail.rules import Rule
from antecede.errors import InputError
from antecede.evaluation.labelled import LabelledText
from antecede.evidence import Pairs
from antecede.training.cocktail.autotag import autotag
from antecede.training.cocktail.splitting import Splitter, satisfying

_LEAST_SHARE_RIGHT = 0.005  # a rule that is nearly always wrong gains nothing from being finer
_COUNTING = Splitter()


def mine_rules(texts: Sequence[LabelledText], seeds: Sequence[Rule], splitter: Splitter = _COUNTING) -> list[Rule]:
    """Count each seed's right and wrong applications. Rules that never apply are left out.

    Args:
        texts: The training documents.
        seeds: The rules to start from.
        splitter: Refines each seed. The default only counts.

    Raises:
        InputError: The documents have no links.
    """
    names = list(dict.fromkeys([*splitter.columns, *(name for seed in seeds for name in seed.conditions)]))
    blocks = [
        ([_compact(values_of(pairs, name)) for name in names], linked)
        for text in texts
        for pairs, linked in _labelled_blocks(text)
    ]
    if not any(linked.any() for _, linked in blocks):
        raise InputError("the training documents have no linked mentions")
    table = {name: np.concatenate([block[place] for block, _ in blocks]) for place, name in enumerate(names)}
    linked = np.concatenate([linked for _, linked in blocks])
    rules = []
    for seed in seeds:
        outcomes = linked[satisfying(table, seed.conditions)]
        is_hopeless = outcomes.sum() < _LEAST_SHARE_RIGHT * len(outcomes)
        rules += (_COUNTING if is_hopeless else splitter)(seed, table, linked)
    return rules


def _compact(values: Ints) -> Ints:
    return values.astype(np.min_scalar_type(values.max(initial=0)))


def _labelled_blocks(text: LabelledText) -> Iterator[tuple[Pairs, Bools]]:
    """The pairs that the chainer would see. A coreferent pair that AUTOTAG leaves out counts neither way."""
    count = len(text.entities)
    tagged = np.concatenate([links.anaphors * count + links.antecedents for links in autotag(text)])
    for pairs in training_candidates(text.analysis, text.entities.tolist(), HillClimbing.window, HillClimbing.window):
        pairs = pairs.subset(~pairs.same(text.entities) | np.isin(pairs.anaphors * count + pairs.antecedents, tagged))
        yield pairs, pairs.same(text.entities)
