"""The tables of docs/speakers.md: speakers and narrators in whole novels, and what each step is worth."""

from collections import Counter
from dataclasses import replace
from statistics import fmean

import numpy as np
from cached_scorer import CachedScorer
from common import analysed, parser, publish
from novels import cast_f1, read_novels, speaker_accuracy, speaker_verdicts

from antecede import Known, Resolver
from antecede.analysis.supplied import Supplied
from antecede.characters.people import people_of
from antecede.characters.second_pass import STEPS
from antecede.files import read_text

MODELS = ("default", "large")
FIRST_PERSON = {
    "Great Expectations": "1400_great_expectations",
    "The Circular Staircase": "434_the_circular_staircase",
    "The Prisoner of Zenda": "95_the_prisoner_of_zenda",
    "King Solomon's Mines": "2166_king_solomons_mines",
}
KINDS = {"Explicit": "Tag with a name", "Anaphoric": "Other tag", "Implicit": "No tag"}


def figures(verdicts):
    """Takes each novel's verdicts."""
    every = sorted((verdict for novel in verdicts for verdict in novel), key=lambda verdict: -verdict.confidence)
    bins = np.array_split(np.array([(verdict.confidence, verdict.is_right) for verdict in every]), 10)
    shares = [
        fmean(fmean(verdict.is_right for verdict in novel) for novel in verdicts),
        min(fmean(verdict.is_right for verdict in novel) for novel in verdicts),
        *(fmean(verdict.is_right for verdict in every if verdict.kind == kind) for kind in KINDS),
        fmean(verdict.is_right for verdict in every[: len(every) // 2]),
        fmean(abs(each[:, 0].mean() - each[:, 1].mean()) for each in bins),
    ]
    return [100 * share for share in shares]


def speakers(data):
    rows = []
    for model in MODELS:
        resolver, alone, with_cast = Resolver(scheme="litbank", model=model), [], []
        for novel in read_novels(data):
            cast = [Known(name, aliases=aliases, type="person") for name, aliases in novel["cast"].items()]
            alone.append(speaker_verdicts(novel, resolver(novel["text"])))
            with_cast.append(speaker_verdicts(novel, resolver(novel["text"], known=cast, narrator=novel["narrator"])))
        rows += [(f"`{model}`", *figures(alone)), (f"`{model}`, given the cast", *figures(with_cast))]
    headings = ["Model", "Mean", "Worst novel", *KINDS.values(), "Most confident half", "Calibration error"]
    publish("speakers.md", "speakers", headings, rows)


def narrators(data):
    rows = {title: [] for title in FIRST_PERSON}
    for model in MODELS:
        resolver = Resolver(scheme="litbank", model=model)
        for title, name in FIRST_PERSON.items():
            text = read_text(data / "corpora" / "litbank" / "original" / f"{name}.txt")
            analysis = resolver.analyse(text, Supplied())
            document, people = resolver.link(text, analysis), people_of(analysis)
            spans = {analysis.mentions.spans[each] for each in np.flatnonzero(people.is_i & people.is_narration)}
            own = (each for each in document.all_mentions if (each.start, each.end) in spans)
            [(narrator, count)] = Counter(document.entity_of(each).id for each in own).most_common(1)
            called = next(entity.name for entity in document.all_entities if entity.id == narrator)
            rows[title] += [100 * count / len(spans), called]
    headings = ["Novel", *(heading for model in MODELS for heading in (f"`{model}`, %", "Its name"))]
    publish("speakers.md", "narrators", headings, [(title, *row) for title, row in rows.items()])


def steps(data):
    dev = analysed(data, "litbank", "litbank", "dev")
    resolver = dev.resolver
    shipped = replace(resolver.engine, scorer=CachedScorer(resolver.engine.scorer))
    trials = {"All": STEPS, **{f"Without {step}": tuple(each for each in STEPS if each != step) for step in STEPS}}
    engines = {name: replace(shipped, steps=own) for name, own in (trials | {"None": ()}).items()}
    scores = {name: [] for name in engines}
    for novel in read_novels(data):
        analysis = resolver.analyse(novel["text"], Supplied())
        for name, engine in engines.items():
            document = resolver.link(novel["text"], analysis, engine)
            scores[name].append((speaker_accuracy(novel, document), cast_f1(novel, document)))
    rows = [
        (
            name,
            *(100 * np.mean(scores[name], axis=0)).tolist(),
            100 * dev.f1(engine.scorer, lambda analysis, _, engine=engine: engine.chain(analysis)),
        )
        for name, engine in engines.items()
    ]
    publish("speakers.md", "steps", ["Steps", "Speakers", "Cast", "LitBank"], rows)


if __name__ == "__main__":
    parts = {part.__name__: part for part in (speakers, narrators, steps)}
    arguments = parser(__doc__)
    arguments.add_argument("--only", choices=parts, action="append")
    options = arguments.parse_args()
    for name in options.only or parts:
        parts[name](options.data)
