"""Choosing the rule baseline's one setting."""

from typing import get_args

from antecede.engines.tracker.rule_baseline import LastName
from antecede.engines.tracker.stored import BaselineModel
from antecede.training.engine_scores import conll_f1
from antecede.training.tuning import DevSet


def train_baseline(dev: DevSet) -> BaselineModel:
    """The baseline with the reading of the last-name rule that has the best CoNLL F1 on dev."""
    models = [BaselineModel(last_name=reading) for reading in get_args(LastName)]
    return max(models, key=lambda model: conll_f1(model.engine(), dev))
