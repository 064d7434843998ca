"""Evidence and constraints in plain words, for `explain` and the viewer.

In a phrase, `{this}` stands for the mention that is explained and `{other}` for its antecedent.
"""

import re

# A column's phrase for each of its values. Under "*" is the phrase for any other, which is put for `{value}`.
_PAIR_COLUMNS: dict[str, dict[str, str]] = {
    "number_agreement": {
        "agree": "they agree in number",
        "clash": "one is singular and the other plural",
        "unknown": "the number of one does not show",
    },
    "gender_agreement": {
        "agree": "they agree in gender",
        "clash": "they differ in gender",
        "unknown": "the gender of one does not show",
    },
    "same_type": {"yes": "they are the same kind of thing", "no": "they are different kinds of thing"},
    "exact_match": {"yes": "their main word is the same", "no": "their main words differ"},
    "same_lemma": {"yes": "they are forms of one word", "no": "they are not forms of one word"},
    "same_text": {"yes": "they are spelled alike", "no": "they are spelled differently"},
    "overlap_heads": {
        "0": "their heads share no word",
        "1": "their heads share a word",
        "*": "their heads share {value} words",
    },
    "shared_words": {
        "none": "they share no content word",
        "some": "they share some words",
        "anaphor_adds": "{this} repeats {other} and adds to it",
        "anaphor_drops": "{this} is a shorter form of {other}",
        "all": "they have the same content words",
    },
    "acronym": {"yes": "one is the other's initials", "no": "neither is the other's initials"},
    "alias": {
        "not_names": "they are not both names",
        "unrelated": "the names have nothing in common",
        "conflicting": "the names conflict",
        "other_title": "the names have different titles",
        "part": "one name is part of the other",
        "same": "they are the same name",
    },
    "edit_distance": {
        "0": "their heads are spelled alike",
        "1": "their heads differ by one letter",
        "far": "their heads are spelled quite differently",
        "*": "their heads differ by {value} letters",
    },
    "substring_match": {"yes": "one head is part of the other", "no": "neither head is part of the other"},
    "different_capitals": {"0": "they have equally many capitals", "*": "they differ in their capitals"},
    "mention_distance": {"1": "{other} is the mention just before", "*": "{other} is {value} mentions back"},
    "sentence_distance": {
        "0": "they are in the same sentence",
        "1": "{other} is in the sentence before",
        "*": "{other} is {value} sentences back",
    },
    "word_distance": {
        "0": "no word lies between them",
        "1": "one word lies between them",
        "*": "{value} words lie between them",
    },
    "head_distance": {"0": "their heads stand side by side", "*": "their heads are {value} words apart"},
    "heads_close": {"yes": "their heads are close", "no": "their heads are far apart"},
    "word_run_match": {"yes": "one head is part of the other", "no": "neither head is part of the other"},
    "word_edit_distance": {
        "0": "they have the same words",
        "1": "they differ by one word",
        "far": "they are worded quite differently",
        "*": "they differ by {value} words",
    },
    "unshared_capitals": {
        "neither_has_any": "neither has a capitalised word",
        "one_has_none": "only one has a capitalised word",
        "all": "they share no capitalised word",
        "0": "they have the same capitalised words",
        "1": "they differ by one capitalised word",
        "*": "they differ by {value} capitalised words",
    },
    "nested": {
        "no": "neither lies inside the other",
        "inside": "one lies inside the other",
        "same_head": "one lies inside the other, around the same word",
    },
    "appositive": {"yes": "they stand in apposition", "no": "they are not in apposition"},
    "copula": {"yes": "the text says that one is the other", "no": "the text does not say that one is the other"},
    "comma": {"yes": "a comma parts them", "no": "they are not parted by just a comma"},
    "co_arguments": {
        "no": "they are not arguments of one verb",
        "plain": "they are arguments of one verb, and neither is reflexive",
        "reflexive": "they are arguments of one verb, and one is reflexive",
    },
    "binding": {
        "no": "{other} is not the subject over {this}",
        "object": "{this} is the object of a verb whose subject is {other}",
        "understood_object": "{this} is the object of a verb whose understood subject is {other}",
        "oblique": "{this} follows a preposition in a clause whose subject is {other}",
        "possessor": "{this} is a possessive in a clause whose subject is {other}",
        "reflexive": "{this} is a reflexive in a clause whose subject is {other}",
    },
    "clause": {
        "apart": "their clauses are unrelated",
        "same": "they are in the same clause",
        "antecedent_outside": "the clause of {this} depends on that of {other}",
        "antecedent_inside": "the clause of {other} depends on that of {this}",
        "siblings": "their clauses depend on the same one",
    },
    "speaker": {
        "unknown": "they are not both in a known speaker's words",
        "different": "they are not in the same speaker's words",
        "same": "the same speaker says both",
        "same_turn": "they are in one turn of speech",
    },
    "participant": {
        "unknown": "they are not both known parties to a conversation",
        "different": "they stand for different parties to the conversation",
        "same": "they stand for the same party to the conversation",
    },
    "last_name_of_type": {
        "yes": "{other} is the latest name of this kind",
        "no": "{other} is not the latest name of this kind",
    },
    "last_of_type": {
        "yes": "{other} is the latest mention of this kind",
        "no": "{other} is not the latest mention of this kind",
    },
    "last_repetition": {
        "yes": "{other} is the latest use of this word",
        "no": "{other} is not the latest use of this word",
    },
    "agrees": {
        "yes": "they agree in kind, number, gender and person",
        "no": "they differ in kind, number, gender or person",
    },
    "nearest_agreeing": {
        "no": "{other} is not among the nearest mentions that agree",
        "first": "{other} is the nearest mention that agrees",
        "*": "{other} is the {value} nearest mention that agrees",
    },
    "path": {"*": "WordNet relates their meanings"},
}
_PAIR_COLUMNS["known_gender_agreement"] = _PAIR_COLUMNS["gender_agreement"]

# The same for the columns `anaphor_<name>` and `antecedent_<name>`. A phrase follows `{this}` or `{other}`.
_LEVELS = {"name": "is a name", "nominal": "is a description", "pronoun": "is a pronoun"}
_MENTION_COLUMNS: dict[str, dict[str, str]] = {
    "level": _LEVELS,
    "kind": {**_LEVELS, "other_pronoun": "is a pronoun", "i": "is a form of “I”", "*": "is a form of “{value}”"},
    "number": {"unknown": "shows no number", "*": "is {value}"},
    "gender": {"unknown": "shows no gender", "*": "is {value}"},
    "person": {"*": "is in the {value} person"},
    "role": {
        "other": "is neither a subject nor an object",
        "object": "is an object",
        "oblique": "follows a preposition",
        "possessor": "is a possessive",
        "vocative": "is a form of address",
        "expletive": "is an empty subject",
        "*": "is a {value}",
    },
    "definiteness": {"bare": "has no article", "possessed": "follows a possessive", "*": "is {value}"},
    "reflexive": {"yes": "is reflexive", "no": "is not reflexive"},
    "voice": {"narration": "is in the narration", "quoted": "is in a quotation", "labelled": "is in a speaker's turn"},
    "type": {"none": "has no type", "*": "is of the type “{value}”"},
    "head": {"*": "has the head “{value}”"},
    "head_length": {"1": "has a head of one word", "*": "has a head of {value} words"},
    "position": {
        "0": "is in the first sentence",
        "1": "is in the second sentence",
        "*": "comes after {value} sentences",
    },
    "same_head_count": {"1": "has a head that no other mention has", "*": "has a head that {value} mentions have"},
    "same_word_count": {"1": "has a word that occurs once", "*": "has a word that occurs {value} times"},
    "mention_word_count": {"1": "has no noun that recurs", "*": "has a word that occurs {value} times"},
    "repeats": {
        "0": "has not been used lately",
        "1": "has been used once lately",
        "*": "has been used {value} times lately",
    },
    "hypernym": {"*": "falls under WordNet's “{value}”"},
    "morph": {"absent": "is not in WordNet", "*": "is in WordNet"},
    "category": {"other": "is neither a person nor a group", "*": "is a {value}"},
}

# Evidence that is no column's, where its own name is not plain enough.
_OTHER_EVIDENCE = {"the mentions in their context": "the wording around the two, as the model reads it"}

# These hold of nearly every pair. They have weights, but tell a reader nothing about this link.
_COMMONPLACE = {
    *("nested=no", "appositive=no", "copula=no", "comma=no", "co_arguments=no", "binding=no", "clause=apart"),
    *("acronym=no", "alias=not_names", "speaker=unknown", "participant=unknown", "last_repetition=no"),
    *("exact_match=no", "same_lemma=no", "same_text=no", "shared_words=none", "substring_match=no"),
    "word_run_match=no",
    *("number_agreement=unknown", "gender_agreement=unknown", "known_gender_agreement=unknown"),
    *("anaphor_voice=narration", "antecedent_voice=narration", "anaphor_role=other", "antecedent_role=other"),
}

CONSTRAINT_PHRASES = {
    "the letter's writer": "a letter's sender, its signature and its “I” are one",
    "the letter's reader": "a letter's recipient, whoever it greets and its “you” are one",
    "labelled speaker": "a speaker's label, and the “I” under it, always mean that speaker",
    "we at an organisation": "“we at” an organisation is that organisation",
    "a stated alias": "the text says that this is another name for it",
    "another speaker": "two labelled speakers are not one",
    "the letter's other party": "a letter's writer is not its reader",
    "another person's name": "one person does not have two conflicting names",
    "another gender": "a mention does not join someone of another gender",
    "a name of another gender": "a mention seldom joins a name that suggests another gender",
    "another part in the turn": "in one turn of speech, “I”, “you” and “he” or “she” are different people",
    "the subject of its verb": "an object is not its verb's subject, unless it is reflexive",
    "another person in the sentence": "two nouns for people in one sentence are seldom one person",
    "the same name": "chains that go by the same name are joined",
    "the only full name": "this name can be short for only one other in the text",
    "answers to the name": "when this name is called, that character answers",
    "a married name": "the text shows that this is her name after a marriage",
    "names that are never apart": "the model keeps leading from one name to the other, and the two never meet",
    "a standing epithet": "all through the text, this description means that character",
    "one narrator": "the narration's “I” is one person, until a heading or a told story changes the voice",
    "the narrator's name": "the narrator answers to this name, and never tells of anyone by it",
    "the weakest link between two characters": "its chain led from one character to another, and was cut here",
    "a second look at the cast": "its chain had no name, and the model prefers this character to the others",
    "the speaker": "it stands for whoever speaks this turn of the conversation",
    "the addressee": "it stands for whoever is spoken to in this turn of the conversation",
    "its antecedent was another speaker's": "its antecedent went to another speaker, so it links further back",
    "narrator": "outside others' speech, “I” or “we” is the narrator",
    "known entity": "this is a name of an entity that you listed",
    "another known entity": "two entities that you listed are not one",
    "a known entity's gender": "you gave that entity another gender",
    "a known entity's type": "you gave that entity another type",
    "not the narrator": "someone whom the narration calls “he”, “she” or another name is not the narrator",
    "the only known bearer": "of the entities that you listed with this name, the text mentions only one",
    "the only known name that fits": "this name fits only one of the entities that you listed",
    "the only known holder of the title": "only one of the entities that you listed has this title",
    "mended after a correction": "its antecedent was moved or removed, so it links further back",
    "a correction": "a correction put it here",
    "the speaker, after a correction": "it follows the quotation's speaker, whom a correction changed",
}

_COCKTAIL_RULE = re.compile(
    r"(?:filter \d |against, )?(?P<name>.+?): if .* \(right (?P<right>\d+), wrong (?P<wrong>\d+)\)"
)
_MENTION_COLUMN = re.compile(r"(?P<side>anaphor|antecedent)_(?P<name>.+?)(?:_\d)?")
_WORD_AROUND = re.compile(r"(?P<side>[xy])(?P<sign>[+-])\d")


def evidence_phrase(code: str) -> str | None:
    """A piece of evidence in words, or None if it is too commonplace to be worth saying.

    Args:
        code: The `evidence` of a `Reason`. One that the table lacks is worded from its own name.

    Example:
        >>> evidence_phrase("sentence_distance=3-4")
        '{other} is 3 to 4 sentences back'
    """
    if code in _COMMONPLACE:
        return None
    if rule := _COCKTAIL_RULE.fullmatch(code):
        right, cases = int(rule["right"]), int(rule["right"]) + int(rule["wrong"])
        return f"the rule “{rule['name']}” applies, and in training {right:,} of {cases:,} such pairs were linked"
    return " and ".join(dict.fromkeys(map(_term_phrase, code.split(" & "))))


def constraint_phrase(name: str) -> str:
    """What a constraint says, in words. One that the table lacks is called by its name."""
    kind, _, _ = name.partition(": ")  # as in "a correction: merge"
    return CONSTRAINT_PHRASES.get(kind, f"the rule “{name}” applies")


def with_mentions(phrase: str, this: str, other: str) -> str:
    """A phrase with the two mentions' words, in quotation marks, in their places."""
    words = {"{this}": this, "{other}": other}
    return re.sub(r"\{this\}|\{other\}", lambda place: f"“{words[place[0]]}”", phrase)


def _term_phrase(term: str) -> str:
    column, is_column, value = term.partition("=")
    if not is_column:
        return _OTHER_EVIDENCE.get(term, term)
    if around := _WORD_AROUND.fullmatch(column):
        where = "after" if around["sign"] == "+" else "before"
        return f"“{value}” comes shortly {where} " + ("{other}" if around["side"] == "x" else "{this}")
    if column.startswith("*"):
        return f"“{value}” stands between them"
    if of_mention := _MENTION_COLUMN.fullmatch(column):
        mention = "{this}" if of_mention["side"] == "anaphor" else "{other}"
        phrase = _value_phrase(_MENTION_COLUMNS.get(of_mention["name"], {}), value)
        return f"{mention} {phrase}" if phrase else f"{_unlisted(of_mention['name'], value)}, for {mention}"
    return _value_phrase(_PAIR_COLUMNS.get(column, {}), value) or _unlisted(column, value)


def _value_phrase(phrases: dict[str, str], value: str) -> str:
    return phrases.get(value) or phrases.get("*", "").replace("{value}", _in_words(value))


def _unlisted(column: str, value: str) -> str:
    return f"{_in_words(column)}: {_in_words(value)}"


def _in_words(label: str) -> str:
    """Spells out a range, such as "3-4" or "10+", and a name with underscores."""
    label = re.sub(r"^(\d+)-(\d+)$", r"\1 to \2", label)
    return re.sub(r"^(\d+)\+$", r"\1 or more", label).replace("_", " ")
