"""The tables of docs/speed.md on whole novels: main characters, and each excerpt within its novel."""

import json
from collections import Counter, defaultdict
from dataclasses import replace
from itertools import combinations
from pathlib import Path

from common import parser, publish

from antecede import Resolver
from antecede.corpora.annotation import AnnotatedEntity, AnnotatedMention
from antecede.corpora.catalogue import open_corpora
from antecede.files import read_text
from antecede.metrics.matching import Setting
from antecede.metrics.scorer import conll_f1

LISTS = json.loads(Path(__file__).with_name("characters.json").read_text())["novels"]


def characters(document, lists):
    bearers = defaultdict(Counter)
    for mention in document.all_mentions:
        bearers[" ".join(mention.text.split()).removesuffix("'s").removesuffix("’s")][mention.entity_id] += 1

    def main_entity(names):
        counts = sum((bearers[name] for name in names), Counter())
        return (*counts.most_common(1)[0], counts.total()) if counts else (names[0], 0, 0)

    found = {names[0]: main_entity(names) for names in lists["characters"]}
    merged = [(one, other) for one, other in combinations(found, 2) if found[one][0] == found[other][0]]
    merged += [(one, other) for one, other in lists["apart"] if main_entity([one])[0] == main_entity([other])[0]]
    shares = {name: 100 * together / max(1, total) for name, (_, together, total) in found.items()}
    overall = 100 * sum(each[1] for each in found.values()) / sum(each[2] for each in found.values())
    split = ", ".join(f"{name} {share:.0f}" for name, share in shares.items() if share < 90)
    return len(found), overall, split or "none", ", ".join(map(" = ".join, merged)) or "none"


def within(gold, document, offset):
    """The document's entities, cut to the excerpt that starts at the offset."""
    spans = ([(m.start - offset, m.end - offset) for m in entity.mentions] for entity in document.entities)
    inside = (
        [AnnotatedMention((span,)) for span in each if span[0] >= 0 and span[1] <= len(gold.text)] for each in spans
    )
    return gold, replace(gold, entities=[AnnotatedEntity(str(id), found) for id, found in enumerate(inside) if found])


if __name__ == "__main__":
    arguments = parser(__doc__)
    arguments.add_argument("--listed-only", action="store_true", help="only the three novels with lists of characters")
    options = arguments.parse_args()
    folder, resolver = options.data / "corpora" / "litbank", Resolver(scheme="litbank", singletons=True)
    rows, alone, in_novel = [], [], []
    for gold in open_corpora(folder, "dev")[0].documents:
        if gold.id in LISTS or not options.listed_only:
            novel = resolver(read_text(folder / "original" / f"{gold.id}.txt"))
            alone.append(within(gold, resolver(gold.text), 0))
            in_novel.append(within(gold, novel, novel.text.index(gold.text)))
            rows += (
                [(gold.id.partition("_")[2].replace("_", " ").title(), *characters(novel, LISTS[gold.id]))]
                if gold.id in LISTS
                else []
            )
    publish(
        "speed.md",
        "characters",
        ["Novel", "Characters", "Name mentions in their character's entity, %", "Below 90%", "Merged"],
        rows,
    )
    scores = [(len(alone), *(100 * conll_f1(pairs, Setting()) for pairs in (alone, in_novel)))]
    publish("speed.md", "excerpts", ["Excerpts", "CoNLL F1 alone", "Within the whole novel"], scores)
