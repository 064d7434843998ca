"""A caller's corrections as plain data. They point at the text's characters, so they outlast a change of model."""

from dataclasses import MISSING, dataclass, field, fields
from hashlib import sha256
from operator import index
from pathlib import PureWindowsPath
from typing import Any, ClassVar, NamedTuple

from antecede.arrays import Span
from antecede.errors import InputError
from antecede.resolved.parts import Entity, Mention, Quotation


class Anchor(NamedTuple):
    """A place in a text.

    Attributes:
        start: Its first character.
        end: One past its last.
        text: What stands there, if that is known. It shows when the text has changed.
        head: The span of its head, if it is known to have been a mention. That finds it under another model.
    """

    start: int
    end: int
    text: str | None = None
    head: Span | None = None


Target = Mention | Entity | Quotation | Anchor | Span


def anchor_of(target: Target) -> Anchor:
    """Where something stands. An entity stands at its first name or, without one, at its most telling mention."""
    if isinstance(target, Anchor):
        return target
    if isinstance(target, Entity):
        target = min(target.mentions, key=lambda mention: ("name", "nominal", "pronoun").index(mention.level))
    if isinstance(target, Mention):
        return Anchor(target.start, target.end, target.text, (target.head_start, target.head_end))
    if isinstance(target, Quotation):
        return Anchor(target.start, target.end, target.text)
    return Anchor(*_span(target))


def shared_id(id: str) -> str:
    """A document's id as a page gives it away. A full path becomes the file's name, with a hash to tell it apart."""
    path = PureWindowsPath(id)  # which reads both kinds of slash
    if not path.anchor.endswith("\\") and ".." not in path.parts:
        return id
    return f"{path.name}#{sha256(id.encode('utf-8', 'surrogatepass')).hexdigest()[:8]}"


def _span(value: Any) -> Span:
    try:
        start, end = map(index, value)
    except (TypeError, ValueError):
        raise InputError(f"expected a mention, an entity, a quotation or (start, end), not {value!r:.60}") from None
    if not 0 <= start < end:
        raise InputError(f"({start}, {end}) is not a span: it needs 0 <= start < end")
    return start, end


@dataclass(frozen=True)
class Correction:
    """The base of the seven corrections. Once one is made, each of its places is an `Anchor`."""

    kind: ClassVar[str]
    places: ClassVar[tuple[str, ...]]  # the fields that point into the text; all but the first may be None

    def __post_init__(self) -> None:
        for name in self.places:
            target = getattr(self, name)
            if target is not None or name == self.places[0]:
                object.__setattr__(self, name, anchor_of(target))

    def to_dict(self) -> dict[str, Any]:
        """The correction as data for JSON."""
        data: dict[str, Any] = {"kind": self.kind}
        for name in (each.name for each in fields(self)):
            value = getattr(self, name)
            data[name] = _anchor_data(value) if isinstance(value, Anchor) else value
        return data

    @staticmethod
    def from_dict(data: dict[str, Any]) -> "Correction":
        """Load what `to_dict` gave.

        Args:
            data: An object with a `kind` and that kind's fields. A place may also be just `[start, end]`.

        Returns:
            The correction.

        Raises:
            InputError: The kind is unknown, or a field is missing, unknown or malformed.
        """
        if not isinstance(data, dict) or str(data.get("kind")) not in _KINDS:
            raise InputError(f"a correction is an object whose kind is one of {', '.join(_KINDS)}")
        kind = _KINDS[data["kind"]]
        values = {name: value for name, value in data.items() if name != "kind"}
        if unknown := values.keys() - {each.name for each in fields(kind)}:
            raise InputError(f"{kind.kind} has no field {min(unknown)!r}")
        if missing := {each.name for each in fields(kind) if each.default is MISSING} - values.keys():
            raise InputError(f"{kind.kind} needs the field {min(missing)!r}")
        for name in kind.places:
            if isinstance(values.get(name), dict):
                values[name] = _load_anchor(values[name])
        return kind(**values)


@dataclass(frozen=True)
class MergeEntities(Correction):
    """Make two entities one. Each is given as itself, as any of its mentions, or as a mention's span.

    Attributes:
        entity: The one that is taken in.
        into: The one that keeps its id and, if the caller gave them, its name and key.
    """

    kind = "merge"
    places = ("entity", "into")
    entity: Target
    into: Target

    def __post_init__(self) -> None:
        super().__post_init__()
        anchor_of(self.into)  # it cannot be None


@dataclass(frozen=True)
class MoveMention(Correction):
    """Give a mention to another entity.

    Attributes:
        mention: The mention, or its span.
        to: The entity, any of its mentions, or a mention's span. None makes a new entity.
        with_pronouns: Whether the pronouns that hang on the mention move with it.
        away_from: A mention of the entity that it leaves, from which training learns. `correct` fills this in.
    """

    kind = "move"
    places = ("mention", "to", "away_from")
    mention: Target
    to: Target | None
    with_pronouns: bool = True
    away_from: Target | None = field(default=None, compare=False)

    def __post_init__(self) -> None:
        super().__post_init__()
        if not isinstance(self.with_pronouns, bool):
            raise InputError(f"with_pronouns is true or false, not {self.with_pronouns!r:.60}")


@dataclass(frozen=True)
class ConfirmMention(Correction):
    """Say that a mention's link is right. It becomes sure, and is made again if another model has it otherwise.

    Attributes:
        mention: The mention, or its span.
        to: Another mention of its entity, or that one's span. None says that it rightly has no antecedent.
    """

    kind = "confirm"
    places = ("mention", "to")
    mention: Target
    to: Target | None


@dataclass(frozen=True)
class RemoveMention(Correction):
    """Say that a phrase is no mention. The rest of its entity stays together.

    Attributes:
        mention: The mention, or its span.
    """

    kind = "remove"
    places = ("mention",)
    mention: Target


@dataclass(frozen=True)
class AddMention(Correction):
    """Make a phrase a mention. If it already is one, it is moved.

    Attributes:
        span: Its (start, end).
        to: Its entity, any mention of that, or a mention's span. None makes a new entity.
        type: The type of the new entity, such as "person".
    """

    kind = "add"
    places = ("span", "to")
    span: Target
    to: Target | None = None
    type: str | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.type is not None and (not isinstance(self.type, str) or self.to is not None):
            raise InputError("a type is a string, and only a new entity takes one")


@dataclass(frozen=True)
class RenameEntity(Correction):
    """Fix an entity's name. Rewriting uses it, and the names in the text become aliases.

    Attributes:
        entity: The entity, any of its mentions, or a mention's span.
        name: What to call it.
    """

    kind = "rename"
    places = ("entity",)
    entity: Target
    name: str

    def __post_init__(self) -> None:
        super().__post_init__()
        if not isinstance(self.name, str) or not self.name.strip():
            raise InputError(f"a name is a string with something in it, not {self.name!r:.60}")
        object.__setattr__(self, "name", " ".join(self.name.split()))


@dataclass(frozen=True)
class SetSpeaker(Correction):
    """Say who speaks a quotation. "I", "me" and "my" in it go to that entity.

    Attributes:
        quotation: The quotation, or any span inside it.
        speaker: The entity, any of its mentions, or a mention's span. None if the speaker is unknown.
    """

    kind = "speaker"
    places = ("quotation", "speaker")
    quotation: Target
    speaker: Target | None


_KINDS: dict[str, type[Correction]] = {
    each.kind: each
    for each in (MergeEntities, MoveMention, ConfirmMention, RemoveMention, AddMention, RenameEntity, SetSpeaker)
}


def _anchor_data(anchor: Anchor) -> dict[str, Any]:
    data: dict[str, Any] = {"start": anchor.start, "end": anchor.end}
    if anchor.text is not None:
        data["text"] = anchor.text
    if anchor.head is not None:
        data["head"] = list(anchor.head)
    return data


def _load_anchor(data: dict[str, Any]) -> Anchor:
    start, end = _span((data.get("start"), data.get("end")))
    text, head = data.get("text"), data.get("head")
    if text is not None and not isinstance(text, str):
        raise InputError(f"a place's text is a string, not {text!r:.60}")
    return Anchor(start, end, text, None if head is None else _span(head))
