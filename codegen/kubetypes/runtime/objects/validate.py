"""`validate`, for objects."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any
from warnings import warn

from ..operations.validation.problems import Problem, beyond
from ..operations.validation.verdict import missing_rules_warning, problems_in
from ..values.errors import DecodeError
from ..values.limits import TOO_DEEP
from .class_schemas import schema_of
from .encode import encode_any
from .model import Model
from .unwritable import write

__all__ = ["Problem", "validate"]


def validate(obj: Model, old: Model | Mapping[str, Any] | None = None) -> list[Problem]:
    """Why the API server would refuse to create `obj`, or to update `old` to it."""
    if not isinstance(obj, Model):
        raise TypeError(f"validate takes a generated object, not {type(obj).__name__}")
    cls: type = type(obj)
    node = schema_of(cls)
    if isinstance(old, Model):
        old_class: type = type(old)
        is_alike = schema_of(old_class) is node
    else:
        is_alike = old is None or isinstance(old, Mapping)
    if not is_alike:
        raise TypeError(f"old must be a {cls.__name__}, not {type(old).__name__}")
    if node.lacks_cel:
        warn(missing_rules_warning(node), stacklevel=2)
    try:
        data, problems = write(obj)
    except RecursionError:
        return [Problem((), f"an object contains itself, or {TOO_DEEP}")]
    try:
        obj._check_identity(data)
    except DecodeError as error:
        problems.append(Problem(tuple(error.steps), error.reason))
    # What could not be written is in the JSON only to hold its place.
    return problems + beyond(problems, problems_in(data, node, encode_any(old)))
