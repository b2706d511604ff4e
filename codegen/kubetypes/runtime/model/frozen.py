"""Read-only copies, and mutable copies of those."""

# pyright: reportPrivateUsage=false

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import cache
from typing import Any, Self

from .copies import IMMUTABLE, copy_as
from .encode import CONTAINS_ITSELF
from .model import M, require_object
from .state import Stateful, copy_into, editable, untouched_json


def freeze(obj: M) -> M:
    """A read-only, hashable copy that equals `obj`. A frozen object gives itself."""
    return _converted("freeze", obj, _frozen)


def thaw(obj: M) -> M:
    """A mutable copy, which shares nothing that can change with `obj`."""
    return _converted("thaw", obj, thawed)


def _converted(function: str, obj: M, convert: Callable[[M], M]) -> M:
    require_object(function, obj)
    try:
        return convert(obj)
    except RecursionError:
        raise ValueError(CONTAINS_ITSELF) from None


def freeze_in_place(instance: Stateful) -> None:
    """Freezes an object while it is unpickled."""
    cls: type = type(instance)
    object.__setattr__(instance, "__class__", _frozen_class(cls))
    if untouched_json(instance) is None:
        copy_into(instance, instance, _frozen)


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
    if cls in IMMUTABLE or cls is _FrozenList or cls is _FrozenDict:
        return value
    if issubclass(cls, Stateful):
        return (
            value if cls._mutable_class else copy_as(_frozen_class(cls), value, _frozen)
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
    if cls in IMMUTABLE:
        return value
    if issubclass(cls, Stateful):
        return copy_as(cls._mutable_class or cls, value, thawed)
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

    def __hash__(self: Any) -> int:
        return hash((type(self).__name__, _frozen(self._compared())))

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
