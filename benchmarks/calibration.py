"""Refits the default engine's confidence on the dev splits, and writes it into the shipped models' config.json."""

from dataclasses import replace

from common import analysed, parser

from antecede.evaluation.report import rewriting_curve
from antecede.models.config import ModelConfig
from antecede.models.locations import find_model
from antecede.training.calibration import calibrate, calibrate_names

DEV_SETS = [("gum", "gum"), ("gum", "ontonotes"), ("litbank", "litbank")]


def refit(data, model, fit):
    path = find_model(model) / "config.json"
    config = ModelConfig.read(path)
    for name, scheme in DEV_SETS:
        dev = analysed(data, name, scheme, "dev", model=model)
        confidence = config.schemes[scheme].confidence = fit(dev.resolver, dev.resolver.engine, dev.corpus, dev.texts)
        engine = replace(dev.resolver.engine, confidence=confidence)
        results = [(text.document, dev.resolver.link(text.document.text, text.analysis, engine)) for text in dev.texts]
        right, replaced = rewriting_curve(dev.corpus, results).at(confidence.rewrite_threshold)
        print(f"{model}, {scheme}: at {confidence.rewrite_threshold}, {right:.1%} right and {replaced:.1%} replaced")
    config.write(path)


if __name__ == "__main__":
    options = parser(__doc__)
    options.add_argument("models", nargs="*", default=["default", "large"])
    options.add_argument("--names-only", action="store_true", help="keep the confidence of links as it is")
    arguments = options.parse_args()
    for model in arguments.models:
        refit(arguments.data, model, calibrate_names if arguments.names_only else calibrate)
