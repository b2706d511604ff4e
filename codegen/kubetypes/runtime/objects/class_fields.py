"""A class's fields, read from its annotations when the class is first used.

An instance's `__dict__` holds only the fields that are set; the rest fall through
to defaults on the class. What the fields cannot hold sits beside them, under the
keys below, and only when there is any.
"""

from __future__ import annotations

import sys
from collections.abc import Callable
from functools import cache, cached_property
from typing import Any

from .package import is_own
from .shapes import Shape, shape_of

UNKNOWN = "_unknown"
"""A dict of the JSON fields that the class does not declare."""
NULLS = "_nulls"
"""A tuple naming the fields to write as null for as long as they are unassigned."""
ZEROS = "_zeros"
"""A dict of the lists and objects handed out for absent required fields. It is there
from the start, so that a read never resizes a `__dict__` that another thread walks."""
UNKNOWN_PROTOBUF = "_unknown_protobuf"
"""The protobuf fields that the class does not declare."""
DEMANDED = "_demanded"
"""A tuple naming the required fields that a constructor was given empty."""
HIDDEN = frozenset({UNKNOWN, NULLS, ZEROS, UNKNOWN_PROTOBUF, DEMANDED})
NOT_COMPARED = frozenset({NULLS, ZEROS, DEMANDED})

REQUIRED: Any = object()


def camel_case(name: str) -> str:
    """The wire name of a field that does not state one."""
    first, *rest = name.split("_")
    return first + "".join(word.capitalize() for word in rest)


class WireName:
    """Stands in a class body for a field whose wire name is irregular."""

    def __init__(self, wire: str, default: object) -> None:
        self.wire = wire
        self.default = default

    def __set_name__(self, owner: Any, name: str) -> None:
        owner._wire_names = {**vars(owner).get("_wire_names", {}), name: self.wire}
        if self.default is REQUIRED:
            delattr(owner, name)
        else:
            setattr(owner, name, self.default)


def json_field(wire: str, *, default: Any = REQUIRED) -> Any:
    """Declare a field whose wire name is not the camelCase form of its name."""
    return WireName(wire, default)


class Field:
    __slots__ = ("annotation", "default", "module", "name", "wire")

    def __init__(self, owner: type, name: str, annotation: object) -> None:
        members = vars(owner)
        self.name = name
        self.wire: str = members.get("_wire_names", {}).get(name, camel_case(name))
        self.annotation = annotation
        self.module = owner.__module__
        default = members.get(name, REQUIRED)
        self.default = REQUIRED if isinstance(default, _Absent) else default

    @property
    def shape(self) -> Shape:
        return _resolve(self.annotation, self.module)


@cache
def _resolve(annotation: object, module: str) -> Shape:
    # As typing.get_type_hints does, but for one field, and several times faster.
    if isinstance(annotation, str):
        annotation = eval(annotation, vars(sys.modules[module]))
    return shape_of(annotation)


class _Absent:
    """Gives a required field its zero value while the instance lacks it."""

    def __init__(self, field: Field) -> None:
        self.field = field

    def __get__(self, instance: object, owner: type) -> Any:
        name = self.field.name
        if instance is None:
            raise AttributeError(f"{owner.__name__}.{name} has no default")
        zero = self.field.shape.zero()
        if not self.field.shape.is_container:
            return zero
        # The caller may fill it in, so it must be the same one next time.
        zeros = vars(instance).get(ZEROS, {})
        if name not in zeros:
            zeros = vars(instance)[ZEROS] = {**zeros, name: zero}
        return zeros[name]


class Layout:
    """The fields of one class."""

    def __init__(self, cls: Any) -> None:
        self.cls = cls
        self.fields: dict[str, Field] = {}
        makers: dict[str, Callable[[], Any] | None] = {}
        for owner in reversed(cls.__mro__):
            if hasattr(owner, "_blank"):
                self._declare(owner)
                if not is_own(owner):
                    from .subclasses import adopt

                    makers |= adopt(owner, self.fields)
        self.presets = {name: make for name, make in makers.items() if make}
        """How to make each default that a user's subclass gives."""
        self.is_plain = is_own(cls) and not hasattr(cls, "__post_init__")
        self.by_wire = {field.wire: field for field in self.fields.values()}
        self.names = frozenset(self.fields)
        self.required = frozenset(
            name for name, field in self.fields.items() if field.default is REQUIRED
        )
        for name in self.required:
            setattr(cls, name, _Absent(self.fields[name]))

    @cached_property
    def required_containers(self) -> frozenset[str]:
        return frozenset(n for n in self.required if self.fields[n].shape.is_container)

    def zero(self, name: str) -> Any:
        """What a field reads as while it is absent."""
        field = self.fields[name]
        return field.shape.zero() if field.default is REQUIRED else field.default

    def _declare(self, owner: type) -> None:
        for name, annotation in owner.__annotations__.items():
            if name.startswith("_") or _is_class_variable(annotation):
                continue
            field = Field(owner, name, annotation)
            if name in self.fields:
                field.wire = self.fields[name].wire
            self.fields[name] = field

    def is_misspelt(self, name: str) -> bool:
        """Of an attribute that is no field: false if it is private, or a cache."""
        is_cached = isinstance(getattr(self.cls, name, None), cached_property)
        return not (is_cached or name.startswith("_"))


def _is_class_variable(annotation: object) -> bool:
    return str(annotation).partition("[")[0].rpartition(".")[2] == "ClassVar"


class _Layouts(dict[type, Layout]):
    def __missing__(self, cls: type) -> Layout:
        return self.setdefault(cls, Layout(cls))


layout_of: Callable[[type], Layout] = _Layouts().__getitem__
