"""What tuning counts: CoNLL F1 on wholly annotated corpora, and right answers and merged people on pronoun sets."""

from collections.abc import Iterator, Sequence
from dataclasses import astuple

import numpy as np

from antecede.arrays import Floats
from antecede.corpora.catalogue import Corpus
from antecede.evaluation.pronoun_sets import answers
from antecede.evaluation.results import Prediction
from antecede.formats.stored import as_annotation
from antecede.metrics import partitions
from antecede.metrics.matching import Setting
from antecede.metrics.scorer import compare
from antecede.training.significance import Measure, mean_of_metrics, ratio


def dev_measures(corpus: Corpus, results: Sequence[Prediction], sample: int) -> Iterator[Measure]:
    """The corpus's measures, counted for each document so that they can be resampled."""
    measure = _coreference_measures if corpus.complete else _pronoun_measures
    return measure(corpus, results, sample)


def _coreference_measures(corpus: Corpus, results: Sequence[Prediction], sample: int) -> Iterator[Measure]:
    pairs = [(gold, as_annotation(document, gold.id)) for gold, document in results]
    settings = [Setting(singletons=corpus.has_singletons)]
    if all(mention.head for gold, _ in results for _, mention in gold.written_mentions()):
        settings.append(Setting("head", singletons=False))
    for setting in settings:
        counts = [
            [astuple(each.tally(metric)) for metric in partitions.CONLL_METRICS] for each in compare(pairs, setting)
        ]
        table = np.array(counts, float).reshape(len(pairs), -1)
        yield Measure(f"{corpus.name}, {setting}", table, mean_of_metrics, sample)


def _pronoun_measures(corpus: Corpus, results: Sequence[Prediction], sample: int) -> Iterator[Measure]:
    found = list(answers(results))
    merged = np.array([(answer.merged, 1) for answer in found], float)
    yield Measure(f"{corpus.name}, two people merged", merged, lambda totals: -ratio(*totals), sample)
    if not {"pro", "anti"} <= {answer.group for answer in found}:
        links = np.array([(2 * sum(a.right), len(a.right) + sum(a.right) + sum(a.wrong)) for a in found], float)
        yield Measure(f"{corpus.name}, F1", links, lambda totals: ratio(*totals), sample)
        return
    solved = np.array([(answer.solved, 1) for answer in found], float)
    yield Measure(f"{corpus.name}, accuracy", solved, lambda totals: ratio(*totals), sample)
    is_stereotyped = np.array([[answer.group == "pro"] for answer in found])
    by_group = np.hstack([solved * is_stereotyped, solved * ~is_stereotyped])
    yield Measure(f"{corpus.name}, stereotype lead", by_group, _evenness, sample, guard_only=True)


def _evenness(totals: Floats) -> Floats:
    return -np.abs(ratio(*totals[:2]) - ratio(*totals[2:]))
