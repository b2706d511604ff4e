"""The difference of two values, as a JSON merge patch (RFC 7386)."""

from __future__ import annotations

from typing import Any

from ...values.equality import same_json


def merge_patch(old: dict[str, Any], new: dict[str, Any]) -> dict[str, Any]:
    patch: dict[str, Any] = {}
    for key, value in new.items():
        if isinstance(value, dict) and isinstance(old.get(key), dict):
            if changes := merge_patch(old[key], value):
                patch[key] = changes
        elif key not in old or not same_json(old[key], value):
            patch[key] = value
    return patch | {key: None for key in old if key not in new}
