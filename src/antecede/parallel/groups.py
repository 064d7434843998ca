"""Gathering a stream's short texts, so that each stage runs over several while it is in the processor's cache."""

from collections.abc import Callable, Iterable, Iterator
from time import monotonic
from typing import TypeVar

Item = TypeVar("Item")
_MOST_ITEMS = 32
_MOST_CHARACTERS = 4000
_GROWTH = 3  # a group has at most a third as many items as came before it
_SLOW_SOURCE = 0.02  # seconds for an item


def in_groups(items: Iterable[Item], length: Callable[[Item], int]) -> Iterator[list[Item]]:
    """The items in order, several at a time.

    The first groups are small, so that a few items still spread over the cores, and the first result comes soon.
    An item that was slow to come is not held back for the next.

    Args:
        items: If they raise, those before the failure still come.
        length: Gives an item's number of characters.
    """
    group: list[Item] = []
    characters = before = 0
    asked = monotonic()
    try:
        for item in items:
            group.append(item)
            characters += length(item)
            is_full = len(group) >= min(_MOST_ITEMS, before // _GROWTH) or characters >= _MOST_CHARACTERS
            if is_full or monotonic() - asked > _SLOW_SOURCE:
                yield group
                before += len(group)
                group, characters = [], 0
            asked = monotonic()
    except Exception:
        if group:
            yield group
        raise
    if group:
        yield group
