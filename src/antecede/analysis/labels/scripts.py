"""The labels of a play or a screenplay, which have no colon."""

from collections import Counter
from itertools import pairwise
from statistics import median

from antecede.analysis.labels.label import (
    LONGEST_SPEECH,
    MOST_LABEL_WORDS,
    TALK,
    Label,
    Style,
    after_brackets,
    name_of,
)
from antecede.english.nouns import FIELD_LABELS
from antecede.english.scripts import NO_SPEAKERS
from antecede.english.words import Words

_USUAL_SPEECH = 150  # at most, as a median
_LABELLED_SHARE, _REPEATED_SHARE = 0.3, 0.25
_MANY_LABELS = 10
_LEAST_SCRIPT, _LEAST_TALK = 3, 0.3  # speeches, and the share of them that have one of these words


def script_label(words: Words, paragraph: range) -> Label | None:
    """The name that may open a speech at the start of a paragraph, if there is one."""
    forms, first = words.forms, paragraph.start
    opening = words.lower[first].strip("_")
    is_no_name = opening in FIELD_LABELS or (opening in NO_SPEAKERS and forms[first] not in ("HE", "SHE"))
    if is_no_name or not forms[first].lstrip("_")[:1].isupper():
        return None
    end = _name_end(forms, paragraph)
    is_capitals = forms[first].isupper() and len(forms[first]) > 1
    if end - first > MOST_LABEL_WORDS or opening.rstrip(".") in ("int", "ext"):
        return None
    speech = after_brackets(forms, after_brackets(forms, end, paragraph.stop), paragraph.stop)  # (O.S.) (shouting)
    has_stop = forms[end - 1] in ("Q.", "A.") or (speech < paragraph.stop and forms[speech] == ".")
    while speech < paragraph.stop and forms[speech] in (".", "_"):
        speech += 1
    if speech == paragraph.stop:
        return Label(first, end - 1, Style.ALONE, first, speech)
    if has_stop:
        return Label(first, end - 1, Style.STOP, first, speech)
    opens_speech = forms[speech][0].isupper() or forms[speech] in ("'", '"', "...", "—", "'Tis")
    return Label(first, end - 1, Style.CAPITALS, first, speech) if is_capitals and opens_speech else None


def _name_end(forms: list[str], paragraph: range) -> int:
    """One past the words that are capitalised as the first is."""
    first = paragraph.start
    if forms[first] in ("Q.", "A."):
        return first + 1
    is_capitals = forms[first].isupper()
    for word in paragraph[1 : MOST_LABEL_WORDS + 2]:
        form = forms[word]
        is_like = form.isupper() and len(form) > 1 if is_capitals else form[0].isupper() and form != "I"
        is_joiner = form in ("of", "-", "'s", "'S") and word + 1 < paragraph.stop and forms[word + 1][0].isupper()
        if not (is_like or is_joiner or form.isdigit()):
            return word
    return min(paragraph.stop, first + MOST_LABEL_WORDS + 2)


def script_labels(words: Words, labels: list[Label], paragraphs: list[range]) -> list[Label]:
    """Those of the labels that make a script: set alike, with names that come again, and talk under them."""
    if len(labels) < _LEAST_SCRIPT:
        return []
    ends = [*(label.first for label in labels[1:]), len(words)]
    labels = [label for label, end in zip(labels, ends, strict=True) if label.speech < end]
    uses = Counter(name_of(words, label) for label in labels)
    settings = Counter(_setting(words, label) for label in labels if uses[name_of(words, label)] > 1)
    if not settings:
        return []
    [(usual, _)] = settings.most_common(1)
    cast = Counter(name_of(words, label) for label in labels if _setting(words, label) == usual)
    labels = [label for label in labels if _is_speaker(words, label, cast, usual)]
    ends = [*(label.first for label in labels[1:]), len(words)]
    speeches = [range(label.speech, end) for label, end in zip(labels, ends, strict=False)]
    talk = sum(
        len(each) < LONGEST_SPEECH and not TALK.isdisjoint(words.lower[each.start : each.stop]) for each in speeches
    )
    names = {name_of(words, label) for label in labels}
    repeats_enough = len(labels) < 2 * _LEAST_SCRIPT or 2 * len(names) <= len(labels) + 2
    is_script = is_exchange(words, labels) and repeats_enough and talk >= max(_LEAST_SCRIPT, _LEAST_TALK * len(labels))
    return labels if is_script and (usual[0] or _take_turns(words, labels, paragraphs)) else []


def _take_turns(words: Words, labels: list[Label], paragraphs: list[range]) -> bool:
    """Talk without labels has paragraphs that open with "Lovely." too, but they are few, and follow each other."""
    spanned = sum(labels[0].first <= paragraph.start <= labels[-1].first for paragraph in paragraphs)
    if len(labels) < _MANY_LABELS:  # and so they may lie together by chance
        spanned = max(spanned, len(paragraphs) // 2)
    repeats = sum(name_of(words, one) == name_of(words, other) for one, other in pairwise(labels))
    return len(labels) >= _LABELLED_SHARE * spanned and repeats <= _REPEATED_SHARE * len(labels)


def is_exchange(words: Words, labels: list[Label]) -> bool:
    """Several speak, some more than once, and as a rule briefly. A diary's dated entries are not that."""
    names = {name_of(words, label) for label in labels}
    lengths = [other.first - one.first for one, other in pairwise(labels)]
    return 1 < len(names) < len(labels) and median(lengths) <= _USUAL_SPEECH


def _setting(words: Words, label: Label) -> tuple[bool, bool]:
    """Whether a label is in capitals, and whether it has a full stop."""
    return words.forms[label.first].isupper(), label.style is Style.STOP or words.forms[label.speech - 1] == "."


def _is_speaker(words: Words, label: Label, cast: Counter[tuple[str, ...]], usual: tuple[bool, bool]) -> bool:
    """A name that is well known may lack its full stop."""
    setting = _setting(words, label)
    return setting == usual or (cast[name_of(words, label)] > 1 and setting[0] == usual[0])
