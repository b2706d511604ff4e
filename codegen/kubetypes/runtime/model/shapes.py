"""What a field's annotation says about its values, in the form the codecs need."""

from __future__ import annotations

import sys
from collections.abc import Mapping, MutableMapping, MutableSequence, Sequence
from types import NoneType, SimpleNamespace, UnionType
from typing import Annotated, Any, ForwardRef, Literal, Union, get_args, get_origin

from .package import CLASSES
from .scalars import ZERO_TIME

Form = Literal["scalar", "time", "bytes", "any", "list", "map", "model", "union"]


class Shape:
    """One node of an annotation. Which attributes matter depends on `form`."""

    __slots__ = ("cls", "form", "json_types", "nullable", "parts", "plain", "precision")

    def __init__(
        self,
        form: Form,
        json_types: tuple[type, ...],
        *parts: Shape,
        cls: Any = None,
        precision: str = "auto",
    ) -> None:
        self.form: Form = form
        self.json_types = json_types
        """The types that a value may have in parsed JSON, the usual one first."""
        self.parts = parts
        """The item of a list or map, or the options of a union."""
        self.cls = cls
        self.precision = precision
        self.nullable = False
        is_plain = form == "scalar" and json_types[0] is not float
        self.plain = json_types[0] if is_plain else None
        """The type whose every value is the same in JSON, and needs no check."""

    @property
    def is_container(self) -> bool:
        return self.form in ("list", "map", "model")

    @property
    def item(self) -> Shape:
        return self.parts[0] if self.form in ("list", "map") else ANY

    def for_value(self, value: object) -> Shape:
        """Of a union, the option that a JSON value takes. Any other gives itself."""
        if self.form != "union":
            return self
        return next((o for o in self.parts if type(value) in o.json_types), self)

    def empty(self) -> Any:
        """A new value that holds nothing: `""`, `0`, `[]`, an object with no field."""
        if self.form == "model":
            return self.cls._blank()
        if self.form == "union":
            return self.parts[0].empty()
        if self.form == "time":
            return ZERO_TIME
        if self.form == "bytes":
            return b""
        return self.json_types[0]() if self.json_types else None

    def zero(self) -> Any:
        """What a required field reads as while it is absent."""
        return None if self.nullable else self.empty()


ANY = Shape("any", ())


class _Names(dict[str, Any]):
    """A module's generated names. A test's mock must not end up in a cached shape."""

    def __init__(self, module: str) -> None:
        self._classes = CLASSES.get(module, {})
        self._globals: Any = getattr(sys.modules.get(module), "__dict__", {})

    def __missing__(self, name: str) -> Any:
        if name in self._classes:
            return self._classes[name]
        if self._classes and name.rstrip("_") == "datetime":
            return type(ZERO_TIME)
        value = self._globals[name]
        classes = CLASSES.get(value.__name__) if type(value) is type(sys) else None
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
        return Shape("time", (str,), precision=arguments[1])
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
