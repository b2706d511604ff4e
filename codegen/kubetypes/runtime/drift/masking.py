"""Comparing a Secret's values without showing them, also inside another object."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

from ..model.json_values import is_list, is_object
from ..model.secrets import HIDDEN, Place
from ..server.pairing import hashable_json


@dataclass(frozen=True)
class _Sealed:
    value: object = field(repr=False)


def sealed(value: Any, place: Place | None = None) -> Any:
    """A copy in which each secret value can only be compared."""
    at = place or Place()
    if is_list(value):
        return [sealed(item, at.inside(value, 0)) for item in value]
    if is_object(value):
        return {key: sealed(value[key], at.inside(value, key)) for key in value}
    return _Sealed(hashable_json(value)) if at.hides(value) else value


def shown(value: Any) -> Any:
    if is_list(value):
        return [shown(item) for item in value]
    if is_object(value):
        return {key: shown(part) for key, part in value.items()}
    return HIDDEN if isinstance(value, _Sealed) else value
