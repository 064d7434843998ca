"""An annotated text as the paper's evaluation gives it: only the mentions that corefer with another."""

from dataclasses import replace

import numpy as np

from antecede.analysis.mentions import Mentions
from antecede.analysis.result import Analysis
from antecede.evaluation.labelled import UNLABELLED, LabelledText


def without_singletons(text: LabelledText) -> LabelledText:
    """The same text and parse, with only the mentions whose gold entity has several."""
    entities, analysis = text.entities, text.analysis
    sizes = np.bincount(entities + 1, minlength=1)[entities + 1]
    kept = np.flatnonzero((entities != UNLABELLED) & (sizes > 1))
    whole = analysis.mentions
    given = [whole.predicted[mention]._replace(span=whole.spans[mention]) for mention in kept.tolist()]
    mentions = Mentions(analysis.syntax, given, whole.vectors[kept])
    document = replace(text.document, entities=[each for each in text.document.entities if len(each.mentions) > 1])
    return LabelledText(document, Analysis(mentions, analysis.word_speakers, letters=analysis.letters))
