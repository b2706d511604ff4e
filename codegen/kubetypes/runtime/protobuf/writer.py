"""Objects to messages, laid out as Go does: fields by number, map entries by key."""

# pyright: reportPrivateUsage=false

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from functools import cache, lru_cache, partial
from typing import Any, cast

from ..model.encode import CONTAINS_ITSELF, as_written, no_such_field
from ..model.errors import CodecError, DecodeError, EncodeError
from ..model.reading import plain_key
from ..model.resource import Resource
from ..model.scalars import read_bytes
from ..model.state import (
    NO_EXTRAS,
    Extras,
    Numbers,
    Stateful,
    entries,
    extras_of,
    misspelt,
    untouched_json,
)
from ..server.schema import Node
from .message_layout import (
    IN_ENVELOPE,
    WATCH_EVENT,
    Message,
    integer_bits,
    message_of,
    union_fields,
    wire_names,
    wire_type,
)
from .reader import read_struct
from .scalars import SCALARS, write_json
from .wire import (
    DELIMITED,
    FIRST,
    FOURTH,
    MARK,
    ONE_BYTE,
    SECOND,
    THIRD,
    delimited,
    read_field,
    tag_bytes,
    unexpected,
    varint,
    write_integer,
    write_text,
)

Writer = Callable[[Any], bytes]
Step = tuple[int, Writer]
"""A field's place among the message's pieces, and its writer."""

_ZEROS = {"quantity": "0", "int-or-string": 0, "number": 0}
"""Go writes any other zero as an empty message, or as the varint 0."""
_TAIL = delimited(THIRD, b"") + delimited(FOURTH, b"")
"""Go writes an envelope's encoding and content type even though they are empty."""


def write_message(instance: object) -> bytes:
    if not isinstance(instance, Stateful):
        raise unexpected(instance, "an object of a generated class")
    cls: type = type(instance)
    try:
        return _struct_writer(message_of(cls, EncodeError))(instance)
    except RecursionError:
        raise EncodeError(CONTAINS_ITSELF) from None
    except DecodeError as error:  # Text that stands for a time or for bytes.
        raise EncodeError(error.reason, *error.steps) from None


def write_enveloped(instance: object) -> bytes:
    message = write_message(instance)
    if not isinstance(instance, Resource):
        name = type(instance).__name__
        raise EncodeError(f"{name} is not a kind, so it has no envelope; use encode")
    kind = cast(Any, instance)
    named = kind._identified({"apiVersion": getattr(kind, "api_version", "")})
    identity = delimited(FIRST, write_text(named["apiVersion"]))
    identity += delimited(SECOND, write_text(named.get("kind", "")))
    return MARK + delimited(FIRST, identity) + delimited(SECOND, message) + _TAIL


@cache
def _struct_writer(struct: Node) -> Writer:
    return _StructWriter(struct).write


class _StructWriter:
    """Writes an object of one struct, or the JSON that stands for one."""

    def __init__(self, struct: Node) -> None:
        self.struct, self.name = struct, struct.id.rpartition(".")[2]
        self.ranks = {path: rank for rank, path in enumerate(wire_names(struct))}
        self.messages: dict[Numbers, list[Numbers]] = {(): []}
        """The fields of its own message, and of each that JSON flattens."""
        for path in self.ranks:
            self.messages.setdefault(path[:-1], []).append(path)
        self.blank = lru_cache(256)(self._blank)
        # Filled as fields turn up, which keeps a first call cheap and allows cycles.
        self.for_json: dict[str, Step] = {}
        self.for_objects: dict[str, Step] = {}
        self.classes: set[type] = set()

    def write(self, value: Any) -> bytes:
        cls: type = value.__class__
        if cls is Message or cls is dict:
            extras = NO_EXTRAS if cls is dict else value.extras
            values, steps = value, self.for_json
        elif cls not in self.classes:
            return self._write_first_of_class(value)
        elif (source := untouched_json(value)) is not None:
            return self.write(source)
        else:
            for name in misspelt(value):
                raise no_such_field(value, name)
            values, extras, steps = entries(value), extras_of(value), self.for_objects

        pieces = self.blank(extras.zeros).copy()
        for wire, item in values.items():
            rank, write_field = steps.get(wire) or self._learn(steps, wire)
            if item is not None or self._writes_null(wire):
                try:
                    pieces[rank] = write_field(item)
                except CodecError as error:
                    error.inside(wire)
                    raise
        if extras.verbatim:
            self._respell(pieces, extras)
        if len(self.messages) == 1 and not extras.unknown:
            return b"".join(pieces)
        return self._nested(pieces, extras)

    def _write_first_of_class(self, value: Any) -> bytes:
        cls = value.__class__
        if isinstance(value, Mapping):
            return self.write({**value})
        if not isinstance(value, Stateful) or (
            message_of(cls, EncodeError).id != self.struct.id
        ):
            raise unexpected(value, self.name)
        self.classes.add(cls)
        return self.write(value)

    def _blank(self, zeros: frozenset[Numbers]) -> list[bytes]:
        """A piece for each field, and a last one for those that have no number."""
        pieces = [b""] * (len(self.ranks) + 1)
        for path in zeros & self.ranks.keys():
            field = self.struct.fields.get(wire_names(self.struct)[path])
            tag = tag_bytes(path[-1], wire_type(field) if field else DELIMITED)
            pieces[self.ranks[path]] = tag + b"\0"
        return pieces

    def _learn(self, steps: dict[str, Step], wire: Any) -> Step:
        field = self.struct.fields.get(wire)
        if field is None:
            reason = f"{self.name} has no such field, so it has no protobuf number"
            raise EncodeError(f"{reason}; remove it, or use JSON", str(wire))
        if not field.protobuf_numbers:
            return steps.setdefault(wire, (-1, partial(self._unnumbered, wire)))
        path = tuple(field.protobuf_numbers)
        write = _field_writer(
            path[-1], field, steps is self.for_json, field.protobuf_boxed
        )
        if (self.struct.id, wire) == (WATCH_EVENT, "object"):
            write = partial(_write_watched, tag_bytes(path[-1]), write)
        return steps.setdefault(wire, (self.ranks[path], write))

    def _writes_null(self, wire: str) -> bool:
        """Most times are pointers in Go, where an empty message would be the year 1."""
        is_by_value = wire == "creationTimestamp" or self.name.endswith("Condition")
        return is_by_value and self.struct.fields[wire].form == "time"

    def _unnumbered(self, wire: str, value: object) -> bytes:
        """Only an `apiVersion` and `kind` that the class implies may go unwritten."""
        kind = self.struct.kind
        if kind is None or wire not in IN_ENVELOPE:
            reason = "this package has no protobuf number for the field"
            raise EncodeError(f"{reason}; unset it, or use JSON")
        implied = kind.name if wire == "kind" else kind.api_version
        if value and value != implied and (wire == "kind" or not kind.in_every_group):
            raise EncodeError(f"expected {implied!r}, got {value!r}")
        return b""

    def _respell(self, pieces: list[bytes], extras: Extras) -> None:
        """The server compares a ControllerRevision's data as bytes, not as JSON."""
        for wire, kept in extras.verbatim.items():
            rank, write = self.for_json.get(wire) or self._learn(self.for_json, wire)
            if pieces[rank] != (theirs := bytes(kept)):
                path = tuple(self.struct.fields[wire].protobuf_numbers[:-1])
                was = read_struct(self.struct, theirs, path)[wire]
                if pieces[rank] == (b"" if was is None else write(was)):
                    pieces[rank] = theirs

    def _nested(self, pieces: list[bytes], extras: Extras) -> bytes:
        """Nests the messages that JSON flattens again, the innermost first."""
        body = b""
        for path, members in reversed(self.messages.items()):
            fields = [pieces[self.ranks[member]] for member in members]
            if path in extras.unknown:
                fields = [*_interleaved(members, fields, bytes(extras.unknown[path]))]
            if (body := b"".join(fields)) and path:
                pieces[self.ranks[path]] = delimited(tag_bytes(path[-1]), body)
        return body


def _write_watched(tag: bytes, as_json: Writer, value: object) -> bytes:
    """As a server does, this puts an event's object in an envelope."""
    if not isinstance(value, Resource):
        return as_json(value)
    return delimited(tag, delimited(FIRST, write_enveloped(cast(Any, value))))


def _interleaved(
    paths: list[Numbers], fields: list[bytes], unknown: bytes
) -> Iterator[bytes]:
    """Puts unknown fields back among the known ones, in the order they came in."""
    start = stop = 0
    for path, field in zip(paths, fields, strict=True):
        while stop < len(unknown):
            tag, _, after = read_field(unknown, stop, len(unknown))
            if tag >> 3 > path[-1]:
                break
            stop = after
        yield unknown[start:stop] + field
        start = stop
    yield unknown[start:]


def _field_writer(
    number: int, node: Node, is_json: bool, is_boxed: bool = False
) -> Writer:
    """Writes a value with its tag. A list or map gives a field for each item.

    `is_json` is for values in wire form, where bytes may be base64 text.
    """
    if node.form == "list" and not is_boxed:
        return _list_writer(_field_writer(number, node.item, is_json))
    tag = tag_bytes(number, wire_type(node, is_boxed))
    if node.form == "map":
        return _map_writer(tag, _field_writer(2, node.item, is_json, is_boxed))
    if node.form == "string":
        return _text_writer(tag)
    write = _body_writer(node, is_json)
    zero = write(_ZEROS[node.form]) if node.form in _ZEROS else b""
    # The server stores a null item or map value as its zero.
    if wire_type(node, is_boxed) != DELIMITED:
        return lambda v: tag + ((zero or b"\0") if v is None else write(v))
    return _delimited_writer(tag, write, zero)


def _body_writer(node: Node, is_json: bool) -> Writer:
    match node.form:
        case "struct":
            return _struct_writer(node.struct)
        case "list":
            return _field_writer(1, node, is_json)
        case "union":
            return _union_writer(*union_fields(node), is_json)
        case "any" | "object":
            return write_json
        case "integer":
            bits = integer_bits(node)
            return lambda value: write_integer(value, bits)
        case "bytes" if is_json:
            write = SCALARS["bytes"][1]
            return lambda v: write(read_bytes(v) if isinstance(v, str) else v)
        case form:
            return SCALARS[form][1]


def _union_writer(one: Node, other: Node, is_json: bool) -> Writer:
    first, second = _field_writer(1, one, is_json), _field_writer(2, other, is_json)
    if one.form == "boolean":
        allowed = first(True)  # A schema for additional properties also allows them.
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
        for given, item in cast("Mapping[object, Any]", entries).items():
            key = given if type(given) is str else as_written(plain_key, given)
            try:
                pieces[key] = delimited(tag, write_key(key) + write_item(item))
            except CodecError as error:
                error.inside(key)
                raise
        # UTF-8, by which Go sorts, keeps the order of code points.
        return b"".join([pieces[key] for key in sorted(pieces)])

    return write
