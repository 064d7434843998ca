"""COCKTAIL's own setting, on our corpora: about 15,000 labelled words, key mentions, and MUC's measure."""

from dataclasses import replace
from typing import NamedTuple

from common import analysed, tne

from antecede.metrics.partitions import CONLL_METRICS, muc
from antecede.training.cocktail.key_mentions import without_singletons
from antecede.training.significance import metric_measure
from antecede.training.tuning import DevSet

PAGE = "cocktail.md"
LABELLED_WORDS = 15_000


class LabelledSet(NamedTuple):
    train: list
    tune: DevSet
    report: DevSet


def key(dev):
    return replace(dev, texts=[without_singletons(text) for text in dev.texts])


def words_in(texts):
    return sum(len(text.document.text.split()) for text in texts)


def labelled_sets(data, singletons=False):
    """By corpus. GUM's and LitBank's training documents are taken at even steps, so that the genres are mixed."""
    splits = {
        "TNE": [tne(data, "train", words=LABELLED_WORDS), tne(data, "tune"), tne(data, "dev")],
        "GUM": [analysed(data, "gum", "gum", split, "spans") for split in ("train", "dev", "test")],
        "LitBank": [analysed(data, "litbank", "litbank", split, "true") for split in ("train", "dev", "test")],
    }
    sets = {}
    for name, (train, tune, report) in splits.items():
        sample = replace(train, texts=train.texts[:: round(words_in(train.texts) / LABELLED_WORDS)])
        sample, tune, report = (each if singletons else key(each) for each in (sample, tune, report))
        sets[name] = LabelledSet(list(sample.texts), tune, report)
    return sets


def muc_measure(found, part="f1"):
    return metric_measure(found, [muc], part)


def conll(found):
    return metric_measure(found, CONLL_METRICS)
