"""An object's JSON, even where `to_dict` would stop at something it cannot write."""

# pyright: reportPrivateUsage=false

from __future__ import annotations

from typing import Any

from ..model.encode import (
    CONTAINS_ITSELF,
    encode_any,
    no_such_field,
    part_shapes,
    parts_of,
)
from ..model.errors import EncodeError, Steps
from ..model.model import Model
from ..model.shapes import ANY, Shape
from ..model.state import misspelt
from .problems import Problem

_UNWRITABLE = object()


def encode_with_problems(
    instance: Model, shape: Shape = ANY
) -> tuple[dict[str, Any], list[Problem]]:
    """Raises RecursionError for an object that contains itself."""
    problems: list[Problem] = []
    return _write(instance, shape, (), problems), problems


def _write(value: Any, shape: Shape, steps: Steps, problems: list[Problem]) -> Any:
    try:
        return encode_any(value, shape)
    except EncodeError as error:
        if error.reason == CONTAINS_ITSELF:
            raise RecursionError from None
        parts, shape_at = parts_of(value), part_shapes(value, shape)
        if parts is None:
            problems.append(Problem(steps, error.reason))
            return _UNWRITABLE
    # Each part is written alone, so that one fault does not hide the next.
    if parts.__class__ is list:
        return [
            _write(item, shape_at(index), (*steps, index), problems)
            for index, item in enumerate(parts)
        ]
    for name in misspelt(value) if isinstance(value, Model) else ():
        message = no_such_field(value, name).reason
        problems.append(Problem((*steps, name), message, "unknown-field"))
    data: dict[str, Any] = {}
    for key, item in parts.items():
        if isinstance(key, str):
            data[key] = _write(item, shape_at(key), (*steps, key), problems)
        else:
            problems.append(Problem((*steps, repr(key)), "the key is not a string"))
    is_outermost = isinstance(value, Model) and shape.form == "any"
    return value._identified(data) if is_outermost else data
