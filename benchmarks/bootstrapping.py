"""COCKTAIL's main table, and the tables and plot of its bootstrapping, for docs/cocktail.md."""

from dataclasses import replace
from itertools import chain, islice
from statistics import fmean

import matplotlib.pyplot as plt
import numpy as np
from cocktail_setting import LABELLED_WORDS, PAGE, conll, key, labelled_sets, muc_measure, words_in
from common import ROOT, THREADS, TNE_TUNING, lead, parser, publish, tne, unlabelled, with_interval

from antecede import Resolver
from antecede.analysis.supplied import Supplied
from antecede.corpora.catalogue import open_corpora
from antecede.engines.cocktail.columns import PATH_LABELS
from antecede.engines.cocktail.seeds import SEMANTIC
from antecede.engines.cocktail.semantic_paths import thing_nouns
from antecede.engines.tracker.head_word import HEAD_WORD
from antecede.evidence.filters import same_head_word, solved
from antecede.parallel import ordered_map
from antecede.training.cocktail.bootstrapping import BootstrapOptions, Bootstrapper
from antecede.training.cocktail.fitting import train_paper
from antecede.training.cocktail.noun_chains import NounChains
from antecede.training.cocktail.splitting import Splitter
from antecede.training.engine_scores import overlaps
from antecede.training.significance import interval
from antecede.training.tracker.rule_baseline import train_baseline

SIZES = (4_000, 8_000, LABELLED_WORDS, 30_000, 60_000)  # of the labelled text, in words
GOLD_WORDS = 190_000  # what lies between the largest size and this stands for unlabelled text with perfect chains
WIKIPEDIA_ARTICLES = 30
RUN = 10  # words that an unlabelled text must not share with a document that is scored
OURS = BootstrapOptions()
AS_PUBLISHED = replace(OURS, splitter=Splitter(), general_patterns=())
PATTERNS = ("SYNONYM", "IS-A", "RIS-A", "DEFINES", "IS-A:RIS-A", "GLOSS:DEFINES")


def runs_of(text):
    words = text.split()
    return (hash(tuple(words[start : start + RUN])) for start in range(len(words) - RUN + 1))


def raw_texts(data, scored):
    """The texts of TNE's train split without their annotation, other news, and some of Wikipedia."""
    [corpus] = open_corpora(data / "corpora/more-gold/tne-train.jsonl.gz", "train")
    texts = [document.text for document in corpus.documents[:-TNE_TUNING]]
    texts += chain(unlabelled(data, "news"), islice(unlabelled(data, "wikipedia"), WIKIPEDIA_ARTICLES))
    held_out = {run for text in scored for run in runs_of(text.document.text)}
    return [text for text in texts if held_out.isdisjoint(runs_of(text))]


def chain_raw(texts, engine):
    resolver = Resolver(threads=THREADS)
    analyses = ordered_map(lambda text: resolver.analyse(text, Supplied()), texts, resolver.threads)
    return NounChains.merged([NounChains.of(analysis, engine.chain(analysis).entity_of) for analysis in analyses])


def annotated_chains(texts):
    def chains_of(text):
        _, firsts, places = np.unique(text.entities, return_index=True, return_inverse=True)
        return firsts[places]

    return NounChains.merged([NounChains.of(text.analysis, chains_of(text)) for text in texts])


def shuffled(chains):
    """Each pair gets another's evidence, so that the chains say nothing of any pattern."""
    order = np.random.default_rng(0).permutation(chains.mentions.shape[1])
    return replace(chains, table={name: values[order] for name, values in chains.table.items()})


class Trial:
    """The paper's rules as counted on some labelled texts, and what bootstrapping makes of them."""

    def __init__(self, labelled):
        self.labelled = labelled
        self.model, self._pairs = train_paper(labelled.train, labelled.tune)
        self.before = overlaps(self.model.engine(), labelled.report)

    def bootstrapped(self, chains, options=OURS):
        """With no `chains`, the labelled texts' own links supply the candidates."""
        if chains is None:
            chains, options = annotated_chains(self.labelled.train), replace(options, unlabelled_shares=(0.0,))
        return Bootstrapper(self.model, self._pairs, chains, options).run().model

    def after(self, chains, options=OURS):
        return muc_measure(overlaps(self.bootstrapped(chains, options).engine(), self.labelled.report))


def noun_links(engine, texts):
    """Among common nouns with different heads that filter 1 leaves unsolved: those to link, linked, and rightly so."""
    wanted = made = right = 0
    for text in texts:
        nouns, links = thing_nouns(text.analysis), engine.chain(text.analysis).links
        for anaphor in np.flatnonzero(nouns & ~solved(text.analysis)).tolist():
            pairs = text.pairs([(anaphor, earlier) for earlier in np.flatnonzero(nouns[:anaphor])])
            others = pairs.antecedents[~same_head_word(pairs)]
            coreferent = others[text.entities[others] == text.entities[anaphor]]
            wanted += len(coreferent) > 0
            made += links[anaphor].antecedent in others
            right += links[anaphor].antecedent in coreferent
    return f"{right} right of {made} made, where {wanted} are wanted"


def main_table(trials, chains):
    rows, apart = [], []
    for name, trial in trials.items():
        baseline = train_baseline(trial.labelled.tune).model_copy(update={"obeys_constraints": False})
        engines = {
            "Head word": HEAD_WORD,
            "Rule baseline": baseline.engine(),
            "Fixed order": trial.model.engine_for("first"),
            "Entropy and partition": trial.model.engine(),
            "Bootstrapped as published": trial.bootstrapped(chains, AS_PUBLISHED).engine(),
            "Bootstrapped our way": trial.bootstrapped(chains).engine(),
        }
        for method, engine in engines.items():
            found = overlaps(engine, trial.labelled.report)
            cells = [with_interval(muc_measure(found, part)) for part in ("precision", "recall", "f1")]
            gain = lead(muc_measure(found), muc_measure(trial.before)) if method.startswith("Boot") else ""
            rows.append((name, method, *cells, gain, 100 * conll(found).value))
        plain = trial.model.model_copy(update={"rules": [rule for rule in trial.model.rules if SEMANTIC not in rule]})
        gain = lead(muc_measure(trial.before), muc_measure(overlaps(plain.engine(), trial.labelled.report)))
        stages = plain.engine(), trial.model.engine(), engines["Bootstrapped our way"]
        apart.append([*(noun_links(engine, trial.labelled.report.texts) for engine in stages), gain])
    headings = ["Corpus", "Method", "MUC precision", "MUC recall", "MUC F", "Gain in F", "CoNLL F1"]
    publish(PAGE, "results", headings, rows)
    names = ["Filters 1 and 2", "With filter 3", "Bootstrapped our way", "Gain in MUC F from filter 3"]
    publish(PAGE, "nouns", ["", *trials], zip(names, *apart, strict=True))


def controls(samples, sources, chains):
    """`samples` are trials on different labelled texts, of which the first is that of the other tables."""
    paths = replace(OURS, general_patterns=("any path",))
    variants = {
        "Single patterns, as published": (chains, AS_PUBLISHED),
        "Patterns may be refined": (chains, replace(OURS, general_patterns=())),
        'And "any path" is a candidate': (chains, paths),
        'And "any two nouns": our way': (chains, OURS),
        **{f"Control: {name.lower()}": (source, OURS) for name, source in sources.items() if source is not chains},
    }
    found = {name: [trial.after(*variant) for trial in samples] for name, variant in variants.items()}
    before = [muc_measure(trial.before) for trial in samples]
    rows = []
    for name, after in found.items():
        gains = [100 * (new.value - old.value) for new, old in zip(after, before, strict=True)]
        against = lead(after[0], found["Control: no unlabelled text"][0])
        rows.append(
            (name, lead(after[0], before[0]), against, f"{fmean(gains):+.1f} ({min(gains):+.1f} to {max(gains):+.1f})")
        )
    headings = [
        "",
        "Gain in MUC F",
        "Lead over no unlabelled text",
        f"Mean gain of {len(samples)} samples (least to most)",
    ]
    publish(PAGE, "controls", headings, rows)


def pattern_counts(chains, gold):
    def lift(source, pattern):
        together, apart = source.chained(np.zeros(source.mentions.shape[1]))
        has_pattern = source.table["pattern"] == PATH_LABELS["pattern"].index(pattern)
        return has_pattern[together].mean() / has_pattern[apart].mean()

    rows = [
        (name, *(lift(source, each) for each in PATTERNS))
        for name, source in (("Annotated chains", gold), ("The rules' chains", chains))
    ]
    publish(PAGE, "patterns", ["", *PATTERNS], rows)


def plot(trials, sources):
    plt.rcParams |= {"svg.fonttype": "none", "svg.hashsalt": "antecede"}
    figure, axes = plt.subplots(figsize=(6, 3.4), layout="constrained")
    for place, ((name, source), marker) in enumerate(zip(sources.items(), "os^D", strict=True)):
        gains = [interval(trial.after(source), muc_measure(trial.before)) for trial in trials]
        value, low, high = 100 * np.array(gains).T
        print(name, value.round(1))
        axes.errorbar(np.multiply(SIZES, 1.03**place), value, [value - low, high - value], marker=marker, label=name)
    axes.axhline(0, color="grey", linewidth=0.5)
    axes.set(xscale="log", xlabel="Labelled words", ylabel="Gain in MUC F on TNE dev")
    axes.set_xticks(SIZES, [f"{size:,}" for size in SIZES])
    axes.minorticks_off()
    axes.legend(fontsize="small")
    figure.savefig(ROOT / "docs" / "bootstrapping.svg", metadata={"Date": None})


def first_words(texts, words):
    return texts[: np.searchsorted(np.cumsum([words_in([text]) for text in texts]), words, "right")]


def main():
    arguments = parser(__doc__)
    arguments.add_argument("--only", choices=["results", "controls", "plot"])
    options = arguments.parse_args()
    data, sets = options.data, labelled_sets(options.data)
    first = Trial(sets["TNE"])
    texts = raw_texts(data, [text for each in sets.values() for text in (*each.tune.texts, *each.report.texts)])
    print(f"{sum(len(text.split()) for text in texts):,} unlabelled words")
    chains = chain_raw(texts, first.model.engine())
    if options.only in (None, "results"):
        main_table({name: first if name == "TNE" else Trial(each) for name, each in sets.items()}, chains)

    news, pool = sets["TNE"], list(key(tne(data, "train", words=GOLD_WORDS)).texts)
    largest, size = first_words(pool, SIZES[-1]), len(news.train)
    gold = annotated_chains(pool[len(largest) :])
    sources = {
        "Unlabelled text": chains,
        "No unlabelled text": None,
        "Shuffled chains": shuffled(chains),
        "Perfect chains": gold,
    }
    if options.only in (None, "controls"):
        pattern_counts(chains, gold)
        others = [Trial(news._replace(train=pool[start : start + size])) for start in (size, 2 * size)]
        controls([first, *others], sources, chains)
    if options.only in (None, "plot"):
        plot([Trial(news._replace(train=first_words(pool, words))) for words in SIZES], sources)


if __name__ == "__main__":
    main()
