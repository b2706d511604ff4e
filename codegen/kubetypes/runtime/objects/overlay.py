"""`overlay`, for objects."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from ..operations.merging.strategic import patched
from ..values.errors import EncodeError
from ..values.limits import TOO_DEEP
from .arguments import M, require_one_class
from .class_schemas import schema_of
from .encode import encode_any
from .model import Model


def overlay(base: M, *layers: M | Mapping[str, Any]) -> M:
    """A new object: `base` with each layer applied as a strategic merge patch.

    A layer is an object of the same class, or a dict with the manifest's names. A null
    in it deletes, and `$patch`, `$setElementOrder` and `$retainKeys` work.
    """
    if not isinstance(base, Model):
        raise TypeError(f"overlay() needs an object as base, got {type(base).__name__}")
    cls = type(base)
    data = base.to_dict()
    for layer in layers:
        if not isinstance(layer, Mapping):
            require_one_class("overlay", base, layer)
        try:
            data = patched(data, encode_any(layer), schema_of(cls))
        except RecursionError:
            raise EncodeError(f"a layer contains itself, or {TOO_DEEP}") from None
    return cls.from_dict(data)
