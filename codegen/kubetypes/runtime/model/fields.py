"""Which classes are generated, and what their annotations say about their fields."""

from __future__ import annotations

import sys
from collections.abc import Callable, Mapping, MutableMapping, MutableSequence, Sequence
from functools import cache, cached_property
from importlib import import_module
from types import MappingProxyType, NoneType, SimpleNamespace, UnionType
from typing import Annotated, Any, ForwardRef, Literal, Union, get_args, get_origin

from .scalars import ZERO_TIME

_RUNTIME = __name__.rsplit(".", 2)[0]
ROOT = _RUNTIME.rpartition(".")[0]

_roots = {ROOT}
_homes: dict[type, str] = {}
_classes: dict[str, dict[str, type]] = {}
"""By module and name. A module's own attributes may be patched by a test."""


def add_dependent(root: str) -> None:
    """Takes note of a package that has this one as its core, before its classes."""
    _roots.add(root)


def register(cls: type) -> None:
    """Takes note of a new class, if it is a generated one."""
    # A generated module is GROUP.VERSION. Users may keep theirs in the folder too.
    root, *inside = cls.__module__.rsplit(".", 2)
    if root in _roots and len(inside) == 2 and any(map(_in_runtime, cls.__bases__)):
        _classes.setdefault(cls.__module__, {})[cls.__name__] = cls
        _homes[cls] = root


def is_generated(cls: type) -> bool:
    return cls in _homes


def package_of(cls: type) -> str:
    """The import path of the package that holds a generated class."""
    return _homes[cls]


def is_own(cls: type) -> bool:
    """Whether a class is generated or in the runtime, and so not a user's."""
    return cls in _homes or cls is object or _in_runtime(cls)


def _in_runtime(cls: type) -> bool:
    return cls.__module__ == ROOT or cls.__module__.startswith(f"{_RUNTIME}.")


def about() -> dict[str, Any]:
    """How the package was generated. The generator uses this runtime without one."""
    return (
        vars(import_module(f"{ROOT}._about")) if _RUNTIME.endswith("._runtime") else {}
    )


@cache
def is_built_in(cls: type) -> bool:
    """Whether a class is one of Kubernetes' own types, or extends one."""
    names = {f"{ROOT}.{name}" for name in about()["CLASSES"].split()}
    return any(f"{base.__module__}.{base.__name__}" in names for base in cls.__mro__)


Form = Literal["scalar", "time", "bytes", "any", "list", "map", "model", "union"]


class Shape:
    """One node of an annotation. Which attributes matter depends on `form`."""

    def __init__(
        self, form: Form, json_types: tuple[type, ...], *parts: Shape, cls: Any = None
    ) -> None:
        self.form: Form = form
        self.json_types = json_types
        """The types that a value may have in parsed JSON, the usual one first."""
        self.parts = parts
        """The item of a list or map, or the options of a union."""
        self.item: Shape = (
            parts[0] if form in ("list", "map") else self if form == "any" else ANY
        )
        self.cls = cls
        self.precision = "auto"
        self.nullable = False
        is_plain = form == "scalar" and json_types[0] is not float
        self.plain = json_types[0] if is_plain else None
        """The type whose every value is the same in JSON, and needs no check."""
        self.is_container = form in ("list", "map", "model")
        in_parts = any(part.holds_objects for part in parts)
        self.holds_objects: bool = form == "model" or in_parts

    def for_value(self, value: object) -> Shape:
        """Of a union, the option that a JSON value takes. Any other gives itself."""
        if self.form != "union":
            return self
        kind = dict if issubclass(value.__class__, dict) else value.__class__
        return next((o for o in self.parts if kind in o.json_types), self)

    def empty(self) -> Any:
        """A new value that holds nothing: `""`, `0`, `[]`, an object with no field."""
        if self.form == "model":
            return self.cls._blank()
        if self.form == "union":
            return self.parts[0].empty()
        if self.form in ("time", "bytes"):
            return ZERO_TIME if self.form == "time" else b""
        return self.json_types[0]() if self.json_types else None


ANY = Shape("any", ())


class _Names(dict[str, Any]):
    """A module's generated names. A test's mock must not end up in a cached shape."""

    def __init__(self, module: str) -> None:
        self._classes = _classes.get(module, {})
        self._globals: Any = getattr(sys.modules.get(module), "__dict__", {})

    def __missing__(self, name: str) -> Any:
        if name in self._classes:
            return self._classes[name]
        if self._classes and name.rstrip("_") == "datetime":
            return type(ZERO_TIME)
        value = self._globals[name]
        classes = _classes.get(value.__name__) if type(value) is type(sys) else None
        return SimpleNamespace(**classes) if classes else value


def shape_of(annotation: Any, module: str) -> Shape:
    """Raises NameError for a name that the module lacks at run time."""
    if isinstance(annotation, ForwardRef):
        annotation = annotation.__forward_arg__
    if isinstance(annotation, str):
        # As typing.get_type_hints does, but for one field, and several times faster.
        return shape_of(eval(annotation, {}, _Names(module)), module)
    if annotation is float:
        return Shape("scalar", (float, int))
    if annotation in (str, int, bool):
        return Shape("scalar", (annotation,))
    if annotation is bytes:
        return Shape("bytes", (str,))

    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is UnionType or origin is Union:
        options = [shape_of(arg, module) for arg in arguments if arg is not NoneType]
        shape = _either(options)
        shape.nullable = NoneType in arguments
        return shape
    if origin in (list, Sequence, MutableSequence) and arguments:
        return Shape("list", (list,), shape_of(arguments[0], module))
    if origin in (dict, Mapping, MutableMapping) and arguments:
        return Shape("map", (dict,), shape_of(arguments[1], module))
    if origin is Literal:
        # Only the type is checked, so that values of a newer API survive.
        return Shape("scalar", tuple(dict.fromkeys(map(type, arguments))))
    if origin is Annotated and arguments[1] in ("seconds", "microseconds"):
        shape = Shape("time", (str,))
        shape.precision = arguments[1]
        return shape
    if origin is Annotated:
        return shape_of(arguments[0], module)
    if isinstance(annotation, type):
        if type(ZERO_TIME) in annotation.__mro__:
            return Shape("time", (str,))
        if hasattr(annotation, "_blank"):
            return Shape("model", (dict,), cls=annotation)
    return Shape("any", ())


def _either(options: list[Shape]) -> Shape:
    if len(options) == 1:
        return options[0]
    if any(shape.form == "any" for shape in options):
        return Shape("any", ())
    json_types = tuple({kind: None for shape in options for kind in shape.json_types})
    if all(shape.form == "scalar" for shape in options):
        return Shape("scalar", json_types)
    return Shape("union", json_types, *options)


class _Required:
    """Marks a field with no default. As a class, it keeps its identity in a pickle."""


REQUIRED: Any = _Required
ORIGINAL = "_original"
"""An InitVar. Through it `dataclasses.replace` hands `__init__` the old object.

It is the first field, so the arguments before it are the ones that the caller gave.
"""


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


class Field:
    make_default: Callable[[], Any] | None = None
    """Gives a user's default, which only a constructor applies."""
    in_repr = True
    is_compared = True
    inherited: Field | None = None
    """The field that a user's class declares again."""

    def __init__(self, owner: type, name: str, annotation: object) -> None:
        self.owner, self.name, self.annotation = owner, name, annotation
        irregular = vars(owner).get("_wire_names", {})
        self.wire: str = irregular.get(name) or camel_case(name)
        self.default: Any = declared(owner, name)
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
        if not self.is_required:
            return self.when_absent
        return None if self.shape.nullable else self.shape.empty()


class FieldAttribute:
    """A descriptor, which Python calls for a field that an object's dict lacks."""

    __slots__ = ("declared", "default", "name", "when_absent")

    def __init__(self, cls: type, field: Field) -> None:
        self.name, self.declared = field.name, declared(cls, field.name)
        self.default, self.when_absent = field.default, field.when_absent

    def __get__(self, instance: Any, owner: type) -> Any:
        if instance is None:
            if self.default is REQUIRED:
                raise AttributeError(f"{owner.__name__}.{self.name} has no default")
            return self.default
        if instance._rest is None and self.when_absent is not REQUIRED:
            # Another thread may have just built the object.
            return instance._held.get(self.name, self.when_absent)
        return instance._look_up(self.name)


def declared(owner: type, name: str) -> Any:
    """What a class's body gave a name, or REQUIRED."""
    member = vars(owner).get(name, REQUIRED)
    return member.declared if isinstance(member, FieldAttribute) else member


class ClassFields:
    """The fields of one class, in the order in which they are written."""

    def __init__(self, cls: type, members: dict[str, Field]) -> None:
        self.cls, self.is_own = cls, is_own(cls)
        self.init_vars = {
            name: member
            for name, member in members.items()
            if not is_own(member.owner) and _marker(member.annotation) == "InitVar"
        }
        fields = {name: members[name] for name in members if name not in self.init_vars}
        self.by_name = fields
        self.by_wire = {field.wire: field for field in fields.values()}
        self.wires = {name: field.wire for name, field in fields.items()}
        self.names = frozenset(fields)
        self.compared = frozenset(n for n in fields if fields[n].is_compared)
        self.required = frozenset(n for n in fields if fields[n].is_required)
        self.python_names = self.names.difference(self.by_wire)
        """The names that mean a field in Python, but not in a manifest."""

    @cached_property
    def zeros(self) -> dict[str, Any]:
        """What each field reads as while it is absent."""
        return {name: field.zero() for name, field in self.by_name.items()}

    def shape_at(self, wire: str) -> Shape:
        return self.by_wire[wire].shape if wire in self.by_wire else ANY

    def is_misspelt(self, name: str) -> bool:
        """Whether an attribute is neither a field, nor private, nor a cache."""
        if name in self.names or name.startswith("_"):
            return False
        return not isinstance(getattr(self.cls, name, None), cached_property)

    def wire_name_hint(self, name: str) -> str:
        return f"a dict takes the manifest's names (did you mean {self.wires[name]!r}?)"


def declared_fields(owner: type, annotations: Any = None) -> dict[str, Field]:
    """The fields in one class's body. This evaluates none of the annotations."""
    annotations = annotations or vars(owner).get("__annotations__", {})
    return {
        name: Field(owner, name, annotation)
        for name, annotation in annotations.items()
        if not name.startswith("_") and _marker(annotation) != "ClassVar"
    }


def _marker(annotation: object) -> str:
    """The outermost name, such as `ClassVar`, also if the annotation is text."""
    text = getattr(annotation, "__forward_arg__", None) or str(annotation)
    return text.partition("[")[0].rpartition(".")[2].removesuffix("'>")


class _NoItems(tuple[Any, ...]):
    """An empty, read-only sequence that compares equal to `[]`."""

    def __eq__(self, other: object) -> bool:
        return isinstance(other, list | tuple) and not other

    def __ne__(self, other: object) -> bool:
        return not self == other


NO_ITEMS: Sequence[Any] = _NoItems()
NO_ENTRIES: Mapping[str, Any] = MappingProxyType({})
"""What `x_or_empty()` gives for an absent list or map."""
