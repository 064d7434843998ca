"""Telling a script's speech from its stage directions."""

from collections import Counter
from collections.abc import Iterator

from antecede.analysis.labels.label import (
    BRACKETS,
    TALK,
    Label,
    Style,
    after_brackets,
)
from antecede.english.scripts import DIRECTION_OPENERS, SCENE_OPENERS
from antecede.english.words import Words


class ScriptReader:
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
        has_spoken = after_brackets(self._words.forms, label.speech, start) < start
        while start < end:
            paragraph = range(start, self._paragraph_ends[start])
            start = self._after_long_direction(paragraph, end)
            if start > paragraph.stop:
                continue
            if self._is_heading(paragraph) or (has_spoken and self._is_action(paragraph)):
                return
            if not self._is_direction(paragraph):
                yield paragraph
                has_spoken |= after_brackets(self._words.forms, paragraph.start, start) < start

    def _after_long_direction(self, paragraph: range, end: int) -> int:
        """Where a direction of several paragraphs ends, if this one opens it; or else where this one does."""
        forms = self._words.forms
        closer = BRACKETS.get(forms[paragraph.start])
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
        if lower[paragraph.start - 1][-1] not in ".!?—" or lower[paragraph.start] in BRACKETS:
            return False
        if self._is_within_prose:
            return True
        tells_of_cast = (
            lower[paragraph.start] in self._cast and len(paragraph) > 1 and lower[paragraph[1]].endswith("s")
        )
        return (self._has_action or (self._is_script and tells_of_cast)) and not self._has_talk(paragraph)

    def _has_talk(self, paragraph: range) -> bool:
        return not TALK.isdisjoint(self._words.lower[paragraph.start : paragraph.stop])

    def _unbracketed(self, part: range) -> Iterator[tuple[int, int]]:
        forms = self._words.forms
        first = word = part.start
        while word < part.stop:
            opens = forms[word] in self._brackets or (word == part.start and forms[word] == "(")
            after = after_brackets(forms, word, part.stop) if opens else word
            if after > word:
                if word > first:
                    yield first, word - 1
                first = after + (after < part.stop and forms[after] == ".")
            word = max(word + 1, first)
        if first < part.stop:
            yield first, part.stop - 1
