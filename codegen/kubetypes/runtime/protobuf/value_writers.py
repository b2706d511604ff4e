"""Writers of one field, for all that is not a struct."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any, cast

from ..model.errors import CodecError, EncodeError
from ..model.scalars import read_bytes
from ..server.schema import Node
from .message_layout import integer_bits, union_fields, wire_type
from .raw_json import write_json
from .scalars import SCALARS
from .wire import (
    DELIMITED,
    FIRST,
    ONE_BYTE,
    delimited,
    tag_bytes,
    unexpected,
    varint,
    write_integer,
    write_text,
)

Writer = Callable[[Any], bytes]

_ZEROS = {"quantity": "0", "int-or-string": 0, "number": 0}
"""Go writes any other zero as an empty message, or as the varint 0."""


class FieldWriters:
    """`is_json` is for values in wire form, where bytes may be base64 text."""

    def __init__(self, struct_writer: Callable[[Node], Writer], is_json: bool) -> None:
        self._struct_writer, self._is_json = struct_writer, is_json

    def field(self, number: int, node: Node, is_boxed: bool = False) -> Writer:
        """Writes a value with its tag. A list or map gives a field for each item."""
        if node.form == "list" and not is_boxed:
            return _list_writer(self.field(number, node.item))
        tag = tag_bytes(number, wire_type(node, is_boxed))
        if node.form == "map":
            return _map_writer(tag, self.field(2, node.item, is_boxed))
        if node.form == "string":
            return _text_writer(tag)
        write = self._body(node)
        zero = write(_ZEROS[node.form]) if node.form in _ZEROS else b""
        # The server stores a null item or map value as its zero.
        if wire_type(node, is_boxed) != DELIMITED:
            return lambda v: tag + ((zero or b"\0") if v is None else write(v))
        return _delimited_writer(tag, write, zero)

    def _body(self, node: Node) -> Writer:
        match node.form:
            case "struct":
                return self._struct_writer(node.struct)
            case "list":
                return self.field(1, node)
            case "union":
                return self._union(*union_fields(node))
            case "any" | "object":
                return write_json
            case "integer":
                bits = integer_bits(node)
                return lambda value: write_integer(value, bits)
            case "bytes" if self._is_json:
                write = SCALARS["bytes"][1]
                return lambda v: write(read_bytes(v) if isinstance(v, str) else v)
            case form:
                return SCALARS[form][1]

    def _union(self, one: Node, other: Node) -> Writer:
        first, second = self.field(1, one), self.field(2, other)
        if one.form == "boolean":
            # A schema for additional properties also allows them.
            allowed = first(True)
            return lambda v: first(v) if isinstance(v, bool) else allowed + second(v)
        return lambda v: second(v) if isinstance(v, list | tuple) else first(v)


def _delimited_writer(tag: bytes, write_body: Writer, zero: bytes) -> Writer:
    def write(value: Any) -> bytes:
        body = zero if value is None else write_body(value)
        size = len(body)  # This is `delimited`, without the cost of calling it.
        return tag + (ONE_BYTE[size] if size < 128 else varint(size)) + body

    return write


def _text_writer(tag: bytes) -> Writer:
    """Most fields are text, so this makes no further call for one."""

    def write(text: Any) -> bytes:
        if type(text) is str and (size := len(text)) < 128 and text.isascii():
            return tag + ONE_BYTE[size] + text.encode()
        return delimited(tag, b"" if text is None else write_text(text))

    return write


def _list_writer(write_item: Writer) -> Writer:
    def write(items: Any) -> bytes:
        if type(items) is not list and not isinstance(items, list | tuple):
            raise unexpected(items, "a list")
        pieces: list[bytes] = []
        try:
            for item in cast("list[Any]", items):
                pieces.append(write_item(item))
        except CodecError as error:
            error.inside(len(pieces))
            raise
        return b"".join(pieces)

    return write


def _map_writer(tag: bytes, write_item: Writer) -> Writer:
    write_key = _text_writer(FIRST)

    def write(entries: Any) -> bytes:
        if type(entries) is not dict and not isinstance(entries, Mapping):
            raise unexpected(entries, "a dict")
        pieces: dict[str, bytes] = {}
        for key, item in cast("Mapping[object, Any]", entries).items():
            if not isinstance(key, str):
                raise EncodeError(f"the key {key!r} is not a string")
            try:
                pieces[key] = delimited(tag, write_key(key) + write_item(item))
            except CodecError as error:
                error.inside(key)
                raise
        # UTF-8, by which Go sorts, keeps the order of code points.
        return b"".join([pieces[key] for key in sorted(pieces)])

    return write
