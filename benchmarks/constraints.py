"""The table of docs/constraints.md: what each constraint is worth, on dev data, whole novels and chats."""

from dataclasses import replace
from itertools import islice
from statistics import fmean

from cached_scorer import CachedScorer
from common import analysed, parser, publish, unlabelled
from novels import b_cubed_f1, cast_f1, read_novels, speaker_accuracy

from antecede import Resolver
from antecede.analysis.supplied import Supplied
from antecede.chaining.constraints import CONSTRAINTS
from antecede.evaluation.pronoun_sets import pronoun_scores

WHOLE = {"GUM": ("gum", "gum"), "LitBank": ("litbank", "litbank"), "OntoGUM": ("gum", "ontonotes")}
CHATS, CHAT_CHARACTERS = 12, 6000


class Trial:
    """One model's analyses, to be chained again and again."""

    def __init__(self, data, model):
        self.whole = {name: analysed(data, *each, "dev", model=model) for name, each in WHOLE.items()}
        self.gap, self.winobias = (analysed(data, name, "gum", "dev", model=model) for name in ("gap", "winobias"))
        self.resolvers = {dev.corpus.scheme: dev.resolver for dev in self.whole.values()}
        self.resolvers["maxent"] = Resolver("maxent", singletons=True, model=model)
        for resolver in self.resolvers.values():
            resolver.engine = replace(resolver.engine, scorer=CachedScorer(resolver.engine.scorer))
        read_novel, read_chat = self.resolvers["litbank"].analyse, self.resolvers["gum"].analyse
        self.novels = [(novel, read_novel(novel["text"], Supplied())) for novel in read_novels(data)]
        self.chats = [read_chat(text[:CHAT_CHARACTERS], Supplied()) for text in islice(unlabelled(data, "chat"), CHATS)]

    def figures(self, constraints):
        engines = {name: replace(each.engine, constraints=constraints) for name, each in self.resolvers.items()}

        def pronouns(dev, name):
            link = self.resolvers[name].link
            return pronoun_scores([(t.document, link(t.document.text, t.analysis, engines[name])) for t in dev.texts])

        figures = {}
        for name, dev in self.whole.items():
            engine = engines[dev.corpus.scheme]
            figures[name] = dev.f1(engine.scorer, lambda analysis, _, engine=engine: engine.chain(analysis))
        figures["GAP"] = pronouns(self.gap, "gum")["F1"]
        figures["WinoBias"] = pronouns(self.winobias, "gum")["accuracy"]
        link = self.resolvers["litbank"].link
        novels = [(novel, link(novel["text"], analysis, engines["litbank"])) for novel, analysis in self.novels]
        figures["Speakers"] = fmean(speaker_accuracy(*each) for each in novels)
        figures["Cast"] = fmean(cast_f1(*each) for each in novels)
        figures["Chats"] = fmean(chat_f1(engines["gum"].chain(analysis)) for analysis in self.chats)
        figures["WinoBias, maxent"] = pronouns(self.winobias, "maxent")["accuracy"]
        return {name: 100 * figure for name, figure in figures.items()}


def chat_f1(chains):
    speakers = chains.analysis.speech.labelled_participant.tolist()
    return b_cubed_f1(cell for cell in zip(speakers, chains.entity_of, strict=True) if cell[0] >= 0)


def worth(trial):
    """Each row's figures: those with everything, and then how far each falls without a part."""
    whole = trial.figures(CONSTRAINTS)
    without = {c.name: trial.figures(tuple(other for other in CONSTRAINTS if other is not c)) for c in CONSTRAINTS}
    without["All of these, and the second pass"] = trial.figures(())
    rows = {"The score with all": {column: f"{figure:.1f}" for column, figure in whole.items()}}
    for name, figures in without.items():
        gains = {column: round(whole[column] - figure, 1) for column, figure in figures.items()}
        rows[name] = {column: f"{gain:+.1f}" if gain else "0" for column, gain in gains.items()}
    return rows


if __name__ == "__main__":
    table = worth(Trial(parser(__doc__).parse_args().data, "default"))
    rows = [(name, *figures.values()) for name, figures in table.items()]
    publish("constraints.md", "worth", ["Constraint", *table["The score with all"]], rows)
