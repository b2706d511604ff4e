"""Messages and replies to objects, which build their fields when touched."""

# pyright: reportPrivateUsage=false

from __future__ import annotations

from contextlib import suppress
from typing import Any

from ..model.errors import DecodeError
from ..model.fields import is_generated
from ..model.kinds import OWN_KINDS, Kinds, kind_class
from ..model.reading import class_checker
from ..model.resource import Resource
from ..model.state import NO_EXTRAS, Numbers, copy_checked, unbuilt
from ..server.schema import Node
from .message_layout import WATCH_EVENT, Message, message_of
from .struct_reader import struct_reader
from .wire import CONTENT_TYPE, DELIMITED, MARK, read_text, spans, unpack


def read_message(cls: Any, data: bytes) -> Any:
    struct = message_of(cls, DecodeError)
    if data.startswith(MARK):  # As a message, these bytes are never valid.
        raise DecodeError("the message is in an envelope; loads reads that")
    return _object(cls._mutable_class or cls, read_struct(struct, data))


def read_enveloped(data: bytes, kinds: Kinds = OWN_KINDS) -> Resource:
    instance: Resource = _object(*_opened(*_unseal(data), kinds))
    return instance


def read_struct(
    struct: Node, data: bytes, path: Numbers = (), known: Any = ()
) -> Message:
    """The fields of a struct's message, or of the flattened one at `path`."""
    values = Message(known)
    values.extras = NO_EXTRAS
    struct_reader(struct, *path)(data, 0, len(data), 0, values)
    if struct.id == WATCH_EVENT and isinstance(values.get("object"), bytes):
        # An event holds its object as JSON, whichever encoding it came in.
        try:
            api_version, kind, message = _unseal(values["object"])
            if kind in ("", "WatchEvent"):
                raise DecodeError("a watch event must hold an object of another kind")
            watched = _opened(api_version, kind, message, OWN_KINDS)[1]
        except DecodeError as error:
            error.inside("object")
            raise
        values["object"] = copy_checked(watched)
    return values


def _object(cls: type, values: Message) -> Any:
    if is_users := not is_generated(cls):  # It may give a field another type.
        class_checker(cls)(copy_checked(values), 0)
    return unbuilt(cls, values, is_shared=is_users)


def _unseal(data: bytes) -> tuple[str, str, bytes]:
    """The `apiVersion`, the `kind` and the message."""
    if not data.startswith(MARK):
        is_json = data[:100].lstrip().startswith(b"{")
        hint = "from_json reads JSON" if is_json else "decode reads a bare message"
        raise DecodeError(f"the data does not start with {MARK!r}; {hint}")
    identity, message, encoding, media = unpack(data[len(MARK) :], *[DELIMITED] * 4)
    if encoding or media not in (b"", CONTENT_TYPE.encode()):
        found = read_text(encoding or media)[:100]
        raise DecodeError(f"the envelope holds {found!r}, not plain protobuf")
    if not message and not _has_message(data):
        raise DecodeError("the envelope holds no message")
    api_version, kind = map(read_text, unpack(identity, DELIMITED, DELIMITED))
    return api_version, kind, message


def _has_message(data: bytes) -> bool:
    """A body cut off after the kind must not read as an empty object."""
    found = spans(data, len(MARK), len(data), DELIMITED, DELIMITED)
    return any(number == 2 for number, _, _ in found)


def _opened(
    api_version: str, kind: str, message: bytes, kinds: Kinds
) -> tuple[type, Message]:
    if not kind:
        return _nameless(message)
    api_version = api_version or "v1"  # Discovery under /api leaves it out.
    cls: Any = kinds.kind_class(api_version, kind)
    struct = message_of(cls, DecodeError)
    named = {"apiVersion": api_version, "kind": kind} if "kind" in struct.fields else {}
    values = read_struct(struct, message, known=named)
    if "items" not in values and cls._item_class():
        values["items"] = []  # As in the server's JSON.
    return cls, values


def _nameless(message: bytes) -> tuple[type, Message]:
    """WatchEvent is the one kind whose JSON has no `apiVersion` and `kind`."""
    with suppress(DecodeError):
        cls: type = kind_class("v1", "WatchEvent")
        event = read_struct(message_of(cls, DecodeError), message)
        is_known = not event.extras.unknown
        if is_known and "type" in event and event.get("object") is not None:
            return cls, event
    raise DecodeError("the envelope names no kind")
