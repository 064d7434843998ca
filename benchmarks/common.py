"""What the benchmarks share: where the data is, and writing their tables into the docs."""

import argparse
import gzip
import hashlib
import json
import os
import pickle
import re
from dataclasses import replace
from itertools import accumulate
from pathlib import Path

from antecede import Resolver
from antecede.analysis.result import Analysis
from antecede.corpora.annotation import Coverage
from antecede.corpora.catalogue import Corpus, open_corpora
from antecede.evaluation.labelled import LabelledText, label
from antecede.evaluation.pronoun_sets import pronoun_scores
from antecede.evaluation.report import Report
from antecede.metrics.partitions import percent
from antecede.training.card import markdown_table
from antecede.training.engine_scores import conll_f1
from antecede.training.significance import interval
from antecede.training.tuning import DevSet

ROOT = Path(__file__).parents[1]
# A folder of your own in which analyses are pickled, so that each is made once. Empty it when analysis changes.
CACHE = os.environ.get("ANTECEDE_CACHE")
THREADS = int(os.environ.get("ANTECEDE_THREADS", "0")) or None
TNE_TUNING = 300  # documents
DEV_SETS = [("gum", "gum"), ("litbank", "litbank"), ("gap", "gum"), ("winobias", "gum")]
DEV_HEADINGS = ["GUM", "LitBank", "GAP", "WinoBias", "Stereotype lead"]


def parser(description):
    made = argparse.ArgumentParser(description=description)
    default = os.environ.get("ANTECEDE_DATA")
    made.add_argument("--data", type=Path, default=default, required=not default, help="the folder that holds corpora/")
    return made


def analysed(data, name, scheme, split, given="system", model=None):
    [corpus] = open_corpora(data / "corpora" / name, split, scheme)
    return _analysed(corpus, given, model)


def tne(data, part, given="spans", words=None, model=None):
    """A part of TNE with its mentions given, among which every link is marked.

    Args:
        data: The folder that holds corpora/.
        part: "dev" is for reporting. "tune", for choosing settings, is the last 300 documents of the train split, and
            "train" is the rest.
        given: "spans", or "key" to leave out the singletons.
        words: Take only the first documents, up to about this many words.
        model: Supplies the syntax, and the types and levels that TNE lacks.
    """
    [corpus] = open_corpora(data / "corpora/more-gold/tne-dev.jsonl.gz", "dev" if part == "dev" else "train")
    kept = {"train": slice(-TNE_TUNING), "tune": slice(-TNE_TUNING, None), "dev": slice(None)}[part]
    documents = [replace(document, coverage=Coverage.WHOLE) for document in corpus.documents[kept]]
    if words:
        totals = accumulate(len(document.text.split()) for document in documents)
        documents = [document for document, total in zip(documents, totals, strict=True) if total <= words]
    return _analysed(replace(corpus, documents=documents), given, model)


def _analysed(corpus, given, model):
    resolver = Resolver(scheme=corpus.scheme, singletons=True, model=model, threads=THREADS)
    texts = _label_once(resolver, corpus.documents, given) if CACHE else label(resolver, corpus.documents, given)
    documents = [text.document for text in texts]
    return DevSet(resolver, Corpus(corpus.name, corpus.scheme, documents, split=corpus.split), texts)


def _label_once(resolver, documents, given):
    folder = Path(CACHE, f"{resolver.analyser.config.fitted_to}-{resolver.scheme}-{given}")
    folder.mkdir(parents=True, exist_ok=True)
    texts = []
    for document in documents:
        path = folder / hashlib.sha256(f"{document.id} {document.text}".encode()).hexdigest()[:24]
        if not path.exists():
            unfinished = path.with_suffix(f".{os.getpid()}")
            unfinished.write_bytes(pickle.dumps(label(resolver, [document], given)[0]))
            unfinished.replace(path)
        stored = pickle.loads(path.read_bytes())
        analysis = Analysis(stored.analysis.mentions, text=document.text, letters=stored.analysis.letters)
        texts.append(LabelledText(replace(document, entities=stored.document.entities), analysis))
    return texts


def with_interval(measure):
    """As "62.3 (60.1 to 64.0)": a percentage with its 95% interval, from resampling the documents."""
    return "{:.1f} ({:.1f} to {:.1f})".format(*(100 * each for each in interval(measure)))


def lead(measure, baseline):
    """As "+1.3 (-0.2 to +2.9)": the points by which a measure leads a baseline on the same documents."""
    return "{:+.1f} ({:+.1f} to {:+.1f})".format(*(100 * each for each in interval(measure, baseline)))


def figures(dev, engine=None):
    """Each measure's figure under the corpus's main setting."""
    dev.resolver.engine = engine or dev.resolver.engine
    report = Report()
    report.add(dev.resolver, dev.corpus, dev.texts)
    return {row.measure: row.value for row in reversed(report.rows)}


def headline(dev, engine=None):
    """A corpus's figures under DEV_HEADINGS."""
    engine = engine or dev.resolver.engine
    if dev.corpus.complete:
        return [100 * conll_f1(engine, dev)]
    results = [(text.document, dev.resolver.link(text.document.text, text.analysis, engine)) for text in dev.texts]
    shown = ("F1", "accuracy", "lead of stereotyped sentences")
    return [percent(value) for measure, value in pronoun_scores(results).items() if measure in shown]


def unlabelled(data, *genres):
    for genre in genres:
        with gzip.open(data / "corpora" / "unlabelled" / f"{genre}.jsonl.gz", "rt", encoding="utf-8") as lines:
            yield from (json.loads(line)["text"] for line in lines)


def publish(page, name, headings, rows):
    """Print a table, and put it between its markers in a page of the docs."""
    table = markdown_table(headings, rows)
    print(table, flush=True)
    path = ROOT / "docs" / page
    marked = re.compile(rf"(?s)(<!-- table {name} -->\n).*?(<!-- end -->)")
    path.write_text(marked.sub(lambda match: match[1] + table + match[2], path.read_text("utf-8")), "utf-8")
