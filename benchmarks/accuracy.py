"""The tables of docs/accuracy.md and the model card: every engine on the test splits, and what int8 costs."""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from common import analysed, figures, parser, publish

from antecede import Resolver
from antecede.analysis.analyser import load_tokenizer
from antecede.config import SHIPPED, ModelConfig
from antecede.evaluation.labelled import label
from antecede.evaluation.report import Report
from antecede.training.card import markdown_table

PAGE = "accuracy.md"
WHOLE = [("gum", "gum"), ("litbank", "litbank"), ("gum", "ontonotes")]
CLASSICAL = ["maxent", "cocktail", "rules"]


def engines(data):
    reports = {engine: Report() for engine in ["neural", *CLASSICAL]}
    for name, scheme in [*WHOLE, ("gap", "gum"), ("winobias", "gum")]:
        test = analysed(data, name, scheme, "test")
        runs = [test.texts]
        runs += [label(test.resolver, test.corpus.documents, speakers=True)] if (name, scheme) == WHOLE[0] else []
        for engine, report in reports.items():
            resolver = Resolver(engine, scheme=scheme, singletons=True)
            for texts in runs:
                report.add(resolver, test.corpus, texts, by_genre=(name, scheme) == WHOLE[0])
    rows = [
        (
            first.corpus.removesuffix(" test"),
            first.measure,
            first.setting.removeprefix("raw text").strip(",; "),
            *(row.value for row in same),
        )
        for same in zip(*(report.rows for report in reports.values()), strict=True)
        for first in same[:1]
    ]
    headings = ["Corpus", "Measure", "Setting", *reports]
    plain = [row for row in rows if "speakers" not in row[2]]
    main = [
        row
        for row in rows
        if row[1] == "CoNLL F1" or row[0] in ("GAP", "WinoBias") or (row in plain and "speaker" in row[1])
    ]
    publish(PAGE, "coreference", headings, main)
    headline = [row[:4] for row in plain if row in main or row[2].startswith("linked")]
    genres = [(row[1][10:], *row[3:]) for row in plain if row[1].startswith("CoNLL F1, ")]
    complete_card(
        scores=markdown_table(["Corpus", "Measure", "Setting", "%"], headline),
        genres=markdown_table(["Genre", *reports], genres),
        cases=cases(data),
    )
    publish(PAGE, "syntax", ["Measure", "F1"], [(row[1], row[3]) for row in plain if row[2] == "F1 over words"])
    for table, setting in (("confidence", "linked"), ("rewriting", "threshold")):
        publish(
            PAGE,
            table,
            ["Corpus", "Measure", *reports],
            [(*row[:2], *row[3:]) for row in plain if row[2].startswith(setting)],
        )
    curves = reports["neural"].curves
    steps = [
        (f"{t}", *(f"{100 * c.at(t)[0]:.1f} / {100 * c.at(t)[1]:.1f}" for c in curves.values()))
        for t in (0, 0.3, 0.5, 0.7, 0.8, 0.9)
    ]
    publish(PAGE, "curve", ["Threshold", *curves], steps)


def cases(data):
    command = [sys.executable, data / "cases" / "check.py", "--links-only"]
    last_line = subprocess.run(command, capture_output=True, text=True, check=False).stdout.splitlines()[-1]
    return last_line.removesuffix(" cases right")


def complete_card(**figures):
    """Add the test scores and the weaknesses to the card that training wrote."""
    card, sections = SHIPPED / "README.md", Path(__file__).with_name("card_sections.md").read_text("utf-8")
    trained = card.read_text("utf-8").partition("\n" + sections.partition("\n")[0])[0]
    card.write_text(f"{trained}\n{sections.format(**figures)}", "utf-8")


def quantisation(data, checkpoint):
    import torch

    from antecede.training.neural.export import export, load_network

    config = ModelConfig.read(SHIPPED / "config.json")
    network = load_network(SHIPPED, config)
    rows = [("The shipped int8 model", *(figures(analysed(data, *each, "test"))["CoNLL F1"] for each in WHOLE))]
    for name in ["The shipped folder, loaded back into PyTorch", *["Float weights, before export"] * bool(checkpoint)]:
        if name.startswith("Float"):
            network.load_state_dict(torch.load(checkpoint, weights_only=True)["network"])
        with tempfile.TemporaryDirectory() as folder:
            shutil.copytree(SHIPPED, folder, dirs_exist_ok=True)
            export(network, config, load_tokenizer(SHIPPED), Path(folder), int8=False)
            rows.append((name, *(figures(analysed(data, *each, "test", model=folder))["CoNLL F1"] for each in WHOLE)))
    publish(
        PAGE,
        "quantisation",
        ["Weights", "GUM", "LitBank", "OntoGUM"],
        [(name, *(f"{v:.2f}" for v in values)) for name, *values in rows],
    )


if __name__ == "__main__":
    arguments = parser(__doc__)
    arguments.add_argument("part", choices=["engines", "quantisation"])
    arguments.add_argument("--checkpoint", type=Path, help="a copy of training's last checkpoint.pt, for the float row")
    options = arguments.parse_args()
    engines(options.data) if options.part == "engines" else quantisation(options.data, options.checkpoint)
