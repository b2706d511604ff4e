"""Builds an object's fields when one is first used.

An object that was read starts with only its checked JSON. The objects in its fields
start unbuilt in turn.
"""

# pyright: reportPrivateUsage=false

from __future__ import annotations

import os
from _thread import RLock
from collections.abc import Callable
from functools import lru_cache
from typing import TYPE_CHECKING, Any, ClassVar, Self, TypeVar

from ..building import builder_of, copy_checked
from ..class_fields import REQUIRED, ClassFields, Field, declared_fields
from ..message_extras import JsonWithExtras
from ..package import is_own
from .keys import EXTRAS, NULLS, ORDER, SHARED, SOURCE, UNKNOWN, ZEROS, Values

_lock = RLock()
"""Reading a field may build it, and any number of threads may read."""
if hasattr(os, "register_at_fork"):
    _release = _lock.release
    os.register_at_fork(
        before=_lock.acquire, after_in_parent=_release, after_in_child=_release
    )


class _HasDict:
    pass


_new = object.__new__
_DICT = vars(_HasDict)["__dict__"]
set_values: Callable[[Any, Values], None] = _DICT.__set__


class Stateful(_HasDict):
    """The base of `Model`, which holds an instance's state."""

    if TYPE_CHECKING:
        _mutable_class: ClassVar[type[Any] | None]
        _frozen: ClassVar[Callable[[Any], Any]]
        _held: Values
    else:
        _held = _DICT  # The instance's dict, whether or not it is built.
        _mutable_class = None  # A frozen class names the one that it stands for.

        # `vars`, `del` and `mock.patch.object` must find the fields.
        __dict__ = property(lambda self: _as_vars(self), set_values)

        def __delattr__(self, name):
            built(self)
            super().__delattr__(name)

    def _identified(self, data: Values) -> Values:
        """This object's JSON, to which a kind adds its `apiVersion` and `kind`."""
        return data

    @classmethod
    def _blank(cls) -> Self:
        """An instance with no field set, not even the required ones."""
        fields_of(cls)
        return _new(cls)

    @classmethod
    def _unbuilt(cls, source: Any, is_shared: bool = False) -> Self:
        """An instance that keeps checked JSON. Call `fields_of` on the class first."""
        instance = _new(cls)
        values = {SOURCE: source, SHARED: True} if is_shared else {SOURCE: source}
        set_values(instance, values)
        return instance


S = TypeVar("S", bound=Stateful)


class _FieldAttribute:
    """A descriptor, which Python calls for a field that the instance's dict lacks."""

    __slots__ = ("field", "name")

    def __init__(self, field: Field) -> None:
        self.field, self.name = field, field.name

    def __get__(self, instance: Stateful | None, owner: type) -> Any:
        field, name = self.field, self.name
        if instance is None:
            if field.default is REQUIRED:
                raise AttributeError(f"{owner.__name__}.{name} has no default")
            return field.default
        values = instance._held
        if SOURCE in values:
            values = built(instance)
        if name in values:
            return values[name]
        if field.when_absent is not REQUIRED:
            return field.when_absent
        zero = field.zero()
        if zero is None or not field.shape.is_container:
            return zero
        if instance._mutable_class:
            zero = type(instance)._frozen(zero)
        # The caller may fill it in, so it must be the same one next time.
        with _lock:
            values[ZEROS] = {name: zero, **values.get(ZEROS, {})}
            return values[ZEROS][name]


class _FieldsByClass(dict[type, ClassFields]):
    def __missing__(self, cls: Any) -> ClassFields:
        if cls._mutable_class:
            return self.setdefault(cls, self[cls._mutable_class])
        if is_own(cls):
            fields = ClassFields(cls, declared_fields(cls), {})
        else:
            from ..subclasses import subclass_fields

            fields = subclass_fields(cls)
        for name, field in fields.by_name.items():
            setattr(cls, name, _FieldAttribute(field))
        return self.setdefault(cls, fields)


fields_of: Callable[[type], ClassFields] = _FieldsByClass().__getitem__


def built(instance: Stateful) -> Values:
    """The instance's own dict, once its fields are in it."""
    if SOURCE not in instance._held:
        return instance._held
    fields = fields_of(type(instance))
    builders = fields.builders
    with _lock:
        held = instance._held
        if SOURCE not in held:
            return held  # Another thread has built it.
        source, is_shared = held[SOURCE], SHARED in held
        # With each None in place, reading an absent field runs no Python.
        values: Values = fields.nones.copy()
        if source.__class__ is JsonWithExtras:
            values[EXTRAS] = source.extras
        elif source.__class__ is not dict:
            source = source()
        values[ORDER] = _one_copy(tuple(source))
        for key, value in source.items():
            try:
                name, build = builders[key]
            except KeyError:
                name, build = _learn_builder(fields, key)
            if value is None or name is None:
                _keep_beside_fields(values, name, key, value)
            elif build is None:
                values[name] = value
            else:
                values[name] = build(value, is_shared)
        if instance._mutable_class:
            values = {**type(instance)._frozen(values)}
        values |= held  # A field may have been assigned before any was read.
        set_values(instance, values)
        if is_shared:
            del values[SHARED]
        del values[SOURCE]
        return values


@lru_cache(maxsize=4096)
def _one_copy(order: tuple[str, ...]) -> tuple[str, ...]:
    """Lets objects with the same order of keys share one tuple."""
    return order


def _learn_builder(fields: ClassFields, key: str) -> tuple[Any, Any]:
    if key not in fields.by_wire:
        return None, None
    field = fields.by_wire[key]
    fields.builders[key] = field.name, builder_of(field.shape, fields_of)
    return fields.builders[key]


def _keep_beside_fields(values: Values, name: str | None, key: str, value: Any) -> None:
    if name is None:
        values.setdefault(UNKNOWN, {})[key] = copy_checked(value)
    else:
        values.pop(name, None)
        values[NULLS] = (*values.get(NULLS, ()), name)


def _as_vars(instance: Stateful) -> Values:
    values = built(instance)
    if not values.keys() >= fields_of(type(instance)).required:
        # Added now, or a later read would grow the dict while a thread iterates it.
        values.setdefault(ZEROS, {})
    return values


def untouched_json(instance: Stateful, *, to_keep: bool = False) -> Values | None:
    """The JSON of an object that is still as it was read. It must not be changed."""
    if SOURCE not in instance._held:
        return None
    with _lock:
        values = instance._held
        if SOURCE not in values or len(values) > 1 + (SHARED in values):
            return None
        if to_keep:
            values[SHARED] = True
        if callable(values[SOURCE]):
            values[SOURCE] = values[SOURCE]()
        source: Values = values[SOURCE]
        return source


def mutable_class(instance: S) -> type[S]:
    cls: type[Any] = instance._mutable_class or type(instance)
    return cls
