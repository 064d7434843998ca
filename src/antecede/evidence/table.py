"""Every column of evidence, by name. Trained models read these names, labels and values, so they cannot change."""

from functools import partial

from antecede.analysis.clauses import Binding
from antecede.analysis.roles import Definiteness, Role
from antecede.analysis.speakers import Voice
from antecede.english.categories import Gender, Level, Number, Person
from antecede.evidence import agreement, binding, context, lexical, recency, salience, semantic, strings, structure
from antecede.evidence.columns import Column, labels_of, mention_columns, word_columns

HYPERNYM_DEPTHS = (5, 6, 7)  # where "organism", "person" and the kinds of person stand below the root
_AGREEMENT = labels_of(agreement.Concord)

# The words around two distant heads, of which x is the earlier: "x-3" to "y+3".
AROUND = {
    f"{letter}{offset:+}": Column(
        partial(context.word_around, offset=offset, of_antecedent=letter == "x"), (), context.vocabulary
    )
    for letter in "xy"
    for offset in (-3, -2, -1, 1, 2, 3)
}
# The words around one head, for whether its mention stands alone: "word-3" to "word+3".
BESIDE = {
    f"word{offset:+}": Column(partial(context.word_beside, offset=offset), (), context.vocabulary)
    for offset in (-3, -2, -1, 1, 2, 3)
}
# The words between two close heads: "*1" to "*6".
BETWEEN = {
    f"*{offset}": Column(partial(context.word_between, offset=offset), (), context.vocabulary)
    for offset in range(1, context.CLOSE + 1)
}

COLUMNS: dict[str, Column] = {
    # The grammar of each mention
    **mention_columns("level", lambda text: text.mentions.level, labels_of(Level)),
    **mention_columns("number", lambda text: text.mentions.number, labels_of(Number)),
    **mention_columns("gender", lambda text: text.gender.marked, labels_of(Gender)),
    **mention_columns("person", lambda text: text.mentions.person - Person.FIRST, labels_of(Person)),
    **mention_columns("role", lambda text: text.mentions.role, labels_of(Role)),
    **mention_columns("definiteness", lambda text: text.mentions.definiteness, labels_of(Definiteness)),
    **mention_columns("reflexive", lambda text: text.mentions.reflexive),
    **mention_columns("voice", lambda text: text.speech.voice, labels_of(Voice)),
    **mention_columns("kind", lexical.kinds, lexical.KINDS),
    # The words of each mention
    **word_columns("type", lexical.types),
    **word_columns("head", lexical.heads),
    **mention_columns("head_length", lexical.head_lengths, lexical.FEW.labels),
    **mention_columns("position", lexical.positions, lexical.POSITIONS.labels),
    **mention_columns("same_head_count", lexical.same_head_counts, lexical.COUNTS.labels),
    **mention_columns("same_word_count", lexical.same_word_counts, lexical.COUNTS.labels),
    **mention_columns("mention_word_count", lexical.mention_word_counts, lexical.COUNTS.labels),
    **mention_columns("repeats", recency.repeats, recency.REPEATS.labels),
    # WordNet
    **word_columns("hypernym_5", partial(semantic.hypernyms, depth=5)),
    **word_columns("hypernym_6", partial(semantic.hypernyms, depth=6)),
    **word_columns("hypernym_7", partial(semantic.hypernyms, depth=7)),
    **mention_columns("morph", semantic.lookups, labels_of(semantic.Lookup)),
    **mention_columns("category", semantic.categories, labels_of(semantic.SemanticCategory)),
    # Concord
    "number_agreement": Column(agreement.number_agreement, _AGREEMENT),
    "gender_agreement": Column(agreement.gender_agreement, _AGREEMENT),
    "known_gender_agreement": Column(agreement.known_gender_agreement, _AGREEMENT),
    "same_type": Column(agreement.same_type),
    # Spelling
    "exact_match": Column(strings.exact_match),
    "same_lemma": Column(strings.same_lemma),
    "same_text": Column(strings.same_text),
    "overlap_heads": Column(strings.overlap_heads, strings.WORD_COUNTS.labels),
    "shared_words": Column(strings.shared_words, ("none", "some", "anaphor_adds", "anaphor_drops", "all")),
    "acronym": Column(strings.acronym),
    "alias": Column(strings.alias, ("not_names", "unrelated", "conflicting", "other_title", "part", "same")),
    "edit_distance": Column(lexical.edit_distance, ("0", "1", "2", "3-4", "far")),
    "word_edit_distance": Column(lexical.word_edit_distance, ("0", "1", "2", "3-4", "far")),
    "substring_match": Column(lexical.substring_match),
    "word_run_match": Column(lexical.word_run_match),
    "unshared_capitals": Column(lexical.unshared_capitals, lexical.UNSHARED_CAPITALS),
    "different_capitals": Column(lexical.different_capitals, lexical.FEW.labels),
    # Distance
    "mention_distance": Column(structure.mention_distance, structure.MENTIONS.labels),
    "sentence_distance": Column(structure.sentence_distance, structure.SENTENCES.labels),
    "word_distance": Column(structure.word_distance, structure.WORDS.labels),
    "head_distance": Column(context.head_distance, context.HEAD_DISTANCES.labels),
    "heads_close": Column(context.heads_close),
    # Syntax
    "nested": Column(structure.nested, labels_of(structure.Nesting)),
    "appositive": Column(structure.appositive),
    "copula": Column(structure.copula),
    "comma": Column(context.comma),
    "co_arguments": Column(binding.co_arguments, labels_of(binding.CoArguments)),
    "binding": Column(binding.binding, labels_of(Binding)),
    "clause": Column(binding.clause, labels_of(binding.ClauseRelation)),
    # Speech
    "speaker": Column(structure.speaker, ("unknown", "different", "same", "same_turn")),
    "participant": Column(structure.participant, ("unknown", "different", "same")),
    # Recency and salience
    "last_name_of_type": Column(recency.last_name_of_type),
    "last_of_type": Column(recency.last_of_type),
    "last_repetition": Column(recency.last_repetition),
    "agrees": Column(salience.agrees),
    "nearest_agreeing": Column(salience.nearest_agreeing, ("no", "first", "second", "third")),
    # Context
    **AROUND,
    **BESIDE,
    **BETWEEN,
}

# What a new neural scorer is trained to read. A trained one lists its own columns in its config.
NEURAL_COLUMNS = (
    *("mention_distance", "sentence_distance", "word_distance", "nested", "appositive", "copula", "co_arguments"),
    *("exact_match", "same_lemma", "same_text", "shared_words", "acronym", "alias"),
    *("number_agreement", "gender_agreement", "same_type", "antecedent_role"),
    *("speaker", "participant", "anaphor_voice", "antecedent_voice"),
    *("binding", "clause", "anaphor_role", "last_repetition", "anaphor_repeats", "antecedent_repeats"),
)
