"""`validate`, for objects."""

from __future__ import annotations

from ..operations.validation.problems import Problem
from ..operations.validation.walk import struct_check
from ..values.errors import DecodeError
from ..values.limits import TOO_DEEP
from ..values.schemas import struct_id
from .collector import without_collector
from .model import Model
from .unwritable import write

__all__ = ["Problem", "validate"]


def validate(obj: Model) -> list[Problem]:
    """Every way in which an object breaks its schema. CEL rules are not evaluated."""
    if not isinstance(obj, Model):
        raise TypeError(f"validate takes a generated object, not {type(obj).__name__}")
    try:
        return without_collector(_problems, obj)
    except RecursionError:
        return [Problem((), f"an object contains itself, or {TOO_DEEP}")]


def _problems(obj: Model) -> list[Problem]:
    cls: type = type(obj)
    check = struct_check(struct_id(cls), False)
    data, problems = write(obj)
    try:
        obj._check_identity(data)
    except DecodeError as error:
        problems.append(Problem(tuple(error.steps), error.reason))
    # What could not be written is in the JSON only to hold its place.
    reported = {problem.steps for problem in problems}
    found = (Problem(f.steps, f.message) for f in check(data) or ())
    return problems + [p for p in dict.fromkeys(found) if p.steps not in reported]
