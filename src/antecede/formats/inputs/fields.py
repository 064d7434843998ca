"""From a JSON object or a table's row to a record."""

from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any

from antecede.corpora.annotation import Origin
from antecede.errors import InputError
from antecede.formats.inputs.chats import find_messages, parsed_messages, read_chat
from antecede.formats.inputs.records import Record, SourceFile, Unreadable


def find_key(keys: Iterable[str], wanted: str) -> str | None:
    """The key that is `wanted`, if need be in another letter case or with spaces around it."""
    matching = [key for key in keys if key.strip().lower() == wanted.strip().lower()]
    return wanted if wanted in matching else next(iter(matching), None)


def distinct_names(names: Sequence[str]) -> list[str]:
    """The names, with a number after each repeat: note, note_2."""
    taken = set(names)
    counts: Counter[str] = Counter()
    distinct = []
    for name in names:
        counts[name] += 1
        if counts[name] == 1:
            distinct.append(name)
            continue
        while f"{name}_{counts[name]}" in taken:
            counts[name] += 1
        distinct.append(f"{name}_{counts[name]}")
        taken.add(distinct[-1])
    return distinct


def record_of(data: Any, source: SourceFile, place: str, number: int) -> Record | Unreadable:
    """The record that a parsed value holds, or the error that it is.

    Args:
        data: An object, a row by its columns, or a list of messages.
        source: Its file.
        place: Where it stands there, such as "line 3".
        number: Its place among the file's records, for a record without an id.
    """
    if isinstance(data, list):
        data = {source.reading.field or "messages": data}
    if not isinstance(data, dict):
        return source.error("expected an object with a text field", place)
    key = _text_key(data, source)
    if key is None:
        names = ", ".join(data)[:200] or "none"
        problem = f"no field {source.text_field!r} among {names}: name one with --field"
        return _task_record(data, source, place, number) or source.error(problem, place)

    record = source.record("", place, number)
    id_key = find_key(data, "id")
    if id_key is not None and data[id_key] not in (None, ""):
        record.id = data[id_key]
    record.fields = {name: value for name, value in data.items() if name != id_key}
    if key == find_key(data, "text"):
        del record.fields[key]  # it comes back as "text"; under any other name the output keeps it
    if f"{key}_2" in data:
        source.skip(f"a second {key!r}, which --field {key}_2 reads", place)

    value = parsed_messages(key, data[key])
    if isinstance(value, str):
        record.text = value
    elif isinstance(value, list):
        try:
            record.text, record.turns = read_chat(data | {key: value}, key, lambda what: source.skip(what, place))
        except InputError as error:
            return source.error(str(error), place)
    else:
        return source.error(f"the field {key!r} is not a string", place)
    return record


def _task_record(data: dict[str, Any], source: SourceFile, place: str, number: int) -> Record | Unreadable | None:
    """The record in the `data` of a task of Label Studio, with its annotation if it has one. None if it is no task."""
    from antecede.corpora import label_studio  # no other record should pay for loading it

    if not (task := label_studio.as_task(data)):
        return None
    fields = {name: value for name, value in task["data"].items() if name != label_studio.ID_KEY}
    if source.reading.field is None and (key := label_studio.text_key(task)):
        fields["text"] = fields.pop(key)
    record = record_of(fields | {"id": label_studio.task_id(task)}, source, place, number)
    if isinstance(record, Record):
        with suppress(ValueError, LookupError, TypeError, AttributeError):  # only its text is needed
            annotation = label_studio.from_task(task, str(record.id))
            if annotation.origin is Origin.ANNOTATED and annotation.text == record.text:
                record.annotation = annotation
    return record


def _text_key(data: dict[str, Any], source: SourceFile) -> str | None:
    """The field that holds the text. Unless the user named one, a chat's messages stand in for a missing `text`."""
    key = find_key(data, source.text_field)
    if source.reading.field is None and (key is None or data[key] is None):
        return find_messages(data) or key
    return key
