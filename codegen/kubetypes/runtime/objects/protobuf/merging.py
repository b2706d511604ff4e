"""Protobuf's own merge, which knows nothing of list keys."""

from __future__ import annotations

from typing import Any, cast

from ..field_functions import set_null
from ..model import Model
from ..state import NULLS, UNKNOWN_PROTOBUF
from .slots import slots_of

_RAW = ("any", "watched")
"""One string of bytes on the wire, and so replaced whole."""


def absorb(target: Model, fresh: Model) -> None:
    """Moves the values of a newly decoded object into `target`."""
    cls: type = type(fresh)
    slots, values = slots_of(cls), vars(fresh)
    for name in values.pop(NULLS, ()):
        set_null(target, name)
    if UNKNOWN_PROTOBUF in values:
        kept = dict(vars(target).get(UNKNOWN_PROTOBUF, ()))
        for path, raw in values.pop(UNKNOWN_PROTOBUF):
            kept[path] = kept.get(path, b"") + raw
        vars(target)[UNKNOWN_PROTOBUF] = tuple(sorted(kept.items()))
    for name, new in values.items():
        old = None if slots[name].value.form in _RAW else getattr(target, name)
        if isinstance(new, Model) and isinstance(old, type(new)):
            absorb(old, new)
            new = old
        elif isinstance(new, list) and isinstance(old, list | tuple):
            new = cast(Any, [*old, *new])
        elif isinstance(new, dict) and old:
            new = cast(Any, {**old, **new})
        setattr(target, name, new)
