"""Where each field of a class lies in its message, and in what form."""

from __future__ import annotations

from functools import cache, cached_property
from typing import NamedTuple

from ...values.schema import Node
from ..class_fields import Field
from ..class_schemas import schema_of
from ..shapes import Shape
from ..state import fields_of
from .wire import DELIMITED, FIXED64, VARINT

Numbers = tuple[int, ...]
"""A path of field numbers. All but the last are of messages that JSON flattens."""

Kept = tuple[tuple[Numbers, bytes], ...]
"""An object's unknown fields, by the path of the flattened message that had them.

Such a message that came empty is listed with no bytes, so that it is written back.
"""

IN_ENVELOPE = ("apiVersion", "kind")

_WIRE_TYPES = {"int32": VARINT, "int64": VARINT, "boolean": VARINT, "number": FIXED64}


class Value(NamedTuple):
    """How a value is encoded."""

    form: str
    """A type of the lock; `int32` or `int64`; `model`, `list`, `map` or `union`;
    `boxed` for a list in a message of its own; `watched` for an event's object."""
    shape: Shape
    parts: tuple[Value, ...] = ()
    """The item of a list or map, the list in a box, or a union's fields in order."""

    @property
    def wire_type(self) -> int:
        if self.form == "list":
            return self.parts[0].wire_type
        return _WIRE_TYPES.get(self.form, DELIMITED)


class Slot:
    def __init__(self, cls: type, field: Field, node: Node) -> None:
        self.field = field
        self.numbers: Numbers = tuple(node.protobuf_numbers)
        self._cls, self._node = cls, node

    @cached_property
    def value(self) -> Value:
        """Worked out on demand, since it may have to import the field's class."""
        value = _value(self._node, self.field.shape, self._node.protobuf_boxed)
        if value.form == "any" and is_watch_event(self._cls):
            return value._replace(form="watched")
        return value


@cache
def slots_of(cls: type) -> dict[str, Slot]:
    """By field name, in the order of their numbers. A field with none is left out."""
    nodes = schema_of(cls).fields
    slots = [
        Slot(cls, field, nodes[wire])
        for wire, field in fields_of(cls).by_wire.items()
        if wire in nodes and nodes[wire].protobuf_numbers
    ]
    return {slot.field.name: slot for slot in sorted(slots, key=lambda s: s.numbers)}


@cache
def why_no_message(cls: type) -> str:
    """Empty for a class that has a protobuf form."""
    node = schema_of(cls)
    if node.dialect != "built-in":
        cause = "only Kubernetes' built-in types have one"
    elif node.fields.keys() - IN_ENVELOPE and not slots_of(cls):
        cause = "this package was generated without a message for it"
    else:
        return ""
    return f"{cls.__name__} has no protobuf form: {cause}; use JSON"


def is_watch_event(cls: type) -> bool:
    return schema_of(cls).id == "meta.v1.WatchEvent"


def _value(node: Node, shape: Shape, boxed: bool = False) -> Value:
    if node.id:
        return Value("model", shape)
    if node.form == "map":
        return Value("map", shape, (_value(node.item, shape.parts[0], boxed),))
    if node.form == "list":
        items = Value("list", shape, (_value(node.item, shape.parts[0]),))
        return Value("boxed", shape, (items,)) if boxed else items
    if node.form == "union":
        schema, other = (_value(node.options[i], shape.parts[i]) for i in (0, 1))
        parts = (other, schema) if other.form == "boolean" else (schema, other)
        return Value("union", shape, parts)
    if node.form == "integer":
        return Value("int32" if node.format == "int32" else "int64", shape)
    return Value(node.form, shape)
