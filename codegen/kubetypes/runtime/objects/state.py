"""What an instance holds: which fields are set, null, unknown or not yet built.

No other module knows the keys below. An object that was read starts with only its
checked JSON, and builds its own fields when one is first used. The objects in those
fields start unbuilt in turn.
"""

# pyright: reportPrivateUsage=false

from __future__ import annotations

import os
from _thread import RLock
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, Any, ClassVar, Self, TypeVar

from .building import builder_of, copy_checked
from .class_fields import REQUIRED, ClassFields, Field, declared_fields
from .extras import NO_EXTRAS, Extras, JsonWithExtras
from .package import is_own

Values = dict[str, Any]

SOURCE = "_<source>"
"""The JSON of an unbuilt object, or a function that gives it. It is never changed."""
SHARED = "_<shared>"
"""Present if a copy has the source too, so that building must not take its parts."""
ORDER = "_<order>"
"""The keys of an object that was read, in the order in which they came."""
NULLS = "_<nulls>"
"""The names of the fields to write as null for as long as they are unassigned."""
UNKNOWN = "_<unknown>"
"""A dict of the JSON fields that the class does not declare."""
ZEROS = "_<zeros>"
"""A dict of the lists and objects that were handed out for absent required fields."""
EXTRAS = "_<extras>"
"""The `Extras` of an object that was read from protobuf."""
HIDDEN = frozenset({SOURCE, SHARED, ORDER, NULLS, UNKNOWN, ZEROS, EXTRAS})
_IMMUTABLE = frozenset({ORDER, NULLS, EXTRAS})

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
    """The base of `Model`. An instance of this is what "a model" means everywhere."""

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
        """This object's JSON with what an outermost object must say of itself."""
        return data

    @classmethod
    def _blank(cls) -> Self:
        """An instance with no field set, not even the required ones."""
        fields_of(cls)
        return _new(cls)

    @classmethod
    def _unbuilt(cls, source: Any, is_shared: bool = False) -> Self:
        """For a class that `fields_of` has seen, and checked, private JSON."""
        instance = _new(cls)
        values = {SOURCE: source, SHARED: True} if is_shared else {SOURCE: source}
        set_values(instance, values)
        return instance


S = TypeVar("S", bound=Stateful)


class _FieldAttribute:
    """Python asks this for a field that the instance lacks."""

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
            from .subclasses import subclass_fields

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
        values.setdefault(ZEROS, {})  # Or a read would resize what a thread may walk.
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


def copy_into(
    copy: Stateful, original: Stateful, convert: Callable[[Any], Any]
) -> None:
    """Gives a blank object the state of another, with each value converted."""
    source = untouched_json(original, to_keep=True)
    if source is not None:
        set_values(copy, {SOURCE: source, SHARED: True})
    else:
        values = built(original).copy()
        for name, value in values.items():
            if value is not None and type(value) is not str and name not in _IMMUTABLE:
                values[name] = convert(value)
        set_values(copy, values)


def shallow_values(instance: Stateful) -> Values:
    """The state for another object, which is to share the fields' values."""
    values = built(instance).copy()
    return values | {
        name: {**values[name]} for name in values.keys() & {UNKNOWN, ZEROS}
    }


def pickled_values(instance: Stateful) -> Values:
    source = untouched_json(instance, to_keep=True)
    return built(instance) if source is None else {SOURCE: source, SHARED: True}


def _assigned(instance: Stateful) -> Values:
    """The fields that are not None, with a required one's zero once it is filled in."""
    held = built(instance).copy()  # Another thread's read may add ZEROS.
    values = {name: value for name, value in held.items() if value is not None}
    if ZEROS in values:
        for name, zero in values.pop(ZEROS).items():
            if name not in held and not _is_empty(zero):
                values[name] = zero
    return values


def _is_empty(value: object) -> bool:
    if isinstance(value, Stateful):
        return not (entries(value) or misspelt(value))
    return not value


def plain_fields(instance: Stateful) -> tuple[Values, Sequence[Field] | None]:
    """The values, and the fields to write if there is nothing else. Most are so."""
    held = built(instance).copy()
    cls: type = type(instance)
    names = tuple([name for name, value in held.items() if value is not None])
    return held, _plain_fields(cls, names, held.get(ORDER, ()))


@lru_cache(maxsize=4096)
def _plain_fields(
    cls: type, names: tuple[str, ...], order: tuple[str, ...]
) -> Sequence[Field] | None:
    fields, set_names = fields_of(cls), {*names} - {ORDER, EXTRAS}
    if fields.required_nullable or not set_names <= fields.names:
        return None
    by_wire = {f.wire: f for name, f in fields.by_name.items() if name in set_names}
    return [*_in_order(by_wire, order).values()]


def _in_order(by_wire: Values, order: tuple[str, ...]) -> Values:
    """What was read comes first, as it came. The rest keeps the class's order."""
    return {key: by_wire[key] for key in order if key in by_wire} | by_wire


def entries(instance: Stateful) -> Values:
    """What the object writes, by wire name and in order. The values are its own."""
    held, plain = plain_fields(instance)
    if plain is not None:
        return {field.wire: held[field.name] for field in plain}
    fields, values = fields_of(type(instance)), _assigned(instance)
    nulls = {
        *held.get(NULLS, ())
    } - held.keys() | fields.required_nullable & held.keys()
    found = {
        wire: values.get(name)
        for name, wire in fields.wires.items()
        if name in values or name in nulls
    }
    found |= {k: v for k, v in held.get(UNKNOWN, {}).items() if k not in found}
    return _in_order(found, held.get(ORDER, ()))


def misspelt(instance: Stateful) -> list[str]:
    """The attributes that were assigned, but are no fields."""
    fields, values = fields_of(type(instance)), instance._held
    others = values.keys() - fields.names
    return [] if others <= HIDDEN else sorted(filter(fields.is_misspelt, others))


def are_equal(one: Stateful, other: Stateful) -> bool:
    """For two objects of one class."""
    source = untouched_json(one)
    if source is not None and source == untouched_json(other):
        return True
    mine, theirs = built(one).copy(), built(other).copy()
    mine.pop(ORDER, None)
    theirs.pop(ORDER, None)
    if mine.keys() == theirs.keys() <= fields_of(type(one)).compared:
        return mine == theirs
    return compared_values(one) == compared_values(other)


def compared_values(instance: Stateful) -> Values:
    """The values that tell an object from one with nothing set."""
    fields, found = fields_of(type(instance)), dict[str, Any]()
    for name, value in _assigned(instance).items():
        if name in fields.compared:
            if name not in fields.zeros or value != fields.zeros[name]:
                found[name] = value
        elif name == EXTRAS:
            if value.unknown:  # The rest is only spelling.
                found[name] = frozenset((p, bytes(b)) for p, b in value.unknown.items())
        elif value if name == UNKNOWN else fields.is_misspelt(name):
            found[name] = value
    return found


def editable(instance: Stateful) -> Values:
    if instance._mutable_class:
        from dataclasses import FrozenInstanceError

        name = type(instance).__name__
        raise FrozenInstanceError(f"this {name} is frozen; thaw gives a mutable copy")
    return built(instance)


def unknown_entries(instance: Stateful) -> Values:
    """The dict of unknown fields itself, so that edits are written."""
    empty: Values = type(instance)._frozen({}) if instance._mutable_class else {}
    values: dict[str, Values] = built(instance)
    return values.setdefault(UNKNOWN, empty)


def remove_entry(instance: Stateful, wire: str) -> None:
    values, field = editable(instance), fields_of(type(instance)).by_wire.get(wire)
    values.get(UNKNOWN, {}).pop(wire, None)
    if field:
        values.pop(field.name, None)
        values.get(ZEROS, {}).pop(field.name, None)
        if field.name in values.get(NULLS, ()):
            values[NULLS] = tuple(name for name in values[NULLS] if name != field.name)


def set_entry(instance: Stateful, wire: str, value: object) -> None:
    """Sets a field, known or not, by its wire name. None is an explicit null."""
    values, field = editable(instance), fields_of(type(instance)).by_wire.get(wire)
    if field is None:
        unknown_entries(instance)[wire] = value
    elif value is None:
        remove_entry(instance, wire)
        values[NULLS] = (*values.get(NULLS, ()), field.name)
    else:
        values[field.name] = value


def take_over_extras(target: Stateful, other: Stateful) -> None:
    """Gives `target` what `other` holds that is in no JSON."""
    mine, theirs = editable(target), built(other)
    mine.update({name: theirs[name] for name in misspelt(other)})
    if EXTRAS in theirs:
        kept = extras_of(target).unknown
        # Merging the same object twice must add nothing.
        unknown = {
            path: raw
            for path, raw in theirs[EXTRAS].unknown.items()
            if not kept.get(path, b"").endswith(raw)
        }
        add_extras(target, Extras(frozenset(), unknown, theirs[EXTRAS].verbatim))


def extras_of(instance: Stateful) -> Extras:
    extras: Extras = built(instance).get(EXTRAS, NO_EXTRAS)
    return extras


def add_extras(instance: Stateful, extras: Extras) -> None:
    if any(extras):
        editable(instance)[EXTRAS] = extras_of(instance).followed_by(extras)


def held_values(instance: Stateful) -> tuple[Values, Sequence[str], Extras]:
    """For a hot loop: the values by name, the fields that are null, and the extras.

    If any key is no field's name, the object holds more, and only `entries` is right.
    """
    values = instance._held.copy()
    values.pop(ORDER, None)
    if nulls := values.pop(NULLS, ()):
        nulls = [*{*nulls}.difference(values)]
    return values, nulls, values.pop(EXTRAS, NO_EXTRAS)


def remove_all(instance: Stateful) -> None:
    editable(instance).clear()


def replaced_values(original: Stateful, given: Values, changed: list[str]) -> Values:
    """`dataclasses.replace` passes every field. The absent ones must stay absent."""
    held = shallow_values(original)
    return {name: value for name, value in held.items() if name in HIDDEN} | {
        name: value
        for name, value in given.items()
        if name in changed or name in held or value is not getattr(original, name)
    }
