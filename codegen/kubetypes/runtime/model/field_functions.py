"""Functions on the fields of any object."""

# pyright: reportPrivateUsage=false

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeVar

from .arguments import require_class, require_object
from .construction import refuse_unknown
from .errors import UndefinedField, suggest
from .model import Model
from .state import fields_of, set_entry, set_values, unknown_entries

T = TypeVar("T")
M = TypeVar("M", bound=Model)


def default(cls: type[M]) -> M:
    """An object with nothing set. Its required fields read as their zero values."""
    require_class("default", cls)
    return partial(cls)


def partial(cls: type[M], /, **fields: Any) -> M:
    """An object with only these fields set, even if others are required."""
    require_class("partial", cls)
    refuse_unknown(cls, fields)
    instance: M = (cls._mutable_class or cls)._blank()
    set_values(instance, fields)
    return instance


def maybe(chain: Callable[[], T]) -> T | None:
    """The result of a chain of `get_x()` calls, or None where a link is absent."""
    try:
        return chain()
    except UndefinedField:
        return None


def unknown_fields(instance: Model) -> dict[str, Any]:
    """The fields that the class does not declare, by wire name. Edits are written."""
    require_object("unknown_fields", instance)
    return unknown_entries(instance)


def set_null(instance: Model, name: str) -> None:
    """Write a field as an explicit null, until it is assigned again."""
    require_object("set_null", instance)
    wires = fields_of(type(instance)).wires
    if name not in wires:
        owner = type(instance).__name__
        raise AttributeError(f"{owner} has no field {name!r}{suggest(name, wires)}")
    set_entry(instance, wires[name], None)
