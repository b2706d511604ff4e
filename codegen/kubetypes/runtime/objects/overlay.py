"""`overlay`, for objects."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from ..operations.merging.strategic import patched
from ..values.json_values import plain_copy
from .arguments import M, require_object, require_one_class
from .class_schemas import schema_of
from .encode import as_part, encode_any
from .state import mutable_class


def overlay(base: M, *layers: M | Mapping[str, Any]) -> M:
    """A new, mutable object: `base` with each layer applied as a strategic merge patch.

    A layer is an object of the same class, or a dict with the manifest's names. A null
    in it deletes, and `$patch`, `$setElementOrder` and `$retainKeys` work.
    """
    require_object("overlay", base)
    cls = mutable_class(base)
    data = base.to_dict()
    for layer in layers:
        if not isinstance(layer, Mapping):
            require_one_class("overlay", base, layer)
        patch = plain_copy(encode_any(layer, as_part(cls)))  # This limits its depth.
        data = patched(data, patch, schema_of(cls))
    return cls.from_dict(data)
