"""Comparing a Secret's values without showing them, also inside another object."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

from ...values.equality import hashable_json

LAST_APPLIED = "kubectl.kubernetes.io/last-applied-configuration"
MASK = "***"


@dataclass(frozen=True)
class _Hidden:
    value: object = field(repr=False)


def hidden(value: Any, is_secret: bool = False) -> Any:
    """A copy in which each secret value can only be compared."""
    if isinstance(value, list):
        return [hidden(item, is_secret) for item in value]
    if not isinstance(value, dict):
        return _Hidden(hashable_json(value)) if is_secret else value
    secrets = {LAST_APPLIED}  # It holds a copy of any Secret in its object.
    if value.get("kind") == "Secret":
        secrets |= {"data", "stringData"}
    return {k: hidden(part, is_secret or k in secrets) for k, part in value.items()}


def shown(value: Any) -> Any:
    if isinstance(value, list):
        return [shown(item) for item in value]
    if isinstance(value, dict):
        return {key: shown(part) for key, part in value.items()}
    return MASK if isinstance(value, _Hidden) else value
