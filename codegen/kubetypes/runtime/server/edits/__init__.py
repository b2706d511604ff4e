"""What the server does to a built-in value, beyond filling in constant defaults.

The modules here list their edits by struct id. A struct's schema names its modules, so
a package carries only those that it needs. Each edit changes its first argument.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple

from ...model.reading import Object, is_list, is_object
from ..schema import Node

DropUnowned = Callable[..., None]
"""Drops the field at a dotted path, unless a manager owns it or its `twin`."""


def _nothing(*_: Any) -> None:
    pass


class Edits(NamedTuple):
    stored: Callable[[Object], object] = _nothing
    """On a decoded value, before the constant defaults and the edits of its parts."""
    gated: Callable[[Object, set[str]], object] = _nothing
    """Just before the server drops the fields of these feature gates."""
    updated: Callable[[Object, Object], object] = _nothing
    """Takes from the live object what an update keeps. Both are in stored form."""
    exported: Callable[[Object, DropUnowned], object] = _nothing
    """Undoes what the server allocated, for `without_server_fields`."""


@cache
def edits_of(struct: Node) -> Edits:
    rows = struct.rows(__name__, "EDITS")
    return rows[0] if rows else Edits()


def at(value: Any, *keys: str) -> Any:
    """None if there is nothing there."""
    for key in keys:
        value = value.get(key) if is_object(value) else None
    return value


def objects(value: Any) -> list[Object]:
    """An object itself, or those of a list."""
    return [*filter(is_object, value if is_list(value) else [value])]


def fill(holder: Object, key: str, value: Any) -> None:
    """Sets a field that is unset, unless the value is None."""
    if value is not None:
        holder.setdefault(key, value)


def drop(holder: Any, *keys: str) -> None:
    for key in keys if is_object(holder) else ():
        holder.pop(key, None)


def drop_where(holder: Any, key: str, test: Callable[[Any], object]) -> None:
    """Drops the items or keys that pass, and then a list or map that this empties."""
    held = at(holder, key)
    if held and any(map(test, held)):
        kept = [each for each in held if not test(each)]
        holder[key] = kept if is_list(held) else {name: held[name] for name in kept}
        if not kept:
            del holder[key]


def drop_annotations(resource: Object, *keys: str) -> None:
    drop_where(resource.get("metadata"), "annotations", lambda key: key in keys)


def zeros_are_unset(*keys: str) -> Edits:
    """For the fields that Go writes when they are zero, and yet takes for unset."""

    def drop_zeros(value: Object) -> None:
        drop(value, *(key for key in keys if value.get(key) in (0, "")))

    return Edits(drop_zeros)
