"""The difference of two values, as a JSON merge patch (RFC 7386)."""

from __future__ import annotations

from ...values.equality import same_json
from ...values.narrowing import Object, is_object


def merge_patch(old: Object, new: Object) -> Object:
    patch: Object = {}
    for key, value in new.items():
        if is_object(value) and is_object(old.get(key)):
            if changes := merge_patch(old[key], value):
                patch[key] = changes
        elif key not in old or not same_json(old[key], value):
            patch[key] = value
    return patch | {key: None for key in old if key not in new}
