"""The cards of the two models, and the published scores that stand beside ours."""

import re
from pathlib import Path

from common import ROOT

from antecede.models.config import ModelConfig
from antecede.models.locations import SHIPPED
from antecede.training.card import markdown_table, sources_table

FOLDERS = {"default": SHIPPED, "large": ROOT / "models" / "large" / "antecede_large"}
# The best that we found for each of our measures: its score, its system and its address. A star: read second-hand.
PUBLISHED = {
    ("GUM", "head match, no singletons"): ("76.1\\*", "CorPipe ensemble", "https://arxiv.org/abs/2509.17796"),
    ("LitBank", "exact spans, singletons kept"): ("80.2\\*", "longdoc", "https://github.com/shtoshni/fast-coref"),
    ("OntoGUM", "exact spans, no singletons"): ("68.2\\*", "MTL-coref", "https://arxiv.org/abs/2309.11582"),
    ("GAP", "F1"): ("92.5", "GREP, built for GAP alone", "https://github.com/sattree/gap"),
    ("WinoBias", "accuracy"): ("85.1\\*", "LingMess", "https://github.com/shon-otmazgin/lingmess-coref"),
}
MS_MARCO = (
    "e5-small-v2's own training included MS MARCO, whose terms allow non-commercial research only. Microsoft, which "
    "publishes both, releases the encoder under MIT."
)
FACTS = {
    "default": {
        "root": "../../../",
        "parameters": 31,
        "further": "It began as release 0.3.0's model, which a RoBERTa-base teacher had taught on some of the same "
        "sources. It was\ntaught for as long again, and is the mean of its weights before and after that second run.\n"
        "Last, `antecede train --prune` removed about a fifth of its heads and units, and taught the rest on 2 million "
        "words\nto do as the whole had.\n",
        "ms_marco": f"{MS_MARCO} The large model is not built on e5-small-v2.",
    },
    "large": {
        "root": "../../../",
        "parameters": 127,
        "further": "",
        "ms_marco": f"{MS_MARCO} It is the default model's encoder, and not this one's: it only chose the "
        "candidate mentions on which this model and the teachers were trained.",
    },
}


def best_published(corpus, measure, setting):
    found = PUBLISHED.get((corpus, setting if measure == "CoNLL F1" else measure))
    return f"{found[0]}, [{found[1]}]({found[2]})" if found else ""


def write_card(name, scores, genres, cases):
    """`scores` has rows of corpus, measure, setting and figure; `genres`, of genre and figure."""
    config = ModelConfig.read(FOLDERS[name] / "config.json")
    blocks = re.findall(r"(?s)<!-- rebuilds ([\w ]+) -->\n```sh\n(.*?)```", (ROOT / "docs" / "recipe.md").read_text())
    card = Path(__file__).with_name("model_card.md").read_text("utf-8")
    card = card.format(
        name=name,
        encoder=config.encoder,
        commands="".join(block for models, block in blocks if name in models.split()).strip(),
        scores=markdown_table(
            ["Corpus", "Measure", "Setting", "Ours", "Best published"],
            [(*row, best_published(*row[:3])) for row in scores],
        ),
        genres=markdown_table(["Genre", "F1"], genres),
        cases=cases,
        sources=sources_table(config.sources),
        **FACTS[name],
    )
    (FOLDERS[name] / "README.md").write_text(card, "utf-8")
