"""Examples from a novel without annotation: a speech tag that names its speaker is hidden, and becomes the answer."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from random import Random
from typing import NamedTuple

import regex

from antecede.english.categories import Gender
from antecede.english.pronouns import PRONOUNS
from antecede.english.titles import GENDERED_TITLES
from antecede.english.verbs import SPEECH_VERBS

_HIDDEN, _PRONOUN, _DESCRIPTION = 0.3, 0.2, 0.04  # shares of the tags; the rest stay as they are
_HIDDEN_VOCATIVES = 0.25
_GENDER_PURITY, _GENDER_USES = 0.75, 4
_STAND_INS = {
    Gender.MASCULINE: ("he", ["the man", "the young man", "the other", "the gentleman"]),
    Gender.FEMININE: ("she", ["the girl", "the woman", "the other", "the lady"]),
}

_NAME = r"(?:(?:Mr|Mrs|Dr|St)\.? )?(?!(?:He|She|They|It|We|You|The|And|But|Then)\b)\p{Lu}\p{Ll}+(?: \p{Lu}\p{Ll}+){0,2}"
_VERB = "|".join(sorted(SPEECH_VERBS - {"thought", "went", "told"}))
_SUBJECT = rf"(?P<subject>{_NAME}|I|the \p{{Ll}}+(?=[,.;]| (?:{_VERB})\b))"
_TAG = (
    rf"(?P<stop>[,!?])(?P<mark>[\"”’']) (?P<tag>(?P<verb>{_VERB}) {_SUBJECT}|{_SUBJECT} (?P<verb>{_VERB}))"
    r"(?P<rest>(?:[, ][^\"“”‘.;:!?\n]{0,60}?)??)(?P<end>[.;:,](?P<resumed> [\"“‘'])|\.(?= |$))"
)
_VOCATIVE = rf"(?<=\p{{Ll}}), (?P<called>{_NAME})(?=[.?!][\"”’'])"
_CLUE = regex.compile(rf"(?m){_TAG}|{_VOCATIVE}")
_NAME_AND_PRONOUN = regex.compile(rf"({_NAME})(?:,? \p{{Ll}}+){{1,6}}? (?P<pronoun>he|his|himself|she|her|herself)\b")


class HiddenAnswer(NamedTuple):
    """Who speaks, or is spoken to, in the quotation at an offset of the masked text."""

    offset: int
    phrase: str  # as the novel had it: "Mr. Roy", "I" or "the porter"
    is_speaker: bool


def richest_passage(novel: str, words: int) -> str:
    """The run of paragraphs of about this many words that has the most speech tags. Its lines are unwrapped."""
    paragraphs = [" ".join(paragraph.split()) for paragraph in regex.split(r"\n\s*\n", novel)]
    lengths = [paragraph.count(" ") + 1 for paragraph in paragraphs]
    tags = [sum(bool(clue["tag"]) for clue in _CLUE.finditer(paragraph)) for paragraph in paragraphs]
    best, most = slice(0, 0), 0
    start = length = count = 0
    for end in range(len(paragraphs)):
        length, count = length + lengths[end], count + tags[end]
        while length > words:
            length, count = length - lengths[start], count - tags[start]
            start += 1
        if count > most:
            best, most = slice(start, end + 1), count
    return "\n\n".join(paragraphs[best])


def mask_tags(passage: str, random: Random) -> tuple[str, list[HiddenAnswer]]:
    """The passage with some of its tags and vocatives hidden or made vaguer, and what they said."""
    genders = dict(_genders(passage))
    parts: list[str] = []
    answers = []
    done = length = 0
    for clue in _CLUE.finditer(passage):
        if clue["called"]:
            replacement = "" if random.random() < _HIDDEN_VOCATIVES else None
        else:
            replacement = _vaguer_tag(clue, genders.get(clue["subject"]), random)
        if replacement is not None:
            length += clue.start() - done
            answers.append(HiddenAnswer(length - 1, clue["called"] or clue["subject"], is_speaker=not clue["called"]))
            parts += [passage[done : clue.start()], replacement]
            length += len(replacement)
            done = clue.end()
    return "".join([*parts, passage[done:]]), answers


def _vaguer_tag(clue: regex.Match[str], gender: Gender | None, random: Random) -> str | None:
    draw = random.random()
    if draw < _HIDDEN:
        ends_sentence = clue["stop"] == "," and clue["end"][0] == "."
        return ("." if ends_sentence else clue["stop"]) + (" " if clue["resumed"] else clue["mark"])
    if gender is None or draw > _HIDDEN + _PRONOUN + _DESCRIPTION:
        return None
    pronoun, descriptions = _STAND_INS[gender]
    is_pronoun = draw < _HIDDEN + _PRONOUN
    tag = f"{pronoun} {clue['verb']}" if is_pronoun else f"{clue['verb']} {random.choice(descriptions)}"
    return f"{clue['stop']}{clue['mark']} {tag}{clue['rest']}{clue['end']}"


def _genders(passage: str) -> Iterator[tuple[str, Gender]]:
    """Each name's gender, by its title or by the pronouns that follow it in its clause."""
    pronouns: dict[str, Counter[Gender]] = defaultdict(Counter)
    for match in _NAME_AND_PRONOUN.finditer(passage):
        pronouns[match[1]][PRONOUNS[match["pronoun"]].gender] += 1
    for name, counts in pronouns.items():
        [(gender, uses)] = counts.most_common(1)
        if titled := GENDERED_TITLES.get(name.split()[0].lower().rstrip(".")):
            yield name, titled
        elif uses >= _GENDER_USES and uses >= _GENDER_PURITY * counts.total():
            yield name, gender
