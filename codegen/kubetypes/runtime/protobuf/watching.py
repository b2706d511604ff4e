"""A watch in protobuf: bare events, each after its size in four bytes."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any, TypeVar

from ..model.errors import MAX_BYTES, TOO_LARGE, DecodeError
from ..model.model import require_class
from ..model.resource import Resource
from ..operator.watch import WatchBookmark, WatchChange, watch_event
from .reader import read_enveloped
from .wire import DELIMITED, MARK, TRUNCATED, Buffer, read_text, unpack

R = TypeVar("R", bound=Resource)

_HEADER = 4


def watch_events(
    cls: type[R], chunks: Iterable[Buffer]
) -> Iterator[WatchChange[R] | WatchBookmark]:
    """`watch_event` for each event in a watch's body, cut into chunks in any way."""
    require_class("watch_events", cls)
    pending = bytearray()
    for chunk in chunks:
        pending += chunk
        while len(pending) >= _HEADER and not pending.startswith(MARK):
            stop = _HEADER + int.from_bytes(pending[:_HEADER])
            if stop > MAX_BYTES:
                raise DecodeError(f"this is not a watch in protobuf, or {TOO_LARGE}")
            if len(pending) < stop:
                break
            yield _event(cls, bytes(pending[_HEADER:stop]))
            del pending[:stop]
        if len(pending) > MAX_BYTES + _HEADER:
            raise DecodeError(TOO_LARGE)
    if pending.startswith(MARK):
        # A watch that never began is answered with a Status, which this raises.
        watch_event(cls, read_enveloped(bytes(pending)).to_dict())
    if pending:
        raise DecodeError(TRUNCATED)


def _event(cls: type[R], frame: bytes) -> WatchChange[R] | WatchBookmark:
    name, extension = unpack(frame, DELIMITED, DELIMITED)
    type_: Any = read_text(name)
    try:
        found = read_enveloped(unpack(extension, DELIMITED)[0])
    except DecodeError as error:
        error.inside("object")
        raise
    if type_ in ("ADDED", "MODIFIED", "DELETED") and isinstance(found, cls):
        metadata = getattr(found, "metadata", None)
        version = getattr(metadata, "resource_version", None)
        return WatchChange(type_, found, version or "")
    return watch_event(cls, {"type": type_, "object": found.to_dict()})
