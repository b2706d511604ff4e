"""`overlay`, for objects."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, overload

from ..model.arguments import M, require_object, require_one_class
from ..model.encode import as_part, encode_any
from ..model.json_values import plain_copy
from ..model.model import Model
from ..model.state import mutable_class
from ..server.class_schemas import schema_of
from ..server.operands import Manifest, as_object, in_form_of
from .strategic import patched


@overload
def overlay(base: M, *layers: M | Manifest) -> M: ...
@overload
def overlay(base: Manifest, *layers: Model | Manifest) -> dict[str, Any]: ...
def overlay(base: Any, *layers: object) -> Any:
    """A new, mutable object: `base` with each layer applied as a strategic merge patch.

    A layer is an object of the same class, or a dict with the manifest's names. A null
    in it deletes, and `$patch`, `$setElementOrder` and `$retainKeys` work.
    """
    start = as_object(base)
    require_object("overlay", start)
    cls = mutable_class(start)
    data = start.to_dict()
    for layer in layers:
        if not issubclass(type(layer), Mapping):
            require_one_class("overlay", start, as_object(layer, start))
        patch = plain_copy(encode_any(layer, as_part(cls)))  # This limits its depth.
        data = patched(data, patch, schema_of(cls))
    return in_form_of(base, cls.from_dict(data))
