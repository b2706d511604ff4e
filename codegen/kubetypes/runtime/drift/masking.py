"""Comparing a Secret's values without showing them, also inside another object."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

from ..model.json_values import Object, is_list, is_object
from ..model.secrets import HIDDEN, copies_secret, is_secret_field
from ..server.pairing import hashable_json

_KINDS = ("Secret", "SecretList")
_CONTENT = frozenset({"metadata", "data", "stringData", "items"})


@dataclass(frozen=True)
class _Sealed:
    value: object = field(repr=False)


def sealed(value: Any, of_secret: bool = False) -> Any:
    """A copy in which each secret value can only be compared."""
    if is_list(value):
        return [sealed(item, of_secret) for item in value]
    if not is_object(value):
        return value
    # A reference to a Secret has this kind too, but holds nothing.
    is_secret = value.get("kind") in _KINDS and not _CONTENT.isdisjoint(value)
    result: Object = {}
    for key, part in value.items():
        is_content = is_secret and is_secret_field(key)
        if is_content or copies_secret(key, part, of_secret=of_secret):
            result[key] = _with_sealed_values(part)
        else:
            result[key] = sealed(part, of_secret or is_secret)
    return result


def _with_sealed_values(value: Any) -> Any:
    if is_object(value):
        return {key: _Sealed(hashable_json(part)) for key, part in value.items()}
    return _Sealed(hashable_json(value))


def shown(value: Any) -> Any:
    if is_list(value):
        return [shown(item) for item in value]
    if is_object(value):
        return {key: shown(part) for key, part in value.items()}
    return repr(HIDDEN) if isinstance(value, _Sealed) else value
