"""What an object holds, and building it from checked JSON.

An object's dict has only what was assigned, by Python name. The order of its keys and
its nulls are in a shared `Layout`, and anything else is in its own `Rest`.

A large object that was read keeps its JSON until one of its fields is first used.
"""

# pyright: reportPrivateUsage=false

from __future__ import annotations

import os
from _thread import RLock
from collections.abc import Callable
from functools import cache, lru_cache, partial
from typing import TYPE_CHECKING, Any, ClassVar, Self, TypeVar

from .fields import ClassFields, FieldAttribute, Shape, declared_fields, is_own
from .scalars import read_bytes, timestamp_class

Values = dict[str, Any]
Numbers = tuple[int, ...]
"""A path of protobuf field numbers. All but the last are of flattened messages."""
Builder = Callable[..., Any]
"""Makes a field's value of checked JSON that is not null."""

_SCALARS = frozenset({str, int, float, bool, type(None)})
_NONE = frozenset[str]()
MAX_CACHED = 4096
_MAX_PARTS_BUILT_AT_ONCE = 3

_lock = RLock()
"""Reading a field may build it, and any number of threads may read."""
if hasattr(os, "register_at_fork"):
    _release = _lock.release
    os.register_at_fork(
        before=_lock.acquire, after_in_parent=_release, after_in_child=_release
    )


class Memo(dict[Any, Any]):
    """A bounded cache for the hottest loops, where `lru_cache` costs too much."""

    def __init__(self, compute: Callable[[Any], Any]) -> None:
        self.compute = compute

    def __missing__(self, key: Any) -> Any:
        if len(self) >= MAX_CACHED:
            self.clear()
        return self.setdefault(key, self.compute(key))


class Layout:
    """What the objects of one class share, if they were made with the same keys."""

    def __init__(
        self,
        cls: type,
        order: tuple[str, ...] = (),
        nulls: frozenset[str] = _NONE,
        keywords: tuple[str, ...] = (),
    ) -> None:
        self.fields, self.order = fields_of(cls), order
        self.nulls = nulls
        """The fields to write as null for as long as they are unassigned."""
        self.plans = Memo(self._plan)
        read = (field.name for key in order if (field := self.fields.by_wire.get(key)))
        self.usual = self._plan((*keywords, *(n for n in read if n not in nulls)))
        """The plan for an object that has gained and lost no attribute."""

    def _plan(self, names: tuple[str, ...]) -> tuple[Values, list[Any]]:
        """For an object with these attributes: its JSON's keys, each with a null,
        and the name, wire name, plain type and shape of each field among them."""
        fields, written = self.fields, self.nulls.union(names)
        blank = {wire: None for name, wire in fields.wires.items() if name in written}
        held = [fields.by_name[name] for name in names if name in fields.names]
        steps = [(f.name, f.wire, f.shape.plain, f.shape) for f in held]
        return self.in_order(blank), steps

    def in_order(self, by_wire: Values) -> Values:
        """What was read comes first, as it came. The rest keeps the class's order."""
        return {key: by_wire[key] for key in self.order if key in by_wire} | by_wire

    def writes_none(self, name: str) -> bool:
        field = self.fields.by_name[name]
        return field.is_required and field.shape.nullable


layout_of: Callable[..., Layout] = lru_cache(MAX_CACHED)(Layout)


class Extras:
    """What a protobuf message says that JSON cannot. Copies share it."""

    def __init__(
        self,
        zeros: frozenset[Numbers],
        unknown: dict[Numbers, bytearray],
        verbatim: dict[str, bytearray],
    ) -> None:
        self.zeros = zeros
        """The fields that came as a zero which stands for no value."""
        self.unknown = unknown
        """The undeclared fields, by the path of the flattened message that had them."""
        self.verbatim = verbatim
        """By wire name, the fields that carry JSON text, as they were spelt."""


NO_EXTRAS = Extras(frozenset(), {}, {})


class Rest:
    """What an object holds beside its fields. Most have none."""

    source: Any = None
    """The JSON of an unbuilt object. It is never changed."""
    is_shared = False
    """Whether a copy has the source too, so that building must not take its parts."""
    unknown: Values | None = None
    """The JSON fields that the class does not declare."""
    zeros: Values | None = None
    """The lists and objects that were handed out for absent required fields."""
    extras = NO_EXTRAS


class _HasDict:
    pass


_new: Callable[[type], Any] = object.__new__
_DICT = vars(_HasDict)["__dict__"]


class Stateful(_HasDict):
    """The base of `Model`."""

    __slots__ = ("_layout", "_rest")

    if TYPE_CHECKING:
        _mutable_class: ClassVar[type[Any] | None]
        _frozen: ClassVar[Callable[[Any], Any]]
        _held: Values
        _layout: Layout
        _rest: Rest | None
    else:
        _held = _DICT  # The object's dict, whether or not it is built.
        _mutable_class = None  # A frozen class names the one that it stands for.
        # `vars` and `mock.patch.object` must find the fields.
        __dict__ = property(lambda self: built(self), _DICT.__set__)

    def _identified(self, data: Values) -> Values:
        """This object's JSON, to which a kind adds its `apiVersion` and `kind`."""
        return data

    @classmethod
    def _blank(cls) -> Self:
        """An object with no field set, not even the required ones."""
        instance: Self = _new(cls)
        set_state(instance, layout_of(cls), None)
        return instance

    def _look_up(self, name: str) -> Any:
        """The value of a field that was not in the object's dict."""
        if name in (values := built(self)):
            return values[name]
        field = self._layout.fields.by_name[name]
        zero = field.zero()
        if zero is None or not field.is_required or not field.shape.is_container:
            return zero
        # The caller may fill it in, so it must be the same one next time.
        with _lock:
            rest = rest_of(self)
            rest.zeros = {name: _like(self, zero), **(rest.zeros or {})}
            return rest.zeros[name]


S = TypeVar("S", bound=Stateful)

# These go past the `__setattr__` of a frozen class, or of a user's.
set_values: Callable[[Any, Values], None] = _DICT.__set__
_set_layout = vars(Stateful)["_layout"].__set__
_set_rest = vars(Stateful)["_rest"].__set__


def set_state(instance: Stateful, layout: Layout, rest: Rest | None) -> None:
    _set_layout(instance, layout)
    _set_rest(instance, rest)


def rest_of(instance: Stateful) -> Rest:
    """The `Rest` of an object, once it is built. This adds one if there is none."""
    with _lock:
        built(instance)
        rest = instance._rest or Rest()
        _set_rest(instance, rest)
        return rest


def mutable_class(instance: S) -> type[S]:
    cls: type[Any] = instance._mutable_class or type(instance)
    return cls


def _like(instance: Stateful, value: Any) -> Any:
    return type(instance)._frozen(value) if instance._mutable_class else value


def _fields_of(cls: Any) -> ClassFields:
    if cls._mutable_class:
        return fields_of(cls._mutable_class)
    if is_own(cls):
        fields = ClassFields(cls, declared_fields(cls))
    else:
        from .subclasses import subclass_fields

        fields = ClassFields(cls, subclass_fields(cls))
    # An absent optional field of a generated class is found on the class itself.
    for name in fields.required if is_own(cls) else fields.names:
        setattr(cls, name, FieldAttribute(cls, fields.by_name[name]))
    return fields


fields_of: Callable[[type], ClassFields] = cache(_fields_of)


def unbuilt(cls: Any, source: Any, is_shared: bool = False) -> Any:
    """An object that keeps checked JSON, and builds its fields when one is used."""
    instance, rest = _new(cls), Rest()
    rest.source, rest.is_shared = source, is_shared
    set_state(instance, layout := _watch_fields(cls), rest)
    if not layout.fields.is_own:
        built(instance)  # A mixin may bring a `__dict__` that would not do it.
    return instance


@cache
def _watch_fields(cls: type) -> Layout:
    """Adds descriptors that build an object on first use. They slow other objects."""
    fields: Any = fields_of(cls)
    if fields.is_own:
        for name, field in fields.by_name.items():
            setattr(fields.cls, name, FieldAttribute(fields.cls, field))
        fields.cls.__delattr__ = _build_and_delete
    return layout_of(cls)


def _build_and_delete(instance: Stateful, name: str) -> None:
    built(instance)
    object.__delattr__(instance, name)


def built(instance: Stateful) -> Values:
    """The object's own dict, once its fields are in it."""
    held, rest = instance._held, instance._rest
    if rest is not None and rest.source is not None:
        with _lock:
            if rest is instance._rest:  # Else another thread has built it.
                build = _class_builder(instance._layout.fields.cls, rest.is_shared)
                made = build(rest.source, False)
                if instance._mutable_class:
                    copy_into(made, made, type(instance)._frozen)
                # A field may have been assigned before any was read.
                held |= made._held | held if held else made._held
                set_state(instance, made._layout, made._rest)
    return held


def untouched_json(instance: Stateful, *, to_keep: bool = False) -> Values | None:
    """The JSON of an object that is still as it was read. It must not be changed."""
    if (rest := instance._rest) is None or rest.source is None:
        return None
    with _lock:
        rest.is_shared |= to_keep
        return rest.source if rest is instance._rest and not instance._held else None


@cache
def _class_builder(cls: type, is_shared: bool) -> Builder:
    fields = fields_of(cls)

    def plan(keys: tuple[str, ...]) -> tuple[Layout, bool, list[Any], list[str]]:
        known = [fields.by_wire[key] for key in keys if key in fields.by_wire]
        # To put off building a small object would cost more than it can save.
        waits = sum(f.shape.is_container for f in known) > _MAX_PARTS_BUILT_AT_ONCE
        waits = waits or any(f.shape.form == "any" for f in known)
        steps = [(f.wire, f.name, builder_of(f.shape, is_shared)) for f in known]
        unknown = [key for key in keys if key not in fields.by_wire]
        return layout_of(cls, keys), waits or not fields.is_own, steps, unknown

    plans = Memo(plan)

    def build(source: Any, may_wait: bool = True) -> Any:
        layout, waits, steps, unknown = plans[tuple(source)]
        if waits and may_wait:
            return unbuilt(cls, source, is_shared)
        # To fill an unbuilt object, build a temporary one that `built` copies from.
        instance, rest = _new(cls if may_wait else Stateful), None
        # With `setattr`, Python makes no dict until something asks for it.
        for wire, name, build_part in steps:
            if (value := source[wire]) is None:
                layout = layout_of(cls, layout.order, layout.nulls | {name})
            else:
                setattr(instance, name, build_part(value) if build_part else value)
        if unknown or (type(source) is not dict and source.extras is not NO_EXTRAS):
            rest = Rest()
            rest.extras = getattr(source, "extras", NO_EXTRAS)
            rest.unknown = {key: copy_checked(source[key]) for key in unknown} or None
        instance._layout, instance._rest = layout, rest
        return instance

    return build


def builder_of(shape: Shape, is_shared: bool) -> Builder | None:
    """None if the JSON serves as it is. JSON that others share has to be copied."""
    if shape.form == "model":
        return _class_builder(shape.cls, is_shared)
    if shape.form == "time":
        return timestamp_class(shape.precision).of_checked
    if shape.form == "bytes":
        return read_bytes
    if shape.form == "union":
        return partial(_build_option, shape, is_shared)
    if not shape.parts or not (build_item := builder_of(shape.item, is_shared)):
        return copy_checked if is_shared and shape.form != "scalar" else None

    def build_list(items: list[Any]) -> list[Any]:
        values: list[Any] = []
        for item in items:  # Before Python 3.12, a comprehension costs another call.
            values.append(None if item is None else build_item(item))
        return values

    def build_map(members: Values) -> Values:
        return dict(zip(members, build_list([*members.values()]), strict=True))

    return build_list if shape.form == "list" else build_map


def _build_option(union: Shape, is_shared: bool, value: Any) -> Any:
    build = builder_of(union.for_value(value), is_shared)
    return build(value) if build else value


def copy_checked(value: Any) -> Any:
    """A copy of JSON that is known to be plain, apart from subclasses of dict."""
    if value.__class__ is list:
        return [*map(copy_checked, value)]
    if type(value) in _SCALARS:
        return value
    copy = value.copy()
    for key, item in value.items():
        if type(item) not in _SCALARS:
            # Managed fields end in thousands of empty dicts.
            copy[key] = copy_checked(item) if item else item.copy()
    return copy


def copy_into(
    copy: Stateful, original: Stateful, convert: Callable[[Any], Any]
) -> None:
    """Gives `copy` the built state of another object, with each value converted."""
    values, rest = built(original).copy(), None
    for name, value in values.items():
        if type(value) is not str:
            values[name] = convert(value)
    if (theirs := original._rest) is not None:
        rest = Rest()
        rest.unknown = convert(dict(theirs.unknown)) if theirs.unknown else None
        rest.zeros = convert(dict(theirs.zeros)) if theirs.zeros else None
        rest.extras = theirs.extras
    set_values(copy, values)
    _set_layout(copy, original._layout)
    _set_rest(copy, rest)


def assigned(instance: Stateful) -> Values:
    """The attributes, and each zero that was filled in. Only to be read."""
    held = built(instance)
    if instance._rest is None or not instance._rest.zeros:
        return held
    zeros = instance._rest.zeros
    return {name: zero for name, zero in zeros.items() if _is_filled(zero)} | held


def _is_filled(value: object) -> bool:
    if isinstance(value, Stateful):
        return bool(entries(value) or misspelt(value))
    return bool(value)


def entries(instance: Stateful) -> Values:
    """What the object writes, by wire name and in order. The values are its own."""
    values = instance._held if instance._rest is None else assigned(instance)
    layout, rest = instance._layout, instance._rest
    blank, steps = layout.plans[tuple(values)]
    found: Values = blank.copy()
    for name, wire, _, _ in steps:
        if (value := values[name]) is not None:
            found[wire] = value
        elif not layout.writes_none(name):
            del found[wire]
    if rest and rest.unknown:
        return layout.in_order(found | rest.unknown | found)
    return found


def misspelt(instance: Stateful) -> list[str]:
    """The attributes that were assigned, but are no fields."""
    fields, held = instance._layout.fields, instance._held
    if fields.names.issuperset(held):
        return []
    return sorted(filter(fields.is_misspelt, held))


def extras_of(instance: Stateful) -> Extras:
    built(instance)
    return instance._rest.extras if instance._rest else NO_EXTRAS


def editable(instance: Stateful) -> Values:
    if instance._mutable_class:
        from dataclasses import FrozenInstanceError

        name = type(instance).__name__
        raise FrozenInstanceError(f"this {name} is frozen; thaw gives a mutable copy")
    return built(instance)


def unknown_entries(instance: Stateful) -> Values:
    """The dict of unknown fields itself, so that edits are written."""
    with _lock:
        rest = rest_of(instance)
        unknown: Values = _like(instance, {}) if rest.unknown is None else rest.unknown
        rest.unknown = unknown
        return unknown


def set_entry(instance: Stateful, wire: str, value: object) -> None:
    """Sets a field, known or not, by its wire name. None is an explicit null."""
    values, field = editable(instance), instance._layout.fields.by_wire.get(wire)
    if field is None:
        unknown_entries(instance)[wire] = value
    elif value is None:
        remove_entry(instance, wire)
        _set_nulls(instance, instance._layout.nulls | {field.name})
    else:
        values[field.name] = value


def remove_entry(instance: Stateful, wire: str) -> None:
    values, rest = editable(instance), instance._rest or Rest()
    (rest.unknown or {}).pop(wire, None)
    if field := instance._layout.fields.by_wire.get(wire):
        values.pop(field.name, None)
        (rest.zeros or {}).pop(field.name, None)
        _set_nulls(instance, instance._layout.nulls - {field.name})


def _set_nulls(instance: Stateful, nulls: frozenset[str]) -> None:
    layout = instance._layout
    _set_layout(instance, layout_of(layout.fields.cls, layout.order, nulls))
