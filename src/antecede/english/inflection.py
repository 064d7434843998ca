"""Changing a word's form: possessives, capitals, contractions and the verb's agreement."""

import re
from collections.abc import Sequence

CONTRACTIONS = {"'re": "are", "'ve": "have", "'ll": "will", "'m": "am"}  # "'s" and "'d" have two full forms each
_THIRD_SINGULAR = {
    "are": "is",
    "am": "is",
    "were": "was",
    "have": "has",
    "do": "does",
    "'re": "is",
    "'m": "is",
    "'ve": "has",
}
_PLURAL_VERBS = {"is": "are", "was": "were", "has": "have", "does": "do", "goes": "go", "'s": "'re"}


def possessive(name: str, plural: bool, apostrophe: str) -> str:
    """A name with its possessive ending.

    Args:
        name: A name or a description.
        plural: Whether it is plural, so that a final "s" takes only the apostrophe.
        apostrophe: The one to write, straight or curly.
    """
    if name.endswith(("'s", "’s")):
        return name  # McDonald's
    if plural and name.endswith("s"):
        return name + apostrophe
    return f"{name}{apostrophe}s"


def capitalised(name: str) -> str:
    """A name as it opens a sentence. One with a capital of its own, such as "iPhone", stays."""
    first_word = name.split(maxsplit=1)[0]
    return name[0].upper() + name[1:] if first_word.islower() else name


def coordinated(names: Sequence[str]) -> str:
    """Two or more names as one phrase: "Ana, Bo and Cy"."""
    return f"{', '.join(names[:-1])} and {names[-1]}"


def third_singular(verb: str) -> str:
    """The form of a verb that agrees with "she", in the same case."""
    lower = verb.lower()
    if lower in _THIRD_SINGULAR:
        form = _THIRD_SINGULAR[lower]
    elif lower.endswith("y") and lower[-2:-1] not in "aeiou":
        form = lower[:-1] + "ies"
    elif lower.endswith(("s", "x", "z", "ch", "sh", "o")):
        form = lower + "es"
    else:
        form = lower + "s"
    if verb.isupper():
        return form.upper()
    return form.capitalize() if verb[0].isupper() else form


def plural_verb(verb: str) -> str:
    """The form of a verb that agrees with "they", in the same case."""
    if not verb.islower():
        form = plural_verb(verb.lower()) if verb.lower() != verb else verb
        return form.upper() if verb.isupper() else form.capitalize()
    if verb in _PLURAL_VERBS:
        return _PLURAL_VERBS[verb]
    return re.sub(r"(?<=ss|sh|ch)es$|(?<=[^s])s$", "", re.sub(r"(?<=..)ies$", "y", verb))
