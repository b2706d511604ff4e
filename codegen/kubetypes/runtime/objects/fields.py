"""Functions on the fields of any object."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeVar

from ..values.errors import UndefinedField, suggest
from .class_fields import NULLS, UNKNOWN, ZEROS, layout_of
from .model import Model

T = TypeVar("T")
M = TypeVar("M", bound=Model)


def default(cls: type[M]) -> M:
    """An object with nothing set. Its required fields read as their zero values."""
    return cls._blank()


def maybe(chain: Callable[[], T]) -> T | None:
    """The result of a chain of `get_x()` calls, or None where a link is absent."""
    try:
        return chain()
    except UndefinedField:
        return None


def unknown_fields(instance: Model) -> dict[str, Any]:
    """The fields that the class does not declare, by wire name. Edits are written."""
    fields: dict[str, Any] = vars(instance).setdefault(UNKNOWN, {})
    return fields


def set_null(instance: Model, name: str) -> None:
    """Write a field as an explicit null, until it is assigned again."""
    fields, values = layout_of(type(instance)).fields, vars(instance)
    if name not in fields:
        owner = type(instance).__name__
        raise AttributeError(f"{owner} has no field {name!r}{suggest(name, fields)}")
    values.pop(name, None)
    values.get(ZEROS, {}).pop(name, None)
    if name not in values.get(NULLS, ()):
        values[NULLS] = (*values.get(NULLS, ()), name)
