"""When two JSON values are the same: `1` is `1.0`, but `true` is not `1`."""

from __future__ import annotations

from collections.abc import Hashable
from typing import Any

from .narrowing import is_list, is_object


def same_json(first: Any, second: Any) -> bool:
    return first is second or (first == second and _same_booleans(first, second))


def hashable_json(value: Any) -> Hashable:
    """A stand-in for a value in sets and dicts."""
    if is_object(value):
        return frozenset((key, hashable_json(item)) for key, item in value.items())
    if is_list(value):
        return tuple(map(hashable_json, value))
    return (bool, value) if isinstance(value, bool) else value


def _same_booleans(first: Any, second: Any) -> bool:
    """Whether two values that Python calls equal have booleans in the same places."""
    if is_object(first):
        return all(_same_booleans(item, second[key]) for key, item in first.items())
    if is_list(first):
        return all(map(_same_booleans, first, second))
    return isinstance(first, bool) == isinstance(second, bool)
