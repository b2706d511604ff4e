"""A struct's message to checked JSON. Nested messages are read as spans of the input.

In a large input, equal small messages are read once, so parts of the result are shared.
"""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from functools import cache, lru_cache
from typing import Any

from ..model.errors import MAX_DEPTH, TOO_DEEP, DecodeError
from ..model.message_extras import Extras, Json, JsonWithExtras, Numbers, with_extras
from ..server.schema import Node
from .message_layout import wire_names
from .tag_handlers import NESTED, TIMES, Step, step_for
from .value_readers import Seen
from .wire import FIXED64, NOT_UTF8, TRUNCATED, read_field, read_varint, signed

_MAX_SHARED_BYTES = 1024
_LARGE_INPUT = 16 * 1024


class _SplitMessage(Exception):
    """A message came in two parts, to be merged. The first may be shared by now."""


def read_fields(struct: Node, data: bytes, values: Json, path: Numbers = ()) -> Json:
    """`values`, with the fields of the struct's message, or of the one at `path`."""
    read = _reader(struct, path) if path else _reader(struct)
    if len(data) >= _LARGE_INPUT:
        with suppress(_SplitMessage):
            return read(data, 0, len(data), 0, {}, values.copy())
    return read(data, 0, len(data), 0, None, values)


@cache
def _reader(struct: Node, path: Numbers = ()) -> Callable[..., Json]:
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

    def read(
        data: bytes, at: int, end: int, depth: int, seen: Seen, values: Any = None
    ) -> Any:
        # A function call costs as much as reading a field, so common cases are inlined.
        if depth >= MAX_DEPTH:
            raise DecodeError(TOO_DEEP)
        if values is None:
            values = {}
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
                        steps[tag] = step_for(struct, numbers, tag, _reader)
                    else:
                        start, at = at, read_field(data, at, end)[2]
                        values = with_extras(values)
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
                    if action in TIMES:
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
                    values, at = part(data, at, end, depth, seen, values)
                elif (at := start + number) > end:
                    break
                elif action in NESTED:
                    inner = depth + (1 if action == "struct" else 2)
                    if action == "struct" and wire in values:
                        if seen is not None:
                            raise _SplitMessage
                        item = part(data, start, at, inner, seen, values[wire])
                    elif seen is None or number > _MAX_SHARED_BYTES:
                        item = part(data, start, at, inner, seen)
                    else:
                        body = data[start:at]
                        if (item := seen.get(key := (part, inner, body))) is None:
                            item = seen[key] = part(body, 0, number, inner, seen)
                    if action == "struct":
                        values[wire] = item
                    elif action == "list":
                        values.setdefault(wire, []).append(item)
                    else:
                        values.setdefault(wire, {})[item[0]] = item[1]
                elif action == "flattened":
                    values = part(data, start, at, depth, seen, values)
                else:
                    values[wire] = part(data, start, at, depth + 1, seen)
            if at > end:
                raise DecodeError(TRUNCATED)
        except DecodeError as found:
            error = found
        except (IndexError, UnicodeDecodeError) as found:
            is_cut = at > end or isinstance(found, IndexError)
            error = DecodeError(TRUNCATED if is_cut else NOT_UTF8)
        else:
            if zeros and values.__class__ is dict:
                values = JsonWithExtras(values)
                values.extras = extras_with(zeros)
            elif zeros:
                both = values.extras.zeros | extras_with(zeros).zeros
                values.extras = values.extras.replaced(zeros=both)
            return values
        if wire:
            if action == "list":
                error.inside(len(values.get(wire, ())))
            error.inside(wire)
        raise error

    return read
