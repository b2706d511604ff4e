"""Deep copies and pickles.

What is still as it was read is shared between copies, since nothing can change it.
"""

# pyright: reportPrivateUsage=false

from __future__ import annotations

import copyreg
from collections.abc import Callable
from contextlib import suppress
from copy import deepcopy
from importlib import import_module
from typing import Any

from .encode import encode_any
from .errors import CodecError
from .fields import Shape
from .reading import PLAIN_SCALARS, class_checker, read_value
from .scalars import ZERO_TIME, MicroTimestamp, OddlySpeltBytes, Timestamp
from .state import (
    NO_EXTRAS,
    Extras,
    Stateful,
    Values,
    built,
    copy_into,
    entries,
    extras_of,
    layout_of,
    mutable_class,
    rest_of,
    set_entry,
    set_state,
    set_values,
    unbuilt,
    untouched_json,
)

IMMUTABLE = PLAIN_SCALARS | {float, bytes, type(ZERO_TIME), Timestamp, MicroTimestamp}
_PICKLE_FORMAT = 1


def deep_copy(original: Stateful, memo: dict[int, Any]) -> Any:
    """`copy.deepcopy`, without its dispatch on every leaf."""

    def copy(value: Any) -> Any:
        cls = value.__class__
        if cls in IMMUTABLE:
            return value
        if id(value) in memo:
            return memo[id(value)]
        if cls is dict:
            members = memo[id(value)] = value.copy()
            for key, item in members.items():
                if item.__class__ is dict and not item:
                    members[key] = {}  # Managed fields hold thousands of empty dicts.
                elif type(item) is not str:
                    members[key] = copy(item)
            return members
        if cls is list:
            items: list[Any] = memo.setdefault(id(value), [])
            items += map(copy, value)
            return items
        if isinstance(value, Stateful) and not value._mutable_class:
            return copy_as(cls, value, copy, memo)
        return deepcopy(value, memo)

    return copy(original)


def copy_as(
    cls: type[Stateful],
    original: Stateful,
    convert: Callable[[Any], Any],
    memo: Any = None,
) -> Any:
    source = untouched_json(original, to_keep=True)
    copy: Any = object.__new__(cls) if source is None else unbuilt(cls, source, True)
    if memo is not None:
        memo[id(original)] = copy
    if source is None:
        copy_into(copy, original, convert)
    return copy


def pickled(instance: Stateful) -> tuple[Any, ...]:
    """Holds the class, and the fields by wire name, so that it outlives upgrades."""
    state: Values = {"frozen": True} if instance._mutable_class else {}
    source = untouched_json(instance, to_keep=True)
    if type(source) is dict:  # One from protobuf is of a class of the runtime's.
        state["json"] = source
    else:
        values, fields = entries(instance), instance._layout.fields
        state["as_json"] = [wire for wire in values if wire not in fields.by_wire]
        for wire, value in values.items():
            if spelling := _spelling(value, fields.shape_at(wire)):
                values[wire] = spelling
                state["as_json"].append(wire)
        others = {n: v for n, v in built(instance).items() if n not in fields.names}
        state |= {"values": values, "order": instance._layout.order, "others": others}
        if extras_of(instance) is not NO_EXTRAS:
            state["protobuf"] = vars(extras_of(instance))
    blank = vars(copyreg)["_reconstructor"]  # What pickle itself uses for any object.
    return blank, (mutable_class(instance), object, None), (_PICKLE_FORMAT, state)


def _spelling(value: Any, shape: Shape) -> Any:
    """The JSON of times or bytes that remember their text. None for any other value."""
    parts: Any = (value,)
    if issubclass(value.__class__, dict | list):
        parts = value.values() if hasattr(value, "values") else value
    if any(isinstance(part, Timestamp | OddlySpeltBytes) for part in parts):
        with suppress(CodecError):
            if read_value(encode_any(value, shape), shape) == value:
                return encode_any(value, shape)
    return None


def unpickle(instance: Stateful, stored: Any) -> None:
    cls: type = type(instance)
    if stored.__class__ is not tuple or stored[0] != _PICKLE_FORMAT:
        from pickle import UnpicklingError

        raise UnpicklingError(
            f"this {cls.__name__} was pickled by another release of kubetypes;"
            " load it with that one, and carry it over with to_json()"
        )
    state = stored[1]
    if "json" in state:
        class_checker(cls)(state["json"], 0)  # The class may have changed since.
        read = unbuilt(cls, state["json"], True)
        set_values(instance, read._held)
        set_state(instance, read._layout, read._rest)
    else:
        set_values(instance, state["others"].copy())
        set_state(instance, layout_of(cls, state["order"]), None)
        shape_at = instance._layout.fields.shape_at
        for wire, value in state["values"].items():
            if (
                value is not None
                and wire in state["as_json"]
                and shape_at(wire).json_types
            ):
                value = read_value(encode_any(value), shape_at(wire))
            set_entry(instance, wire, value)
        if "protobuf" in state:
            rest_of(instance).extras = Extras(**state["protobuf"])
    if "frozen" in state:
        # By name, as the smallest packages lack the module.
        import_module(".frozen", __package__).freeze_in_place(instance)
