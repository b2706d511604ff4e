"""Reaches into lists, maps and optionals."""

from __future__ import annotations

from collections.abc import Iterable

from .values import (
    NONE,
    NUMBERS,
    CelError,
    Optional,
    Value,
    expect,
    from_key,
    some,
    to_key,
    type_of,
)


def optional_index(holder: Value, key: Value) -> Optional:
    if type(holder) is Optional:
        return optional_index(holder.held[0], key) if holder.held else NONE
    if type_of(holder) != "list":
        is_there = type_of(holder) == "map" and to_key(key) in holder
        return some(holder[to_key(key)]) if is_there else NONE
    if type_of(key) not in NUMBERS or key % 1:
        raise CelError("a list's index must be a whole number")
    return some(holder[int(key)]) if 0 <= key < len(holder) else NONE


def index(holder: Value, key: Value, missing: str = "no such key or index") -> Value:
    """Once a chain of steps has an optional, the rest are optional too."""
    found = optional_index(holder, key)
    if type(holder) is Optional:
        return found
    if not found.held:
        raise CelError(missing)
    return found.held[0]


def select(holder: Value, name: str) -> Value:
    if type_of(holder) == "map" and name in holder:
        return holder[name]
    return index(holder, name, f"no such key: {name}")


def has(holder: Value, name: str) -> bool:
    return bool(optional_index(holder, name).held)


def entries(source: Value, count: int) -> Iterable[tuple[Value, ...]]:
    """What a loop with one variable or two runs over."""
    if type_of(source) == "list":
        items: list[Value] = source
        return zip(items) if count == 1 else enumerate(items)
    keys = expect(source, "map")
    if count == 1:
        return zip(map(from_key, keys))
    return ((from_key(key), source[key]) for key in keys)
