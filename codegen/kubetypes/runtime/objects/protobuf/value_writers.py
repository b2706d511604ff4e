"""Writers for all that a field can hold, apart from the fields of an object."""

from __future__ import annotations

import struct
from collections.abc import Callable, Mapping
from typing import Any, cast

from ...values.errors import EncodeError
from ..resource import Resource
from . import special
from .envelope import seal
from .raw_json import write_json
from .slots import Value
from .wire import (
    DELIMITED,
    FIRST,
    delimited,
    tag_bytes,
    unexpected,
    write_integer,
    write_text,
)

Writer = Callable[[Any], bytes]
ModelWriter = Callable[[type], Writer]


def field_writer(number: int, value: Value, model_writer: ModelWriter) -> Writer:
    """Writes a whole field, with its tag. A list or map gives one for each item."""
    if value.form == "list":
        return _list_writer(field_writer(number, value.parts[0], model_writer))
    tag = tag_bytes(number, value.wire_type)
    if value.form == "map":
        return _map_writer(tag, field_writer(2, value.parts[0], model_writer))
    write = _body_writer(value, model_writer)
    if value.wire_type == DELIMITED:
        return lambda held: delimited(tag, write(held))
    return lambda held: tag + write(held)


def _body_writer(value: Value, model_writer: ModelWriter) -> Writer:
    match value.form:
        case "model":
            return model_writer(value.shape.cls)
        case "boxed":
            return field_writer(1, value.parts[0], model_writer)
        case "union":
            return _union_writer(value, model_writer)
        case "watched":
            return _watched_writer(model_writer)
        case form:
            return _PLAIN[form]


def _write_boolean(value: object) -> bytes:
    if not isinstance(value, bool):
        raise unexpected(value, "a boolean")
    return b"\1" if value else b"\0"


def _write_double(value: object) -> bytes:
    if not isinstance(value, float | int) or isinstance(value, bool):
        raise unexpected(value, "a number")
    try:
        return struct.pack("<d", float(value))
    except OverflowError:
        raise EncodeError("the number does not fit in a double") from None


def _write_bytes(value: object) -> bytes:
    if not isinstance(value, bytes | bytearray):
        raise unexpected(value, "bytes")
    return bytes(value)


def _write_any(value: object) -> bytes:
    return b"" if value is None else delimited(FIRST, write_json(value))


_PLAIN: dict[str, Writer] = {
    "string": write_text,
    "bytes": _write_bytes,
    "int32": lambda value: write_integer(value, 32),
    "int64": lambda value: write_integer(value, 64),
    "boolean": _write_boolean,
    "number": _write_double,
    "any": _write_any,
    **special.WRITERS,
}


def _list_writer(write_item: Writer) -> Writer:
    def write(items: Any) -> bytes:
        if type(items) is not list and not isinstance(items, list | tuple):
            raise unexpected(items, "a list")
        pieces: list[bytes] = []
        try:
            for item in cast("list[Any]", items):
                pieces.append(write_item(item))
        except EncodeError as error:
            error.inside(len(pieces))
            raise
        return b"".join(pieces)

    return write


def _map_writer(tag: bytes, write_item: Writer) -> Writer:
    def write(entries: Any) -> bytes:
        if type(entries) is not dict and not isinstance(entries, Mapping):
            raise unexpected(entries, "a dict")
        pieces: dict[bytes, bytes] = {}
        for key, item in cast("Mapping[object, Any]", entries).items():
            if not isinstance(key, str):
                raise EncodeError(f"the key {key!r} is not a string")
            try:
                name = write_text(key)
                pieces[name] = delimited(tag, delimited(FIRST, name) + write_item(item))
            except EncodeError as error:
                error.inside(key)
                raise
        return b"".join([pieces[name] for name in sorted(pieces)])

    return write


def _union_writer(union: Value, model_writer: ModelWriter) -> Writer:
    first, second = (
        field_writer(number, part, model_writer)
        for number, part in enumerate(union.parts, 1)
    )
    if union.parts[0].form == "boolean":
        # A schema for additional properties also allows them.
        return lambda v: first(v) if isinstance(v, bool) else first(True) + second(v)
    return lambda v: second(v) if isinstance(v, list | tuple) else first(v)


def _watched_writer(model_writer: ModelWriter) -> Writer:
    """As a server does, this puts an object in an envelope."""

    def write(value: object) -> bytes:
        if not isinstance(value, Resource):
            return _write_any(value)
        held, cls = cast(Any, value), type(cast(object, value))
        return delimited(FIRST, seal(held, model_writer(cls)(held)))

    return write
