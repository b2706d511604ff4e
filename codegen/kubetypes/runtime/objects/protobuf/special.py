"""The messages that stand for a JSON scalar: times, quantities and IntOrString."""

from __future__ import annotations

from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from functools import partial
from typing import Any

from ...values.errors import DecodeError, EncodeError
from ...values.scalars import ZERO_TIME
from ..encode import encode_any, write_decimal
from .wire import (
    DELIMITED,
    FIRST,
    THIRD,
    VARINT,
    delimited,
    read_text,
    read_varint,
    signed,
    tag_bytes,
    unexpected,
    unpack,
    write_integer,
    write_text,
)

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_FIRST_NUMBER, _SECOND_NUMBER = tag_bytes(1, VARINT), tag_bytes(2, VARINT)


def _read_time(body: bytes, micro: bool = False) -> datetime | None:
    if not body:
        return None
    if len(body) == 8 and body[0] == 8 and body[6:] == b"\x10\0":
        # Whole seconds in five bytes, as every time has from 1979 to 3058.
        seconds, stop = read_varint(body, 1)
        if stop == 6:
            return _EPOCH + timedelta(0, seconds)
    seconds, nanos = unpack(body, VARINT, VARINT)
    # As in Go, a time has no more precision here than it has in JSON.
    microseconds = signed(nanos, 32) // 1000 if micro else 0
    try:
        return _EPOCH + timedelta(0, signed(seconds, 64), microseconds)
    except OverflowError:
        raise DecodeError("the time is outside the years 1 to 9999") from None


def _write_time(moment: object, micro: bool = False) -> bytes:
    if moment is None or moment == ZERO_TIME:
        return b""
    if not isinstance(moment, datetime):
        raise unexpected(moment, "a datetime")
    if moment.utcoffset() is None:
        raise EncodeError("the datetime has no time zone; give it a tzinfo")
    elapsed = moment - _EPOCH
    seconds = write_integer(elapsed.days * 86400 + elapsed.seconds, 64)
    nanos = write_integer(elapsed.microseconds * 1000 if micro else 0, 32)
    return _FIRST_NUMBER + seconds + _SECOND_NUMBER + nanos


def _read_quantity(body: bytes) -> str:
    return read_text(unpack(body, DELIMITED)[0]) if body else "0"


def _write_quantity(amount: object) -> bytes:
    if isinstance(amount, int | float) and not isinstance(amount, bool):
        amount = repr(encode_any(amount))
    elif not isinstance(amount, str) and hasattr(amount, "as_tuple"):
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
        (_FIRST_NUMBER + write_integer(is_text, 64))
        + (_SECOND_NUMBER + write_integer(number, 32))
        + delimited(THIRD, write_text(text))
    )


READERS: dict[str, Callable[[bytes], Any]] = {
    "time": _read_time,
    "micro-time": partial(_read_time, micro=True),
    "quantity": _read_quantity,
    "int-or-string": _read_int_or_string,
}
WRITERS: dict[str, Callable[[Any], bytes]] = {
    "time": _write_time,
    "micro-time": partial(_write_time, micro=True),
    "quantity": _write_quantity,
    "int-or-string": _write_int_or_string,
}
