"""Comparing a Secret's values without showing them, also inside another object."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

from ...values.equality import hashable_json
from ...values.narrowing import Object, is_list, is_object
from ...values.secrets import HIDDEN, copies_secret, is_secret_field

_CONTENT = frozenset({"metadata", "data", "stringData"})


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
    is_secret = value.get("kind") == "Secret" and not _CONTENT.isdisjoint(value)
    result: Object = {}
    for key, part in value.items():
        if is_secret and is_secret_field(key) and is_object(part):
            result[key] = {
                name: _Sealed(hashable_json(entry)) for name, entry in part.items()
            }
        elif (is_secret and is_secret_field(key)) or copies_secret(
            key, part, of_secret=of_secret
        ):
            result[key] = _Sealed(hashable_json(part))
        else:
            result[key] = sealed(part, of_secret or is_secret)
    return result


def shown(value: Any) -> Any:
    if is_list(value):
        return [shown(item) for item in value]
    if is_object(value):
        return {key: shown(part) for key, part in value.items()}
    return repr(HIDDEN) if isinstance(value, _Sealed) else value
