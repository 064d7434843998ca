"""JSON for results of many numbers, where the standard library would take a third of the time of writing them."""

import orjson

_ONLY_PLAIN_VALUES = orjson.OPT_PASSTHROUGH_DATACLASS | orjson.OPT_PASSTHROUGH_DATETIME


def compact_json(data: object) -> str | None:
    """One line without spaces, in which NaN is null. None if the data holds what only the standard library writes.

    That is half of a surrogate pair, an integer beyond 64 bits, or a value of a type that JSON lacks.
    """
    try:
        return orjson.dumps(data, option=_ONLY_PLAIN_VALUES).decode()
    except TypeError:
        return None
