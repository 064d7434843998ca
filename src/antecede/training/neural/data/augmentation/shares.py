"""The share of passages that each variation is tried on."""

from dataclasses import dataclass, fields


@dataclass(frozen=True)
class Shares:
    """Each is a probability for one passage."""

    renamed: float = 0.6
    gender_swapped: float = 0.5  # these are renamed too
    described: float = 0.25  # names become nouns such as "the clerk"; twice as often in pronoun sets
    singular_they: float = 0.06
    labelled_speakers: float = 0.25
    lower_case: float = 0.04
    one_paragraph: float = 0.1


UNVARIED = Shares(*(0.0 for _ in fields(Shares)))
