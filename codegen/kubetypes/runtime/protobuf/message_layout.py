"""Where a struct's fields lie in its message, and what each looks like on the wire."""

from __future__ import annotations

from functools import cache
from typing import Any

from ..model.errors import CodecError
from ..model.state import Extras, Numbers
from ..server.class_schemas import schema_of
from ..server.schema import Node
from .wire import DELIMITED, FIXED64, VARINT

IN_ENVELOPE = ("apiVersion", "kind")
WATCH_EVENT = "meta.v1.WatchEvent"

_WIRE_TYPES = {"integer": VARINT, "boolean": VARINT, "number": FIXED64}


class Message(dict[str, Any]):
    """A struct's JSON, as read. Any copy that is handed out is a plain dict."""

    __slots__ = ("extras",)
    extras: Extras

    def keep(self, where: str, key: object, raw: bytes) -> None:
        """Appends to `unknown` or `verbatim` in place, so reading takes linear time."""
        kept: Any = getattr(self.extras, where) or {}  # An empty one may be shared.
        kept.setdefault(key, bytearray()).extend(raw)
        self.extras = Extras(**vars(self.extras) | {where: kept})

    def __eq__(self, other: object) -> bool:
        theirs = other.extras.unknown if isinstance(other, Message) else {}
        return self.extras.unknown == theirs and super().__eq__(other)


@cache
def message_of(cls: type, error: type[CodecError]) -> Node:
    """The struct of a class that has a protobuf form. Any other raises `error`."""
    struct = schema_of(cls)
    if struct.dialect != "built-in":
        cause = "only Kubernetes' built-in types have one"
    elif struct.fields.keys() - IN_ENVELOPE and not wire_names(struct):
        cause = "this package was generated without a message for it"
    else:
        return struct
    raise error(f"{cls.__name__} has no protobuf form: {cause}; use JSON")


@cache
def wire_names(struct: Node) -> dict[Numbers, str]:
    """In the order of their numbers. A message that JSON flattens has the name `""`."""
    names: dict[Numbers, str] = {}
    for wire, field in struct.fields.items():
        if path := tuple(field.protobuf_numbers):
            names |= {path[:size]: "" for size in range(1, len(path))} | {path: wire}
    return dict(sorted(names.items()))


def wire_type(node: Node, is_boxed: bool = False) -> int:
    """A list has that of its items, unless it is boxed in a message of its own."""
    if node.form == "list" and not is_boxed:
        return wire_type(node.item)
    return _WIRE_TYPES.get(node.form, DELIMITED)


def integer_bits(node: Node) -> int:
    return 32 if node.format == "int32" else 64


def union_fields(union: Node) -> tuple[Node, Node]:
    """Fields 1 and 2 of its message: a boolean and a schema, or a schema and a list."""
    schema, other = union.options
    return (other, schema) if other.form == "boolean" else (schema, other)
