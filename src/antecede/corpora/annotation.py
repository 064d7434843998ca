"""An annotated text, as every corpus reader gives it: natural text, and character offsets into it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Literal, NamedTuple

from antecede.arrays import Span
from antecede.errors import InputError

# ACE and LitBank abbreviate their types and levels.
TYPE_NAMES = {
    "PER": "person",
    "ORG": "organization",
    "GPE": "gpe",
    "LOC": "location",
    "FAC": "facility",
    "VEH": "vehicle",
    "WEA": "weapon",
}


class Coverage(Enum):
    """How much of a text its annotation covers, and so what can be learnt from it."""

    WHOLE = auto()  # every mention and link of its scheme
    ALL_LINKS = auto()  # every link, between mentions of other conventions: what is unmarked has no link
    SOME_LINKS = auto()  # some mentions with their entities: nothing is known of the others
    ONE_PRONOUN = auto()  # a pronoun, its antecedent and the wrong candidates
    NO_LINKS = auto()  # every mention of its scheme, without entities
    JUDGED = auto()  # what someone corrected or confirmed: two entities are not known to differ unless they said so


class Origin(Enum):
    """Whose chains a document has."""

    ANNOTATED = auto()
    PREDICTED = auto()  # a model's result
    UNFINISHED = auto()  # a task in an annotation tool, which has only a model's draft, or nothing


@dataclass(slots=True)
class Token:
    """A word's offsets, with its Universal Dependencies tags and tree where the corpus has them."""

    start: int
    end: int
    upos: str | None = None
    xpos: str | None = None
    features: str | None = None
    parent: int | None = None  # an index into the document's tokens; a root is its own parent
    relation: str | None = None


class EmptyNode(NamedTuple):
    """A word that is understood but not written, such as a dropped subject."""

    sentence: int
    id: str
    dependencies: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class AnnotatedMention:
    """A stretch of text that refers to an entity."""

    parts: tuple[Span, ...]  # several if discontinuous, none if it has only empty nodes
    head: Span | EmptyNode | None = None
    type: str | None = None
    level: str | None = None
    empty_nodes: tuple[EmptyNode, ...] = ()
    optional: bool = False  # a response may find it or not
    root: Span | None = None  # the one word that governs a head of several, where known

    @property
    def span(self) -> Span:
        """From the start of its first part to the end of its last."""
        return self.parts[0][0], self.parts[-1][1]

    @property
    def written_head(self) -> Span | None:
        """The head, if it is marked and is not an empty node."""
        return None if isinstance(self.head, EmptyNode) else self.head


@dataclass
class AnnotatedEntity:
    """A chain of mentions that refer to one thing."""

    id: str
    mentions: list[AnnotatedMention] = field(default_factory=list)
    members: list[str] = field(default_factory=list)  # split antecedents, by id
    generic: bool = False


class AnnotatedSentence(NamedTuple):
    """A sentence's offsets, and who says it."""

    start: int
    end: int
    speaker: str | None = None


class AnnotatedQuotation(NamedTuple):
    """A quotation's offsets, and who says it."""

    start: int
    end: int
    speaker: str  # an entity's id


Verdict = Literal["corrected", "confirmed", "rejected"]


class JudgedLink(NamedTuple):
    """Two mentions that someone joined, found rightly joined, or parted."""

    mention: Span
    other: Span
    verdict: Verdict

    @property
    def corefer(self) -> bool:
        """Whether the two refer to one thing."""
        return self.verdict != "rejected"


class Judgements(NamedTuple):
    """What someone's corrections say of a text. Its entities are the groups that their links make."""

    links: list[JudgedLink]
    first_mentions: dict[Span, Verdict]  # those that have no antecedent
    spans: dict[Span, bool]  # whether each is a mention
    speakers: dict[Span, Span | None]  # by quotation: a mention of who says it


class ConlluSource(NamedTuple):
    """The CoNLL-U that a document was read from, which holds more than we model."""

    sentences: list[str]  # the lines of each, with its comments
    fields: list[str]  # of a mention, as `global.Entity` declares them
    number: int  # the document's place in its file, from 1
    heads: list[int]  # for each opening bracket, the place of its mention's head among the mention's nodes, from 1

    @property
    def lines(self) -> list[str]:
        """All its lines, with a blank one after each sentence."""
        return [line for sentence in self.sentences for line in (*sentence.split("\n"), "")]


@dataclass
class AnnotatedText:
    """One document with its annotation.

    Raises:
        InputError: A mention is empty, or lies outside the text.
    """

    id: str
    text: str
    entities: list[AnnotatedEntity]
    tokens: Sequence[Token] = field(default_factory=list)
    sentences: list[AnnotatedSentence] = field(default_factory=list)
    quotations: list[AnnotatedQuotation] = field(default_factory=list)
    group: str = ""  # a genre, or a test set's category
    coverage: Coverage = Coverage.WHOLE
    conllu: ConlluSource | None = None
    resolved: bool = False  # its entities are not those of `conllu`
    conll_name: str | None = None  # what follows "#begin document" in CoNLL-2012
    unread: set[str] = field(default_factory=set)  # kinds of annotation in its file that are not read as chains
    origin: Origin = Origin.ANNOTATED
    predicted_quotations: list[AnnotatedQuotation] = field(default_factory=list)  # a result's, with known speakers
    judgements: Judgements | None = None  # if its coverage is JUDGED
    scheme: str | None = None  # if its file says

    def __post_init__(self) -> None:
        for entity in self.entities:
            for mention in entity.mentions:
                if not all(0 <= start < end <= len(self.text) for start, end in mention.parts):
                    raise InputError(f"{self.id}: the mention at {mention.span} is empty or lies outside the text")

    @property
    def complete(self) -> bool:
        """Whether every mention and link of its scheme is marked."""
        return self.coverage is Coverage.WHOLE

    def written_mentions(self) -> list[tuple[int, AnnotatedMention]]:
        """Each mention that has characters, with the index of its entity; a span only once."""
        by_span = {
            mention.span: (index, mention)
            for index, entity in enumerate(self.entities)
            for mention in entity.mentions
            if mention.parts
        }
        return list(by_span.values())
