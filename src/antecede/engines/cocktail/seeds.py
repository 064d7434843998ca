"""The rules before mining: the paper's own, and those of the shipped engine. Their order is the fixed order."""

from antecede.engines.cocktail.rules import Rule, parse_conditions
from antecede.engines.cocktail.scorers import ONE_SENTENCE, ONE_VERB

SEMANTIC = "filter 3 semantic consistency"
ANY_PATH = "path_steps=0|1|2|3|4|5"
_SAME_HEAD = "anaphor_level=name|nominal and same_head_word=yes and same_text=no and same_last_name=no"
_UNSOLVED = "anaphor_solved=no"  # as the paper filters out the anaphors that its earlier rules have solved

_PAPER = [
    ("filter 1 repetition", "anaphor_level=name|nominal and same_text=yes"),
    # Cast_in_Chain takes the nearest.
    ("filter 1 pronoun repetition", "anaphor_level=pronoun and last_repetition=yes"),
    ("filter 1 apposition", "appositive=yes"),
    ("filter 1 copula", "copula=yes"),
    ("filter 1 name alias", "same_last_name=yes and same_text=no"),
    (
        "filter 1 acronym",
        "acronym=yes and anaphor_level=name and antecedent_level=name and anaphor_category=group "
        "and antecedent_category=group",
    ),
    ("filter 1 same head", f"{_SAME_HEAD} and shared_words=anaphor_drops|all"),
    ("filter 1 same head, more adjuncts", f"{_SAME_HEAD} and shared_words=anaphor_adds and {_UNSOLVED}"),
    ("filter 2 agreement of a pronoun", f"anaphor_level=pronoun and nearest_agreeing=first and {_UNSOLVED}"),
    ("filter 2 agreement of a noun", f"anaphor_level=nominal and nearest_agreeing=first and {_UNSOLVED}"),
]
# Broader than the paper's, since mining adds whichever conditions the annotation calls for.
_BROAD = [
    ("filter 1 apposition", "appositive=yes"),
    ("filter 1 copula", "copula=yes"),
    ("filter 1 name alias", "alias=part|same and same_text=no"),
    ("filter 1 acronym", "acronym=yes"),
    ("filter 1 repetition", "anaphor_level=name|nominal and same_text=yes"),
    ("filter 1 pronoun repetition", "anaphor_level=pronoun and same_lemma=yes"),
    (
        "filter 1 same head",
        "anaphor_level=nominal and exact_match=yes and same_text=no and shared_words=anaphor_drops|all",
    ),
    (
        "filter 1 same head, other adjuncts",
        "anaphor_level=nominal and exact_match=yes and shared_words=none|some|anaphor_adds and same_text=no",
    ),
    (
        "filter 1 shared words",
        "exact_match=no and alias=not_names|unrelated and shared_words=anaphor_adds|anaphor_drops|all",
    ),
    # Mined apart: a name's known gender is good evidence for "he" or "she", while a noun's is often a stereotype.
    *(
        ("filter 2 agreement", f"nearest_agreeing=first and same_lemma=no and {kinds}")
        for kinds in (
            "anaphor_kind=he|she and antecedent_level=name|pronoun",
            "anaphor_kind=he|she and antecedent_level=nominal",
            "anaphor_kind=it|they",
            "anaphor_kind=name|nominal|other_pronoun|i|we|you",
        )
    ),
    ("filter 2 speaker", "participant=same and same_lemma=no"),
    ("filter 2 reflexive", "co_arguments=reflexive"),
    ("filter 2 further agreement", "nearest_agreeing=second|third and same_lemma=no"),
    (
        "filter 2 pronoun of the same type",
        "anaphor_level=pronoun and same_type=yes and same_lemma=no and nearest_agreeing=no and sentence_distance=0|1",
    ),
    (SEMANTIC, f"{ANY_PATH} and shared_words=none|some and nearest_agreeing=no"),
    (
        "filter 3 another description",
        "anaphor_level=name|nominal and same_type=yes and exact_match=no and shared_words=none|some and nested=no "
        "and sentence_distance=0|1|2|3-4 and appositive=no and copula=no and nearest_agreeing=no "
        "and path_steps=none",
    ),
    ("against, gender", "known_gender_agreement=clash"),
    ("against, number", "number_agreement=clash"),
    ("against, type", "same_type=no and exact_match=no"),
    ("against, another name", "alias=unrelated|conflicting|other_title and acronym=no"),
    ("against, nesting", "nested=inside|same_head"),
    (ONE_VERB, "co_arguments=plain"),
    (
        ONE_SENTENCE,
        "anaphor_level=nominal and antecedent_level=nominal and sentence_distance=0 and same_type=yes "
        "and exact_match=no and appositive=no and copula=no",
    ),
    ("against, another speaker", "participant=different"),
    ("against, pleonastic it", "anaphor_role=expletive"),
]
PAPER_SEEDS = [Rule(name, parse_conditions(conditions)) for name, conditions in _PAPER]
SEEDS = [Rule(name, parse_conditions(conditions)) for name, conditions in _BROAD]

# What mining may add to a rule to tell its right applications from its wrong ones.
REFINING_COLUMNS = [
    *("anaphor_kind", "antecedent_kind", "anaphor_definiteness", "antecedent_definiteness", "anaphor_role"),
    *(
        "antecedent_role",
        "anaphor_category",
        "anaphor_number",
        "same_type",
        "number_agreement",
        "known_gender_agreement",
    ),
    *("sentence_distance", "mention_distance", "shared_words", "last_repetition", "participant", "speaker"),
    *("nested", "co_arguments", "copula", "appositive", "alias", "exact_match"),
    *("last_of_type", "last_name_of_type", "nearest_agreeing", "antecedent_category", "overlap_heads", "word_distance"),
    *("anaphor_solved", "same_last_name", "same_head_word", "path_steps", "path_start", "path_confidence"),
]
# Where every mention is known to corefer with some other, one that nothing repeats must find an antecedent.
COLUMNS_WITHOUT_SINGLETONS = [
    *REFINING_COLUMNS,
    *("anaphor_repeated_later", "antecedent_repeated_later", "antecedent_solved"),
]
