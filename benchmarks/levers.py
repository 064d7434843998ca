"""The short training runs of docs/recipe.md, scored on dev. Each is kept in the work folder, and runs only once."""

import json
from dataclasses import replace
from itertools import islice
from pathlib import Path

import cloze
import pruning
import torch
from common import DEV_HEADINGS, dev_figures, parser, publish, unlabelled

from antecede.analysis.analyser import load_tokenizer
from antecede.analysis.pieces import PieceCutter
from antecede.config import ModelConfig, Scheme
from antecede.corpora.catalogue import Corpus, open_corpora
from antecede.training.job import Job
from antecede.training.neural.export import export, load_network
from antecede.training.neural.network import Network
from antecede.training.neural.passages import make_passages
from antecede.training.neural.reader import Reader
from antecede.training.neural.recipe import Recipe
from antecede.training.neural.run import Options, fit
from antecede.training.neural.start import add_schemes, new_config, renew_evidence

ENCODER = "intfloat/e5-small-v2"
SHORT = Options(ENCODER, epochs=0.5)
PLAIN = Recipe(0, 0, 0, 0, 0, 0, 0, crops=0)
HELD_OUT = "conversation"
UNLABELLED = ["biography", "news", "wikipedia", "speech"]


class Trials:
    def __init__(self, data, work):
        self.data, self.work = data, work
        self.corpora = open_corpora(data / "corpora", "train")
        self.passages = make_passages(self.corpora)

    def remembered(self, name, run):
        folder = self.work / name.replace(" ", "-")
        if not (folder / "figures.json").exists():
            folder.mkdir(parents=True, exist_ok=True)
            (folder / "figures.json").write_text(json.dumps(run(folder)))
        figures = json.loads((folder / "figures.json").read_text())
        print(name, figures, flush=True)
        return figures

    def afresh(self, folder, options=SHORT, passages=None, evidence="", on_step=None):
        torch.manual_seed(options.seed)
        config, tokenizer = new_config(ENCODER, None, self.passages)
        config.evidence = {name: size for name, size in config.evidence.items() if evidence in name}
        add_schemes(config, self.passages)
        student = Reader(Network(config, pretrained=True), config, PieceCutter(tokenizer))
        return self.train(student, tokenizer, passages or self.passages, options, folder, on_step)

    def onwards(self, folder, start, options, shrink=None):
        config, tokenizer = ModelConfig.read(start / "config.json"), load_tokenizer(start)
        student = Reader(load_network(start, config), config, PieceCutter(tokenizer))
        renew_evidence(student.network, config)
        if shrink:
            shrink(student)
        return self.train(student, tokenizer, self.passages, options, folder)

    def train(self, student, tokenizer, passages, options, folder, on_step=None):
        def report(_, step, steps):
            return on_step and on_step(student, step / steps)

        fit(student, passages, Job(self.corpora, [], folder, None, "", report), options)
        (folder / "checkpoint.pt").unlink()
        return self.score(student.network, student.config, tokenizer, folder)

    def score(self, network, config, tokenizer, folder):
        export(network, config, tokenizer, folder)
        config.schemes = {
            name: Scheme(types=scheme.types, mention_threshold=0.2, singleton_threshold=0.35)
            for name, scheme in config.schemes.items()
        }
        config.write(folder / "config.json")
        return dev_figures(self.data, folder, HELD_OUT)

    def with_averaging(self, folder):
        """The recipe's figures, and those of the same run's mean weights over its last third."""
        means = []

        def on_step(student, done):
            if done > 2 / 3:
                means[:] = means or [torch.optim.swa_utils.AveragedModel(student.network)]
                means[0].update_parameters(student.network)

        last = self.afresh(folder, on_step=on_step)
        return last, self.score(
            means[0].module, ModelConfig.read(folder / "config.json"), load_tokenizer(folder), folder
        )

    def with_cloze(self, folder):
        made = list(islice(cloze.questions(unlabelled(self.data, "biography", "news")), 1800))
        asked = [passage for passage in self.passages if not passage.complete][: Recipe.questions]
        asked += make_passages([Corpus("cloze", "gum", made)])
        passages = [*(passage for passage in self.passages if passage.complete), *asked]
        return self.afresh(folder, varied(questions=len(asked)), passages)

    def without_genre(self, folder):
        kept = [replace(c, documents=[d for d in c.documents if d.group != HELD_OUT]) for c in self.corpora]
        return self.afresh(folder, passages=make_passages(kept))


def varied(**changes):
    return replace(SHORT, recipe=Recipe(**changes))


def from_the_encoder(trials):
    last, averaged = trials.remembered("The recipe", trials.with_averaging)
    runs = {
        "No evidence but distances": lambda folder: trials.afresh(folder, evidence="distance"),
        "No GAP": lambda folder: trials.afresh(folder, varied(questions=0)),
        "With cloze questions": trials.with_cloze,
        "No augmentation": lambda folder: trials.afresh(folder, replace(SHORT, recipe=PLAIN)),
        "One rate for all layers": lambda folder: trials.afresh(folder, varied(layer_decay=1)),
        f"No {HELD_OUT} documents": trials.without_genre,
    }
    rows = [("The recipe", *last), ("With weight averaging", *averaged)]
    rows += [(name, *trials.remembered(name, run)) for name, run in runs.items()]
    publish("recipe.md", "short", ["Run", *DEV_HEADINGS, f"GUM {HELD_OUT}"], rows)


def from_a_model(trials, first, teacher):
    corpora = trials.data / "corpora"
    texts = [corpora / "litbank", *(corpora / "unlabelled" / f"{genre}.jsonl.gz" for genre in UNLABELLED)]
    options = Options(epochs=0.05, teacher=teacher, unlabelled=texts, words=70_000)
    shrinks = {
        "Twelve layers": None,
        "A quarter of heads and units pruned": lambda student: pruning.prune(student, trials.passages, 0.25),
        "Eight layers": lambda student: pruning.keep_layers(student, [0, 1, 2, 4, 6, 8, 10, 11]),
    }
    rows = [
        (
            name,
            *trials.remembered(name, lambda folder, shrink=shrink: trials.onwards(folder, first, options, shrink))[:-1],
        )
        for name, shrink in shrinks.items()
    ]
    publish("recipe.md", "depth", ["Student", *DEV_HEADINGS], rows)


if __name__ == "__main__":
    arguments = parser(__doc__)
    arguments.add_argument("part", choices=["short", "depth"])
    arguments.add_argument("--work", type=Path, default=Path("runs/levers"))
    arguments.add_argument("--first", type=Path, help="for depth: the model trained on gold alone")
    arguments.add_argument("--teacher", type=Path, help="for depth")
    given = arguments.parse_args()
    if given.part == "short":
        from_the_encoder(Trials(given.data, given.work))
    else:
        from_a_model(Trials(given.data, given.work), given.first, given.teacher)
