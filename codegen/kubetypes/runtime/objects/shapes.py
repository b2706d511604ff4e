"""What a field's annotation says about its values, in the form the codecs need."""

from __future__ import annotations

from datetime import datetime
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from ..values.scalars import ZERO_TIME

Form = Literal["scalar", "time", "bytes", "any", "list", "map", "model", "union"]


class Shape:
    """One node of an annotation. Which attributes matter depends on `form`."""

    __slots__ = ("cls", "form", "json_types", "nullable", "parts", "precision")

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

    @property
    def is_container(self) -> bool:
        return self.form in ("list", "map", "model")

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


def shape_of(annotation: Any) -> Shape:
    if annotation is float:
        return Shape("scalar", (float, int))
    if annotation in (str, int, bool):
        return Shape("scalar", (annotation,))
    if annotation is bytes:
        return Shape("bytes", (str,))
    if annotation is datetime:
        return Shape("time", (str,))
    if hasattr(annotation, "_blank"):
        return Shape("model", (dict,), cls=annotation)

    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is UnionType or origin is Union:
        shape = _either([shape_of(arg) for arg in arguments if arg is not NoneType])
        shape.nullable = NoneType in arguments
        return shape
    if origin is list:
        return Shape("list", (list,), shape_of(arguments[0]))
    if origin is dict:
        return Shape("map", (dict,), shape_of(arguments[1]))
    if origin is Literal:
        # Only the type is checked, so that values of a newer API survive.
        return Shape("scalar", tuple(dict.fromkeys(map(type, arguments))))
    if origin is Annotated and arguments[0] is datetime:
        return Shape("time", (str,), precision=arguments[1])
    return Shape("any", ())


def _either(options: list[Shape]) -> Shape:
    if len(options) == 1:
        return options[0]
    json_types = tuple({kind: None for shape in options for kind in shape.json_types})
    if all(shape.form == "scalar" for shape in options):
        return Shape("scalar", json_types)
    return Shape("union", json_types, *options)
