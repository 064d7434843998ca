"""An annotated text as the paper's evaluation gives it: only the mentions that corefer with another."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from antecede.analysis.mentions import Mentions
from antecede.analysis.result import Analysis
from antecede.evaluation.labelled import UNLABELLED, LabelledText


def without_singletons(text: LabelledText) -> LabelledText:
    """The same text and parse, with only the mentions whose gold entity has several."""
    sizes = np.bincount(text.entities + 1)[text.entities + 1]
    kept = np.flatnonzero((text.entities != UNLABELLED) & (sizes > 1))
    document = replace(text.document, entities=[each for each in text.document.entities if len(each.mentions) > 1])
    return LabelledText(document, as_given(text.analysis, kept.tolist()))


def as_given(analysis: Analysis, kept: Sequence[int]) -> Analysis:
    """The analysis, had the caller given these of its mentions."""
    whole = analysis.mentions
    given = [whole.predicted[mention]._replace(span=whole.spans[mention]) for mention in kept]
    mentions = Mentions(analysis.syntax, given, whole.vectors[list(kept)])
    return Analysis(mentions, analysis.word_speakers, text=analysis.text, letters=analysis.letters)
