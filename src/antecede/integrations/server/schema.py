"""What the server takes and gives. The OpenAPI schema is made from these classes."""

from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field, StrictInt, StrictStr

from antecede.rewriting.reasons import SkipReason
from antecede.rewriting.rewriter import RewriteOptions

Id = StrictStr | StrictInt | None


class Closed(BaseModel):
    """An object that has no fields but those listed, so that a misspelt option is an error."""

    model_config = ConfigDict(extra="forbid")


class Known(Closed):
    """An entity that the caller knows of."""

    name: str
    aliases: list[str] = []
    type: str | None = None
    gender: Literal["masculine", "feminine", "neuter"] | None = None
    key: Id = Field(None, description="Comes back as the entity's key.")


class TextRequest(Closed):
    """A text to resolve."""

    text: str
    id: Id = Field(None, description="Comes back in the answer.")
    known: list[Known] | None = Field(None, description="In place of those that the server was started with.")
    narrator: str | Known | None = Field(None, description='Who "I" or "we" is, outside others\' speech.')


class ResolveRequest(TextRequest):
    """A text whose entities are wanted."""

    mentions: list[tuple[int, int]] | None = Field(None, description="Link exactly these spans.")
    to: Literal["jsonl", "json"] = Field("jsonl", description="The entities, or the whole document with its evidence.")


class ViewRequest(TextRequest):
    """A text to show in the viewer."""

    model: str | None = Field(None, description='"default", or "large" if it is installed. By default, the server\'s.')
    scheme: Literal["gum", "litbank", "ontonotes"] | None = Field(None, description="By default, the server's.")
    corrections: list[dict[str, Any]] = Field([], description="To apply, as a corrections file lists them.")


class RewriteRequest(TextRequest):
    """A text whose pronouns are to be replaced."""

    threshold: float | None = Field(None, ge=0, le=1, description="Rewrite only links at least this likely.")
    nominals: bool = Field(False, description='Also replace descriptions, such as "the firm", by names.')
    first_and_second_person: bool = Field(False, description='Also replace "I", "we" and "you".')
    once_per_sentence: bool = Field(False, description="Leave a pronoun whose sentence already names its entity.")
    keep_quotations: bool = Field(False, description="Change nothing inside quotation marks.")

    def options(self) -> RewriteOptions:
        """The request's options, as the rewriter takes them."""
        return RewriteOptions(
            self.threshold, self.nominals, self.first_and_second_person, self.once_per_sentence, self.keep_quotations
        )


class ChunksRequest(RewriteRequest):
    """A text to cut into chunks that stand alone."""

    size: int = Field(1000, ge=1, description="The most characters of the original in a chunk.")
    title: str | None = Field(None, description="The text's title, for each chunk's `search_text`.")


class Problem(Closed):
    """Why a request failed, in one line."""

    detail: str


class Health(Closed):
    """The server's state and settings."""

    status: Literal["ok", "busy"]
    version: str
    engine: str
    scheme: str
    requests: int = Field(description="Those that wait or are being worked on.")


class Stretch(Closed):
    """Half-open offsets into the text, in code points."""

    start: int
    end: int


class Mention(Stretch):
    """A phrase that refers to an entity."""

    text: str
    level: Literal["name", "nominal", "pronoun"]
    confidence: float
    head: str
    head_start: int
    head_end: int
    number: Literal["singular", "plural"] | None


class ExplainedMention(Mention):
    """A mention with its words and its link. Other mentions are given by their index in the order of the text."""

    first: int
    last: int
    root: int
    antecedent: int | None
    candidates: list[tuple[int, float]]
    evidence: list[tuple[str, float]]
    constraint: str | None = Field(None, description="The constraint that decided the link. Absent if the scores did.")
    overruled: int | None = Field(None, description="The antecedent that the constraint ruled out, if any.")


class EntityName(Closed):
    """What an entity is called."""

    id: int
    name: str
    type: str | None


class DescribedEntity(EntityName):
    """An entity with its other names, its gender and, for a group, its members' ids."""

    aliases: list[str]
    is_named: bool = Field(description="Whether its name is a proper name.")
    name_counts: dict[str, int] = Field(description="How many mentions use its name, and each alias.")
    descriptions: list[str] = Field(description="What the text says that it is.")
    is_name_fixed: bool = Field(False, description="Whether the caller gave its name. Absent if not.")
    gender: Literal["masculine", "feminine", "neuter"] | None
    members: list[int]
    key: Id = Field(None, description="That of the known entity that it is. Absent if there is none.")


class Entity(DescribedEntity):
    """An entity with its mentions."""

    mentions: list[Mention]


class ExplainedEntity(DescribedEntity):
    """An entity with its mentions and their links."""

    mentions: list[ExplainedMention]


class Quotation(Stretch):
    """Direct speech, with the entity ids of its speaker and addressee."""

    speaker: int | None
    addressee: int | None
    confidence: float | None
    attribution: tuple[int, int] | None
    inner: list["Quotation"] = []


class Words(Closed):
    """The words and their syntax, as columns of equal length."""

    start: list[int]
    end: list[int]
    form: list[str]
    gap: list[int]
    upos: list[str]
    xpos: list[str]
    features: list[str]
    parent: list[int]
    relation: list[str]


class Result(Closed):
    """What an answer on a whole text begins with."""

    format: int
    id: Id
    text: str


class Summary(Result):
    """The answer for `"to": "jsonl"`."""

    entities: list[Entity]
    quotations: list[Quotation]


class WholeDocument(Result):
    """The answer for `"to": "json"`."""

    engine: str
    scheme: str
    singletons: bool
    rewrite_threshold: float
    name_weights: dict[str, float]
    entities: list[ExplainedEntity]
    quotations: list[Quotation]
    sentences: list[tuple[int, int]]
    words: Words


class Edit(Stretch):
    """`text` takes the place of the original's characters from `start` to `end`."""

    text: str
    confidence: float


class Skipped(Stretch):
    """A pronoun that was left alone, with the reason and the name that it might have had."""

    text: str
    reason: SkipReason
    name: str | None
    confidence: float | None


class Rewritten(Result):
    """The text with its pronouns replaced, and the edits."""

    rewritten: str
    edits: list[Edit]
    skipped: list[Skipped]


class Chunk(Stretch):
    """A piece of the text, rewritten to stand alone."""

    chunk: int
    text: str
    original: str
    search_text: str
    names: list[str]
    entities: list[EntityName]


class Chunks(Closed):
    """A text's chunks, in order."""

    id: Id
    chunks: list[Chunk]
