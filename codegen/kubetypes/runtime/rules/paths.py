"""Paths such as `ports[].name`. `[]` is each item of a list, `{}` each map value."""

from __future__ import annotations

import re
from functools import cache
from typing import Any

from ..model.errors import Steps


@cache
def parts_of(path: str) -> tuple[str, ...]:
    return tuple(re.findall(r"\w+|\[]|{}", path))


def select(value: Any, paths: str) -> list[tuple[Steps, Any]]:
    """Each value that is there, with its steps. Spaces separate several paths."""
    selected: list[tuple[Steps, Any]] = []
    for path in paths.split():
        selected += follow(value, parts_of(path))
    return selected


def follow(
    value: Any, parts: tuple[str, ...], steps: Steps = ()
) -> list[tuple[Steps, Any]]:
    for part in parts:
        if part in ("[]", "{}"):
            rest = parts[parts.index(part) + 1 :]
            found: list[tuple[Steps, Any]] = []
            for step, item in enumerate(value) if part == "[]" else value.items():
                found += follow(item, rest, (*steps, step))
            return found
        if part not in value:
            return []
        value, steps = value[part], (*steps, part)
    return [(steps, value)]


def get(value: Any, path: str, default: Any = None) -> Any:
    """The value at a path that has no `[]` or `{}`."""
    for part in parts_of(path):
        if part not in value:
            return default
        value = value[part]
    return value
