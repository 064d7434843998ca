"""Runs in fastcoref's own environment: `prepare FOLDER`, or `time FOLDER TIMER SIZE...`, which prints its rates."""

import json
import sys
from pathlib import Path

from timing import Timer


def prepare(folder):
    """The released weights if they download. Otherwise the same network untrained, which runs at the same speed."""
    from fastcoref.coref_models.modeling_fcoref import FCorefModel
    from transformers import AutoConfig, AutoTokenizer

    name = "biu-nlp/f-coref"
    try:
        config = AutoConfig.from_pretrained(name)
    except OSError:
        name = "distilbert/distilroberta-base"
        config = AutoConfig.from_pretrained(name)
        config.coref_head = {
            "ffnn_size": 1024,
            "top_lambda": 0.25,
            "max_span_length": 30,
            "max_segment_len": 512,
            "dropout_prob": 0.3,
        }
    FCorefModel.from_pretrained(name, config=config).save_pretrained(folder)
    AutoTokenizer.from_pretrained(name).save_pretrained(folder)
    Path(folder, "origin").write_text(name)


def measure(folder, timer, *sizes):
    import spacy
    from fastcoref import FCoref

    model = FCoref(folder, device="cpu", nlp=spacy.blank("en"), enable_progress_bar=False)
    model.predict(["Ana said that she would come."])
    timer = Timer(**json.loads(timer))
    print(json.dumps([timer.rates(model.predict, int(size)) for size in sizes]))


if __name__ == "__main__":
    {"prepare": prepare, "time": measure}[sys.argv[1]](*sys.argv[2:])
