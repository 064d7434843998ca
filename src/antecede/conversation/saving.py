"""A conversation's state as data for JSON, and the migration of format 1."""

from dataclasses import dataclass
from typing import Any, TypeVar

from pydantic import TypeAdapter, ValidationError

from antecede.conversation.identity import name_key
from antecede.conversation.state import FORMAT, RecentTurn, Referent, State, Text
from antecede.english.names import NameRelation, is_within, parse_name, relate_people
from antecede.errors import InputError

_Saved = TypeVar("_Saved")
_STATE = TypeAdapter(State)
_KEY = "<key "  # how the entry of a `Known` begins among the names


@dataclass
class _FirstFormatTurn:
    speaker: Text
    text: Text  # rewritten: what was really said was not kept
    mentions: list[tuple[int, int, int]]


@dataclass
class _FirstFormat:
    recent: list[_FirstFormatTurn]
    names: dict[Text, int]  # in lower case
    entities: int


def save_state(state: State) -> dict[str, Any]:
    """The state as dictionaries, sequences, strings and numbers."""
    saved: dict[str, Any] = _STATE.dump_python(state)
    return saved


def load_state(data: dict[str, Any]) -> State:
    """Check and load a saved state of any format so far.

    Raises:
        InputError: The data is something else, or comes from a newer release.
    """
    if not isinstance(data, dict):
        raise InputError(f"not a saved conversation: expected what `to_dict` gave, not a {type(data).__name__}")
    version = data.get("format", 1)
    if isinstance(version, int) and version > FORMAT:
        raise InputError(f"the conversation has format {version}: upgrade Antecede")
    if version == 1:
        unset = {"recent": [], "names": {}, "entities": 0}  # format 1 took `{}` for a new conversation
        return _migrated(_validated(TypeAdapter(_FirstFormat), unset | data))
    return _validated(_STATE, data)


def _validated(adapter: TypeAdapter[_Saved], data: dict[str, Any]) -> _Saved:
    try:
        return adapter.validate_python(data)
    except ValidationError as error:
        first = error.errors()[0]
        raise InputError(f"not a saved conversation: {'.'.join(map(str, first['loc']))}: {first['msg']}") from error


def _migrated(old: _FirstFormat) -> State:
    """Turns, names and ids carry over. The rest of what is known of a referent comes when its turn is next read."""
    state = State(format=FORMAT, recent=[], referents=[], names={}, entities=old.entities)
    _migrate_names(old.names, state)
    referents: dict[int, Referent] = {}
    for age, turn in enumerate(reversed(old.recent)):
        mentions = []
        for start, end, old_id in turn.mentions:
            written = turn.text[start:end]
            is_name = old.names.get(written.lower().removeprefix("the ")) == old_id
            referent_id, full_name = state.names[name_key(written)] if is_name else (old_id, written)
            referent = referents.setdefault(referent_id, Referent(referent_id, written))
            if is_name and not referent.is_named:
                referent.name = written if name_key(written) == name_key(full_name) else full_name
                referent.is_named = True
            referent.told = referent.theme = referent.told + 0.5**age
            mentions.append((start, end, referent_id, 1.0))
        state.recent.insert(0, RecentTurn(turn.speaker, turn.text, mentions, turn.text.rstrip().endswith("?")))
    state.referents = list(referents.values())
    return state


def _migrate_names(ids: dict[str, int], state: State) -> None:
    """Format 1 could give one id to two people with one surname. The one who was heard of first keeps it."""
    names_of: dict[int, list[str]] = {}
    for name, old_id in ids.items():
        names_of.setdefault(old_id, []).append(name)
    new_ids: dict[str, int] = {}  # by full name
    for name, old_id in ids.items():
        if name.startswith(_KEY):
            state.names[name] = (old_id, name)
            continue
        namesakes = names_of[old_id]
        full_name = max((other for other in namesakes if is_within(name, other)), key=len)
        if full_name not in new_ids:
            is_taken = any(_are_two_people(full_name, other) for other in namesakes if new_ids.get(other) == old_id)
            new_ids[full_name] = state.new_id() if is_taken else old_id
        state.names[name_key(name)] = (new_ids[full_name], full_name.title())


def _are_two_people(one: str, other: str) -> bool:
    words, other_words = one.split(), other.split()
    if len(words) < 2 or words[-1:] != other_words[-1:]:
        return False
    return relate_people(parse_name(words), parse_name(other_words)) is NameRelation.CONFLICTING
