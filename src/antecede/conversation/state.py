"""What a conversation remembers from turn to turn, in the form in which it is saved."""

from dataclasses import dataclass, field
from typing import Annotated

from pydantic import Field, InstanceOf

FORMAT = 2
UNENTERED = -1  # the id of a referent that is only a possibility so far
_MOST_NAMES = 2000
_MOST_REFERENTS = 100  # beside those that the recent turns mention

Text = InstanceOf[str]  # pydantic's own `str` refuses some strings that Python allows
Probability = Annotated[float, Field(ge=0, le=1)]
Salience = Annotated[float, Field(ge=0, allow_inf_nan=False)]


@dataclass(slots=True)
class Referent:
    """An entity of the conversation, which outlasts the turns that mention it."""

    id: int
    name: Text
    phrase: Text | None = None  # what can stand in a pronoun's place
    stem: Text = ""  # the phrase's words as "a heat pump" and "the heat pumps" share them, the head last
    nouns: list[Text] = field(default_factory=list)  # what it has been said to be
    is_named: bool = False
    is_plural: bool = False
    type: Text | None = None
    pronoun: Text | None = None  # "he", "she", "it" or "they", once it has surely been called so
    key: int | Text | None = None  # of the `Known` that it is
    speaker: Text | None = None  # whose "my" or "your" the phrase begins with
    asked: Salience = 0.0  # how much the latest questions were about it
    told: Salience = 0.0  # the same, for the other turns
    theme: Salience = 0.0  # the same, for the whole conversation


@dataclass(slots=True)
class RecentTurn:
    """A turn in its speaker's own words. Of a long one, only an excerpt is kept."""

    speaker: Text
    text: Text
    mentions: list[tuple[int, int, int, Probability]]  # start, end, referent, and the probability that it is meant
    is_question: bool = False


@dataclass(slots=True)
class State:
    """The last few turns, the referents that are still within reach, and the latest names. Its size is bounded."""

    format: int
    recent: list[RecentTurn]
    referents: list[Referent]
    names: dict[Text, tuple[int, Text]]  # the id and the full name of each name's latest bearer, the oldest first
    entities: int  # how many ids have been given out

    @staticmethod
    def empty() -> "State":
        """The state before the first turn."""
        return State(format=FORMAT, recent=[], referents=[], names={}, entities=0)

    def new_id(self) -> int:
        """An id that no referent has had."""
        self.entities += 1
        return self.entities - 1

    def remember_name(self, name: str, referent: Referent) -> None:
        """Keep a name as the latest heard, and forget the oldest."""
        self.names.pop(name, None)
        self.names[name] = (referent.id, referent.name)
        while len(self.names) > _MOST_NAMES:
            del self.names[next(iter(self.names))]

    def forget_referents(self) -> None:
        """Keep those that the recent turns mention, and the most salient of the others."""
        mentioned = {referent for turn in self.recent for _, _, referent, _ in turn.mentions}
        others = [each for each in self.referents if each.id not in mentioned and (each.theme or each.told)]
        others.sort(key=lambda each: -(each.asked + each.told + each.theme))
        kept = mentioned | {each.id for each in others[:_MOST_REFERENTS]}
        self.referents = [each for each in self.referents if each.id in kept]
