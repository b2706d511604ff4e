"""`validate`, for objects."""

# pyright: reportPrivateUsage=false

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from typing import Any
from warnings import warn

from ..model.encode import (
    CONTAINS_ITSELF,
    as_part,
    encode_any,
    no_such_field,
    part_shapes,
    parts_of,
)
from ..model.errors import DecodeError, EncodeError, Steps
from ..model.fields import ANY, Shape
from ..model.model import Model, require_object
from ..model.secrets import follow
from ..model.state import misspelt
from ..server.class_schemas import require_one_class, schema_of
from ..server.problems import Problem, beyond
from .verdict import missing_rules_warning, problems_in

__all__ = ["Problem", "validate"]

_UNWRITABLE = object()


def validate(
    obj: Model, old: Model | Mapping[str, Any] | None = None, warnings: bool = False
) -> list[Problem]:
    """Why the API server would refuse to create `obj`, or to update `old` to it.

    With `warnings`, also what it would accept, but is deprecated or will fail later.
    """
    require_object("validate", obj)
    if old is not None and not isinstance(old, Mapping):
        require_one_class("validate", obj, old)
    cls: type = type(obj)
    node = schema_of(cls)
    if node.lacks_cel:
        warn(missing_rules_warning(node), stacklevel=2)
    problems: list[Problem] = []
    try:
        data = _write(obj, ANY, (), problems)
    except RecursionError:
        return [Problem((), CONTAINS_ITSELF)]
    try:
        obj._check_identity(data)
    except DecodeError as error:
        problems.append(Problem(tuple(error.steps), error.reason))
    stored = None if old is None else encode_any(old, as_part(cls))
    # A value that could not be written has a stand-in, whose problems are dropped.
    problems += beyond(problems, problems_in(data, node, stored, warnings=warnings))
    return [replace(p, steps=follow(data, p.steps, node)[0]) for p in problems]


def _write(value: Any, shape: Shape, steps: Steps, problems: list[Problem]) -> Any:
    """The JSON of a value, even if `to_dict` would stop at a part of it."""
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
