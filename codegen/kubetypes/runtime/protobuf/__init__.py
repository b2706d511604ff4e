"""Kubernetes' protobuf encoding, for the built-in types.

A message is read into checked JSON, with what JSON cannot hold kept beside it as
`Extras`. Both directions work from the schema's nodes, which have the field numbers.
"""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from ..model.encode import as_part, encode_any
from ..model.errors import DecodeError
from ..model.frozen import thawed
from ..model.kinds import OWN_KINDS, Kinds
from ..model.model import M, Model, require_class, require_object
from ..model.resource import Resource
from ..model.state import (
    editable,
    entries,
    extras_of,
    layout_of,
    mutable_class,
    remove_entry,
    set_entry,
    set_state,
)
from ..server.class_schemas import schema_of
from ..server.extras import add_extras
from .message_layout import wire_names
from .reader import read_enveloped, read_message
from .wire import TRUNCATED, Buffer, checked, delimited, read_varint
from .writer import write_enveloped, write_message


def encode(instance: Model) -> bytes:
    """The object's message, which does not say its `apiVersion` and `kind`."""
    return write_message(instance)


def decode(cls: type[M], data: Buffer) -> M:
    """Read a message that has no envelope. `loads` reads what a server sends."""
    require_class("decode", cls)
    instance: M = read_message(cls, checked(data))
    return instance


def encoded_len(instance: Model) -> int:
    """The size of the object's message, in bytes."""
    return len(encode(instance))


def merge(instance: Model, data: Buffer) -> None:
    """Read a message into an object: lists grow, objects merge, scalars overwrite.

    Bad bytes leave the object as it was.
    """
    require_object("merge", instance)
    editable(instance)
    _absorb(instance, decode(type(instance), data))


def clear(instance: Model) -> None:
    """Unset every field, the unknown ones too."""
    require_object("clear", instance)
    editable(instance).clear()
    set_state(instance, layout_of(mutable_class(instance)), None)


def encode_length_delimited(instance: Model) -> bytes:
    """The object's message, after its size as a varint."""
    return delimited(b"", encode(instance))


def decode_length_delimited(cls: type[M], data: Buffer) -> M:
    """Read the message that `data` starts with. What follows it is not looked at."""
    return decode(cls, _first_message(data))


def merge_length_delimited(instance: Model, data: Buffer) -> None:
    """`merge` for the message that `data` starts with."""
    merge(instance, _first_message(data))


def dumps(instance: Resource) -> bytes:
    """A request's body: the message, in an envelope that names its kind."""
    return write_enveloped(instance)


class Replies:
    """Reads replies whose objects are of these kinds."""

    def __init__(self, kinds: Kinds) -> None:
        self._kinds = kinds

    def loads(self, data: Buffer) -> Resource:
        """Read a reply's body as the class that its envelope names."""
        return read_enveloped(checked(data), self._kinds)


loads = Replies(OWN_KINDS).loads


def _first_message(data: Buffer) -> Buffer:
    view = memoryview(data)
    size, start = read_varint(bytes(view[:10]), 0)
    if start + size > len(view):
        raise DecodeError(TRUNCATED)
    return view[start : start + size]


def _absorb(target: Model, decoded: Model) -> None:
    """Moves the values of a newly decoded object into `target`."""
    struct, extras = schema_of(type(decoded)), extras_of(decoded)
    for path in extras.zeros:  # Here a zero overwrites like any other value.
        if wire := wire_names(struct)[path]:
            remove_entry(target, wire)
    held = entries(target)
    for wire, new in entries(decoded).items():
        # JSON text is one string on the wire, and so is replaced whole.
        if struct.fields[wire].form not in ("any", "object"):
            new = _merged(held.get(wire), new)
        set_entry(target, wire, new)
    add_extras(target, extras)


def _merged(old: Any, new: Any) -> Any:
    if isinstance(new, Model):
        if issubclass(old.__class__, Mapping):
            old = new.from_dict(encode_any(old, as_part(type(new))))
        if not isinstance(old, Model) or schema_of(type(old)) != schema_of(type(new)):
            return new
        own: Model = old if type(old) is mutable_class(old) else thawed(old)
        _absorb(own, new)
        return own
    if new.__class__ is list and issubclass(old.__class__, list | tuple):
        return [*old, *new]
    if new.__class__ is dict and issubclass(old.__class__, Mapping):
        return {**old, **new}
    return new
