"""Objects that are read-only all the way down, and hashable."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import FrozenInstanceError
from functools import cache
from typing import Any, NoReturn, Self

from .arguments import M, require_object
from .encode import CONTAINS_ITSELF
from .model import Model
from .state import Stateful, compared_values, copy_into, editable, mutable_class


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


class _ReadOnly(FrozenInstanceError, TypeError):
    """Also a TypeError, which is what Python's own read-only containers raise."""


def _refuse(self: object, /, *arguments: object, **options: object) -> NoReturn:
    raise _ReadOnly("this is part of a frozen object; thaw gives a mutable copy")


class _FrozenList(list[Any]):
    def __hash__(self) -> int:  # type: ignore[override]
        return hash(tuple(self))

    def __reduce__(self) -> tuple[Any, ...]:
        return _FrozenList, ([*self],)


class _FrozenDict(dict[Any, Any]):
    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self.items()))

    def __reduce__(self) -> tuple[Any, ...]:
        return _FrozenDict, ({**self},)


def _refuse_all(cls: type, names: str) -> None:
    for name in ("__setitem__", "__delitem__", "clear", "pop", *names.split()):
        setattr(cls, name, _refuse)


_refuse_all(_FrozenList, "__iadd__ __imul__ append extend insert remove reverse sort")
_refuse_all(_FrozenDict, "__ior__ popitem setdefault update")


def _frozen(value: Any) -> Any:
    cls: type = value.__class__
    if issubclass(cls, Stateful):
        if value._mutable_class:
            return value
        copy = _frozen_class(value.__class__)._blank()
        copy_into(copy, value, _frozen)
        return copy
    if issubclass(cls, Mapping):
        return _FrozenDict({key: _frozen(item) for key, item in value.items()})
    if issubclass(cls, list):
        return _FrozenList(map(_frozen, value))
    if cls is tuple:
        return tuple(map(_frozen, value))
    if hasattr(value, "_blank"):
        raise TypeError(f"this {cls.__name__} is of another package; use its to_dict()")
    return bytes(value) if cls is bytearray else value


def thawed(value: Any) -> Any:
    """Unlike `deepcopy`, this gives each use of a shared value a copy of its own."""
    cls: type = value.__class__
    if issubclass(cls, Stateful):
        copy = mutable_class(value)._blank()
        copy_into(copy, value, thawed)
        return copy
    if issubclass(cls, Mapping):
        return {key: thawed(item) for key, item in value.items()}
    if issubclass(cls, list) or cls is tuple:
        return (tuple if cls is tuple else list)(map(thawed, value))
    return bytes(value) if cls is bytearray else value


class _Frozen(Stateful):
    """The first base of a frozen class. On `Model`, `__setattr__` would slow edits."""

    def __init_subclass__(cls) -> None:
        """A user's hook, which may keep a registry, must not see the frozen class."""

    def __init__(self, /, *arguments: Any, **values: Any) -> None:
        """For `dataclasses.replace`."""
        cls: Any = self._mutable_class
        copy_into(self, cls(*arguments, **values), _frozen)

    def __setattr__(self, name: str, value: object) -> None:
        editable(self)

    def __delattr__(self, name: str) -> None:
        editable(self)

    def __hash__(self) -> int:
        return hash((type(self).__name__, frozenset(compared_values(self).items())))

    def __copy__(self) -> Self:
        return self

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return freeze, (thawed(self),)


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
