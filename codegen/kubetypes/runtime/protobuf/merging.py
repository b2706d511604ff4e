"""Protobuf's own merge, which knows nothing of list keys."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, cast

from ..model.encode import as_part, encode_any
from ..model.frozen import thawed
from ..model.model import Model
from ..model.state import (
    add_extras,
    entries,
    extras_of,
    mutable_class,
    remove_entry,
    set_entry,
)
from ..server.class_schemas import schema_of
from .message_layout import wire_names


def absorb(target: Model, decoded: Model) -> None:
    """Moves the values of a newly decoded object into `target`."""
    struct, extras = schema_of(type(decoded)), extras_of(decoded)
    for path in extras.zeros:  # Here a zero overwrites like any other value.
        if wire := wire_names(struct)[path]:
            remove_entry(target, wire)
    held = entries(target)
    for wire, new in entries(decoded).items():
        # JSON text is one string on the wire, and so is replaced whole.
        is_text = struct.fields[wire].form in ("any", "object")
        set_entry(target, wire, new if is_text else _merged(held.get(wire), new))
    add_extras(target, extras)


def _merged(old: Any, new: Any) -> Any:
    if isinstance(new, Model):
        if isinstance(old, Mapping):
            old = new.from_dict(encode_any(cast(Any, old), as_part(type(new))))
        if not isinstance(old, Model) or schema_of(type(old)) != schema_of(type(new)):
            return new
        own: Model = old if type(old) is mutable_class(old) else thawed(old)
        absorb(own, new)
        return own
    if isinstance(new, list) and isinstance(old, list | tuple):
        return cast(Any, [*old, *new])
    if isinstance(new, dict) and isinstance(old, Mapping):
        return cast(Any, {**old, **new})
    return cast(Any, new)
