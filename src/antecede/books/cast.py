"""Which of a document's entities are characters."""

from collections import Counter
from collections.abc import Iterable, Iterator

from antecede.english.pronouns import PRONOUNS
from antecede.resolved.parts import Entity, Quotation
from antecede.resolved.text import ResolvedText

_ANIMATE_TYPES = ("person", "animal")
_FEWEST_WITHOUT_NAME = 5  # mentions of someone who has no name and says nothing


def find_cast(resolved: ResolvedText, among: Iterable[Entity] | None = None) -> list[Entity]:
    """The single people and animals who are named, speak, narrate or are often mentioned; the most mentioned first.

    Whatever has a name and speaks is a character too, as in a fable.

    Args:
        resolved: The book.
        among: The entities to choose from; by default `resolved.entities`.
    """
    speakers = set(_speakers(resolved.quotations))
    entities = resolved.entities if among is None else among
    cast = [entity for entity in entities if _is_character(entity, speaks=entity.id in speakers)]
    return sorted(cast, key=lambda entity: -len(entity.mentions))


def _speakers(quotations: Iterable[Quotation]) -> Iterator[int]:
    for quotation in quotations:
        if quotation.speaker:
            yield quotation.speaker.id
        yield from _speakers(quotation.inner)


def _is_character(entity: Entity, *, speaks: bool) -> bool:
    if speaks and entity.is_named:
        return True
    if entity.type not in _ANIMATE_TYPES or is_group(entity):
        return False
    if speaks or entity.is_named:
        return True
    # A chain of "you" or "he" alone is a stray part of someone else, but a narrator may be nothing but "I".
    first_person = sum(mention.text.lower() in ("i", "me", "my") for mention in entity.mentions)
    is_someone = entity.name.lower() not in PRONOUNS or 2 * first_person > len(entity.mentions)
    return is_someone and len(entity.mentions) >= _FEWEST_WITHOUT_NAME


def is_group(entity: Entity) -> bool:
    """Whether an entity is several people: "Ana and Bo", "the guards" or "we"."""
    numbers = Counter(mention.number for mention in entity.mentions)
    return numbers["plural"] > numbers["singular"] or (bool(entity.members) and not numbers["singular"])
