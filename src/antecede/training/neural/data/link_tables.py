"""From a passage's predicted syntax and spans to its pairs, with their evidence and labels."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from antecede.analysis.mentions import Mentions, PredictedMention
from antecede.analysis.result import Analysis
from antecede.analysis.syntax import Syntax
from antecede.arrays import Bools, Floats, Ints, Span, ints
from antecede.chaining.candidates import BLOCK, WINDOW, recent_pairs
from antecede.chaining.chains import training_candidates
from antecede.corpora.annotation import Coverage
from antecede.english.categories import Person
from antecede.evidence import Pairs
from antecede.models.config import ModelConfig
from antecede.models.schemes import SCHEMES
from antecede.training.neural.data import partial
from antecede.training.neural.data.arrays import UNKNOWN, LinkLabels, LinkTable, concatenated
from antecede.training.neural.data.passages import GoldMention, Passage

# Pronouns are what users ask about most, and where a student lags its teachers most.
_PRONOUN_WEIGHT, _TAUGHT_PRONOUN_WEIGHT = 1.5, 2.5
# A cut strands pronouns far more often than real texts do, so the lesson that they have no antecedent counts less.
_STRANDED_WEIGHT = 0.15
_OTHER_CONVENTIONS_WEIGHT = 0.6
_MOST_WEIGHT = 8.0  # of a link that stands for many unmarked ones
_WORDS_A_LINK = 6


@dataclass(frozen=True)
class Links:
    """The links of one group, or of several joined."""

    table: LinkTable[np.ndarray]
    labels: LinkLabels[np.ndarray] | None = None  # none where teachers will give them


def taught_links(analysis: Analysis, scheme: str, config: ModelConfig) -> Links:
    """Over the mentions that teachers predicted. They will give the labels too."""
    weights = np.where(_third_person_pronouns(analysis.mentions), _TAUGHT_PRONOUN_WEIGHT, 1.0)
    pairs = _pairs_in_use(analysis, np.full(len(weights), UNKNOWN))
    return Links(_table(pairs, scheme, weights, config))


def annotated_links(
    passage: Passage, scheme: str, candidates: dict[Span, PredictedMention], syntax: Syntax, config: ModelConfig
) -> Links | None:
    """Over the annotated mentions and the predicted ones together. None if there is nothing to learn."""
    types = config.types_of(scheme)
    marked = partial.onto_candidates(passage, scheme, candidates, syntax)
    if not marked and not (passage.complete and candidates):
        return None
    spans = sorted(marked.keys() | candidates.keys(), key=lambda span: (span[0], -span[1]))
    labels = [marked.get(span) for span in spans]
    found = [candidates.get(span) or PredictedMention(*span, marked[span].type or types[0]) for span in spans]
    speakers = [word.speaker for word in passage.words]
    analysis = Analysis(Mentions(syntax, found, np.empty(0)), speakers if any(speakers) else None)
    entities = ints(label.entity if label else UNKNOWN for label in labels)
    if passage.coverage is Coverage.ONE_PRONOUN:
        entities = partial.with_repeated_names(analysis, entities)
    if passage.coverage is Coverage.JUDGED:
        pairs = partial.judged_pairs(passage, analysis, labels)
    else:
        pairs = _labelled_pairs(passage.coverage, analysis, entities)
    linked = pairs.same(entities)
    table = _table(pairs, scheme, _weights(passage, labels, pairs, linked), config)
    return Links(
        replace(table, conventions=np.full(len(spans), passage.conventions)),
        LinkLabels(
            linked=linked,
            is_complete=np.full(len(spans), passage.complete),
            types=ints(types.index(label.type) if label and label.type in types else UNKNOWN for label in labels),
            genders=ints(label.gender if label and label.gender else UNKNOWN for label in labels),
            is_singleton=np.array([label is None or label.single for label in labels]),
        ),
    )


def joined(groups: Sequence[tuple[int, Links]]) -> Links | None:
    """One table for a batch, from each group's links and the first word of its passage."""
    tables = []
    before = 0
    for first_word, links in groups:
        table = links.table
        tables.append(
            replace(
                table,
                spans=table.spans + first_word,
                anaphors=table.anaphors + before,
                antecedents=table.antecedents + before,
            )
        )
        before += len(table.spans)
    labels = [links.labels for _, links in groups if links.labels]
    return Links(concatenated(tables), concatenated(labels) if labels else None) if tables else None


def _labelled_pairs(coverage: Coverage, analysis: Analysis, entities: Ints) -> Pairs:
    """The pairs of which the annotation says whether they are linked."""
    if coverage is Coverage.ONE_PRONOUN:
        return partial.pronoun_pairs(analysis, entities)
    if coverage is Coverage.NO_LINKS:
        return Pairs(analysis, entities[:0], entities[:0])
    if coverage is Coverage.WHOLE:
        return _pairs_in_use(analysis, entities)
    # Marked mentions may be sparse, so the window counts those alone.
    marked = np.flatnonzero(entities != UNKNOWN)
    anaphors, antecedents = recent_pairs(np.arange(len(marked)), WINDOW)
    return Pairs(analysis, marked[anaphors], marked[antecedents])


def _pairs_in_use(analysis: Analysis, entities: Ints) -> Pairs:
    blocks = list(training_candidates(analysis, entities.tolist(), BLOCK, WINDOW))
    anaphors = np.concatenate([pairs.anaphors for pairs in blocks])
    return Pairs(analysis, anaphors, np.concatenate([pairs.antecedents for pairs in blocks]))


def _weights(passage: Passage, labels: Sequence[GoldMention | None], pairs: Pairs, linked: Bools) -> Floats:
    if passage.coverage is Coverage.ONE_PRONOUN:
        return np.full(len(labels), min(_MOST_WEIGHT, len(passage.words) / _WORDS_A_LINK))
    is_pronoun = _third_person_pronouns(pairs.mentions)
    is_stranded = is_pronoun & np.array([label is not None and not label.opens_entity for label in labels])
    is_stranded[pairs.anaphors[linked]] = False
    weights: Floats = np.where(is_pronoun, _PRONOUN_WEIGHT, 1.0) * np.where(is_stranded, _STRANDED_WEIGHT, 1.0)
    if passage.conventions:
        return weights * _OTHER_CONVENTIONS_WEIGHT
    if passage.coverage in (Coverage.SOME_LINKS, Coverage.JUDGED):
        return weights * min(_MOST_WEIGHT, len(labels) / sum(label is not None for label in labels))
    return weights


def _third_person_pronouns(mentions: Mentions) -> Bools:
    return np.array([pronoun is not None and pronoun.person == Person.THIRD for pronoun in mentions.pronouns])


def _table(pairs: Pairs, scheme: str, weights: Floats, config: ModelConfig) -> LinkTable[np.ndarray]:
    count = len(pairs.mentions)
    evidence = np.zeros((len(pairs), len(config.evidence)), np.int8)
    for column, name in enumerate(config.evidence if len(pairs) else ()):
        evidence[:, column] = pairs[name]
    return LinkTable(
        spans=np.array([(found.first, found.last) for found in pairs.mentions.predicted], np.int64),
        schemes=np.full(count, SCHEMES.index(scheme)),
        conventions=np.zeros(count, np.int64),
        places=np.arange(count),
        weights=weights.astype(np.float32),
        anaphors=pairs.anaphors.astype(np.int64),
        antecedents=pairs.antecedents.astype(np.int64),
        evidence=evidence,
    )
