"""`coerce`: the way in from whatever a program already holds."""

# pyright: reportPrivateUsage=false

from __future__ import annotations

import re
from typing import Any

from .encode import as_part, by_step, encode_any, parts_of
from .errors import MAX_DEPTH, TOO_DEEP, CodecError, DecodeError, EncodeError, suggest
from .fields import ANY, Shape
from .model import M, Model, require_class
from .secrets import follow
from .state import fields_of, misspelt
from .strict import Outline, outline_at, outline_of

_VERSION = re.compile(r"^\w*V\d+([a-z]+\d+)?")
"""What the official client puts before a name, as in `CoreV1Event`."""


def coerce(cls: type[M], value: object) -> M:
    """A new object from dicts with Python or wire names, or other libraries' objects.

    Raises DecodeError for a key that is no field, and for a value of the wrong type.
    """
    require_class("coerce", cls)
    try:
        return cls._read(_json(value, as_part(cls), {}, 0), False)
    except CodecError as error:
        root = {"kind": getattr(cls, "KIND", ""), "metadata": None}
        raise DecodeError(error.reason, *follow(root, error.steps)[0]) from None


def _json(value: Any, shape: Shape, outline: Outline, depth: int) -> Any:
    if depth > MAX_DEPTH:
        raise DecodeError(TOO_DEEP)
    is_ours = isinstance(value, Model) and isinstance(value, shape.cls or Model)
    try:
        if is_ours:
            return encode_any(value, shape)
    except EncodeError:  # It may hold another library's objects.
        if misspelt(value):
            raise
    source: type = value.__class__
    parts, is_list = _parts(value), issubclass(source, list | tuple)
    if parts is None:
        # Text is in wire form already, so where bytes belong it is base64.
        return encode_any(value, ANY if isinstance(value, str) else shape)
    shape = shape.for_value([] if is_list else {})
    cls, fields = None if is_list else shape.cls, {}
    if cls:
        outline, fields = outline_of(cls) | outline, fields_of(cls).by_wire
    # Another library's class of the same name may be from a later release.
    is_namesake = cls and _VERSION.sub("", source.__name__) == cls.__name__
    is_open = outline.get("open") or "unchecked" in outline
    may_add = not cls or is_ours or is_namesake or is_open
    data: dict[Any, Any] = {}
    for key, part in parts.items():
        if cls and part is None and not hasattr(source, "_blank"):
            continue  # Outside our classes, None means that a field is not set.
        wire = _wire_name(cls, key) if cls and key not in fields else key
        try:
            if wire in data:
                raise DecodeError("this field is given under two names")
            if not (may_add or wire in fields or wire in outline.get("fields", ())):
                known = fields_of(shape.cls).by_name if "_" in str(key) else fields
                hint = suggest(str(key), known)
                raise DecodeError(f"{shape.cls.__name__} has no such field{hint}")
            inner = fields[wire].shape if wire in fields else shape.item
            if type(part) is not str:
                part = _json(part, inner, outline_at(outline, wire), depth + 1)
            data[wire] = part
        except CodecError as error:
            error.inside(wire)
            raise
    return [*data.values()] if is_list else data


def _parts(value: Any) -> Any:
    """What a value holds, by key or index. None for a scalar."""
    cls: Any = value.__class__
    if (parts := parts_of(value)) is not None:
        return by_step(parts)
    wires: Any = getattr(cls, "attribute_map", None)  # The official client's.
    if hasattr(cls, "__struct_fields__"):  # msgspec's, and so lightkube's.
        wires = dict(
            zip(cls.__struct_fields__, cls.__struct_encode_fields__, strict=True)
        )
    if wires is not None:
        found = ((wire, getattr(value, name)) for name, wire in wires.items())
        return {
            k: v for k, v in found if type(v).__name__ not in ("NoneType", "UnsetType")
        }
    if hasattr(cls, "model_dump"):
        return value.model_dump(mode="json", by_alias=True, exclude_unset=True)
    return value.to_dict() if hasattr(cls, "to_dict") else None


def _wire_name(cls: type, key: Any) -> Any:
    """Libraries place underscores differently: `pod_ips`, `pod_i_ps`, `_from`."""
    fields = fields_of(cls).by_name
    if key in fields:
        return fields[key].wire
    if isinstance(key, str) and "_" in key:
        for field in fields.values():
            if re.sub(r"[\W_]", "", field.wire).lower() == key.replace("_", ""):
                return field.wire
    return key
