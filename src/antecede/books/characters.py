"""What is counted of each character."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from antecede.books.chapters import Chapter, chapter_at
from antecede.books.speech import speeches_in
from antecede.books.traits import Role, Trait, find_traits
from antecede.resolved.parts import Entity, GenderName
from antecede.resolved.text import ResolvedText


class Appearance(NamedTuple):
    """A character's share of one chapter."""

    chapter: Chapter
    mentions: int
    quotations: int
    words_spoken: int


@dataclass(frozen=True)
class Character:
    """A person or animal of a book.

    `does`, `undergoes`, `owns` and `described_as` count the lemmas of `traits`, with "not " before a negated one.

    Attributes:
        name: The entity's name or, without one, its description.
        gender: "masculine", "feminine" or "neuter", by the pronouns that the text uses; None if they show none.
        mentions: How many there are, pronouns included.
        quotations: How many they speak. One that "she said" interrupts counts as two.
        words_spoken: The words of those, less any that they quote from another speaker.
        entity: The document's entity, with the mentions themselves.
        appearances: The chapters in which they are mentioned or speak, in order.
        traits: Each thing that they do, undergo, own or are said to be, in the order of the text.
        called: How often each name and each description, such as "her sister", refers to them.
    """

    name: str
    gender: GenderName | None
    mentions: int
    quotations: int
    words_spoken: int
    entity: Entity = field(repr=False)
    appearances: tuple[Appearance, ...] = field(repr=False)
    traits: tuple[Trait, ...] = field(repr=False)
    called: Counter[str] = field(repr=False, hash=False)

    @property
    def first_chapter(self) -> Chapter:
        """The first in which they are mentioned or speak."""
        return self.appearances[0].chapter

    @property
    def last_chapter(self) -> Chapter:
        """The last in which they are mentioned or speak."""
        return self.appearances[-1].chapter

    @property
    def does(self) -> Counter[str]:
        """The verbs that they are the agent of."""
        return self._count("does")

    @property
    def undergoes(self) -> Counter[str]:
        """The verbs that they are the patient of."""
        return self._count("undergoes")

    @property
    def owns(self) -> Counter[str]:
        """The nouns that they possess: "hand" in "her hand", and "sister" in "Ana's sister"."""
        return self._count("owns")

    @property
    def described_as(self) -> Counter[str]:
        """The adjectives and nouns that say what they are."""
        return self._count("is")

    def _count(self, role: Role) -> Counter[str]:
        chosen = (trait for trait in self.traits if trait.role == role)
        return Counter(f"not {trait.lemma}" if trait.is_negated else trait.lemma for trait in chosen)


def describe_cast(resolved: ResolvedText, cast: Iterable[Entity], chapters: Sequence[Chapter]) -> list[Character]:
    """A character for each entity of the cast."""
    lengths: dict[int, dict[Chapter, list[int]]] = defaultdict(lambda: defaultdict(list))  # of each one's quotations
    for quotation, words in speeches_in(resolved):
        if quotation.speaker:
            lengths[quotation.speaker.id][chapter_at(chapters, quotation.start)].append(words)
    characters = []
    for entity in cast:
        mentions, spoken = Counter(chapter_at(chapters, each.start) for each in entity.mentions), lengths[entity.id]
        appearances = tuple(
            Appearance(chapter, mentions[chapter], len(spoken[chapter]), sum(spoken[chapter]))
            for chapter in sorted({*mentions, *spoken}, key=lambda chapter: chapter.number)
        )
        character = Character(
            name=entity.name,
            gender=entity.gender,
            mentions=len(entity.mentions),
            quotations=sum(each.quotations for each in appearances),
            words_spoken=sum(each.words_spoken for each in appearances),
            entity=entity,
            appearances=appearances,
            traits=tuple(find_traits(resolved, entity)),
            called=_called(resolved, entity),
        )
        characters.append(character)
    return characters


def _called(resolved: ResolvedText, entity: Entity) -> Counter[str]:
    """A description counts up to its head, so that "the girl at the gate" and "The girl" are one."""
    called = Counter({name: count for name, count in entity.name_counts if count})
    words = resolved.syntax.words
    for mention in entity.mentions:
        if mention.level == "nominal":
            first, last = words.covering((mention.start, mention.head_end))
            phrase = " ".join(resolved.text[mention.start : words.ends[last]].replace("_", "").split())
            is_sentence_case = resolved.syntax.upos[first] != "PROPN" and not phrase.isupper()
            called[phrase[:1].lower() + phrase[1:] if is_sentence_case else phrase] += 1
    return called
