"""The table of docs/training.md on training from corrections, which are simulated from GUM's annotation.

The genre's texts forbid commercial use, so the shipped weights never saw them, and the result is not for shipping.
"""

import json
from dataclasses import replace
from pathlib import Path

from common import THREADS, analysed, figures, parser, publish
from own_data import run

from antecede import Resolver
from antecede.corpora.catalogue import open_all, open_corpora
from antecede.evaluation.labelled import UNLABELLED, GoldIndex, label
from antecede.evaluation.report import Report
from antecede.evaluation.results import gold_entity
from antecede.training.tuning import DevSet

TAUGHT, REVIEWED = 10, 40  # documents that are trained on; decisions that are looked at in each document


def place(mention):
    if mention is None:
        return None
    head = [mention.head_start, mention.head_end]
    return {"start": mention.start, "end": mention.end, "text": mention.text, "head": head}


def stand_in(earlier):
    """The mention by which the page names an entity: its nearest name, or else description, or else pronoun."""
    return min(reversed(earlier), key=lambda each: ("name", "nominal", "pronoun").index(each.level), default=None)


def review(gold, document):
    """What someone who knows the annotation does with the page's queue: confirm, move or remove each mention."""
    index, mentions = GoldIndex(gold), document.all_mentions
    truth = {mention: gold_entity(index, document, mention) for mention in mentions}
    queue = [
        number
        for number, record in enumerate(document.records)
        if record.antecedent is not None or mentions[number].level != "nominal"
    ]
    for number in sorted(queue, key=lambda number: mentions[number].confidence)[:REVIEWED]:
        mention, earlier = mentions[number], mentions[:number]
        shown = stand_in([each for each in earlier if each.entity_id == mention.entity_id])
        right = stand_in([each for each in earlier if truth[each] == truth[mention]])
        if truth[mention] == UNLABELLED:
            yield {"kind": "remove", "mention": place(mention)}
        elif shown == right or (shown and truth[shown] == truth[mention]):
            yield {"kind": "confirm", "mention": place(mention), "to": place(shown)}
        else:
            yield {"kind": "move", "mention": place(mention), "to": place(right), "away_from": place(shown)}


def save_review(documents, path):
    resolver = Resolver(singletons=True, threads=THREADS)
    corrections = [{"document": gold.id, **each} for gold in documents for each in review(gold, resolver(gold.text))]
    texts = [{"id": gold.id, "scheme": "gum", "text": gold.text} for gold in documents]
    path.write_text(json.dumps({"format": 1, "documents": texts, "corrections": corrections}), "utf-8")
    print(f"{path}: {len(corrections)} corrections")


def of_genre(data, genre):
    splits = [
        open_corpora(data / "corpora" / "gum", each, "gum", any_licence=True)[0] for each in ("train", "dev", "test")
    ]
    return replace(splits[0], documents=[each for split in splits for each in split.documents if each.group == genre])


def scores(model, work, unseen):
    """The judgements met in each file, and the CoNLL F1 of the documents that training did not see."""
    resolver = Resolver(singletons=True, model=model, threads=THREADS)
    met = []
    for name in ("taught.json", "unseen.json"):
        [corpus], report = open_all([work / name], "test", None), Report()
        texts = label(resolver, corpus.documents)
        report.add(resolver, corpus, texts)
        print(*report.rows, sep="\n")
        met.append(report.rows[0].value)
    annotated = [replace(text, document=gold) for text, gold in zip(texts, unseen.documents, strict=True)]
    return [*met, figures(DevSet(resolver, unseen, annotated))["CoNLL F1"]]


if __name__ == "__main__":
    arguments = parser(__doc__)
    arguments.add_argument("--work", type=Path, default=Path("runs/corrections"))
    given, for_the_command = arguments.parse_known_args()
    given.work.mkdir(parents=True, exist_ok=True)
    guides = of_genre(given.data, "whow")
    others = replace(guides, documents=guides.documents[TAUGHT:])
    save_review(guides.documents[:TAUGHT], given.work / "taught.json")
    save_review(others.documents, given.work / "unseen.json")
    run(given.work / "model", "train", given.work / "taught.json", *for_the_command)
    rows = []
    for name, model in {"default": None, "After training": given.work / "model"}.items():
        elsewhere = figures(analysed(given.data, "litbank", "litbank", "dev", model=model))["CoNLL F1"]
        rows.append((name, *scores(model, given.work, others), elsewhere))
    headings = ["Model", "Judgements met, taught guides", "Judgements met, other guides", "CoNLL F1, other guides"]
    publish("training.md", "corrections", [*headings, "CoNLL F1, LitBank dev"], rows)
