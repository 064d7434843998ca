"""Which names can belong to one person."""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations, groupby

from antecede.analysis.lexicon import GENDERED_TITLES, TITLES, Number, word_set
from antecede.analysis.result import Analysis

Name = tuple[str, tuple[str, ...]]  # a title, and the other words
_FAMILY_TITLES = ({"mrs", "miss"}, {"lady", "miss"})
_EPITHETS = word_set("dear dearest poor old")
_LEAST_MEETINGS = 3
_HABIT = 15  # mentions


class PersonalNames:
    def __init__(self, analysis: Analysis) -> None:
        mentions, spelling = analysis.mentions, analysis.spelling
        self.of: list[Name | None] = [
            _parse(head) if words and found.type == "person" and number != Number.PLURAL else None
            for words, head, found, number in zip(
                spelling.names, spelling.heads, mentions.found, mentions.number.tolist(), strict=True
            )
        ]
        # Two names that keep meeting in one sentence are two people, however alike: Mr. Roy and Mr. John Roy.
        named = [(sentence, name) for sentence, name in zip(mentions.sentence.tolist(), self.of, strict=True) if name]
        together = (sorted({name for _, name in group})[:8] for _, group in groupby(named, key=lambda item: item[0]))
        meetings = Counter(pair for names in together for pair in combinations(names, 2))
        counts = Counter(self.of)
        self._apart = {
            pair
            for pair, times in meetings.items()
            if times >= max(_LEAST_MEETINGS, 0.1 * min(counts[name] for name in pair))
        }
        # Nobody goes on writing "Mr. John Roy" unless there is another Mr. Roy.
        for name in [name for name, count in counts.items() if name and count >= _HABIT]:
            title, words = name
            if title and len(words) > 1 and counts[short := (title, words[-1:])] >= _HABIT:
                self._apart.add((min(name, short), max(name, short)))

    def conflict(self, one: Name, other: Name) -> bool:
        """Two people, though they may share a word: "Ana Roy" and "Eva Roy", or "Mrs. Roy" and "Miss Roy"."""
        (title, words), (other_title, other_words) = one, other
        genders = {GENDERED_TITLES.get(title), GENDERED_TITLES.get(other_title)} - {None}
        if (
            len(genders) > 1
            or {title, other_title} in _FAMILY_TITLES
            or (min(one, other), max(one, other)) in self._apart
        ):
            return True
        if len(words) < 2 or len(other_words) < 2:
            return False
        if words[-1] == other_words[-1]:
            return not any(_alike(a, b) for a in words[:-1] for b in other_words[:-1])
        return words[-1] not in other_words and other_words[-1] not in words


def _parse(head: list[str]) -> Name | None:
    """What follows the last title: "dear Miss Roy" is Miss Roy, and "Sir" alone is nobody's name."""
    words = [word.rstrip(".") for word in head if word[0].isalnum()]
    place = max((index for index, word in enumerate(words[:-1]) if word in TITLES), default=-1)
    rest = tuple(word for word in words[place + 1 :] if word not in _EPITHETS)
    return (words[place] if place >= 0 else "", rest) if rest and (place >= 0 or rest[-1] not in TITLES) else None


def related(one: Name, other: Name) -> bool:
    return any(word in other[1] for word in one[1]) or (_alike(one[1][0], other[1][0]) and len(one[1]) != len(other[1]))


def _alike(word: str, other: str) -> bool:
    """An initial, or a short form such as "Tim"."""
    return word.startswith(other[:3]) or other.startswith(word[:3])


def untitled(name: Name) -> Name:
    """A full name is the same with a title or without, unless it is a wife's: "Mrs. John Roy"."""
    title, words = name
    return ("", words) if len(words) > 1 and title not in ("mrs", "lady") else name


def short_forms(name: Name) -> Iterator[Name]:
    title, words = name
    if len(words) > 1:
        yield from (("", words[:1]), ("", words[-1:]), (title or "sir", words[:1]), (title or "miss", words[:1]))
        yield from ((each, words[-1:]) for each in ([title] if title else ["mr", "ms", "miss", "dr"]))
    if title:
        yield "", words
