"""The base class of every generated class, and functions on any object's fields."""

# pyright: reportPrivateUsage=false

from __future__ import annotations

import functools
import sys
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from itertools import takewhile
from typing import TYPE_CHECKING, Any, Self, TypeVar, dataclass_transform

from .encode import encode_any, encode_json, parts_of, with_sorted_keys
from .errors import CodecError, DecodeError, UndefinedField, suggest
from .fields import ORIGINAL, REQUIRED, Shape, is_own, json_field, register
from .reading import class_checker, hide_secret_keys, plain_copy, read_value
from .state import (
    MAX_CACHED,
    Layout,
    Stateful,
    Values,
    assigned,
    built,
    copy_into,
    fields_of,
    layout_of,
    mutable_class,
    set_entry,
    set_state,
    set_values,
    unbuilt,
    unknown_entries,
    untouched_json,
)
from .text import dump_json, dump_yaml_documents, load_json, load_yaml_documents

T = TypeVar("T")
M = TypeVar("M", bound="Model")


class _DataclassAttribute:
    def __init__(self, name: str) -> None:
        self.name = name

    def __get__(self, instance: object, owner: type) -> Any:
        from .subclasses import dataclass_attributes

        if "fastapi.encoders" in sys.modules:
            from .pydantic_hook import avoid_asdict_in_fastapi

            avoid_asdict_in_fastapi(owner, sys._getframe(1))
        return dataclass_attributes(fields_of(owner))[self.name]


class _PydanticSerializer:
    def __get__(self, instance: object, owner: type) -> Any:
        from .pydantic_hook import serializer

        return serializer(owner)


@dataclass_transform(kw_only_default=True, field_specifiers=(json_field,))
class Model(Stateful):
    """A keyword-only dataclass that reads and writes Kubernetes' JSON without loss."""

    if not TYPE_CHECKING:
        # Type checkers derive these from the fields.
        __dataclass_fields__ = _DataclassAttribute("__dataclass_fields__")
        __dataclass_params__ = _DataclassAttribute("__dataclass_params__")
        __signature__ = _DataclassAttribute("__signature__")
        __match_args__ = ()
        __pydantic_serializer__ = _PydanticSerializer()

        @classmethod
        def __get_pydantic_core_schema__(cls, source, handler):
            from .pydantic_hook import core_schema

            return core_schema(cls)

        @classmethod
        def __get_pydantic_json_schema__(cls, schema, handler):
            from .pydantic_hook import described

            return handler(described(cls))

        def __init__(self, /, **values):
            if layout := _layouts[type(self)].get(tuple(values)):
                self._held, self._layout, self._rest = values, layout, None
            else:
                _construct(self, values)

        def __init_subclass__(cls, **options):
            super().__init_subclass__(**options)
            register(cls)
            if not is_own(cls):
                from .subclasses import prepare_subclass

                prepare_subclass(cls, Model)
                new = functools.partial(_new_with_state, cls.__new__)
                cls.__new__ = staticmethod(new)

        def __replace__(self, /, **changes):
            """For `copy.replace`."""
            from dataclasses import replace

            return replace(self, **changes)

    @classmethod
    def from_dict(cls, data: Mapping[str, Any], *, strict: bool = False) -> Self:
        """Read parsed JSON. `strict` also rejects unknown and missing fields."""
        return cls._read(data, strict, is_callers=True)

    @classmethod
    def from_json(cls, text: str | bytes, *, strict: bool = False) -> Self:
        """Read JSON text. `strict` rejects unknown, missing and repeated fields."""
        return cls._read(load_json(text, strict=strict), strict)

    @classmethod
    def from_yaml(cls, text: str | bytes, *, strict: bool = False) -> Self:
        """Read one YAML document, as kubectl would."""
        documents = load_yaml_documents(text, strict=strict)
        if len(documents) != 1:
            hint = "; load_yaml reads several" if documents else ""
            raise DecodeError(f"expected one YAML document, got {len(documents)}{hint}")
        return cls._read(documents[0], strict)

    def to_dict(self, *, sort_keys: bool = False) -> dict[str, Any]:
        """Plain JSON values under their wire names, shared with nothing."""
        data: Values = encode_any(self, for_text=sort_keys)
        return with_sorted_keys(data) if sort_keys else data

    def to_json(self, *, indent: int | None = None, sort_keys: bool = False) -> str:
        """JSON text, compact unless `indent` is given."""
        if sort_keys:
            return dump_json(Model.to_dict(self, sort_keys=True), indent)
        return encode_json(self, indent)

    def to_yaml(self, *, sort_keys: bool = False) -> str:
        """One YAML document, which kubectl reads as the same values."""
        data = encode_any(self, for_text=True)
        return dump_yaml_documents([with_sorted_keys(data) if sort_keys else data])

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Model) or (
            type(other) is not type(self)
            and mutable_class(other) is not mutable_class(self)
        ):
            return NotImplemented
        if self._rest is None and other._rest is None:
            mine, theirs = self._held, other._held
            if mine.keys() == theirs.keys() <= self._layout.fields.compared:
                if mine == theirs:
                    return True
                # To compare again at each level would take exponential time.
                if not (_holds_stand_in(self) or _holds_stand_in(other)):
                    return False
        elif (source := untouched_json(self)) and source == untouched_json(other):
            return True
        return self._compared() == Model._compared(other)

    def _compared(self) -> Values:
        """The values that tell an object from one with nothing set."""
        fields, found = self._layout.fields, Values()
        for name, value in assigned(self).items():
            if name not in fields.compared:
                if value is not None and fields.is_misspelt(name):
                    found[name] = value
            elif value is not None:
                value = as_declared(value, fields.by_name[name].shape)
                if fields.zeros[name] is None or value != fields.zeros[name]:
                    found[name] = value
        # Protobuf's other extras change only the bytes, not the meaning.
        if (rest := self._rest) and (rest.unknown or rest.extras.unknown):
            found["_unknown"] = rest.unknown or {}, rest.extras.unknown
        return found

    def __repr__(self) -> str:
        from .display import stand_in

        return repr(stand_in(self))

    def __rich_repr__(self) -> list[tuple[str, Any]] | None:
        from .display import has_own_repr, stand_in

        return None if has_own_repr(self) else stand_in(self).arguments

    def _repr_pretty_(self, printer: Any, is_cycle: bool) -> None:
        """For IPython."""
        from .display import stand_in

        printer.pretty(stand_in(self))

    def __copy__(self) -> Self:
        copy = self._blank()
        copy_into(copy, self, lambda value: value)
        return copy

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        from .copies import deep_copy

        copy: Self = deep_copy(self, memo)
        return copy

    def __reduce__(self) -> tuple[Any, ...]:
        from .copies import pickled

        return pickled(self)

    def __setstate__(self, state: object) -> None:
        from .copies import unpickle

        unpickle(self, state)

    @classmethod
    def _read(cls, data: Any, strict: bool, *, is_callers: bool = False) -> Self:
        """Checks plain JSON, and keeps it. A caller's own data is copied first."""
        mutable: Any = cls._mutable_class or cls
        try:
            data = plain_copy(data) if is_callers else data
            cls._check_identity(data)
            class_checker(mutable, is_callers)(data, 0)
        except DecodeError as error:
            hide_secret_keys(error, cls)
            raise
        if strict:
            from .strict import check_fields

            check_fields(mutable, data)
        instance: Self = unbuilt(mutable, data)
        return instance

    @classmethod
    def _check_identity(cls, data: Any) -> None:
        """Refuse an outermost object that says it is of another kind."""

    # `get_x()` and `ensure_x()` call these. T is inferred from their return types.

    def _get(self, name: str) -> T:  # type: ignore[type-var]
        value: T | None = getattr(self, name)
        if value is None:
            raise UndefinedField(f"{type(self).__name__}.{name} is not set")
        return value

    def _ensure(self, name: str) -> T:  # type: ignore[type-var]
        if getattr(self, name) is None:
            setattr(self, name, self._layout.fields.by_name[name].shape.empty())
        value: T = getattr(self, name)
        return value

    @property
    def _original(self) -> Self:
        """What `dataclasses.replace` passes for `ORIGINAL`."""
        return self


_layouts = defaultdict[type, dict[tuple[str, ...], Layout]](dict)
"""By class and keywords, the calls of a constructor that only keep their arguments."""


def _construct(instance: Any, values: Values) -> None:
    cls: type = instance.__class__
    changed = [*takewhile(ORIGINAL.__ne__, values)]
    fields, original = fields_of(cls), values.pop(ORIGINAL, None)
    passed_on = {n: values.pop(n, var.default) for n, var in fields.init_vars.items()}
    _refuse_unknown(cls, values)
    missing = [name for name, value in passed_on.items() if value is REQUIRED]
    if missing := sorted(fields.required - values.keys()) + missing:
        names = ", ".join(map(repr, missing))
        raise TypeError(f"{cls.__name__}() is missing the required argument(s) {names}")

    if original is not None:
        # `replace` passes every field. The absent ones must stay absent.
        values = {
            name: value
            for name, value in values.items()
            if name in changed
            or name in built(original)
            or value is not getattr(original, name)
        }
        held = instance._held
        copy_into(instance, original, lambda value: value)
        set_values(instance, held)
    elif not hasattr(instance, "_layout"):
        set_state(instance, layout_of(cls), None)
    instance._held.update(values)
    if original is None:
        _apply_defaults(instance)
    if hasattr(instance, "__post_init__"):
        instance.__post_init__(*passed_on.values())
    elif fields.is_own and original is None and len(_layouts[cls]) < MAX_CACHED:
        _layouts[cls][tuple(values)] = Layout(cls, keywords=tuple(values))


def _new_with_state(create: Any, cls: Any, /, *arguments: Any, **options: Any) -> Any:
    """A user's `__init__` or `__deepcopy__` may never call our constructor."""
    is_basic = create is object.__new__
    instance = create(cls) if is_basic else create(cls, *arguments, **options)
    if not hasattr(instance, "_layout"):
        set_state(instance, layout_of(cls), None)
    has_own_init = cls.__init__ is not Model.__init__ and ORIGINAL not in options
    return _apply_defaults(instance) if has_own_init else instance


def _apply_defaults(instance: M) -> M:
    """Each object gets its own copy of a user's default, written like any value."""
    for name, field in instance._layout.fields.by_name.items():
        if field.make_default and name not in instance._held:
            instance._held[name] = field.make_default()
    return instance


def _refuse_unknown(cls: type, given: Iterable[str]) -> None:
    names = fields_of(cls).names
    for name in sorted({*given} - names):
        problem = f"got an unexpected keyword argument {name!r}{suggest(name, names)}"
        raise TypeError(f"{cls.__name__}() {problem}")


def _holds_stand_in(instance: Stateful) -> bool:
    fields, held = instance._layout.fields.by_name, instance._held
    return any(as_declared(held[n], fields[n].shape) is not held[n] for n in held)


def as_declared(value: Any, shape: Shape) -> Any:
    """`value`, with an object for each dict in an object's place, if the dict fits."""
    if not shape.holds_objects or isinstance(value, Stateful):
        return value
    parts = parts_of(value)
    shape = shape.for_value(parts)
    if type(parts) not in shape.json_types or not shape.is_container:
        return value
    if shape.form == "model":
        with suppress(CodecError):
            return read_value(encode_any(value, shape), shape)
        return value
    steps = parts if shape.form == "map" else range(len(parts))
    for step in steps:
        parts[step] = as_declared(parts[step], shape.item)
    return value if all(parts[step] is value[step] for step in steps) else parts


def require_object(function: str, value: object) -> None:
    if not isinstance(value, Model):
        found = "class" if isinstance(value, type) else type(value).__name__
        raise TypeError(f"{function}() takes an object of this package, not a {found}")


def require_class(function: str, value: object) -> None:
    found = getattr(value, "__name__", f"a {type(value).__name__}")
    if not (isinstance(value, type) and issubclass(value, Model)):
        raise TypeError(f"{function}() takes a class of this package, not {found}")


def default(cls: type[M]) -> M:
    """An object with nothing set. Its required fields read as their zero values."""
    require_class("default", cls)
    return partial(cls)


def partial(cls: type[M], /, **fields: Any) -> M:
    """An object with only these fields set, even if others are required."""
    require_class("partial", cls)
    _refuse_unknown(cls, fields)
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
