"""The mention tracker's streams of features, and the templates that compose them into its models."""

from collections.abc import Iterable
from itertools import chain, combinations_with_replacement, product
from typing import NamedTuple

from antecede.evidence.table import AROUND, BESIDE, BETWEEN, HYPERNYM_DEPTHS

Template = tuple[str, str]  # two columns, whose values together make a feature; a column twice stands for itself

STRING = ["exact_match", "word_run_match", "overlap_heads"]
CAPITALS = ["unshared_capitals", "acronym"]
DISTANCE = ["edit_distance", "word_edit_distance", "head_distance", "sentence_distance"]
SYNTAX = ["appositive", "comma"]
_COMMON = [*STRING, *CAPITALS, *DISTANCE, *SYNTAX]
_MENTION = [
    "type",
    "level",
    "head_length",
    "number",
    "gender",
    "reflexive",
    "position",
    "same_head_count",
    "definiteness",
]
_WORDNET = ["head", *(f"hypernym_{depth}" for depth in HYPERNYM_DEPTHS), "morph"]
# The paper's streams, in which 1 is the earlier mention.
M1 = [f"antecedent_{name}" for name in _MENTION]
M2 = [f"anaphor_{name}" for name in _MENTION]
WN1 = [f"antecedent_{name}" for name in _WORDNET]
WN2 = [f"anaphor_{name}" for name in _WORDNET]
LEXICAL = frozenset(
    [*WN1, *WN2, *AROUND, *BESIDE, *BETWEEN]
)  # the columns of words and hypernyms, whose features are rare

# What the paper's error analysis finds missing, and the speakers, without which a novel's "I" cannot be right.
_ADDED = [
    *("same_lemma", "same_text", "shared_words", "alias", "same_type", "number_agreement", "known_gender_agreement"),
    *("nested", "copula", "co_arguments"),
    *("mention_distance", "sentence_distance", "nearest_agreeing", "last_repetition"),
    *("speaker", "participant", "anaphor_voice", "antecedent_voice"),
    *("anaphor_kind", "antecedent_kind", "anaphor_role", "antecedent_role", "anaphor_definiteness"),
]


def alone_and_paired(columns: Iterable[str]) -> list[Template]:
    """A template for each column, and for each two of them."""
    return list(combinations_with_replacement(columns, 2))


class Templates(NamedTuple):
    """A model's templates: for two mentions, and for one against NULL, of which only the one side can be seen."""

    pairs: tuple[Template, ...]
    null: tuple[Template, ...]


def templates_of(pairs: Iterable[Template], null: Iterable[Template]) -> Templates:
    """These templates, each once."""
    return Templates(*(tuple({frozenset(each): each for each in side}.values()) for side in (pairs, null)))


def combined(*models: Templates) -> Templates:
    """One model with the templates of all."""
    return templates_of(chain(*(model.pairs for model in models)), chain(*(model.null for model in models)))


SINGLE = [*M2, "anaphor_mention_word_count"]

# The paper's basic, WordNet, cross-stream and pattern models. The full model, FM, has all four.
MODELS = {
    "BM": templates_of([*alone_and_paired(_COMMON), *product(M1, M2)], alone_and_paired(SINGLE)),
    "WNM": templates_of(product(WN1, WN2), zip(WN2, WN2, strict=True)),
    "CSM": templates_of([*product(M1, WN2), *product(M2, WN1)], product(SINGLE, WN2)),
    "PM": templates_of([*alone_and_paired(AROUND), *alone_and_paired(BETWEEN)], alone_and_paired(BESIDE)),
}
MODELS["FM"] = combined(*MODELS.values())
EXTENDED = combined(
    MODELS["FM"],
    templates_of(
        [*alone_and_paired(_ADDED), *product([*STRING, *SYNTAX, "acronym"], ["anaphor_kind", "antecedent_kind"])],
        alone_and_paired([*SINGLE, "anaphor_kind", "anaphor_role", "anaphor_repeats"]),
    ),
)
