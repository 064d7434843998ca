"""The tables of docs/cocktail.md, but for those of `bootstrapping.py`."""

from collections import Counter
from dataclasses import replace
from itertools import pairwise

import numpy as np
from cocktail_setting import PAGE, conll, labelled_sets, muc_measure
from common import analysed, lead, parser, publish, with_interval

from antecede import Resolver
from antecede.chaining.first_choice import FirstChoice
from antecede.engines.cocktail.columns import values_of
from antecede.engines.cocktail.partition import HillClimbing
from antecede.engines.cocktail.rules import RuleMatcher, parse_conditions
from antecede.engines.cocktail.seeds import PAPER_SEEDS
from antecede.engines.cocktail.stored import CocktailModel
from antecede.engines.cocktail.wordnet_paths import path_finder
from antecede.engines.tracker.head_word import HEAD_WORD
from antecede.english.categories import Level
from antecede.english.wordnet import Category, wordnet
from antecede.models.locations import SHIPPED, engine_file
from antecede.training.cocktail.autotag import autotag
from antecede.training.cocktail.fitting import train_paper
from antecede.training.cocktail.mining import mine_rules
from antecede.training.engine_scores import overlaps

GENDERS = {"M|F|N": 807, "M|F": 5217, "M|N": 42, "F|N": 81, "M": 208, "F": 417}
PAIRS = [
    ("helicopter", "chopper", "IS-A", 0.92),
    ("site", "terrain", "IS-A:RIS-A", 0.76),
    ("concern", "maker", "SYNONYM:GLOSS", 0.84),
    ("regime", "government", "SYNONYM", 1.0),
    ("beacon", "signal", "IN-GLOSS:USE-GLOSS", 0.72),
]


def link_counts(texts):
    """Table 1 with the kinds of link before and after expansion, and what each filter leaves."""
    counts = Counter()
    matcher = RuleMatcher(PAPER_SEEDS)
    first = np.array([seed.name.startswith("filter 1") for seed in PAPER_SEEDS])
    for text in texts:
        original, new = autotag(text)
        links = text.pairs(
            [link for each in (original, new) for link in zip(each.anaphors, each.antecedents, strict=True)]
        )
        counts.update(
            {"Chains": len(set(text.entities.tolist())), "Original links": len(original), "New links": len(new)}
        )
        for name, pairs in (("original", original), ("all", links)):
            levels = np.stack([pairs["anaphor_level"], pairs["antecedent_level"]])
            counts[name] += len(pairs)
            counts[name, "to names"] += int((levels[1] == Level.NAME).sum())
            counts[name, "between nouns"] += int((levels == Level.NOMINAL).all(axis=0).sum())
        applies = matcher(links)
        has_path = (values_of(links, "common_nouns") > 0) & (values_of(links, "pattern") > 0)
        left = np.ones(len(links), bool)
        for number, found in enumerate([applies[:, first].any(axis=1), applies[:, ~first].any(axis=1), has_path], 1):
            left &= ~np.isin(links.anaphors, links.anaphors[found])
            counts[number] += int(left.sum())
    column = [counts[name] for name in ("Chains", "Original links", "New links")]
    column += [f"{counts[number]} ({100 * counts[number] / counts['all']:.0f}%)" for number in (1, 2, 3)]
    for kind in ("to names", "between nouns"):
        column.append(" → ".join(f"{100 * counts[name, kind] / counts[name]:.1f}" for name in ("original", "all")))
    return column


def links(sets):
    names = ["Chains", "Original links", "New links", *(f"Links left after filter {number}" for number in (1, 2, 3))]
    names += ["Links to a name, %", "Links between common nouns, %"]
    paper = [319, 1461, 11690, "1871 (17%)", "521 (4%)", "", "18.4 → 29.1", "31.5 → 10.2"]
    columns = [link_counts(each.train) for each in sets.values()]
    publish(PAGE, "links", ["", *sets, "Paper, MUC-6"], zip(names, *columns, paper, strict=True))


def knowledge():
    index = wordnet()
    starts, senses = index.table("sense_starts"), index.table("senses")
    words = (tuple(senses[start:end].tolist()) for start, end in pairwise(starts))
    counts = Counter(
        index.gender(word).name for word in words if any(index.categories[s] & Category.PERSON.value for s in word)
    )
    publish(
        PAGE,
        "gender",
        ["Expression", "Nouns", "Paper"],
        [(g.lower().replace("|", " ∨ "), counts[g], n) for g, n in GENDERS.items()],
    )
    paths = path_finder()([(index.entry(one).senses, index.entry(other).senses) for one, other, _, _ in PAIRS])
    rows = [
        (f"{a}, {b}", p.pattern, f"{p.confidence():.2f}", theirs, f"{r:.2f}")
        for (a, b, theirs, r), p in zip(PAIRS, paths, strict=True)
    ]
    publish(PAGE, "paths", ["Nouns", "Pattern", "R", "Paper: pattern", "Paper: R"], rows)


def brief(found):
    return " / ".join(f"{100 * muc_measure(found, part).value:.1f}" for part in ("precision", "recall", "f1"))


def steps(model):
    """From the fixed order to the partition, one change at a time."""
    weighed = model.engine_for("partition")
    no_negatives = model.model_copy(update={"negative_scale": 0.0})
    return {
        "Fixed order": model.model_copy(update={"orders_every_rule": True}).engine_for("first"),
        "Without the rules that are mostly wrong": model.model_copy(update={"orders_every_rule": False}).engine_for(
            "first"
        ),
        "The heaviest pair, not the first rule": replace(
            no_negatives.engine_for("partition"), chainer=FirstChoice(HillClimbing.window)
        ),
        "Every pair above 0: the transitive closure": no_negatives.engine_for("partition"),
        "Negative weights, and a search of patience 1": replace(weighed, chainer=HillClimbing(patience=1)),
        "Patience 5": weighed,
    }


def combining(settings):
    """`settings` has a model and the documents to report on, by a column's heading."""
    columns = []
    for model, report in settings.values():
        found = {name: overlaps(engine, report) for name, engine in steps(model).items()}
        pair = found["Patience 5"], found["Fixed order"]
        column = {name: brief(each) for name, each in found.items()}
        for name, part in (("precision", "precision"), ("recall", "recall"), ("F", "f1")):
            column[f"Last row less first: {name}"] = lead(*(muc_measure(each, part) for each in pair))
        weights = model.entropy_scorer().weights
        columns.append(column | {"Rules with a negative weight": f"{(weights < 0).sum()} of {len(weights)}"})
    publish(PAGE, "combining", ["", *settings], [(name, *(each[name] for each in columns)) for name in columns[0]])


def other_readings():
    """The paper's seeds, each time with one part of our reading undone."""

    def changed(conditions):
        return [
            replace(seed, conditions=parse_conditions(conditions[seed.name[9:]]))
            if seed.name[9:] in conditions
            else seed
            for seed in PAPER_SEEDS
        ]

    always = {
        name: "anaphor_level=" + level + " and nearest_agreeing=first"
        for name, level in (("agreement of a pronoun", "pronoun"), ("agreement of a noun", "nominal"))
    }
    return {
        "Filters 1 and 2, as we read them": PAPER_SEEDS,
        "Aliases and acronyms without their conditions": changed(
            {"name alias": "alias=part|same and same_text=no", "acronym": "acronym=yes"}
        ),
        "Filter 2 also for solved anaphors": changed(always),
        "No adjunct may be added to the same head": [seed for seed in PAPER_SEEDS if "more adjuncts" not in seed.name],
    }


def readings(sets):
    rows = []
    for name, seeds in other_readings().items():
        row = [name]
        for each in sets.values():
            model = CocktailModel(rules=list(map(str, mine_rules(each.train, seeds))), obeys_constraints=False)
            row.append(brief(overlaps(model.engine(), each.report)))
        rows.append(row)
    publish(PAGE, "readings", ["", *sets], rows)


def shipped(data, sets):
    """The default model's engine as it ships. GUM's key mentions are handed to the resolver, as a caller would."""
    rows = []
    reports = {name: each.report for name, each in sets.items()}
    reports["GUM"] = replace(reports["GUM"], texts=analysed(data, "gum", "gum", "test", "key").texts)
    for name, report in reports.items():
        scheme = report.corpus.scheme
        engines = {"Head word": HEAD_WORD, "`rules`": Resolver("rules", scheme=scheme).engine}
        engines["`cocktail`"] = Resolver("cocktail", scheme=scheme).engine
        model = CocktailModel.read(engine_file(SHIPPED, "cocktail", scheme))
        if model.without_singletons:
            engines["`cocktail`, with only its usual rules"] = model.model_copy(
                update={"without_singletons": None}
            ).engine()
        for title, engine in engines.items():
            found = overlaps(engine, report)
            cells = [with_interval(muc_measure(found, part)) for part in ("precision", "recall", "f1")]
            rows.append((name, title, *cells, with_interval(conll(found))))
    publish(PAGE, "shipped", ["Corpus", "Engine", "MUC precision", "MUC recall", "MUC F", "CoNLL F1"], rows)


def main():
    arguments = parser(__doc__)
    arguments.add_argument("--only", choices=["paper", "shipped"], help="the tables of the paper's rules, or of ours")
    options = arguments.parse_args()
    sets = labelled_sets(options.data)
    if options.only != "shipped":
        links(sets)
        knowledge()
        readings(sets)
        whole = labelled_sets(options.data, singletons=True)
        columns = sets | {f"{name}, with singletons": whole[name] for name in ("TNE", "GUM")}
        combining({name: (train_paper(each.train, each.tune)[0], each.report) for name, each in columns.items()})
    if options.only != "paper":
        shipped(options.data, sets)


if __name__ == "__main__":
    main()
