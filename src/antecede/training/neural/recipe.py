"""The choices that shape training, in one place so that a benchmark can vary each."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Recipe:
    # The share of passages that each variation is tried on.
    renamed: float = 0.6
    gender_swapped: float = 0.5  # these are renamed too
    described: float = 0.25  # names become nouns such as "the clerk"; twice as often in partly labelled texts
    singular_they: float = 0.06
    labelled_speakers: float = 0.25
    lower_case: float = 0.04
    one_paragraph: float = 0.1

    crops: float = 0.1  # of one to three sentences, as a share of each epoch's whole texts
    questions: int = 600  # partly labelled texts an epoch: each has one link, and costs as much as thirty
    # A cut strands pronouns far more often than real texts do, so the lesson that they have no antecedent counts less.
    stranded_pronoun_weight: float = 0.15
    # Each layer learns this much slower than the one above. Not under a teacher, whose texts are too many to overfit.
    layer_decay: float = 0.92
