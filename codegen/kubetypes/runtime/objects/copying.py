"""Copying and comparing objects."""

from __future__ import annotations

from collections.abc import Hashable
from datetime import datetime
from types import NoneType
from typing import Any

from ..values.scalars import MicroTimestamp, Timestamp
from .class_fields import UNKNOWN, UNKNOWN_PROTOBUF, ZEROS, layout_of

_IMMUTABLE = frozenset(
    {str, int, bool, float, bytes, NoneType, datetime, Timestamp, MicroTimestamp}
)
_new = object.__new__


def deep_copy(value: Any, memo: dict[int, Any]) -> Any:
    """`copy.deepcopy` for a mutable value, without its dispatch on every leaf."""
    identity = id(value)
    if identity in memo:
        return memo[identity]
    cls = type(value)
    if cls is dict:
        entries = memo[identity] = {}
        for key, item in value.items():
            if type(item) is dict:
                # Managed fields end in thousands of empty dicts, which are only marks.
                entries[key] = deep_copy(item, memo) if item else {}
            else:
                entries[key] = (
                    item if type(item) in _IMMUTABLE else deep_copy(item, memo)
                )
        return entries
    if cls is list:
        items = memo[identity] = []
        for item in value:
            items.append(item if type(item) in _IMMUTABLE else deep_copy(item, memo))
        return items
    if not hasattr(cls, "_blank"):
        return _copy_other(value, memo)
    copy = memo[identity] = _new(cls)
    copy.__dict__ = entries = value.__dict__.copy()
    for key, item in entries.items():
        if type(item) not in _IMMUTABLE:
            entries[key] = deep_copy(item, memo)
    return copy


def _copy_other(value: object, memo: dict[int, Any]) -> object:
    if type(value) is tuple and _IMMUTABLE.issuperset(map(type, value)):
        return value
    from copy import deepcopy

    return deepcopy(value, memo)


def significant(instance: object) -> dict[str, Any]:
    """The values that tell an object from one with nothing set."""
    values = vars(instance)
    if ZEROS in values:
        values = values[ZEROS] | values
    layout = layout_of(type(instance))
    found = {}
    for name, value in values.items():
        if name in layout.fields:
            if value is not None and value != layout.zero(name):
                found[name] = value
        elif name == UNKNOWN_PROTOBUF:
            # An entry with no bytes only records the layout of the message.
            if unknown := [entry for entry in value if entry[1]]:
                found[name] = unknown
        elif value if name == UNKNOWN else layout.is_misspelt(name):
            found[name] = value
    return found


def frozen(value: Any) -> Hashable:
    """Equal for equal JSON values. To Python, `True` is 1."""
    if type(value) is dict:
        return frozenset((key, frozen(item)) for key, item in value.items())
    if type(value) is list:
        return tuple(map(frozen, value))
    return (bool, value) if type(value) is bool else value
