"""Everything that analysis knows of a text, as the later stages receive it."""

from collections.abc import Callable, Sequence
from functools import cached_property, wraps

from antecede.analysis.cache import Caching, Result
from antecede.analysis.clauses import Clauses
from antecede.analysis.gender import Genders
from antecede.analysis.known_names import Owners, sole
from antecede.analysis.letters import Letter
from antecede.analysis.mentions import Mentions
from antecede.analysis.speakers import Speech, find_speech
from antecede.analysis.spelling import Spelling
from antecede.known.knowledge import Knowledge


class Analysis(Caching):
    """A text's syntax and mentions, and what follows from them. Each part is worked out when it is first used.

    Args:
        mentions: The mentions, with the syntax that they stand in.
        word_speakers: Who speaks each word, if the caller supplied that.
        text: The text itself, whose layout shows its headings.
        letters: The text's letters and emails.
        knowledge: The entities that the caller knows of, if any.
        owners: Which of those go by each mention's words.
    """

    def __init__(
        self,
        mentions: Mentions,
        word_speakers: Sequence[str | None] | None = None,
        *,
        text: str = "",
        letters: Sequence[Letter] = (),
        knowledge: Knowledge | None = None,
        owners: Owners | None = None,
    ) -> None:
        super().__init__()
        self.mentions = mentions
        self.syntax = mentions.syntax
        self.word_speakers = word_speakers
        self.text = text
        self.letters = letters
        self.knowledge = knowledge
        self.owners = owners or {}

    @cached_property
    def spelling(self) -> Spelling:
        """The mentions' words."""
        return Spelling(self.mentions)

    @cached_property
    def gender(self) -> Genders:
        """The mentions' genders."""
        return Genders(self.mentions)

    @cached_property
    def clauses(self) -> Clauses:
        """The mentions' clauses, and their places in them."""
        return Clauses(self.mentions)

    @cached_property
    def speech(self) -> Speech:
        """Who speaks, and to whom."""
        known = {mention: owner for mention, owners in self.owners.items() if (owner := sole(owners))}
        return find_speech(self.spelling, self.gender, self.word_speakers, known)


def once_a_text(compute: Callable[[Analysis], Result]) -> Callable[[Analysis], Result]:
    """Decorates a function of an analysis, so that its result is kept with that analysis."""

    @wraps(compute)
    def cached(analysis: Analysis) -> Result:
        return analysis.cached(compute)

    return cached
