"""The difference of two values, as a JSON merge patch (RFC 7386)."""

from __future__ import annotations

from ..model.json_values import Object, is_object
from ..server.pairing import same_json


def merge_patch(old: Object, new: Object) -> Object:
    patch: Object = {}
    for key, value in new.items():
        if is_object(value) and is_object(old.get(key)):
            if changes := merge_patch(old[key], value):
                patch[key] = changes
        elif key not in old or not same_json(old[key], value):
            patch[key] = value
    return patch | {key: None for key in old if key not in new}
