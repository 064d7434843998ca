"""Fitting an engine's confidence: the probability that each of its decisions, and each pronoun's name, is right."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from scipy.optimize import minimize

from antecede.arrays import Floats, sigmoid
from antecede.assembly.confidence import decision_cues, decision_kinds
from antecede.chaining.chains import Chains
from antecede.corpora.catalogue import Corpus
from antecede.document import Document
from antecede.engines.engine import Engine
from antecede.evaluation.labelled import UNLABELLED, LabelledText
from antecede.evaluation.report import rewriting_curve
from antecede.evaluation.results import Prediction
from antecede.evaluation.rewriting import RewritingCurve, judged_edits
from antecede.evidence import NULL
from antecede.models.schemes import CUES, Confidence
from antecede.resolver import Resolver
from antecede.rewriting.name_confidence import PRODUCT
from antecede.rewriting.replacements import Replacements
from antecede.training.significance import Measure, reliable_gain

_COST_OF_A_WRONG_NAME = 3  # in right ones; a pronoun left alone costs nothing
_BREAK_EVEN = _COST_OF_A_WRONG_NAME / (1 + _COST_OF_A_WRONG_NAME)  # the probability at which an edit pays
_LEAST_EDITS = 30  # right ones and wrong ones, to learn the confidence of names
_THRESHOLDS = [step / 100 for step in range(50, 91, 5)]
_LEAST_EXAMPLES = 5  # of right and of wrong decisions, to fit an engine that has no calibration yet
_OWN_SCALE = 0.4
# How firmly earlier weights hold, so that a few held-back documents adjust them and do not replace them.
_FIRMNESS = 10.0
# Where two models disagree and the reference is wrong, how often the other is right.
_RIGHT_WHERE_REFERENCE_ERRS = 0.5


def calibrate(resolver: Resolver, engine: Engine, corpus: Corpus, texts: Sequence[LabelledText]) -> Confidence:
    """Refit on wholly annotated texts: the confidence of links, then that of names."""
    chained = [engine.chain(text.analysis) for text in texts]
    right = [right for text, chains in zip(texts, chained, strict=True) for right in text.right_decisions(chains)]
    confidence = _refitted(engine.confidence, chained, np.array(right, float))
    return calibrate_names(resolver, replace(engine, confidence=confidence), corpus, texts)


def calibrate_names(resolver: Resolver, engine: Engine, corpus: Corpus, texts: Sequence[LabelledText]) -> Confidence:
    """Refit the confidence of names, and move the threshold for rewriting if another is reliably worth more."""
    confidence = engine.confidence.model_copy()
    results = [(text.document, resolver.link(text.document.text, text.analysis, engine)) for text in texts]
    if weights := _name_weights(corpus, results):
        confidence.name_weights, confidence.rewrite_threshold = weights, _BREAK_EVEN
        results = [(gold, _with_name_weights(document, weights)) for gold, document in results]
    curves = [rewriting_curve(corpus, [result]) for result in results]
    present = [_worth(curves, confidence.rewrite_threshold)]
    gains = {threshold: reliable_gain(present, [_worth(curves, threshold)]) for threshold in _THRESHOLDS}
    if any(gains.values()):
        confidence.rewrite_threshold = max(gains, key=gains.__getitem__)
    return confidence


def _name_weights(corpus: Corpus, results: Sequence[Prediction]) -> dict[str, float]:
    """Drawn towards the plain product of the links. None are fitted from too few edits."""
    rows, right = [], []
    for gold, document in results:
        document = _with_name_weights(document, {})
        replacements = Replacements(document)
        for edit, is_right in judged_edits(gold, document, annotated_only=corpus.scheme == "litbank"):
            index = document.index_of(edit.mention)
            name = replacements.of(index)
            if name and name.anchor and (cues := replacements.confidence.cues(index, name.anchor)):
                rows.append(cues)
                right.append(is_right)
    if min(sum(right), len(right) - sum(right)) < _LEAST_EDITS:
        return {}
    table = np.array([list(cues.values()) for cues in rows])
    start = np.array([[float(cue == PRODUCT) for cue in rows[0]]])
    [fitted] = _regress(table, np.zeros(len(rows), int), np.array(right, float), start, _FIRMNESS)
    return dict(zip(rows[0], fitted.round(3).tolist(), strict=True))


def _with_name_weights(document: Document, weights: dict[str, float]) -> Document:
    return replace(document, setup=document.setup._replace(name_weights=tuple(weights.items())))


def calibrate_by_reference(engine: Engine, texts: Sequence[LabelledText], reference: Resolver) -> Confidence:
    """Refit without whole annotation. Where it does not settle a link, a calibrated model's result estimates it."""
    chained = [engine.chain(text.analysis) for text in texts]
    right: list[float] = []
    for text, chains in zip(texts, chained, strict=True):
        estimates = _estimated_decisions(chains, reference(text.document.text))
        entities = text.entities.tolist()
        for mention, link in enumerate(chains.links):
            if link.antecedent != NULL and UNLABELLED not in (entities[mention], entities[link.antecedent]):
                estimates[mention] = float(entities[mention] == entities[link.antecedent])
        right += estimates
    return _refitted(engine.confidence, chained, np.array(right, float))


def _estimated_decisions(chains: Chains, reference: Document) -> list[float]:
    """The probability that each decision is right, from how sure the reference is of its own."""
    by_span = {(mention.start, mention.end): number for number, mention in enumerate(reference.all_mentions)}
    by_head = {record.root: number for number, record in enumerate(reference.records)}
    mentions = chains.analysis.mentions
    matched = [by_span.get(span, by_head.get(head)) for span, head in zip(mentions.spans, mentions.heads, strict=True)]
    estimates = []
    for link, number in zip(chains.links, matched, strict=True):
        if number is None:  # the reference sees no mention here, and so no link
            estimates.append(float(link.antecedent == NULL))
            continue
        mention = reference.all_mentions[number]
        if link.antecedent == NULL:
            agrees = reference.records[number].antecedent is None
        else:
            other = matched[link.antecedent]
            agrees = other is not None and reference.all_mentions[other].entity_id == mention.entity_id
        estimates.append(mention.confidence if agrees else (1 - mention.confidence) * _RIGHT_WHERE_REFERENCE_ERRS)
    return estimates


def _worth(curves: Sequence[RewritingCurve], threshold: float) -> Measure:
    # Neighbouring thresholds count too, since a dev set holds few wrong edits.
    counts = [np.sum([curve.counts(threshold + step) for step in (-0.05, 0, 0.05)], axis=0) for curve in curves]
    return Measure("rewriting", np.array(counts, float), lambda totals: totals[0] - _COST_OF_A_WRONG_NAME * totals[1])


def _refitted(present: Confidence, chained: Sequence[Chains], right: Floats) -> Confidence:
    """Each kind's weights move by a shared step plus one of its own, so that a rare kind stays near the rest."""
    weights = dict(present.weights)
    if not len(right):
        return present.model_copy()
    kinds = np.array([kind for chains in chained for kind in decision_kinds(chains)])
    cues = np.column_stack([np.concatenate([decision_cues(chains) for chains in chained]), np.ones(len(kinds))])
    for outcome in ("linked", "new"):
        rows = np.char.endswith(kinds, outcome)
        names, kind_of = np.unique(kinds[rows], return_inverse=True)
        has_weights = any(name in present.weights for name in names)
        if has_weights or min(right[rows].sum(), (1 - right[rows]).sum()) >= _LEAST_EXAMPLES:
            start = np.array([present.weights.get(name, [0.0] * (len(CUES) + 1)) for name in names])
            fitted = _regress(cues[rows], kind_of, right[rows], start, _FIRMNESS if has_weights else 1.0)
            weights |= dict(zip(names.tolist(), fitted.round(3).tolist(), strict=True))
    return present.model_copy(update={"weights": weights})


def _regress(cues: Floats, kind_of: np.ndarray, right: Floats, start: Floats, penalty: float) -> Floats:
    """Logistic regression on probabilities, drawn towards `start`, which has a row for each kind."""
    design = np.hstack([cues, *(_OWN_SCALE * cues * (kind_of == kind)[:, None] for kind in range(len(start)))])
    offsets = (cues * start[kind_of]).sum(1)

    def loss_and_gradient(steps: Floats) -> tuple[float, Floats]:
        log_odds = offsets + design @ steps
        loss = (np.logaddexp(0, log_odds) - right * log_odds).sum() + penalty * (steps @ steps) / 2
        return float(loss), design.T @ (sigmoid(log_odds) - right) + penalty * steps

    steps = minimize(loss_and_gradient, np.zeros(design.shape[1]), jac=True, method="L-BFGS-B").x
    shared, own = np.split(steps.reshape(len(start) + 1, -1), [1])
    fitted: Floats = start + shared + _OWN_SCALE * own
    return fitted
