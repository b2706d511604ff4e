"""A class's fields, read from its annotations when the class is first used."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import cache, cached_property
from typing import Any

from .package import is_generated
from .shapes import ANY, Shape, shape_of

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
        owner._wire_names = {**owner.__dict__.get("_wire_names", {}), name: self.wire}
        if self.default is REQUIRED:
            delattr(owner, name)
        else:
            setattr(owner, name, self.default)


def json_field(wire: str, *, default: Any = REQUIRED) -> Any:
    """Declare a field whose wire name is not the camelCase form of its name."""
    return WireName(wire, default)


@cache
def class_body(owner: type) -> Mapping[str, Any]:
    """A class's attributes as they were declared. `state` later replaces the fields."""
    return dict(vars(owner))


class Field:
    make_default: Callable[[], Any] | None = None
    """Gives a user's default, which only a constructor applies."""
    in_repr = True
    is_compared = True
    inherited: Field | None = None
    """The field that a user's class declares again."""

    def __init__(self, owner: type, name: str, annotation: object) -> None:
        body = class_body(owner)
        self.owner, self.name, self.annotation = owner, name, annotation
        self.wire: str = body.get("_wire_names", {}).get(name) or camel_case(name)
        self.default: Any = body.get(name, REQUIRED)
        """As declared, or REQUIRED."""
        self.when_absent: Any = self.default
        """What the field reads as while it is not set. REQUIRED stands for its zero."""

    @property
    def is_required(self) -> bool:
        return self.when_absent is REQUIRED

    @cached_property
    def shape(self) -> Shape:
        try:
            return shape_of(self.annotation, self.owner.__module__)
        except (NameError, AttributeError, TypeError):
            if is_generated(self.owner):
                raise
            # A user's annotation may use what exists only for a type checker.
            return self.inherited.shape if self.inherited else ANY

    def zero(self) -> Any:
        return self.shape.zero() if self.is_required else self.when_absent


class ClassFields:
    """The fields of one class, in the order in which they are written."""

    def __init__(
        self, cls: type, fields: dict[str, Field], init_vars: dict[str, Field]
    ) -> None:
        self.cls = cls
        self.by_name = fields
        self.init_vars = init_vars
        self.by_wire = {field.wire: field for field in fields.values()}
        self.wires = {name: field.wire for name, field in fields.items()}
        self.names = frozenset(fields)
        self.compared = frozenset(n for n in fields if fields[n].is_compared)
        self.required = frozenset(n for n, field in fields.items() if field.is_required)
        self.nones = dict.fromkeys(n for n in fields if fields[n].when_absent is None)
        self.is_plain = is_generated(cls) and not hasattr(cls, "__post_init__")
        """Whether a constructor has nothing to do but keep its arguments."""
        self.builders: dict[str, tuple[str, Any]] = {}
        """By wire name, the field's name and how to build it. Filled on demand."""

    @cached_property
    def required_nullable(self) -> frozenset[str]:
        return frozenset(n for n in self.required if self.by_name[n].shape.nullable)

    @cached_property
    def zeros(self) -> dict[str, Any]:
        """What each field reads as while it is absent, unless that is None."""
        return {n: self.by_name[n].zero() for n in self.names - self.nones.keys()}

    def shape_at(self, wire: str) -> Shape:
        return self.by_wire[wire].shape if wire in self.by_wire else ANY

    def is_misspelt(self, name: str) -> bool:
        """Whether an attribute is neither a field, nor private, nor a cache."""
        if name in self.names or name.startswith("_"):
            return False
        return not isinstance(getattr(self.cls, name, None), cached_property)


def declared_fields(owner: type) -> dict[str, Field]:
    """A generated class's fields, read from its annotations without evaluating them."""
    annotations = class_body(owner).get("__annotations__", {})
    return {
        name: Field(owner, name, annotation)
        for name, annotation in annotations.items()
        if is_field(name, annotation)
    }


def is_field(name: str, annotation: object) -> bool:
    return not name.startswith("_") and marker_of(annotation) != "ClassVar"


def marker_of(annotation: object) -> str:
    """The outermost name, such as `ClassVar`, also if the annotation is text."""
    text = getattr(annotation, "__forward_arg__", None) or str(annotation)
    return text.partition("[")[0].rpartition(".")[2].removesuffix("'>")
