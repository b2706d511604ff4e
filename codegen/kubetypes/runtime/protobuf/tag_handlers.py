"""What the reader's loop does with each tag, and the cases too rare to be in it."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from ..model.message_extras import Json, Numbers, with_extras
from ..server.schema import Node
from .envelope import MARK
from .message_layout import WATCH_EVENT, integer_bits, wire_names, wire_type
from .value_readers import Reader, Seen, packed_reader, value_reader
from .wire import DELIMITED, VARINT, read_field, sole_field, wrong_wire_type

Step = tuple[str, str, int, Any]
"""An action, the wire name, a bit if a zero is no value, and what the action needs."""

TIMES = ("time", "micro-time")
NESTED = frozenset({"struct", "list", "map"})


def step_for(
    struct: Node, path: Numbers, tag: int, struct_reader: Callable[..., Reader]
) -> Step:
    """How to read the declared field at `path`."""
    names = wire_names(struct)
    wire, bit = names[path], 1 << [*names].index(path)
    if not wire:
        if tag & 7 != DELIMITED:
            raise wrong_wire_type(tag)
        return "flattened", "", bit, struct_reader(struct, path)
    field = struct.fields[wire]
    form, expected = field.form, wire_type(field, field.protobuf_boxed)
    read = value_reader(field, struct_reader, field.protobuf_boxed)
    if (form, expected, tag & 7) == ("list", VARINT, DELIMITED):
        return "rare", wire, 0, _adder(struct, wire, "packed", packed_reader(read))
    if tag & 7 != expected:
        raise wrong_wire_type(tag, wire)
    if form == "list" and field.protobuf_boxed:
        return "rare", wire, 0, _adder(struct, wire, "boxed", read)
    is_numbers = form == "number" or (form == "list" and expected != DELIMITED)
    if is_numbers or _carries_json(field):
        return "rare", wire, 0, _adder(struct, wire, form, read)
    has_bit = form in TIMES or (field.zero_is_unset and form not in NESTED)
    return form, wire, bit * has_bit, integer_bits(field) if form == "integer" else read


def _carries_json(field: Node) -> bool:
    held = field.item if field.form in ("list", "map") else field
    return held.form in ("any", "object")


def _adder(struct: Node, wire: str, form: str, read: Reader) -> Callable[..., Any]:
    """Adds a field to the JSON so far. Gives that, and where the field ends."""
    carries_json = _carries_json(struct.fields[wire])
    levels = 2 if form in NESTED else 1

    def add(data: bytes, at: int, end: int, depth: int, seen: Seen, found: Json) -> Any:
        _, start, stop = read_field(data, at, end)
        raw = sole_field(data[start:stop]) if struct.id == WATCH_EVENT else b""
        if raw.startswith(MARK):
            value: Any = raw  # An envelope, which is opened once its kind is known.
        else:
            value = read(data, start, stop, depth + levels, seen)
        if form == "map":
            found.setdefault(wire, {}).update([value])
        elif form not in ("list", "boxed", "packed"):
            found[wire] = value
        elif value or form != "packed":
            found.setdefault(wire, []).extend([value] if form == "list" else value)
        if carries_json:
            found = with_extras(found)
            found.keep("verbatim", wire, data[at:stop])
        return found, stop

    return add
