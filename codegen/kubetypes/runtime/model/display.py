"""`repr` for objects. It shows what is set, but never what a Secret holds."""

from __future__ import annotations

from typing import Any

from .encode import parts_of
from .secrets import HIDDEN, copies_secret, is_secret_field
from .state import Stateful, fields_of, misspelt

_SECRET_ITEMS = object()
"""Stands for the key of a SecretList's items, which do not name their own kind."""


def show(value: Any, key: object, in_secret: bool, around: tuple[int, ...]) -> str:
    """`key` is the one that holds the value, and `around` the ids of what holds it."""
    if id(value) in around:
        return "..."
    parts = parts_of(value)
    has_own_repr = around and _has_own_repr(value) and not in_secret
    if parts is None or has_own_repr:
        return repr(value)
    around = (*around, id(value))
    if parts.__class__ is list:
        items = ", ".join(show(item, key, in_secret, around) for item in parts)
        is_tuple = isinstance(value, tuple)
        return f"({items}{',' * (len(parts) == 1)})" if is_tuple else f"[{items}]"

    is_secret = _is_secret(value, parts) or key is _SECRET_ITEMS
    in_secret = in_secret or is_secret

    def part(wire: Any, item: Any) -> str:
        if is_secret and is_secret_field(wire):
            item = _hidden(parts_of(item))
        elif key == "annotations" and copies_secret(wire, item, of_secret=in_secret):
            item = HIDDEN
        elif wire == "items" and _kind(value, parts) == "SecretList":
            wire = _SECRET_ITEMS
        return show(item, wire, in_secret, around)

    def braced(members: dict[Any, Any]) -> str:
        return f"{{{', '.join(f'{k!r}: {part(k, v)}' for k, v in members.items())}}}"

    if not isinstance(value, Stateful):
        return braced(parts)
    fields = fields_of(type(value)).by_wire
    shown = [
        f"{fields[wire].name}={part(wire, item)}"
        for wire, item in parts.items()
        if wire in fields and item is not None and fields[wire].in_repr
    ]
    shown += [f"{name}={part(name, getattr(value, name))}" for name in misspelt(value)]
    if unknown := {wire: item for wire, item in parts.items() if wire not in fields}:
        shown.append(f"<unknown fields: {braced(unknown)}>")
    return f"{type(value).__qualname__}({', '.join(shown)})"


def _hidden(parts: Any) -> Any:
    return dict.fromkeys(parts, HIDDEN) if parts.__class__ is dict else HIDDEN


def _kind(value: object, parts: dict[Any, Any]) -> object:
    return getattr(value, "KIND", None) or parts.get("kind")


def _is_secret(value: object, parts: dict[Any, Any]) -> bool:
    # A reference to a Secret names its kind too, and holds nothing to hide.
    is_whole = hasattr(value, "KIND") or parts.keys() & {
        "metadata",
        "data",
        "stringData",
    }
    return _kind(value, parts) == "Secret" and bool(is_whole)


def _has_own_repr(value: object) -> bool:
    method = type(value).__repr__
    return isinstance(value, Stateful) and method.__qualname__ != "Model.__repr__"
