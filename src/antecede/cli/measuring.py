"""score and evaluate."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

from typer import Argument, Option

from antecede.cli import options
from antecede.cli.console import complain, print_table, progress
from antecede.cli.plot import plot_curves
from antecede.errors import InputError

if TYPE_CHECKING:
    from antecede.corpora.annotation import AnnotatedText


class _BadFiles:
    """Reports each file or line that cannot be read, while the others are scored."""

    def __init__(self) -> None:
        self.count = 0

    def report(self, error: InputError) -> None:
        complain(error)
        self.count += 1

    def status(self) -> int:
        if self.count:
            complain("the scores lack what could not be read")
        return 1 if self.count else 0


def score(
    key: Annotated[Path, Argument(help="The gold file or folder, or saved corrections.")],
    response: Annotated[Path, Argument(help="The system's, in any format that Antecede reads or writes.")],
    match: Annotated[Literal["exact", "partial", "head", "min", "craft"], Option(help="How mentions match.")] = "exact",
    singletons: Annotated[bool, Option(help="Count entities that are mentioned once.")] = True,
    zeros: Annotated[Literal["dependent", "linear", "dropped"], Option(help="How empty nodes match.")] = "dependent",
    split_antecedents: Annotated[bool, Option("--split-antecedents", help="Score the members of groups.")] = False,
    encoding: options.Encoding = None,
    as_json: options.Json = False,
) -> int:
    """Score a response against a key."""
    from antecede.corpora.readers import read_annotated
    from antecede.metrics.ace import ACE_WEIGHTS, has_levels
    from antecede.metrics.matching import Setting
    from antecede.metrics.pairing import pair_up
    from antecede.metrics.partitions import percent
    from antecede.metrics.scorer import METRICS, ace_scores, compare, reported_total
    from antecede.metrics.slimming import slim

    if split_antecedents and not singletons:
        raise InputError("--split-antecedents needs singletons, since a group's member may be one")
    setting = Setting(match, singletons, zeros, split_antecedents)
    bad_keys, bad_responses = _BadFiles(), _BadFiles()
    keys = list(map(slim, read_annotated(key, encoding, gold=True, on_error=bad_keys.report)))
    responses = list(map(slim, read_annotated(response, encoding, is_response=True, on_error=bad_responses.report)))
    if any(document.judgements for document in responses):
        raise InputError(f"{response} holds corrections, which can be a key but not a response")
    if any(document.judgements for document in keys):
        _score_corrections(keys, responses, as_json)
        return max(bad_keys.status(), bad_responses.status())
    for path, documents in ((key, keys), (response, responses)):
        if not any(document.entities for document in documents):
            complain(f"{path} has no mentions")
        elif match in ("head", "partial", "min") and any(d.conllu and "head" not in d.conllu.fields for d in documents):
            complain(
                f"{path} marks no heads, so they come from its trees. The CorefUD scorer would take each mention's "
                "first word: give it the output of `antecede convert --to conllu`, which has these heads"
            )
    pairs = pair_up(keys, responses, whole_key=not bad_keys.count)
    comparisons = compare(pairs, setting)
    rows: list[Sequence[object]] = []
    for name in METRICS:
        recall, precision, f1 = map(percent, reported_total(comparisons, name))
        rows.append((name, recall, precision, f1, str(setting)))
    if all(has_levels(document) for pair in pairs for document in pair) and any(gold.entities for gold, _ in pairs):
        value, cluster = ace_scores(pairs)
        recall, precision, f1 = map(percent, cluster)
        rows.append(("cluster F", recall, precision, f1, "exact spans, generic entities dropped"))
        rows.append(("ACE-style value", None, None, percent(value), ACE_WEIGHTS))
    _show(["metric", "recall", "precision", "f1", "setting"], rows, as_json, digits=2)
    return max(bad_keys.status(), bad_responses.status())


def _score_corrections(keys: list["AnnotatedText"], responses: list["AnnotatedText"], as_json: bool) -> None:
    from antecede.evaluation.judgements import judgement_scores
    from antecede.metrics.pairing import pair_up
    from antecede.metrics.partitions import percent

    if not all(document.judgements for document in keys):
        raise InputError("the key has both corrections and other annotation: score each on its own")
    scores = judgement_scores(pair_up(keys, responses, whole_key=False))  # not every document needs a correction
    _show(["measure", "percent", "count"], [(name, percent(share), count) for name, share, count in scores], as_json)


def evaluate(
    corpora: Annotated[
        list[Path],
        Argument(metavar="CORPUS...", help="Known corpora, a folder of them, annotated files or corrections."),
    ],
    split: Annotated[Literal["train", "dev", "test"], Option(help="Of a known corpus.")] = "test",
    engine: options.Engine = "neural",
    scheme: options.CorpusScheme = None,
    model: options.Model = None,
    threads: options.Threads = None,
    mentions: Annotated[
        Literal["system", "spans", "key", "true"],
        Option(help="Find them; or give the gold spans, those without singletons, or with head, type and level."),
    ] = "system",
    speakers: Annotated[bool, Option("--speakers", help="Give the resolver the corpus's speakers.")] = False,
    by_genre: Annotated[bool, Option("--by-genre", help="Also score each genre.")] = False,
    encoding: options.Encoding = None,
    as_json: options.Json = False,
) -> int:
    """Resolve annotated corpora, and score the result."""
    from dataclasses import replace

    from antecede.corpora.catalogue import open_all
    from antecede.evaluation.labelled import label
    from antecede.evaluation.report import Report
    from antecede.resolver import Resolver

    bad_files = _BadFiles()
    opened = open_all(corpora, split, scheme, encoding=encoding, on_error=bad_files.report)
    if opened and mentions != "system" and not any(corpus.complete for corpus in opened):
        raise InputError(f"--mentions {mentions} needs annotation that marks every mention")
    opened = [corpus for corpus in opened if corpus.complete or mentions == "system"]
    if not opened:
        raise InputError(f"no documents for the {split} split" + (f" and the scheme {scheme}" if scheme else ""))
    report = Report()
    with progress() as show:
        for done, corpus in enumerate(opened):
            show(corpus.name, done, len(opened))
            resolver = Resolver(engine, scheme=corpus.scheme, singletons=True, model=model, threads=threads)
            texts = label(resolver, corpus.documents, mentions, speakers)
            scored = replace(corpus, documents=[text.document for text in texts])
            report.add(resolver, scored, texts, mentions, by_genre=by_genre)
    _show(["corpus", "measure", "percent", "setting"], report.rows, as_json)
    if report.curves and not as_json:
        print(plot_curves(report.curves))
    return bad_files.status()


def _show(headings: list[str], rows: Sequence[Sequence[object]], as_json: bool, digits: int = 1) -> None:
    if as_json:
        for row in rows:
            print(json.dumps(dict(zip(headings, row, strict=True)), ensure_ascii=False))
    else:
        print_table([heading.capitalize() for heading in headings], rows, digits)
