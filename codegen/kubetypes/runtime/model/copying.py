"""Deep copies. What is still as it was read is shared, since nothing can change it."""

# pyright: reportPrivateUsage=false

from __future__ import annotations

from copy import deepcopy
from typing import Any

from .scalars import ZERO_TIME, MicroTimestamp, Timestamp
from .state import Stateful, copy_into

_IMMUTABLE = frozenset(
    {
        str,
        int,
        bool,
        float,
        bytes,
        type(None),
        type(ZERO_TIME),
        Timestamp,
        MicroTimestamp,
    }
)


def deep_copy(original: Stateful, memo: dict[int, Any]) -> Any:
    """`copy.deepcopy`, without its dispatch on every leaf."""

    def copy(value: Any) -> Any:
        cls = value.__class__
        if cls in _IMMUTABLE:
            return value
        if id(value) in memo:
            return memo[id(value)]
        if cls is dict:
            entries = memo[id(value)] = value.copy()
            for key, item in entries.items():
                if item.__class__ is dict and not item:
                    entries[key] = {}  # Managed fields hold thousands of empty dicts.
                elif type(item) is not str:
                    entries[key] = copy(item)
            return entries
        if cls is list:
            items: list[Any] = memo.setdefault(id(value), [])
            items += map(copy, value)
            return items
        if isinstance(value, Stateful) and not value._mutable_class:
            twin = memo[id(value)] = object.__new__(cls)
            copy_into(twin, value, copy)
            return twin
        return deepcopy(value, memo)

    return copy(original)
