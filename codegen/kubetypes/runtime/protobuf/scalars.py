"""Each kind of JSON scalar, and JSON of any shape, to and from a field's bytes."""

from __future__ import annotations

import json
import re
import struct
from collections.abc import Callable
from datetime import timedelta
from functools import partial
from typing import Any

from ..model.encode import encode_any
from ..model.errors import MAX_DEPTH, DecodeError, EncodeError
from ..model.reading import check_depth, plain_scalar
from ..model.scalars import ZERO_TIME, read_time, write_bytes
from ..model.text import load_json
from .wire import (
    DELIMITED,
    FIRST,
    THIRD,
    VARINT,
    delimited,
    read_text,
    read_varint,
    signed,
    sole_field,
    tag_bytes,
    unexpected,
    unpack,
    write_integer,
    write_text,
)

_EPOCH = ZERO_TIME.replace(year=1970)
_NAIVE_EPOCH = _EPOCH.replace(tzinfo=None)
_FIRST_NUMBER, _SECOND_NUMBER = tag_bytes(1, VARINT), tag_bytes(2, VARINT)
_WHOLE_SECONDS = re.compile(rb"\x08[\x80-\xff]{4}[\0-\x7f]\x10\0").fullmatch
"""A varint of five bytes, as every time has from 1979 to 3058, and no nanoseconds."""
_dumps = json.JSONEncoder(
    ensure_ascii=False, separators=(",", ":"), check_circular=False
).encode
_ESCAPED_BY_GO = "<>&\u2028\u2029"


def read_json(body: bytes, depth: int) -> Any:
    """Protobuf carries a RawExtension or a FieldsV1 as text."""
    raw = sole_field(body)
    value = load_json(read_text(raw)) if raw else None
    if depth + raw.count(b"{") + raw.count(b"[") >= MAX_DEPTH:
        check_depth(value, depth)
    return value


def write_json(value: object) -> bytes:
    """The message that holds the text, spelt as Go spells it."""
    text = _dumps(encode_any(value, for_text=True))
    for character in _ESCAPED_BY_GO:
        text = text.replace(character, f"\\u{ord(character):04x}")
    # The error handler turns a lone surrogate into JSON's own escape for it.
    return delimited(FIRST, text.encode(errors="backslashreplace"))


def _read_time(body: bytes, micro: bool = False) -> str | None:
    if not body:
        return None
    if not micro and _WHOLE_SECONDS(body):
        _, a, b, c, d, e, _, _ = body
        seconds = a - 128 | b - 128 << 7 | c - 128 << 14 | d - 128 << 21 | e << 28
        return (_NAIVE_EPOCH + timedelta(0, seconds)).isoformat() + "Z"
    seconds, nanos = unpack(body, VARINT, VARINT)
    # As in Go, a time has no more precision here than it has in JSON.
    microseconds = signed(nanos, 32) // 1000 if micro else 0
    try:
        moment = _NAIVE_EPOCH + timedelta(0, signed(seconds, 64), microseconds)
    except OverflowError:
        raise DecodeError("the time is outside the years 1 to 9999") from None
    return moment.isoformat("T", "microseconds" if micro else "seconds") + "Z"


def _write_time(value: object, micro: bool = False) -> bytes:
    moment: object = read_time(value) if isinstance(value, str) else value
    if not isinstance(moment, type(ZERO_TIME)):
        raise unexpected(moment, "a datetime")
    if moment.utcoffset() is None:
        raise EncodeError("the datetime has no time zone; give it a tzinfo")
    if moment == ZERO_TIME:
        return b""
    elapsed = -(_EPOCH - moment)
    seconds = write_integer(elapsed.days * 86400 + elapsed.seconds)
    nanos = write_integer(elapsed.microseconds * 1000 if micro else 0)
    return _FIRST_NUMBER + seconds + _SECOND_NUMBER + nanos


def _write_quantity(amount: object) -> bytes:
    if not isinstance(amount, str | bool):
        if isinstance(amount, int | float):
            amount = repr(encode_any(amount))
        elif hasattr(amount, "as_tuple"):
            from ..model.quantity import write_decimal  # `decimal` is slow to import.

            amount = write_decimal(amount)
    return delimited(FIRST, write_text(amount))


def _read_int_or_string(body: bytes) -> int | str:
    is_text, number, text = unpack(body, VARINT, VARINT, DELIMITED)
    if is_text > 1:
        raise DecodeError("an IntOrString says that it is neither")
    return read_text(text) if is_text else signed(number, 32)


def _write_int_or_string(value: object) -> bytes:
    is_text, number, text = (1, 0, value) if isinstance(value, str) else (0, value, "")
    return (
        (_FIRST_NUMBER + write_integer(is_text))
        + (_SECOND_NUMBER + write_integer(number, 32))
        + delimited(THIRD, write_text(text))
    )


def _read_double(body: bytes) -> Any:
    number: float = plain_scalar(struct.unpack("<d", body)[0])
    # JSON has 10 where the message has 10.0. Only a float can hold -0.
    is_whole = number.is_integer() and abs(number) < 2**53 and repr(number) != "-0.0"
    return int(number) if is_whole else number


def _write_double(value: object) -> bytes:
    if not isinstance(value, float | int) or isinstance(value, bool):
        raise unexpected(value, "a number")
    try:
        return struct.pack("<d", float(plain_scalar(value)))
    except OverflowError:
        raise EncodeError("the number does not fit in a double") from None


def _write_boolean(value: object) -> bytes:
    if not isinstance(value, bool):
        raise unexpected(value, "a boolean")
    return b"\1" if value else b"\0"


def _write_bytes(value: object) -> bytes:
    if not isinstance(value, bytes | bytearray):
        raise unexpected(value, "bytes")
    return bytes(value)


SCALARS: dict[str, tuple[Callable[[bytes], Any], Callable[[Any], bytes]]] = {
    "string": (read_text, write_text),
    "bytes": (write_bytes, _write_bytes),
    "boolean": (lambda body: read_varint(body, 0)[0] != 0, _write_boolean),
    "number": (_read_double, _write_double),
    "time": (_read_time, _write_time),
    "micro-time": (partial(_read_time, micro=True), partial(_write_time, micro=True)),
    "quantity": (
        lambda body: read_text(sole_field(body)) if body else "0",
        _write_quantity,
    ),
    "int-or-string": (_read_int_or_string, _write_int_or_string),
}
"""By form, how to read and how to write. An integer also needs its width."""
