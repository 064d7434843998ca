"""The `Name:` labels of a transcript."""

from antecede.analysis.labels.label import BRACKETS, LATEST_LONE_LABEL, MOST_LABEL_WORDS, TALK, Label, Style, name_of
from antecede.english.nouns import FIELD_LABELS
from antecede.english.scripts import SCENE_OPENERS
from antecede.english.words import Words

_LABEL_REACH = 14  # words from a paragraph's start, with a timestamp
_LONGEST_TURN = 2500  # as a mean, where no label repeats


def label_for(speaker: str) -> str:
    """A speaker's name in a form that `find_labels` recognises."""
    words = "".join(character if character.isalnum() else " " for character in str(speaker)).split()[:3]
    fits = words and words[0][0].isalpha() and words[0].lower() not in FIELD_LABELS
    return " ".join(word[0].upper() + word[1:] for word in (words if fits else ["Speaker", *words]))


def transcript_labels(words: Words, labels: list[Label]) -> list[Label]:
    """Unlike a list of fields, a transcript repeats a label, or someone is talking in it."""
    if not labels or (len(labels) == 1 and labels[0].first > LATEST_LONE_LABEL):
        return []
    if len({name_of(words, label) for label in labels}) < len(labels):
        return labels
    if labels[0].first > LATEST_LONE_LABEL and len(words) > _LONGEST_TURN * len(labels):
        return []
    talk = {"i", "my"} if len(labels) == 1 else TALK - {"!"}
    return [] if talk.isdisjoint(words.lower[labels[0].last :]) else labels


def colon_label(words: Words, paragraph: range) -> Label | None:
    """The name before a colon at the start of a paragraph, if there is one."""
    forms = words.forms
    opening = paragraph[:_LABEL_REACH]
    if ":" not in forms[opening.start : opening.stop]:
        return None
    first = next((word for word in opening if not _is_timestamp(forms[word])), opening.start)
    colon = next((word for word in opening if word > first and forms[word] == ":"), first)
    last = colon - 1
    if forms[first].isupper():  # a play's direction may follow, as in "ANA (rising):"
        last = next((word - 1 for word in range(first + 1, colon) if forms[word] in BRACKETS), last)
    while last > first and _is_timestamp(forms[last]) and not forms[last].isdigit():
        last -= 1
    name = forms[first : last + 1]
    if not 1 <= len(name) <= MOST_LABEL_WORDS or words.lower[first] in FIELD_LABELS or not name[0][0].isalpha():
        return None
    is_greeting = len(name) > 1 and words.lower[first] in ("dear", "dearest")
    if is_greeting or (name[0].isupper() and words.lower[first] in SCENE_OPENERS):
        return None
    capitalised = all(form[0].isupper() or form.isdigit() or form in "-." for form in name)
    return Label(first, last, Style.COLON, paragraph.start, colon + 1) if capitalised or len(name) == 1 else None


def _is_timestamp(form: str) -> bool:
    return form[0].isdigit() or form in ("[", "]", "(", ")", "-", "AM", "PM")
