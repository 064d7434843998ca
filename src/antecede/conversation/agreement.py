"""How well a referent fits a pronoun or a noun, from 0 to 1. Types are guessed, so few clashes are final."""

from antecede.conversation.state import Referent
from antecede.conversation.wording import stem_of
from antecede.english.pronouns import Pronoun
from antecede.english.wordnet import wordnet

_THEY_FOR_A_GROUP = 0.7
_OTHER_NUMBER = 0.15  # "Tell me about heat pumps. How does it work?"
_OTHER_KIND = 0.02  # "it" for a person, or "he" for a thing
_UNNAMED_PERSON = 0.3

_KIND_OF_THE_NOUN = 0.5  # "the disease" for "asthma"
_TYPE_OF_THE_NOUN = 0.3  # "the firm" for any organisation's name
_SENSES = 3  # the commonest
_KINDS_OF_TYPE = {  # WordNet's names for the entity types of the schemes
    "person": {"person"},
    "organization": {"social_group"},
    "place": {"location", "structure", "geological_formation", "body_of_water"},
    "gpe": {"location"},
    "location": {"location", "geological_formation", "body_of_water"},
    "facility": {"structure"},
}


def pronoun_fit(pronoun: Pronoun, referent: Referent) -> float:
    """How well a third-person pronoun suits a referent."""
    if referent.pronoun == pronoun.lemma:
        return 1.0
    has_gender = referent.pronoun in ("he", "she")
    if pronoun.lemma == "they":
        if referent.is_plural:
            return 1.0
        return _THEY_FOR_A_GROUP if referent.type == "organization" else _OTHER_NUMBER
    if pronoun.lemma == "it":
        if has_gender or referent.type == "person":
            return _OTHER_KIND
        return _OTHER_NUMBER if referent.is_plural else 1.0
    if has_gender or referent.is_plural:
        return 0.0
    if referent.type not in ("person", "animal"):
        return _OTHER_KIND
    return 1.0 if referent.is_named else _UNNAMED_PERSON


def noun_fit(noun: str, referent: Referent, *, is_plural: bool) -> float:
    """How well a lower-case noun describes a referent: it has been called so, or is a kind of that."""
    if referent.is_plural != is_plural and referent.type != "organization":
        return 0.0
    if stem_of(noun) in map(stem_of, referent.nouns):
        return 1.0
    lexicon = wordnet()
    senses = lexicon.entry(noun, is_plural).senses[:_SENSES]
    own_senses = (sense for own in referent.nouns for sense in lexicon.entry(own, referent.is_plural).senses[:_SENSES])
    if any(kind in senses for sense in own_senses for kind in lexicon.hypernyms(sense)):
        return _KIND_OF_THE_NOUN
    if referent.is_named and senses and referent.type in _KINDS_OF_TYPE:
        kinds = map(lexicon.name, lexicon.hypernyms(senses[0]))
        if not _KINDS_OF_TYPE[referent.type].isdisjoint(kinds):
            return _TYPE_OF_THE_NOUN
    return 0.0
