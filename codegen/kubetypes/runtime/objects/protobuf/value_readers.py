"""Readers for all that a field can hold, apart from the fields of an object."""

from __future__ import annotations

import struct
from collections.abc import Callable
from functools import lru_cache
from typing import Any

from ...values.errors import DecodeError
from . import special
from .envelope import MARK
from .raw_json import read_json
from .slots import Value
from .wire import (
    DELIMITED,
    FIRST,
    SECOND,
    TRUNCATED,
    read_text,
    read_varint,
    signed,
    sole_field,
    spans,
)

Values = dict[str, Any]
"""An object's `__dict__`."""
Reader = Callable[[bytes, int, int, int, list[Values]], Any]
"""Takes the input, a span of it, the depth, and the objects with unknown fields."""

_SHORT = 32
_KEY, _ITEM = FIRST[0], SECOND[0]


def value_reader(value: Value, model_reader: Callable[[type], Reader]) -> Reader:
    """For a list, it reads one item. For a map, it reads one key and its item."""
    parts = [value_reader(part, model_reader) for part in value.parts]
    match value.form:
        case "model":
            return model_reader(value.shape.cls)
        case "list":
            return parts[0]
        case "boxed":
            return _box_reader(parts[0], value.parts[0].wire_type)
        case "map":
            return _entry_reader(parts[0], value.parts[0])
        case "union":
            return _union_reader(value, parts)
        case form if form in special.READERS:
            return _remembering_reader(special.READERS[form])
        case form:
            return _PLAIN[form]


def _read_double(data: bytes, start: int, *_: object) -> float:
    number: float = struct.unpack_from("<d", data, start)[0]
    # JSON has 10 where the message has 10.0. Only a float can hold -0.
    is_whole = number.is_integer() and abs(number) < 2**53 and repr(number) != "-0.0"
    return int(number) if is_whole else number


def _read_any(data: bytes, start: int, stop: int, depth: int, _: object) -> Any:
    return read_json(sole_field(data, start, stop), depth)


def _read_watched(data: bytes, start: int, stop: int, depth: int, _: object) -> Any:
    """An envelope is left as bytes, for whoever knows the kinds to open."""
    raw = sole_field(data, start, stop)
    return raw if raw.startswith(MARK) else read_json(raw, depth)


_PLAIN: dict[str, Reader] = {
    "string": lambda data, start, stop, _, __: read_text(data[start:stop]),
    "bytes": lambda data, start, stop, _, __: data[start:stop],
    "int32": lambda data, start, _, __, ___: signed(read_varint(data, start)[0], 32),
    "int64": lambda data, start, _, __, ___: signed(read_varint(data, start)[0], 64),
    "boolean": lambda data, start, _, __, ___: read_varint(data, start)[0] != 0,
    "number": _read_double,
    "any": _read_any,
    "watched": _read_watched,
}


def _remembering_reader(parse: Callable[[bytes], Any]) -> Reader:
    """The same few quantities, ports and times recur all through a list."""
    recall = lru_cache(256)(parse)

    def read(data: bytes, start: int, stop: int, depth: int, _: object) -> Any:
        return (recall if stop - start < _SHORT else parse)(data[start:stop])

    return read


def _box_reader(read_item: Reader, wire_type: int) -> Reader:
    def read(data: bytes, start: int, stop: int, depth: int, kept: list[Values]) -> Any:
        found = spans(data, start, stop, wire_type)
        return [read_item(data, first, last, depth, kept) for _, first, last in found]

    return read


def _entry_reader(read_item: Reader, held: Value) -> Reader:
    wire_type = held.wire_type
    usual = _ITEM if wire_type == DELIMITED else None

    def read(data: bytes, start: int, stop: int, depth: int, kept: list[Values]) -> Any:
        key, item = b"", stop
        # Nearly every entry is a short key and then a short item.
        if (
            stop - start > 3
            and data[start] == _KEY
            and (middle := start + 2 + data[start + 1]) + 2 <= stop < start + 130
            and data[middle] == usual
            and middle + 2 + data[middle + 1] == stop
        ):
            key, item = data[start + 2 : middle], middle + 2
        else:
            for number, first, last in spans(data, start, stop, DELIMITED, wire_type):
                if number == 1:
                    key = data[first:last]
                else:
                    item, stop = first, last
            if item == stop and not usual:
                return read_text(key), held.shape.empty()
        name = read_text(key)
        try:
            return name, read_item(data, item, stop, depth, kept)
        except DecodeError as error:
            error.inside(name)
            raise

    return read


def _union_reader(union: Value, readers: list[Reader]) -> Reader:
    """A schema, or else a boolean or a list. As in Go, a list with items wins."""
    forms = [part.form for part in union.parts]
    wire_types = [part.wire_type for part in union.parts]

    def read(data: bytes, start: int, stop: int, depth: int, kept: list[Values]) -> Any:
        found: Values = {"list": []} if "list" in forms else {"boolean": False}
        for number, first, last in spans(data, start, stop, *wire_types):
            form, read_part = forms[number - 1], readers[number - 1]
            if form != "list":
                found[form] = read_part(data, first, last, depth, kept)
                continue
            try:
                found[form].append(read_part(data, first, last, depth + 1, kept))
            except DecodeError as error:
                error.inside(len(found[form]))
                raise
        if found.get("list"):
            return found["list"]
        return found.get("model", found.get("list", found.get("boolean")))

    return read


def read_packed(
    read_item: Reader, data: bytes, start: int, stop: int
) -> list[int | bool]:
    """Go never packs numbers, but other writers may."""
    items: list[int | bool] = []
    while start < stop:
        items.append(read_item(data, start, stop, 0, []))
        _, start = read_varint(data, start)
    if start > stop:
        raise DecodeError(TRUNCATED)
    return items
