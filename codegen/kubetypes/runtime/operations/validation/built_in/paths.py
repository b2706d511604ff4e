"""Paths such as `ports[].name`. `[]` is each item of a list, `{}` each map value."""

from __future__ import annotations

import re
from functools import cache
from typing import Any

from ..problems import Steps


@cache
def parts_of(path: str) -> tuple[str, ...]:
    return tuple(re.findall(r"\w+|\[]|{}", path))


def select(value: Any, paths: str) -> list[tuple[Steps, Any]]:
    """Each value that is there, with its steps. Spaces separate several paths."""
    selected: list[tuple[Steps, Any]] = []
    for path in paths.split():
        selected += follow(value, parts_of(path))
    return selected


def follow(value: Any, parts: tuple[str, ...]) -> list[tuple[Steps, Any]]:
    found: list[tuple[Steps, Any]] = [((), value)]
    for part in parts:
        if part == "[]":
            found = [((*s, n), item) for s, v in found for n, item in enumerate(v)]
        elif part == "{}":
            found = [((*s, key), item) for s, v in found for key, item in v.items()]
        else:
            found = [((*s, part), v[part]) for s, v in found if part in v]
        if not found:
            break
    return found


def get(value: Any, path: str, default: Any = None) -> Any:
    """The value at a path that has no `[]` or `{}`."""
    for part in parts_of(path):
        if part not in value:
            return default
        value = value[part]
    return value
