"""The turns of a transcript, a play or a screenplay, which a speaker's name opens."""

from collections import Counter
from collections.abc import Iterator
from enum import Enum
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from antecede.analysis.quotations import paragraphs_of
from antecede.english.nouns import FIELD_LABELS
from antecede.english.scripts import DIRECTION_OPENERS, NO_SPEAKERS, SCENE_OPENERS
from antecede.english.word_lists import word_set
from antecede.english.words import Words

_LABEL_REACH = 14  # words from a paragraph's start, with a timestamp
_MOST_LABEL_WORDS = 4
_LATEST_LONE_LABEL = 3  # words from the text's start
_LONGEST_DIRECTION = 200  # words in brackets
_LONGEST_SPEECH = 700  # words from one label to the next, where they may be strays in prose
_USUAL_SPEECH = 150  # at most, as a median
_LONGEST_TURN = 2500  # as a mean, where no label repeats
_LEAST_SCRIPT, _LEAST_TALK = 3, 0.3  # speeches, and the share of them that have one of these words
_TALK = word_set("i my me we you your thou thy thee ? !")
_BRACKETS = {"[": "]", "(": ")"}


class Style(Enum):
    """How a label is set off from its speech."""

    COLON = "Ana: Hello."
    STOP = "Ana. Hello."
    ALONE = "Ana, on a line of its own"
    CAPITALS = "ANA Hello."


class Label(NamedTuple):
    """The name that opens a turn. All numbers are words."""

    first: int
    last: int
    style: Style
    paragraph: int  # where its paragraph starts, perhaps with a timestamp
    speech: int  # where what follows it starts


class LabelledTurn(NamedTuple):
    """A label, and the first and last words of what is spoken under it."""

    label: Label
    stretches: list[tuple[int, int]]


def find_labels(words: Words) -> list[Label]:
    """The labels of a transcript or a script. Headings, fields and short sentences look like them, but have no talk."""
    paragraphs = paragraphs_of(words)
    colons = _transcript(words, [label for each in paragraphs if (label := _colon_label(words, each))])
    cues = _script(words, [label for each in paragraphs if (label := _script_label(words, each))])
    labels = max(colons, cues, key=len)
    if not _is_within_prose(words, paragraphs, labels):
        return labels
    return [label for run in _close_runs(labels) if _is_exchange(words, run) for label in run]


def find_labelled_turns(words: Words) -> list[LabelledTurn]:
    """What is spoken under each label. A script's stage directions and scene headings are left out."""
    labels = find_labels(words)
    if not labels:
        return []
    paragraphs = paragraphs_of(words)
    ends = [*(label.paragraph for label in labels[1:]), len(words)]
    is_script = labels[0].style is not Style.COLON
    is_within_prose = _is_within_prose(words, paragraphs, labels)
    if not is_script and not is_within_prose and not all(words.forms[label.first].isupper() for label in labels):
        return [LabelledTurn(label, [(label.speech, end - 1)]) for label, end in zip(labels, ends, strict=True)]
    reader = _ScriptReader(words, paragraphs, labels, is_within_prose)
    return [LabelledTurn(label, reader.stretches(label, end)) for label, end in zip(labels, ends, strict=True)]


def label_for(speaker: str) -> str:
    """A speaker's name in a form that `find_labels` recognises."""
    words = "".join(character if character.isalnum() else " " for character in str(speaker)).split()[:3]
    fits = words and words[0][0].isalpha() and words[0].lower() not in FIELD_LABELS
    return " ".join(word[0].upper() + word[1:] for word in (words if fits else ["Speaker", *words]))


def _name(words: Words, label: Label) -> tuple[str, ...]:
    return tuple(words.lower[label.first : label.last + 1])


def _is_within_prose(words: Words, paragraphs: list[range], labels: list[Label]) -> bool:
    """A story has more paragraphs that open with a quotation mark, and any script in it is an interlude."""
    if not labels or len(words) < _LONGEST_SPEECH or labels[0].first <= _LATEST_LONE_LABEL:
        return False
    return sum(words.forms[paragraph.start] in ('"', "'") for paragraph in paragraphs) > len(labels)


def _close_runs(labels: list[Label]) -> Iterator[list[Label]]:
    gaps = (
        place for place, (one, other) in enumerate(pairwise(labels), 1) if other.first - one.first > _LONGEST_SPEECH
    )
    return (labels[start:end] for start, end in pairwise([0, *gaps, len(labels)]))


def _is_exchange(words: Words, labels: list[Label]) -> bool:
    """Several speak, some more than once, and as a rule briefly. A diary's dated entries are not that."""
    names = {_name(words, label) for label in labels}
    lengths = [other.first - one.first for one, other in pairwise(labels)]
    return 1 < len(names) < len(labels) and median(lengths) <= _USUAL_SPEECH


def _transcript(words: Words, labels: list[Label]) -> list[Label]:
    """Unlike a list of fields, a transcript repeats a label, or someone is talking in it."""
    if not labels or (len(labels) == 1 and labels[0].first > _LATEST_LONE_LABEL):
        return []
    if len({_name(words, label) for label in labels}) < len(labels):
        return labels
    if labels[0].first > _LATEST_LONE_LABEL and len(words) > _LONGEST_TURN * len(labels):
        return []
    talk = {"i", "my"} if len(labels) == 1 else _TALK - {"!"}
    return [] if talk.isdisjoint(words.lower[labels[0].last :]) else labels


def _colon_label(words: Words, paragraph: range) -> Label | None:
    forms = words.forms
    opening = paragraph[:_LABEL_REACH]
    if ":" not in forms[opening.start : opening.stop]:
        return None
    first = next((word for word in opening if not _is_timestamp(forms[word])), opening.start)
    colon = next((word for word in opening if word > first and forms[word] == ":"), first)
    last = colon - 1
    if forms[first].isupper():  # a play's direction may follow, as in "ANA (rising):"
        last = next((word - 1 for word in range(first + 1, colon) if forms[word] in _BRACKETS), last)
    while last > first and _is_timestamp(forms[last]) and not forms[last].isdigit():
        last -= 1
    name = forms[first : last + 1]
    if not 1 <= len(name) <= _MOST_LABEL_WORDS or words.lower[first] in FIELD_LABELS or not name[0][0].isalpha():
        return None
    is_greeting = len(name) > 1 and words.lower[first] in ("dear", "dearest")
    if is_greeting or (name[0].isupper() and words.lower[first] in SCENE_OPENERS):
        return None
    capitalised = all(form[0].isupper() or form.isdigit() or form in "-." for form in name)
    return Label(first, last, Style.COLON, paragraph.start, colon + 1) if capitalised or len(name) == 1 else None


def _is_timestamp(form: str) -> bool:
    return form[0].isdigit() or form in ("[", "]", "(", ")", "-", "AM", "PM")


def _script_label(words: Words, paragraph: range) -> Label | None:
    forms, first = words.forms, paragraph.start
    opening = words.lower[first].strip("_")
    is_no_name = opening in FIELD_LABELS or (opening in NO_SPEAKERS and forms[first] not in ("HE", "SHE"))
    if is_no_name or not forms[first].lstrip("_")[:1].isupper():
        return None
    end = _name_end(forms, paragraph)
    is_capitals = forms[first].isupper() and len(forms[first]) > 1
    if end - first > _MOST_LABEL_WORDS or opening.rstrip(".") in ("int", "ext"):
        return None
    speech = _after_brackets(forms, _after_brackets(forms, end, paragraph.stop), paragraph.stop)  # (O.S.) (shouting)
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
    for word in paragraph[1 : _MOST_LABEL_WORDS + 2]:
        form = forms[word]
        is_like = form.isupper() and len(form) > 1 if is_capitals else form[0].isupper() and form != "I"
        is_joiner = form in ("of", "-", "'s", "'S") and word + 1 < paragraph.stop and forms[word + 1][0].isupper()
        if not (is_like or is_joiner or form.isdigit()):
            return word
    return min(paragraph.stop, first + _MOST_LABEL_WORDS + 2)


def _after_brackets(forms: list[str], word: int, stop: int) -> int:
    """Where the direction in brackets that opens at a word ends; the word itself, if none does."""
    if word == stop or forms[word] not in _BRACKETS:
        return word
    inside = range(word + 1, min(stop, word + _LONGEST_DIRECTION))
    # Printers leave the bracket of an exit open.
    unclosed = stop if forms[word] == "[" and len(inside) < _LONGEST_DIRECTION - 1 else word
    return next((each + 1 for each in inside if forms[each] == _BRACKETS[forms[word]]), unclosed)


def _script(words: Words, labels: list[Label]) -> list[Label]:
    """Those of the labels that make a script: set alike, with names that come again, and talk under them."""
    if len(labels) < _LEAST_SCRIPT:
        return []
    ends = [*(label.first for label in labels[1:]), len(words)]
    labels = [label for label, end in zip(labels, ends, strict=True) if label.speech < end]
    uses = Counter(_name(words, label) for label in labels)
    settings = Counter(_setting(words, label) for label in labels if uses[_name(words, label)] > 1)
    if not settings:
        return []
    [(usual, _)] = settings.most_common(1)
    cast = Counter(_name(words, label) for label in labels if _setting(words, label) == usual)
    labels = [label for label in labels if _is_speaker(words, label, cast, usual)]
    ends = [*(label.first for label in labels[1:]), len(words)]
    speeches = [range(label.speech, end) for label, end in zip(labels, ends, strict=False)]
    talk = sum(
        len(each) < _LONGEST_SPEECH and not _TALK.isdisjoint(words.lower[each.start : each.stop]) for each in speeches
    )
    names = {_name(words, label) for label in labels}
    repeats_enough = len(labels) < 2 * _LEAST_SCRIPT or 2 * len(names) <= len(labels) + 2
    is_script = _is_exchange(words, labels) and repeats_enough and talk >= max(_LEAST_SCRIPT, _LEAST_TALK * len(labels))
    return labels if is_script else []


def _setting(words: Words, label: Label) -> tuple[bool, bool]:
    """Whether a label is in capitals, and whether it has a full stop."""
    return words.forms[label.first].isupper(), label.style is Style.STOP or words.forms[label.speech - 1] == "."


def _is_speaker(words: Words, label: Label, cast: Counter[tuple[str, ...]], usual: tuple[bool, bool]) -> bool:
    """A name that is well known may lack its full stop."""
    setting = _setting(words, label)
    return setting == usual or (cast[_name(words, label)] > 1 and setting[0] == usual[0])


class _ScriptReader:
    """Tells the speech under a label from the directions among and after it."""

    def __init__(self, words: Words, paragraphs: list[range], labels: list[Label], is_within_prose: bool) -> None:
        self._words = words
        self._paragraph_ends = {paragraph.start: paragraph.stop for paragraph in paragraphs}
        self._cast = {words.lower[label.first] for label in labels}
        self._is_script = labels[0].style is not Style.COLON
        # Action is written as plain paragraphs in a screenplay, and so is the story around an interlude.
        self._has_action = is_within_prose or any(words.forms[each.start] in ("INT", "EXT") for each in paragraphs)
        self._is_within_prose = is_within_prose
        after_labels = Counter(
            words.forms[word] for label in labels for word in (label.last + 1, min(label.speech, len(words) - 1))
        )
        self._brackets = {"[", "("} if self._has_action or after_labels["("] > after_labels["["] else {"["}

    def stretches(self, label: Label, end: int) -> list[tuple[int, int]]:
        """The first and last words of what is spoken from a label up to the word `end`."""
        found: list[tuple[int, int]] = []
        for first, last in (each for part in self._spoken(label, end) for each in self._unbracketed(part)):
            if found and found[-1][1] + 1 == first:
                first, _ = found.pop()
            found.append((first, last))
        return [
            (first, last)
            for first, last in found
            if any(form[0].isalnum() for form in self._words.forms[first : last + 1])
        ]

    def _spoken(self, label: Label, end: int) -> Iterator[range]:
        start = self._paragraph_ends[label.paragraph]
        yield range(label.speech, start)
        has_spoken = _after_brackets(self._words.forms, label.speech, start) < start
        while start < end:
            paragraph = range(start, self._paragraph_ends[start])
            start = self._after_long_direction(paragraph, end)
            if start > paragraph.stop:
                continue
            if self._is_heading(paragraph) or (has_spoken and self._is_action(paragraph)):
                return
            if not self._is_direction(paragraph):
                yield paragraph
                has_spoken |= _after_brackets(self._words.forms, paragraph.start, start) < start

    def _after_long_direction(self, paragraph: range, end: int) -> int:
        """Where a direction of several paragraphs ends, if this one opens it; or else where this one does."""
        forms = self._words.forms
        closer = _BRACKETS.get(forms[paragraph.start])
        if closer is None or closer in forms[paragraph.start : paragraph.stop]:
            return paragraph.stop
        last = next(
            (word for word in range(paragraph.stop, end) if forms[word] in (closer, forms[paragraph.start])), end
        )
        return (
            last + 1
            if last < end and forms[last] == closer and (last + 1 == end or last + 1 in self._paragraph_ends)
            else paragraph.stop
        )

    def _is_heading(self, paragraph: range) -> bool:
        forms = self._words.forms[paragraph.start : paragraph.stop]
        is_keyword = forms[0].lower() in SCENE_OPENERS and (
            forms[0].isupper() or (len(forms) > 1 and forms[1].isupper())
        )
        return is_keyword or (
            self._is_script and not any(map(str.islower, forms)) and forms[0].isupper() and len(forms[0]) > 2
        )

    def _is_direction(self, paragraph: range) -> bool:
        return self._words.lower[paragraph.start].strip("_") in DIRECTION_OPENERS and not self._has_talk(paragraph)

    def _is_action(self, paragraph: range) -> bool:
        lower = self._words.lower
        if lower[paragraph.start - 1][-1] not in ".!?—" or lower[paragraph.start] in _BRACKETS:
            return False
        if self._is_within_prose:
            return True
        tells_of_cast = (
            lower[paragraph.start] in self._cast and len(paragraph) > 1 and lower[paragraph[1]].endswith("s")
        )
        return (self._has_action or (self._is_script and tells_of_cast)) and not self._has_talk(paragraph)

    def _has_talk(self, paragraph: range) -> bool:
        return not _TALK.isdisjoint(self._words.lower[paragraph.start : paragraph.stop])

    def _unbracketed(self, part: range) -> Iterator[tuple[int, int]]:
        forms = self._words.forms
        first = word = part.start
        while word < part.stop:
            opens = forms[word] in self._brackets or (word == part.start and forms[word] == "(")
            after = _after_brackets(forms, word, part.stop) if opens else word
            if after > word:
                if word > first:
                    yield first, word - 1
                first = after + (after < part.stop and forms[after] == ".")
            word = max(word + 1, first)
        if first < part.stop:
            yield first, part.stop - 1
