"""The tables of docs/mention-tracker.md: the paper's models on LitBank, TNE and GUM, and the engines as shipped."""

from collections import Counter
from dataclasses import replace
from functools import cached_property

import numpy as np
from common import analysed, lead, parser, publish, tne, with_interval

from antecede import Resolver
from antecede.engines.names import CHAINERS, ENGINES
from antecede.engines.tracker.head_word import HEAD_WORD
from antecede.engines.tracker.stored import BaselineModel
from antecede.engines.tracker.templates import CAPITALS, MODELS, STRING, alone_and_paired, combined, templates_of
from antecede.english.categories import Level
from antecede.evidence import NULL, Pairs
from antecede.metrics.partitions import CONLL_METRICS, b_cubed
from antecede.training.engine_scores import ace_measure, overlaps
from antecede.training.significance import metric_measure
from antecede.training.tracker.maximum_entropy import paper_options, train_maxent
from antecede.training.tracker.thresholds import papers_objective, tune_chainer

PAGE = "mention-tracker.md"
PAPER_WORDS = 190_000  # of its training data
TNE_TUNING_WORDS = 20_000
HEADINGS = ["LitBank, value", "LitBank, cluster F", "TNE, cluster F", "GUM, cluster F"]
PAPER = {  # features; ACE value; cluster precision, recall and F
    "Rules": ("", 82.6, "82.3, 40.5", 54.2),
    "BM": (1292, 84.9, "59.0, 49.0", 53.5),
    "WNM": (3988, -1.0, "47.3, 20.9", 29.0),
    "CSM": (6519, -8.6, "47.5, 28.1", 35.3),
    "PM": (22664, 28.2, "38.2, 24.4", 29.8),
    "FM": (34463, 88.8, "60.3, 61.6", 60.9),
    "String match alone": ("", 83.3, "", ""),
    "Capitals alone": ("", 82.5, "", ""),
}
PAPER_SINGLES = {"1": 44.6, "2": 16.6, "3": 8.3, "4": 7.1, "5-10": 3.5, "11+": 1.4}
BASELINES = {
    "Head word": HEAD_WORD,
    "Rules": BaselineModel(last_name="nobody", obeys_constraints=False).engine(),
    "Rules, with the last name": BaselineModel(last_name="all", obeys_constraints=False).engine(),
}
TEMPLATES = {
    **MODELS,
    "String match alone": templates_of(alone_and_paired(STRING), []),
    "Capitals alone": templates_of(alone_and_paired(CAPITALS), []),
    **{f"BM and {stream}": combined(MODELS["BM"], MODELS[stream]) for stream in ("WNM", "CSM", "PM")},
}
CHAINER_CHANGES = {
    "FM without the second pass": {"second_pass": False},
    "FM without the look to the right": {"look_right": False},
    "FM with the latest mention": {"compare_latest": True},
}
STEPS = [  # what is measured, a system, the one that it is compared with, and the paper's lead in value and in F
    ("FM over the rules", "FM", "Rules", "+6.2; +6.7"),
    ("FM over the head word", "FM", "Head word", ""),
    ("BM over the rules", "BM", "Rules", "+2.3; -0.7"),
    ("FM over BM", "FM", "BM", "+3.9; +7.4"),
    ("Adding WNM to BM", "BM and WNM", "BM", ""),
    ("Adding CSM to BM", "BM and CSM", "BM", ""),
    ("Adding PM to BM", "BM and PM", "BM", ""),
    ("The second pass", "FM", "FM without the second pass", "+0.7"),
    ("The look to the right", "FM", "FM without the look to the right", ""),
    ("Ours: also compare the latest mention", "FM with the latest mention", "FM", ""),
]


class Experiment:
    """The paper's models on one corpus, each trained and scored once."""

    def __init__(self, name, train, tune, report):
        self.name, self.train, self.tune, self.report = name, train, tune, report
        self._models, self._measures = {}, {}

    def model(self, name):
        if name not in self._models:
            self._models[name] = self._fit(name)
        return self._models[name]

    def _fit(self, name):
        if name in TEMPLATES:
            return train_maxent(self.train.texts, self.tune, paper_options(TEMPLATES[name]))
        full = self.model("FM")
        changed = replace(full.chainer, **CHAINER_CHANGES[name])
        chainer = tune_chainer(changed, full.engine().scorer, self.tune, objective=papers_objective, constraints=())
        return full.model_copy(update={"chainer": chainer})

    def engine(self, name):
        return BASELINES.get(name) or self.model(name).engine()

    def measures(self, name):
        """The corpus's figures under HEADINGS, and then cluster precision and recall."""
        if name not in self._measures:
            engine = self.engine(name)
            found = overlaps(engine, self.report)
            value = [ace_measure(engine, self.report)] if self.name == "LitBank" else []
            self._measures[name] = value + [metric_measure(found, [b_cubed], p) for p in ("f1", "precision", "recall")]
        return self._measures[name]

    @cached_property
    def kinds(self):
        """What each mention of the reported documents needs, for a right decision."""
        return [kind for text in self.report.texts for kind in decision_kinds(text)]


def decision_kinds(text):
    heads_of = {}
    levels, heads = text.analysis.mentions.level.tolist(), text.analysis.spelling.head_texts
    for entity, level, head in zip(text.entities.tolist(), levels, heads, strict=True):
        earlier = heads_of.setdefault(entity, set())
        if not earlier:
            yield "First of its entity"
        elif level == Level.PRONOUN:
            yield "Pronoun"
        else:
            yield f"{Level(level).name.capitalize()}, {'head seen before' if head in earlier else 'new head'}"
        earlier.add(head)


def experiments(data):
    litbank = (analysed(data, "litbank", "litbank", split, "true") for split in ("train", "dev", "test"))
    yield Experiment("LitBank", *litbank)
    parts = [("train", PAPER_WORDS), ("tune", TNE_TUNING_WORDS), ("dev", None)]
    yield Experiment("TNE", *(tne(data, part, words=words) for part, words in parts))
    yield Experiment("GUM", *(analysed(data, "gum", "gum", split, "spans") for split in ("train", "dev", "test")))


def headline(corpora, name):
    return [measure for corpus in corpora for measure in corpus.measures(name)[:-2]]


def true_mentions(corpora):
    names = [*BASELINES, *MODELS, "String match alone", "Capitals alone"]
    paper = {name: PAPER.get(name, [""] * 4) for name in names}
    rows = [(name, *map(with_interval, headline(corpora, name)), *paper[name][1::2]) for name in names]
    publish(PAGE, "true", ["Model", *HEADINGS, "Paper, value", "Paper, F"], rows)

    rows = []
    for name in [*BASELINES, *MODELS]:
        cells = [", ".join(f"{100 * each.value:.1f}" for each in corpus.measures(name)[-2:]) for corpus in corpora]
        features = sum(map(len, corpora[1].model(name).weights.values())) - 1 if name in MODELS else ""
        rows.append((name, *cells, paper[name][2], features, paper[name][0]))
    headings = ["Model", *(corpus.name for corpus in corpora), "Paper", "Features, TNE", "Features, paper"]
    publish(PAGE, "precision", headings, rows)

    rows = [
        (step, *map(lead, headline(corpora, system), headline(corpora, other)), theirs)
        for step, system, other, theirs in STEPS
    ]
    publish(PAGE, "steps", ["Lead", *HEADINGS, "Paper: value; F"], rows)


def decisions(corpora):
    columns = []
    for corpus in corpora:
        counts, right = Counter(corpus.kinds), {}
        for name in ("Head word", "Rules", "BM", "FM"):
            engine = corpus.engine(name)
            made = (each for text in corpus.report.texts for each in text.right_decisions(engine.chain(text.analysis)))
            right[name] = Counter(kind for kind, is_right in zip(corpus.kinds, made, strict=True) if is_right)
        column = {}
        for kind, count in sorted(counts.items()):
            shares = " / ".join(f"{100 * each[kind] / count:.0f}" for each in right.values())
            column[kind] = [f"{100 * count / counts.total():.0f}", shares]
        columns.append(column)
    rows = [(kind, *(cell for column in columns for cell in column[kind])) for kind in columns[0]]
    headings = [f"{corpus.name}, {what}" for corpus in corpora for what in ("share", "right")]
    publish(PAGE, "decisions", ["Mention", *headings], rows)


def singles(corpora):
    columns = []
    for corpus in corpora:
        seen, single = Counter(), Counter()
        for text in corpus.train.texts:
            pairs = Pairs(text.analysis, np.arange(len(text.entities)), np.full(len(text.entities), NULL))
            labels = np.array(pairs.labels("anaphor_same_head_count"))[pairs["anaphor_same_head_count"]]
            seen.update(labels.tolist())
            single.update(labels[np.bincount(text.entities + 1)[text.entities + 1] == 1].tolist())
        columns.append([100 * single[label] / seen[label] for label in PAPER_SINGLES])
    rows = zip(PAPER_SINGLES, *columns, PAPER_SINGLES.values(), strict=True)
    publish(PAGE, "singles", ["SameHeadCount", *(corpus.name for corpus in corpora), "Paper"], rows)


def system_mentions(data, corpora):
    litbank, gum = (analysed(data, name, name, "test") for name in ("litbank", "gum"))
    news = tne(data, "dev", "system")

    def measures(name):
        on_litbank, on_news, on_gum = (corpus.engine(name) for corpus in corpora)
        marked = [text.overlap_of_marked(on_news.chain(text.analysis)) for text in news.texts]
        found = [overlaps(on_litbank, litbank), marked, overlaps(on_gum, gum)]
        return [ace_measure(on_litbank, litbank), *(metric_measure(each, [b_cubed]) for each in found)]

    found = {name: measures(name) for name in ("Head word", "Rules", "FM")}
    paper = {"Rules": 63.1, "FM": 69.4}
    rows = [(name, *map(with_interval, each), paper.get(name, "")) for name, each in found.items()]
    rows.append(("FM over the rules", *map(lead, found["FM"], found["Rules"]), "+6.3"))
    publish(PAGE, "system", ["Model", *HEADINGS, "Paper, value"], rows)


def conll(engine, texts):
    return metric_measure(overlaps(engine, texts), CONLL_METRICS)


def shipped(data):
    sets = [analysed(data, "litbank", "litbank", "test", "spans"), tne(data, "dev")]
    sets.append(analysed(data, "gum", "gum", "test", "spans"))
    rows = [("Head word", *(with_interval(conll(HEAD_WORD, each)) for each in sets))]
    for name in ("rules", "maxent", "neural"):
        engines = [Resolver(name, scheme=each.corpus.scheme).engine for each in sets]
        rows.append((f"`{name}`", *map(with_interval, map(conll, engines, sets))))
    publish(PAGE, "shipped", ["Engine", "LitBank", "TNE", "GUM"], rows)


def pairings(data):
    sets = [analysed(data, name, name, "dev") for name in ("litbank", "gum")]

    def cell(engine_of):
        return " / ".join(f"{100 * conll(engine_of(each.corpus.scheme), each).value:.1f}" for each in sets)

    def paired(name):
        return cell(lambda scheme: Resolver(name, scheme=scheme).engine)

    rows = [(f"`{model}`", *(paired(f"{model}+{chainer}") for chainer in CHAINERS)) for model in ENGINES]
    rows.append(("Head word", *(cell(lambda _: HEAD_WORD) if chainer == "first" else "" for chainer in CHAINERS)))
    publish(PAGE, "pairings", ["Scorer", *(f"`+{chainer}`" for chainer in CHAINERS)], rows)


def paper(data):
    corpora = list(experiments(data))
    singles(corpora)
    true_mentions(corpora)
    decisions(corpora)
    system_mentions(data, corpora)


if __name__ == "__main__":
    parts = {part.__name__: part for part in (paper, shipped, pairings)}
    arguments = parser(__doc__)
    arguments.add_argument("--only", choices=parts)
    options = arguments.parse_args()
    for part in [parts[options.only]] if options.only else parts.values():
        part(options.data)
