"""The frame of a request or reply: a mark, then a `runtime.Unknown`."""

# pyright: reportPrivateUsage=false

from __future__ import annotations

from ..model.errors import DecodeError
from ..model.resource import Resource
from .wire import (
    DELIMITED,
    FIRST,
    FOURTH,
    SECOND,
    THIRD,
    delimited,
    read_text,
    spans,
    unpack,
    write_text,
)

CONTENT_TYPE = "application/vnd.kubernetes.protobuf"
MARK = b"k8s\0"
_TAIL = delimited(THIRD, b"") + delimited(FOURTH, b"")
"""Go writes the content's encoding and type even though they are empty."""


def seal(instance: Resource, message: bytes) -> bytes:
    named = instance._identified({"apiVersion": getattr(instance, "api_version", "")})
    identity = delimited(FIRST, write_text(named["apiVersion"]))
    identity += delimited(SECOND, write_text(named.get("kind", "")))
    return MARK + delimited(FIRST, identity) + delimited(SECOND, message) + _TAIL


def unseal(data: bytes) -> tuple[str, str, bytes]:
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
