"""Messages to objects, which hold their JSON and build their fields when touched."""

# pyright: reportPrivateUsage=false

from __future__ import annotations

from contextlib import suppress
from typing import Any

from ..model.building import copy_checked
from ..model.checking import class_checker
from ..model.errors import DecodeError
from ..model.kinds import OWN_KINDS, Kinds, kind_class
from ..model.message_extras import NO_EXTRAS, Json, Numbers
from ..model.package import is_generated
from ..model.resource import Resource
from ..model.state import fields_of
from ..server.schema import Node
from .envelope import MARK, unseal
from .message_layout import WATCH_EVENT, message_of
from .struct_reader import read_fields


def read_message(cls: Any, data: bytes) -> Any:
    struct = message_of(cls, DecodeError)
    if data.startswith(MARK):  # As a message, these bytes are never valid.
        raise DecodeError("the message is in an envelope; loads reads that")
    return _object(cls._mutable_class or cls, read_struct(struct, data, {}))


def read_enveloped(data: bytes, kinds: Kinds = OWN_KINDS) -> Resource:
    instance: Resource = _object(*_opened(*unseal(data), kinds))
    return instance


def read_struct(struct: Node, data: bytes, values: Json, path: Numbers = ()) -> Json:
    """As `read_fields`, but this also opens the envelope in a watch event."""
    values = read_fields(struct, data, values, path)
    if struct.id == WATCH_EVENT and isinstance(values.get("object"), bytes):
        # An event holds its object as JSON, whichever encoding it came in.
        try:
            api_version, kind, message = unseal(values["object"])
            if kind in ("", "WatchEvent"):
                raise DecodeError("a watch event must hold an object of another kind")
            watched = _opened(api_version, kind, message, OWN_KINDS)[1]
        except DecodeError as error:
            error.inside("object")
            raise
        values["object"] = copy_checked(watched)
    return values


def _object(cls: Any, values: Json) -> Any:
    fields_of(cls)
    if not is_generated(cls):  # A user's class may give a field another type.
        class_checker(cls)(copy_checked(values), 0)
    return cls._unbuilt(values, is_shared=True)


def _opened(
    api_version: str, kind: str, message: bytes, kinds: Kinds
) -> tuple[type, Json]:
    if not kind:
        return _nameless(message)
    api_version = api_version or "v1"  # Discovery under /api leaves it out.
    cls: Any = kinds.kind_class(api_version, kind)
    struct = message_of(cls, DecodeError)
    named = {"apiVersion": api_version, "kind": kind} if "kind" in struct.fields else {}
    values = read_struct(struct, message, named)
    if "items" not in values and cls._item_class():
        values["items"] = []  # As in the server's JSON.
    return cls, values


def _nameless(message: bytes) -> tuple[type, Json]:
    """WatchEvent is the one kind whose JSON has no `apiVersion` and `kind`."""
    with suppress(DecodeError):
        cls: type = kind_class("v1", "WatchEvent")
        event = read_struct(message_of(cls, DecodeError), message, {})
        is_known = not getattr(event, "extras", NO_EXTRAS).unknown
        if is_known and "type" in event and event.get("object") is not None:
            return cls, event
    raise DecodeError("the envelope names no kind")
