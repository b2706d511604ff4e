"""`validate`, for objects."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any
from warnings import warn

from ..model.arguments import require_object, require_one_class
from ..model.encode import CONTAINS_ITSELF, as_part, encode_any
from ..model.errors import DecodeError
from ..model.model import Model
from ..server.class_schemas import schema_of
from ..server.lenient_encode import encode_with_problems
from ..server.problems import Problem, beyond
from .verdict import missing_rules_warning, problems_in

__all__ = ["Problem", "validate"]


def validate(
    obj: Model, old: Model | Mapping[str, Any] | None = None, warnings: bool = False
) -> list[Problem]:
    """Why the API server would refuse to create `obj`, or to update `old` to it."""
    require_object("validate", obj)
    if old is not None and not isinstance(old, Mapping):
        require_one_class("validate", obj, old)
    cls: type = type(obj)
    node = schema_of(cls)
    if node.lacks_cel:
        warn(missing_rules_warning(node), stacklevel=2)
    try:
        data, problems = encode_with_problems(obj)
    except RecursionError:
        return [Problem((), CONTAINS_ITSELF)]
    try:
        obj._check_identity(data)  # pyright: ignore[reportPrivateUsage]
    except DecodeError as error:
        problems.append(Problem(tuple(error.steps), error.reason))
    stored = None if old is None else encode_any(old, as_part(cls))
    # What could not be written is in the JSON only to hold its place.
    found = problems_in(data, node, stored, warnings=warnings)
    return problems + beyond(problems, found)
