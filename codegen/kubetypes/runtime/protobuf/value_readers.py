"""Readers of the JSON value in one field, for all that is not a struct."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from ..model.errors import DecodeError
from ..server.schema import Node
from .message_layout import integer_bits, union_fields, wire_type
from .scalars import SCALARS, read_json
from .wire import (
    DELIMITED,
    FIRST,
    SECOND,
    TRUNCATED,
    VARINT,
    read_text,
    read_varint,
    signed,
    spans,
)

Reader = Callable[[bytes, int, int, int], Any]
"""Takes the input, the start and end of a value in it, and the value's depth."""

_KEY, _ITEM = FIRST[0], SECOND[0]


def value_reader(
    node: Node, struct_reader: Callable[[Node], Reader], is_boxed: bool = False
) -> Reader:
    """For a list, it reads one item. For a map, it reads one key and its item."""
    match node.form:
        case "struct":
            return struct_reader(node.struct)
        case "list":
            read_item = value_reader(node.item, struct_reader)
            return _box_reader(read_item, wire_type(node)) if is_boxed else read_item
        case "map":
            read_item = value_reader(node.item, struct_reader, is_boxed)
            return _entry_reader(read_item, wire_type(node.item, is_boxed))
        case "union":
            parts = union_fields(node)
            return _union_reader(parts, [value_reader(p, struct_reader) for p in parts])
        case "any" | "object":
            return lambda data, start, stop, depth: read_json(data[start:stop], depth)
        case "integer":
            bits = integer_bits(node)
            return lambda data, at, _, __: signed(read_varint(data, at)[0], bits)
        case form:
            read = SCALARS[form][0]
            return lambda data, start, stop, _: read(data[start:stop])


def packed_reader(read_item: Reader) -> Reader:
    """Go never packs numbers, but other writers may."""

    def read(data: bytes, start: int, stop: int, depth: int) -> Any:
        items: list[Any] = []
        while start < stop:
            items.append(read_item(data, start, stop, depth))
            _, start = read_varint(data, start)
        if start > stop:
            raise DecodeError(TRUNCATED)
        return items

    return read


def _box_reader(read_item: Reader, item_type: int) -> Reader:
    def read(data: bytes, start: int, stop: int, depth: int) -> Any:
        found = spans(data, start, stop, item_type)
        return [read_item(data, first, end, depth + 1) for _, first, end in found]

    return read


def _entry_reader(read_item: Reader, item_type: int) -> Reader:
    usual = _ITEM if item_type == DELIMITED else None
    zero = b"" if usual else bytes(1 if item_type == VARINT else 8)

    def read(data: bytes, start: int, stop: int, depth: int) -> Any:
        # Nearly every entry is a short key and then a short item.
        if (
            stop - start > 3
            and data[start] == _KEY
            and (middle := start + 2 + data[start + 1]) + 2 <= stop < start + 130
            and data[middle] == usual
            and middle + 2 + data[middle + 1] == stop
        ):
            key, item = data[start + 2 : middle], (data, middle + 2, stop)
        else:
            key, item = b"", (zero, 0, len(zero))
            for number, first, end in spans(data, start, stop, DELIMITED, item_type):
                if number == 1:
                    key = data[first:end]
                else:
                    item = data, first, end
        name = read_text(key)
        try:
            return name, read_item(item[0], item[1], item[2], depth)
        except DecodeError as error:
            error.inside(name)
            raise

    return read


def _union_reader(parts: tuple[Node, Node], readers: list[Reader]) -> Reader:
    """A schema, or else a boolean or a list. As in Go, a list with items wins."""
    forms, wire_types = [part.form for part in parts], [*map(wire_type, parts)]

    def read(data: bytes, start: int, stop: int, depth: int) -> Any:
        found: dict[str, Any] = {"list": []} if "list" in forms else {"boolean": False}
        for number, first, end in spans(data, start, stop, *wire_types):
            form, read_part = forms[number - 1], readers[number - 1]
            if form != "list":
                found[form] = read_part(data, first, end, depth)
                continue
            try:
                found[form].append(read_part(data, first, end, depth + 1))
            except DecodeError as error:
                error.inside(len(found[form]))
                raise
        if found.get("list"):
            return found["list"]
        return found.get("struct", found.get("list", found.get("boolean")))

    return read
