"""Everything that a corpus can measure, each figure with its setting."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from antecede.corpora.annotation import Coverage
from antecede.corpora.catalogue import Corpus
from antecede.evaluation.calibration import calibration_scores
from antecede.evaluation.judgements import judgement_scores
from antecede.evaluation.labelled import LabelledText, MentionSource, mean_f1
from antecede.evaluation.pronoun_sets import pronoun_scores
from antecede.evaluation.results import Prediction
from antecede.evaluation.rewriting import RewritingCurve
from antecede.evaluation.speakers import speaker_accuracy
from antecede.evaluation.syntax import syntax_scores
from antecede.formats.stored import as_annotation
from antecede.metrics.ace import ACE_WEIGHTS, has_levels
from antecede.metrics.matching import Setting
from antecede.metrics.partitions import Overlap, percent
from antecede.metrics.scorer import ace_scores, compare, reported_total
from antecede.resolver import Resolver

_INPUTS = {"system": "raw text", "spans": "gold spans", "key": "gold spans without singletons", "true": "true mentions"}


class ReportRow(NamedTuple):
    """One figure of a report."""

    corpus: str
    measure: str
    value: float | None  # a percentage; None if the measure does not apply
    setting: str


_Figure = tuple[str, float | None, str]  # a measure, its value as a share, and how it was measured


@dataclass
class Report:
    """Figures for any number of corpora, and each corpus's rewriting curve by its name."""

    rows: list[ReportRow] = field(default_factory=list)
    curves: dict[str, RewritingCurve] = field(default_factory=dict)

    def add(
        self,
        resolver: Resolver,
        corpus: Corpus,
        texts: Sequence[LabelledText],
        given: MentionSource = "system",
        *,
        by_genre: bool = False,
    ) -> None:
        """Link a corpus's texts, and add a row for each measure that its annotation allows.

        Args:
            resolver: Has the engine to measure.
            corpus: Names the rows, and says what is annotated.
            texts: Its documents, as `label` gives them.
            given: Where their mentions came from.
            by_genre: Also give each genre's CoNLL F1.
        """
        name = f"{corpus.name} {corpus.split or ''}".strip()
        results = [(text.document, resolver.link(text.document.text, text.analysis)) for text in texts]
        source = _INPUTS[given]
        if any(text.analysis.word_speakers for text in texts):
            source += ", speakers supplied"
        figures: list[_Figure]
        if corpus.complete:
            figures = [*_coreference(corpus, results, by_genre), *self._others(name, corpus, results)]
        elif corpus.coverage is Coverage.JUDGED:
            figures = judgement_scores((gold, as_annotation(document, gold.id)) for gold, document in results)
        elif corpus.coverage is not Coverage.ONE_PRONOUN:
            figures = [("CoNLL F1", mean_f1(_marked_overlaps(resolver, texts)), "the marked mentions, found by head")]
        else:
            setting = f"{corpus.scheme} scheme"
            figures = [(measure, value, setting) for measure, value in pronoun_scores(results).items()]
        for measure, value, how in figures:
            self.rows.append(ReportRow(name, measure, percent(value), f"{source}; {how}"))

    def _others(self, name: str, corpus: Corpus, results: list[Prediction]) -> Iterator[_Figure]:
        if corpus.has_singletons and any(token.upos for gold, _ in results for token in gold.tokens):
            yield from ((measure, value, "F1 over words") for measure, value in syntax_scores(results).items())
        if any(gold.quotations for gold, _ in results):
            yield "quotations given the right speaker", speaker_accuracy(results), "by entity"
        yield from ((measure, value, "linked mentions") for measure, value in calibration_scores(results).items())
        curve = self.curves[name] = rewriting_curve(corpus, results)
        threshold = results[0][1].setup.rewrite_threshold
        right, replaced = curve.at(threshold)
        yield "edits that name the right entity", right, f"threshold {threshold}"
        yield "nameable pronouns replaced", replaced, f"threshold {threshold}"


def _marked_overlaps(resolver: Resolver, texts: Sequence[LabelledText]) -> list[Overlap]:
    engine = resolver.engine
    return [text.overlap_of_marked(engine.chain(text.analysis)) for text in texts]


def rewriting_curve(corpus: Corpus, results: Sequence[Prediction]) -> RewritingCurve:
    """The curve of `results`, judged as far as the annotation of `corpus` allows."""
    # LitBank marks only some types of entity, so a pronoun that it leaves unmarked cannot be judged.
    return RewritingCurve(results, annotated_only=corpus.scheme == "litbank")


def _coreference(corpus: Corpus, results: list[Prediction], by_genre: bool) -> Iterator[_Figure]:
    pairs = [(gold, as_annotation(document, gold.id)) for gold, document in results]
    main = Setting(singletons=corpus.has_singletons)
    comparisons = compare(pairs, main)
    yield "CoNLL F1", reported_total(comparisons, "CoNLL").f1, str(main)
    yield "MUC precision", reported_total(comparisons, "MUC").precision, str(main)
    yield "MUC F1", reported_total(comparisons, "MUC").f1, str(main)
    if all(mention.head for gold, _ in results for _, mention in gold.written_mentions()):
        by_head = Setting("head", singletons=False)
        yield "CoNLL F1", reported_total(compare(pairs, by_head), "CoNLL").f1, str(by_head)
    if all(has_levels(gold) for gold, _ in results):
        value, cluster = ace_scores(pairs)
        yield "ACE-style value", value, ACE_WEIGHTS
        for measure, value in zip(("cluster recall", "cluster precision", "cluster F"), cluster, strict=True):
            yield measure, value, "exact spans, generic entities dropped"
    for genre in sorted({gold.group for gold, _ in results}) if by_genre else []:
        chosen = [comparison for comparison, (gold, _) in zip(comparisons, results, strict=True) if gold.group == genre]
        yield f"CoNLL F1, {genre or 'no genre'}", reported_total(chosen, "CoNLL").f1, str(main)
