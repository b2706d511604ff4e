"""Reads the members of JSON objects that no class has checked."""

from __future__ import annotations

from typing import Any, TypeVar

from ..model.errors import DecodeError, wrong_type
from ..model.reading import Object

T = TypeVar("T")


def member(holder: Object, key: str, cls: type[T]) -> T:
    """An absent or null member is empty, as in Go."""
    value = holder.get(key)
    return cls() if value is None else _checked(value, cls, key)


def object_at(holder: Object, *keys: str) -> Object:
    for key in keys:
        holder = member(holder, key, Object)
    return holder


def items_at(holder: Object, key: str, cls: type[T]) -> list[T]:
    return [_checked(item, cls, key) for item in member(holder, key, list[Any])]


def texts_at(holder: Object, key: str) -> dict[str, str]:
    texts = object_at(holder, key)
    return {name: member(texts, name, str) for name in texts}


def _checked(value: Any, cls: type[T], key: str) -> T:
    expected = getattr(cls, "__origin__", cls)
    if value.__class__ is not expected:
        raise DecodeError(wrong_type(value, expected).reason, key)
    checked: T = value
    return checked
