"""Checked JSON to the values of an object's fields. Nothing here can fail."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from .message_extras import JsonWithExtras
from .scalars import read_bytes, read_time, timestamp_class
from .shapes import Shape
from .text import load_json

Builder = Callable[[Any, bool], Any]
"""Takes a value that is not null, and whether others share it, so it must be copied."""

_SCALARS = frozenset({str, int, float, bool, type(None)})


def builder_of(shape: Shape, prepare: Callable[[type], object]) -> Builder | None:
    """What turns JSON into a field's value, or None if the JSON serves as it is.

    `prepare` is called on each class that the shape holds.
    """
    match shape.form:
        case "scalar":
            return None
        case "model":
            prepare(shape.cls)
            unbuilt: Builder = shape.cls._unbuilt
            return unbuilt
        case "list" | "map":
            return _container_builder(shape, builder_of(shape.item, prepare))
        case "time":
            cls = timestamp_class(shape.precision)
            return lambda text, _: read_time(text, cls)
        case "bytes":
            return lambda text, _: read_bytes(text)
        case "union":
            return _union_builder(shape, prepare)
        case "any":
            return _free_form


def _container_builder(shape: Shape, build: Builder | None) -> Builder:
    if build is None:
        return lambda container, is_shared: container.copy() if is_shared else container
    if shape.form == "list":
        return lambda items, is_shared: [
            None if item is None else build(item, is_shared) for item in items
        ]
    return lambda entries, is_shared: {
        key: None if item is None else build(item, is_shared)
        for key, item in entries.items()
    }


def _union_builder(shape: Shape, prepare: Callable[[type], object]) -> Builder:
    def build(value: Any, is_shared: bool) -> Any:
        option = shape.for_value({} if value.__class__ is JsonWithExtras else value)
        build_option = builder_of(option, prepare)
        return build_option(value, is_shared) if build_option else value

    return build


def _free_form(value: Any, is_shared: bool) -> Any:
    return value if value.__class__ is dict and not is_shared else copy_checked(value)


def copy_checked(value: Any) -> Any:
    cls = value.__class__
    if cls is dict or cls is JsonWithExtras:
        copy = value.copy()
        for key, item in value.items():
            if type(item) not in _SCALARS:
                # Managed fields end in thousands of empty dicts.
                copy[key] = copy_checked(item) if item else item.copy()
        return copy
    if cls is list:
        return [*map(copy_checked, value)]
    # A JSON library may have left a free-form part as text.
    return value if cls in _SCALARS else load_json(bytes(value))
