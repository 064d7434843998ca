"""Runs in fastcoref's own environment: `prepare FOLDER`, or `time FOLDER TEXTS.json`, which prints seconds."""

import json
import sys
import time
from pathlib import Path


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


def measure(folder, file):
    import spacy
    from fastcoref import FCoref

    model = FCoref(folder, device="cpu", nlp=spacy.blank("en"), enable_progress_bar=False)
    sets, seconds = json.loads(Path(file).read_text()), {}
    model.predict(["Ana said that she would come. " * 50] * 4 if sets else ["Ana said that she would come."])
    for name, texts in sets.items():
        started = time.perf_counter()
        model.predict(texts)
        seconds[name] = time.perf_counter() - started
    print(json.dumps(seconds))


if __name__ == "__main__":
    {"prepare": prepare, "time": measure}[sys.argv[1]](*sys.argv[2:])
