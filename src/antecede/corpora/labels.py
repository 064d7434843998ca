"""The labels that people choose in annotation tools, for their spans and their relations."""

import re

from antecede.corpora.annotation import TYPE_NAMES

UNTYPED = "Mention"  # the label of a span without a type
COREFERENCE = "Coreference"  # the relation that we write

# Both are matched at the starts of the words in a relation's name.
_COREFERENCE = re.compile(r"\b(co ?ref|anaph|cataph|anteced|refer|ref\b|alias|equiv|ident|same)|coref")
_NOT_IDENTITY = re.compile(r"\b(bridg|no\b|not|non|near|quasi|split|part|member|subset)")


def names_coreference(relation: str) -> bool:
    """True of "RefersTo" and "same_as", and not of "PresidentOf", "NotCoref" or "bridging-anaphora"."""
    return bool(_COREFERENCE.search(_words(relation))) and not denies_identity(relation)


def denies_identity(relation: str) -> bool:
    """Whether a relation's name says that it joins different things, as "bridging" and "part_of" do."""
    return bool(_NOT_IDENTITY.search(_words(relation)))


def _words(name: str) -> str:
    return re.sub(r"[\W_]+|(?<=[a-z])(?=[A-Z])", " ", name).lower()


def type_named(label: str) -> str | None:
    """The entity type for which a span's label stands."""
    return None if label in (UNTYPED, "") else TYPE_NAMES.get(label, label.lower())
