"""The table of docs/training.md: fine-tuning on a GUM genre that the shipped weights never saw.

That genre's texts forbid commercial use, so the model that this makes is thrown away.
"""

import tempfile
from dataclasses import replace
from pathlib import Path

from common import figures, parser, publish

from antecede import Resolver
from antecede.corpora.catalogue import open_corpora
from antecede.evaluation.labelled import label
from antecede.training.job import Job
from antecede.training.neural.run import Options, train_neural
from antecede.training.tuning import Dev

GENRE, EPOCHS = "whow", 6


def of_genre(data, split):
    [corpus] = open_corpora(data / "corpora" / "gum", split, "gum", any_licence=True)
    return replace(corpus, documents=[document for document in corpus.documents if document.group == GENRE])


def f1(corpus, model):
    resolver = Resolver(singletons=True, model=model)
    return figures(Dev(resolver, corpus, label(resolver, corpus.documents)))["CoNLL F1"]


if __name__ == "__main__":
    data = parser(__doc__).parse_args().data
    train, dev, test = (of_genre(data, split) for split in ("train", "dev", "test"))
    with tempfile.TemporaryDirectory() as folder:
        train_neural(Job([train], [], Path(folder), None, "", lambda *_: None), Options(epochs=EPOCHS))
        tuned = f"After {EPOCHS} epochs on {len(train.documents)} documents"
        rows = [(name, f1(dev, model), f1(test, model)) for name, model in (("Shipped", None), (tuned, folder))]
    publish("training.md", "gain", ["Weights", "Dev", "Test"], rows)
