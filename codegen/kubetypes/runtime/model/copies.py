"""Deep copies, frozen copies and pickles.

What is still as it was read is shared between copies, since nothing can change it.
"""

# pyright: reportPrivateUsage=false

from __future__ import annotations

import copyreg
from collections.abc import Callable, Mapping
from contextlib import suppress
from copy import deepcopy
from functools import cache
from typing import Any, Self

from .encode import CONTAINS_ITSELF, encode_any
from .errors import CodecError
from .fields import Shape
from .model import M, Model, compared_values, require_object
from .reading import PLAIN_SCALARS, class_checker, read_value
from .scalars import ZERO_TIME, MicroTimestamp, OddlySpeltBytes, Timestamp
from .state import (
    NO_EXTRAS,
    Extras,
    Stateful,
    Values,
    built,
    copy_into,
    editable,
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

_IMMUTABLE = PLAIN_SCALARS | {float, bytes, type(ZERO_TIME), Timestamp, MicroTimestamp}
_PICKLE_FORMAT = 1


def deep_copy(original: Stateful, memo: dict[int, Any]) -> Any:
    """`copy.deepcopy`, without its dispatch on every leaf."""

    def copy(value: Any) -> Any:
        cls = value.__class__
        if cls in _IMMUTABLE:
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
            return _copy_as(cls, value, copy, memo)
        return deepcopy(value, memo)

    return copy(original)


def _copy_as(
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


def freeze(obj: M) -> M:
    """A read-only, hashable copy that equals `obj`. A frozen object gives itself."""
    frozen: M = _converted("freeze", obj, _frozen)
    return frozen


def thaw(obj: M) -> M:
    """A mutable copy, which shares nothing that can change with `obj`."""
    mutable: M = _converted("thaw", obj, thawed)
    return mutable


def _converted(function: str, obj: Model, convert: Callable[[Any], Any]) -> Any:
    require_object(function, obj)
    try:
        return convert(obj)
    except RecursionError:
        raise ValueError(CONTAINS_ITSELF) from None


@cache
def _read_only_error() -> type[Exception]:
    """Also a TypeError, which is what Python's own read-only containers raise."""
    from dataclasses import FrozenInstanceError

    return type("FrozenInstanceError", (FrozenInstanceError, TypeError), {})


def _refuse(*arguments: Any, **options: Any) -> Any:
    reason = "this is part of a frozen object; thaw gives a mutable copy"
    raise _read_only_error()(reason)


class _FrozenList(list[Any]):
    __setitem__ = __delitem__ = __iadd__ = __imul__ = _refuse
    append = clear = extend = insert = pop = remove = reverse = sort = _refuse

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(tuple(self))

    def __reduce__(self) -> tuple[Any, ...]:
        return list, ([*self],)


class _FrozenDict(dict[Any, Any]):
    __setitem__ = __delitem__ = __ior__ = _refuse
    clear = pop = popitem = setdefault = update = _refuse

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self.items()))

    def __reduce__(self) -> tuple[Any, ...]:
        return dict, ({**self},)


def _frozen(value: Any) -> Any:
    cls: Any = value.__class__
    if cls in _IMMUTABLE or cls is _FrozenList or cls is _FrozenDict:
        return value
    if issubclass(cls, Stateful):
        return (
            value
            if cls._mutable_class
            else _copy_as(_frozen_class(cls), value, _frozen)
        )
    if issubclass(cls, list):
        return _FrozenList(map(_frozen, value))
    if cls is dict or issubclass(cls, Mapping):
        return _FrozenDict(
            {key: _frozen(item) for key, item in value.items()} if value else ()
        )
    if hasattr(value, "_blank"):
        raise TypeError(f"this {cls.__name__} is of another package; use its to_dict()")
    if cls is tuple:
        return tuple(map(_frozen, value))
    return bytes(value) if cls is bytearray else value


def thawed(value: Any) -> Any:
    """Unlike `deepcopy`, this gives each use of a shared value a copy of its own."""
    cls: type = value.__class__
    if cls in _IMMUTABLE:
        return value
    if issubclass(cls, Stateful):
        return _copy_as(cls._mutable_class or cls, value, thawed)
    if issubclass(cls, list) or cls is tuple:
        return (tuple if cls is tuple else list)(map(thawed, value))
    if issubclass(cls, dict | Mapping):
        return {key: thawed(item) for key, item in value.items()} if value else {}
    return bytes(value) if cls is bytearray else value


class _Frozen(Stateful):
    """The first base of a frozen class. On `Model`, `__setattr__` would slow edits."""

    def __init_subclass__(cls) -> None:
        """A user's hook, which may keep a registry, must not see the frozen class."""

    def __init__(self, /, *arguments: Any, **values: Any) -> None:
        """For `dataclasses.replace`."""
        cls: Any = self._mutable_class
        copy_into(self, cls(*arguments, **values), _frozen)

    def __setattr__(self, name: str, value: object = None) -> None:
        editable(self)

    __delattr__ = __setattr__

    def __hash__(self) -> int:
        return hash((type(self).__name__, _frozen(compared_values(self))))

    def __deepcopy__(self, memo: object = None) -> Self:
        return self

    __copy__ = __deepcopy__


@cache
def _frozen_class(cls: Any) -> Any:
    members = {
        "__module__": cls.__module__,
        "__qualname__": cls.__qualname__,
        "__doc__": cls.__doc__,
        "_mutable_class": cls,
        "_frozen": staticmethod(_frozen),
    }
    return type(cls)(cls.__name__, (_Frozen, cls), members)


def pickled(instance: Model) -> tuple[Any, ...]:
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


def unpickle(instance: Model, stored: Any) -> None:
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
        object.__setattr__(instance, "__class__", _frozen_class(cls))
        if untouched_json(instance) is None:
            copy_into(instance, instance, _frozen)
