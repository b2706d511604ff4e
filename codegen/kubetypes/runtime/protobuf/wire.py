"""Protobuf's wire format: varints, tags and lengths."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from ..model.errors import (
    MAX_BYTES,
    MAX_DEPTH,
    TOO_DEEP,
    TOO_LARGE,
    DecodeError,
    EncodeError,
)

Buffer = bytes | bytearray | memoryview

VARINT, FIXED64, DELIMITED, GROUP, GROUP_END, FIXED32 = range(6)

CONTENT_TYPE = "application/vnd.kubernetes.protobuf"
MARK = b"k8s\0"
"""Starts a request or reply. The envelope, a `runtime.Unknown`, follows."""

TRUNCATED = "the data ends in the middle of a value"
NOT_UTF8 = "the text is not UTF-8"

ONE_BYTE = tuple(bytes([value]) for value in range(128))
_WIDTHS = {FIXED64: 8, FIXED32: 4, GROUP: 0, GROUP_END: 0}


def checked(data: Buffer) -> bytes:
    if memoryview(data).nbytes > MAX_BYTES:
        raise DecodeError(TOO_LARGE)
    return bytes(data)


def read_varint(data: bytes, position: int) -> tuple[int, int]:
    """An unsigned number of 64 bits, and where it ends."""
    value = shift = 0
    for byte in data[position : position + 10]:
        position += 1
        if byte < 128:
            return (value | byte << shift) & 0xFFFF_FFFF_FFFF_FFFF, position
        value |= (byte - 128) << shift
        shift += 7
    raise DecodeError("a varint has more than 10 bytes" if shift == 70 else TRUNCATED)


def signed(value: int, bits: int) -> int:
    half = 1 << (bits - 1)
    return ((value + half) & (2 * half - 1)) - half


def read_field(data: bytes, position: int, end: int) -> tuple[int, int, int]:
    """A field's tag, and the span of its value. A length is no part of the value."""
    tag, start, stop = _read_token(data, position, end)
    if tag & 7 == GROUP_END:
        raise DecodeError("a group ends that never began")
    groups = [tag] if tag & 7 == GROUP else []
    while groups:
        inner, _, stop = _read_token(data, stop, end)
        if inner & 7 == GROUP:
            groups.append(inner)
            if len(groups) > MAX_DEPTH:
                raise DecodeError(TOO_DEEP)
        elif inner & 7 == GROUP_END and groups.pop() >> 3 != inner >> 3:
            raise DecodeError("a group ends that never began")
    return tag, start, stop


def _read_token(data: bytes, position: int, end: int) -> tuple[int, int, int]:
    tag, start = read_varint(data, position)
    wire_type = tag & 7
    if not 0 < tag >> 3 < 1 << 29 or wire_type > FIXED32:
        raise DecodeError("a byte does not start a protobuf field")
    if wire_type == VARINT:
        _, stop = read_varint(data, start)
    elif wire_type == DELIMITED:
        size, start = read_varint(data, start)
        stop = start + size
    else:
        stop = start + _WIDTHS[wire_type]
    if stop > end:
        raise DecodeError(TRUNCATED)
    return tag, start, stop


def spans(
    data: bytes, position: int, end: int, *wire_types: int
) -> Iterator[tuple[int, int, int]]:
    """The number and span of each field of a small message with a fixed layout.

    `wire_types` are those of fields 1, 2 and so on. Any other field is passed over.
    """
    while position < end:
        tag, start, position = read_field(data, position, end)
        if tag >> 3 <= len(wire_types):
            if tag & 7 != wire_types[(tag >> 3) - 1]:
                raise wrong_wire_type(tag)
            yield tag >> 3, start, position


def unpack(data: bytes, *wire_types: int) -> list[Any]:
    """The last value of each such field, as a number or as bytes."""
    values: list[Any] = [0 if kind == VARINT else b"" for kind in wire_types]
    for number, start, stop in spans(data, 0, len(data), *wire_types):
        is_number = wire_types[number - 1] == VARINT
        values[number - 1] = (
            read_varint(data, start)[0] if is_number else data[start:stop]
        )
    return values


def sole_field(message: bytes) -> bytes:
    """What a message holds, if its one field is text or bytes."""
    if message.startswith(FIRST):
        size, start = read_varint(message, 1)
        if start + size == len(message):
            return message[start:]
    content: bytes = unpack(message, DELIMITED)[0]
    return content


def wrong_wire_type(tag: int, *steps: str) -> DecodeError:
    return DecodeError(f"field {tag >> 3} cannot have wire type {tag & 7}", *steps)


def read_text(data: bytes) -> str:
    try:
        return data.decode()
    except UnicodeDecodeError:
        raise DecodeError(NOT_UTF8) from None


def write_text(text: Any) -> bytes:
    try:
        return str.encode(text)
    except TypeError:
        raise unexpected(text, "a string") from None
    except UnicodeEncodeError:
        raise EncodeError("the text holds a lone surrogate, so is not UTF-8") from None


def write_integer(value: object, bits: int = 64) -> bytes:
    if not isinstance(value, int) or isinstance(value, bool):
        raise unexpected(value, "an integer")
    if 0 <= value < 128:
        return ONE_BYTE[value]
    if value >> (bits - 1) not in (0, -1):
        raise EncodeError(f"the integer does not fit in {bits} bits")
    return varint(value & 0xFFFF_FFFF_FFFF_FFFF)


def unexpected(value: object, expected: str) -> EncodeError:
    found = "None" if value is None else f"a value of type {type(value).__name__}"
    return EncodeError(f"expected {expected}, got {found}")


@lru_cache(4096)
def varint(value: int) -> bytes:
    encoded = bytearray()
    while value > 127:
        encoded.append(value & 127 | 128)
        value >>= 7
    encoded.append(value)
    return bytes(encoded)


def tag_bytes(number: int, wire_type: int = DELIMITED) -> bytes:
    return varint(number << 3 | wire_type)


def delimited(tag: bytes, body: bytes) -> bytes:
    size = len(body)
    return tag + (ONE_BYTE[size] if size < 128 else varint(size)) + body


FIRST, SECOND, THIRD, FOURTH = map(tag_bytes, range(1, 5))
"""The tags of delimited fields, in messages with a fixed layout."""
