"""A struct's message to checked JSON. A nested one is read as a span of the input."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache, lru_cache
from typing import Any

from ..model.errors import MAX_DEPTH, TOO_DEEP, DecodeError
from ..model.state import NO_EXTRAS, Extras, Numbers
from ..server.schema import Node
from .message_layout import (
    WATCH_EVENT,
    Message,
    integer_bits,
    union_fields,
    wire_names,
    wire_type,
)
from .scalars import SCALARS, read_json
from .wire import (
    DELIMITED,
    FIRST,
    FIXED64,
    MARK,
    NOT_UTF8,
    SECOND,
    TRUNCATED,
    VARINT,
    read_field,
    read_text,
    read_varint,
    signed,
    sole_field,
    spans,
    wrong_wire_type,
)

Reader = Callable[[bytes, int, int, int], Any]
"""Takes the input, the start and end of a value in it, and the value's depth."""
Step = tuple[str, str, int, Any]
"""How to read one tag: an action, the field's wire name, its bit in `zeros` (0 if a
zero is a real value), and the reader or integer width that the action needs."""

_KEY, _ITEM = FIRST[0], SECOND[0]
_TIMES = ("time", "micro-time")
_NESTED = ("struct", "list", "map")


@cache
def struct_reader(struct: Node, *path: int) -> Callable[..., Message]:
    """A `Reader`, which may also be given the JSON to add to.

    `path` leads to a message that JSON flattens into the struct, or is empty.
    """
    names = wire_names(struct)
    # Filled as tags turn up, which keeps a first call cheap and allows cycles.
    steps: dict[int, Step] = {}

    @lru_cache(256)
    def extras_with(zeros: int) -> Extras:
        paths = (numbers for bit, numbers in enumerate(names) if zeros >> bit & 1)
        return Extras(frozenset(paths), {}, {})

    def read(data: bytes, at: int, end: int, depth: int, values: Any = None) -> Any:
        # A function call costs as much as reading a field, so common cases are inlined.
        if depth >= MAX_DEPTH:
            raise DecodeError(TOO_DEEP)
        if values is None:
            values = Message()
            values.extras = NO_EXTRAS
        zeros, action, wire = 0, "", ""
        try:
            while at < end:
                tag = data[at]
                if tag < 128:
                    start = at + 2
                else:
                    wire = ""
                    if data[at + 1] < 128:
                        tag, start = tag + (data[at + 1] - 1) * 128, at + 3
                    else:
                        tag, start = read_varint(data, at)
                        start += 1
                try:
                    action, wire, bit, part = steps[tag]
                except KeyError:
                    wire = ""
                    if (numbers := (*path, tag >> 3)) in names:
                        steps[tag] = _step_for(struct, numbers, tag)
                    else:
                        start, at = at, read_field(data, at, end)[2]
                        values.keep("unknown", path, data[start:at])
                    continue
                number = data[start - 1]  # A size, or else the value itself.
                if number > 127 and tag & 7 != FIXED64:
                    if data[start] < 128:
                        number += (data[start] - 1) * 128
                        start += 1
                    else:
                        number, start = read_varint(data, start - 1)
                        if action == "integer":
                            number = signed(number, part)

                if not number and bit:
                    at = start
                    zeros |= bit
                    # In JSON a zero time is null, except `creationTimestamp`.
                    if action in _TIMES and wire != "creationTimestamp":
                        values[wire] = None
                    elif wire in values:
                        del values[wire]
                elif action == "string":
                    at = start + number
                    values[wire] = data[start:at].decode()
                elif action == "integer":
                    at = start
                    values[wire] = number
                elif action == "boolean":
                    at = start
                    values[wire] = number != 0
                elif action == "rare":
                    at = part(data, at, end, depth, values)
                elif (at := start + number) > end:
                    break
                elif action == "struct":  # One that comes in two parts is merged.
                    values[wire] = part(data, start, at, depth + 1, values.get(wire))
                elif action == "list":
                    item = part(data, start, at, depth + 2)
                    values.setdefault(wire, []).append(item)
                elif action == "map":
                    key, item = part(data, start, at, depth + 2)
                    values.setdefault(wire, {})[key] = item
                elif action == "flattened":
                    part(data, start, at, depth, values)
                else:
                    values[wire] = part(data, start, at, depth + 1)
            if at > end:
                raise DecodeError(TRUNCATED)
        except DecodeError as found:
            error = found
        except (IndexError, UnicodeDecodeError) as found:
            is_cut = at > end or isinstance(found, IndexError)
            error = DecodeError(TRUNCATED if is_cut else NOT_UTF8)
        else:
            if zeros and (kept := values.extras) is not NO_EXTRAS:
                both = kept.zeros | extras_with(zeros).zeros
                values.extras = Extras(both, kept.unknown, kept.verbatim)
            elif zeros:
                values.extras = extras_with(zeros)
            return values
        if wire:
            if action == "list":
                error.inside(len(values.get(wire, ())))
            error.inside(wire)
        raise error

    return read


def _step_for(struct: Node, path: Numbers, tag: int) -> Step:
    """How to read the declared field at `path`."""
    names = wire_names(struct)
    wire, bit = names[path], 1 << [*names].index(path)
    if not wire:
        if tag & 7 != DELIMITED:
            raise wrong_wire_type(tag)
        return "flattened", "", bit, struct_reader(struct, *path)
    field = struct.fields[wire]
    form, expected = field.form, wire_type(field, field.protobuf_boxed)
    read = _value_reader(field, field.protobuf_boxed)
    if (form, expected, tag & 7) == ("list", VARINT, DELIMITED):
        return "rare", wire, 0, _adder(struct, wire, "packed", _packed_reader(read))
    if tag & 7 != expected:
        raise wrong_wire_type(tag, wire)
    if form == "list" and field.protobuf_boxed:
        return "rare", wire, 0, _adder(struct, wire, "boxed", read)
    is_numbers = form == "number" or (form == "list" and expected != DELIMITED)
    if is_numbers or _carries_json(field):
        return "rare", wire, 0, _adder(struct, wire, form, read)
    has_bit = form in _TIMES or (field.zero_is_unset and form not in _NESTED)
    return form, wire, bit * has_bit, integer_bits(field) if form == "integer" else read


def _carries_json(field: Node) -> bool:
    held = field.item if field.form in ("list", "map") else field
    return held.form in ("any", "object")


def _adder(struct: Node, wire: str, form: str, read: Reader) -> Callable[..., Any]:
    """Adds a field that is too rare for the loop to know. Gives where it ends."""
    carries_json = _carries_json(struct.fields[wire])
    levels = 2 if form in _NESTED else 1

    def add(data: bytes, at: int, end: int, depth: int, found: Message) -> int:
        _, start, stop = read_field(data, at, end)
        raw = sole_field(data[start:stop]) if struct.id == WATCH_EVENT else b""
        if raw.startswith(MARK):
            value: Any = raw  # An envelope, which is opened once its kind is known.
        else:
            value = read(data, start, stop, depth + levels)
        if form == "map":
            found.setdefault(wire, {}).update([value])
        elif form not in ("list", "boxed", "packed"):
            found[wire] = value
        elif value or form != "packed":
            found.setdefault(wire, []).extend([value] if form == "list" else value)
        if carries_json:
            found.keep("verbatim", wire, data[at:stop])
        return stop

    return add


def _value_reader(node: Node, is_boxed: bool = False) -> Reader:
    """For a list, it reads one item. For a map, it reads one key and its item."""
    match node.form:
        case "struct":
            return struct_reader(node.struct)
        case "list":
            read_item = _value_reader(node.item)
            return _box_reader(read_item, wire_type(node)) if is_boxed else read_item
        case "map":
            read_item = _value_reader(node.item, is_boxed)
            return _entry_reader(read_item, wire_type(node.item, is_boxed))
        case "union":
            return _union_reader(union_fields(node))
        case "any" | "object":
            return lambda data, start, stop, depth: read_json(data[start:stop], depth)
        case "integer":
            bits = integer_bits(node)
            return lambda data, at, _, __: signed(read_varint(data, at)[0], bits)
        case form:
            read = SCALARS[form][0]
            return lambda data, start, stop, _: read(data[start:stop])


def _packed_reader(read_item: Reader) -> Reader:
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


def _union_reader(parts: tuple[Node, Node]) -> Reader:
    """A schema, or else a boolean or a list. As in Go, a list with items wins."""
    forms, wire_types = [part.form for part in parts], [*map(wire_type, parts)]
    readers = [*map(_value_reader, parts)]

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
