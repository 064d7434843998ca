"""Variations of a passage that keep its chains, so that the model cannot learn names or stereotypes by heart."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random

from antecede.analysis.lexicon import GENDERED_PAIRS, GENDERED_TITLES, TITLES, Gender, word_set
from antecede.analysis.words import ATTACHED, BROKEN, SPACED
from antecede.training.neural.passages import GoldMention, Passage, Word

_COUNTERPARTS = {
    old: new
    for pair in [*GENDERED_PAIRS, ("he", "she"), ("himself", "herself"), ("mr.", "mrs."), ("mr", "mrs")]
    for old, new in (pair, pair[::-1])
} | {"him": "her", "hers": "his", "miss": "mr.", "ms.": "mr.", "lord": "lady", "guy": "girl", "fellow": "girl"}
_AFTER_AN_OBJECT = word_set(
    "a an the and or but to in on at for from with by of as that if so up down out off away again into about when "
    "what how why all this too now then there here very more not was had is over his her my no some"
)
_OTHER_GENDER = {Gender.MASCULINE: Gender.FEMININE, Gender.FEMININE: Gender.MASCULINE}


class Augmenter:
    def __init__(self, passages: Sequence[Passage]) -> None:
        common = {word.form for passage in passages for word in passage.words if word.form.islower()}
        votes: dict[str, Counter[Gender]] = defaultdict(Counter)
        for passage in passages:
            for form, gender in _name_words(passage):
                if form.lower() not in common:
                    votes[form][gender] += 1
        # Given names have a gender; surnames stand under UNKNOWN.
        self._names: dict[Gender, list[str]] = defaultdict(list)
        for form, counts in sorted(votes.items()):
            self._names[counts.most_common(1)[0][0]].append(form)

    def __call__(self, passage: Passage, random: Random) -> Passage:
        enough_names = min(len(self._names[gender]) for gender in (Gender.UNKNOWN, *_OTHER_GENDER)) >= 50
        chance = random.random()
        if enough_names and chance < 0.55:
            passage = self._rename(passage, random, swap_genders=chance < 0.25)
        if any(word.speaker for word in passage.words):
            passage = self._show_speakers(passage, random)
        if random.random() < 0.04:
            passage = replace(passage, words=[word._replace(form=word.form.lower()) for word in passage.words])
        if random.random() < 0.1:
            joined = [word._replace(gap=min(word.gap, SPACED)) for word in passage.words[1:]]
            passage = replace(passage, words=[passage.words[0], *joined])
        return passage

    def _rename(self, passage: Passage, random: Random, *, swap_genders: bool) -> Passage:
        genders: dict[str, Gender] = {}
        for form, gender in _name_words(passage):
            genders[form] = genders.get(form) or gender
        if swap_genders:
            passage = _swap_genders(passage)
            genders = {form: _OTHER_GENDER.get(gender, gender) for form, gender in genders.items()}
        names = {form: random.choice(self._names[gender]) for form, gender in genders.items()}
        return replace(passage, words=[word._replace(form=names.get(word.form, word.form)) for word in passage.words])

    def _show_speakers(self, passage: Passage, random: Random) -> Passage:
        """Speakers are hidden, supplied beside the text, or written into it as labels."""
        chance = random.random()
        if chance < 0.25:
            return passage
        if chance < 0.5 and (names := self._names[Gender.FEMININE] + self._names[Gender.MASCULINE]):
            passage = _label_turns(passage, names, random)
        return replace(passage, words=[word._replace(speaker=None) for word in passage.words])


def _name_words(passage: Passage) -> Iterator[tuple[str, Gender]]:
    """The words of people's names, and for a given name its bearer's gender."""
    for mention in next(iter(passage.mentions.values())):
        if mention.type != "person" or not mention.is_name:
            continue
        forms = [word.form for word in passage.words[mention.first : mention.last + 1] if word.form != "'s"]
        if len(forms) > 4 or not all(form[0].isupper() for form in forms):
            continue
        names = [form for form in forms if form.lower().rstrip(".") not in TITLES]
        title = GENDERED_TITLES.get(forms[0].lower().rstrip("."))
        for place, form in enumerate(names):
            if form.isalpha() and form.istitle() and len(form) > 2:
                given = place == 0 and (len(names) > 1 or len(forms) == 1)
                gender = title or mention.gender
                yield form, gender if given and gender in _OTHER_GENDER else Gender.UNKNOWN


def _swap_genders(passage: Passage) -> Passage:
    words = []
    for word, following in zip(passage.words, [*passage.words[1:], Word(".", 0)], strict=True):
        lower = word.form.lower()
        swapped = _COUNTERPARTS.get(lower)
        if lower in ("her", "his"):
            owns = following.form[0].isalnum() and (lower == "his" or following.form.lower() not in _AFTER_AN_OBJECT)
            owns = word.xpos == "PRP$" if word.xpos else owns
            swapped = ("his" if owns else "him") if lower == "her" else ("her" if owns else "hers")
        if swapped and word.upos != "VERB" and word.form != "miss":
            features = word.features and word.features.replace("=Masc", "=\0").replace("=Fem", "=Masc")
            form = swapped if word.form.islower() else swapped.capitalize()
            word = word._replace(form=form, features=features and features.replace("\0", "Fem"))
        words.append(word)
    mentions = {
        scheme: [mention._replace(gender=_OTHER_GENDER.get(mention.gender, mention.gender)) for mention in gold]
        for scheme, gold in passage.mentions.items()
    }
    return Passage(words, mentions, passage.complete)


def _label_turns(passage: Passage, names: Sequence[str], random: Random) -> Passage:
    """Put `Name:` before each turn, as a mention of whoever says "I" in that speaker's turns."""
    speakers = dict.fromkeys(word.speaker for word in passage.words if word.speaker)
    forms = {word.form for word in passage.words}
    known = {
        speaker: next((form for form in sorted(forms) if len(form) > 2 and speaker.startswith(form)), None)
        for speaker in speakers
    }
    label_of = {speaker: known[speaker] or random.choice(names) for speaker in speakers}
    words: list[Word] = []
    places, labels = [], []
    previous = None
    for word in passage.words:
        if word.speaker and word.speaker != previous:
            labels.append((len(words), word.speaker))
            words.append(Word(label_of[word.speaker], BROKEN, True, None, "PROPN", "NNP", "Number=Sing", 0, "root"))
            words.append(Word(":", ATTACHED, False, None, "PUNCT", ":", "_", -1, "punct"))
            word = word._replace(gap=SPACED)
        previous = word.speaker
        places.append(len(words))
        words.append(word)
    mentions = {}
    for scheme, gold in passage.mentions.items():
        selves: dict[str | None, Counter[int]] = defaultdict(Counter)
        for mention in gold:
            word = passage.words[mention.first]
            if mention.first == mention.last and word.form.lower() in ("i", "me", "my"):
                selves[word.speaker][mention.entity] += 1
        entities = {
            speaker: selves[speaker].most_common(1)[0][0] if selves[speaker] else 10**6 + index
            for index, speaker in enumerate(speakers)
        }
        kind = "person" if any(mention.type for mention in gold) else None
        mentions[scheme] = [m._replace(first=places[m.first], last=places[m.last]) for m in gold] + [
            GoldMention(place, place, entities[speaker], kind, Gender.UNKNOWN, False, True) for place, speaker in labels
        ]
    return Passage(words, mentions, passage.complete)
