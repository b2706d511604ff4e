"""Objects to messages, laid out as Go does: fields by number, map entries by key."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from functools import cache, lru_cache, partial
from typing import Any, cast

from ..model.building import copy_checked
from ..model.encode import CONTAINS_ITSELF, no_such_field
from ..model.errors import CodecError, DecodeError, EncodeError
from ..model.message_extras import NO_EXTRAS, Extras, JsonWithExtras, Numbers
from ..model.resource import Resource
from ..model.state import (
    Stateful,
    entries,
    extras_of,
    fields_of,
    held_values,
    misspelt,
    untouched_json,
)
from ..server.schema import Node
from .envelope import seal
from .message_layout import IN_ENVELOPE, WATCH_EVENT, message_of, wire_names, wire_type
from .reader import read_struct
from .value_writers import FieldWriters, Writer
from .wire import DELIMITED, FIRST, delimited, read_field, tag_bytes, unexpected

Step = tuple[str, int, Writer]
"""A field's wire name, its place among the message's pieces, and its writer."""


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
    return seal(cast(Any, instance), message)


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
        self.for_entries: dict[str, Step] = {}
        self.by_class: dict[type, tuple[frozenset[str], dict[str, Step]]] = {}

    def write(self, value: Any) -> bytes:
        cls: type = value.__class__
        if cls is dict or cls is JsonWithExtras:
            extras = NO_EXTRAS if cls is dict else value.extras
            values, steps, nulls = value, self.for_json, None
        elif cls not in self.by_class:
            return self._write_first_of_class(value)
        else:
            names, steps = self.by_class[cls]
            values, nulls, extras = held_values(value)
            if not names.issuperset(values):
                if (source := untouched_json(value)) is not None:
                    return self.write(source)
                for name in misspelt(value):
                    raise no_such_field(value, name)
                values, extras = entries(value), extras_of(value)
                steps, nulls = self.for_entries, None

        pieces = self.blank(extras.zeros).copy()
        for key, item in values.items():
            if item is not None:
                wire, rank, write_field = steps.get(key) or self._learn(steps, cls, key)
                try:
                    pieces[rank] = write_field(item)
                except CodecError as error:
                    error.inside(wire)
                    raise
            elif nulls is None:
                self._write_null(pieces, steps.get(key) or self._learn(steps, cls, key))
        for key in nulls or ():
            self._write_null(pieces, steps.get(key) or self._learn(steps, cls, key))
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
        self.by_class.setdefault(cls, (fields_of(cls).names, {}))
        return self.write(value)

    def _blank(self, zeros: frozenset[Numbers]) -> list[bytes]:
        """A piece for each field, and a last one for those that have no number."""
        pieces = [b""] * (len(self.ranks) + 1)
        for path in zeros & self.ranks.keys():
            field = self.struct.fields.get(wire_names(self.struct)[path])
            tag = tag_bytes(path[-1], wire_type(field) if field else DELIMITED)
            pieces[self.ranks[path]] = tag + b"\0"
        return pieces

    def _learn(self, steps: dict[str, Step], cls: type, key: Any) -> Step:
        is_name = steps is not self.for_json and steps is not self.for_entries
        wire = fields_of(cls).wires[key] if is_name else key
        field = self.struct.fields.get(wire)
        if field is None:
            reason = f"{self.name} has no such field, so it has no protobuf number"
            raise EncodeError(f"{reason}; remove it, or use JSON", str(wire))
        if not field.protobuf_numbers:
            return steps.setdefault(key, (wire, -1, partial(self._unnumbered, wire)))
        path = tuple(field.protobuf_numbers)
        writers = FieldWriters(_struct_writer, is_json=steps is self.for_json)
        write = writers.field(path[-1], field, field.protobuf_boxed)
        if (self.struct.id, wire) == (WATCH_EVENT, "object"):
            write = partial(_write_watched, tag_bytes(path[-1]), write)
        return steps.setdefault(key, (wire, self.ranks[path], write))

    def _write_null(self, pieces: list[bytes], step: Step) -> None:
        """Most times are pointers in Go, where an empty message would be the year 1."""
        wire, rank, write_field = step
        is_never_pointer = wire == "creationTimestamp" or self.name.endswith(
            "Condition"
        )
        if is_never_pointer and self.struct.fields[wire].form == "time":
            pieces[rank] = write_field(None)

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
            _, rank, write = self.for_json.get(wire) or self._learn(
                self.for_json, dict, wire
            )
            if pieces[rank] != (theirs := bytes(kept)):
                path = tuple(self.struct.fields[wire].protobuf_numbers[:-1])
                was = read_struct(self.struct, theirs, {}, path)[wire]
                if pieces[rank] == (b"" if was is None else write(copy_checked(was))):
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


def _write_watched(tag: bytes, write_json: Writer, value: object) -> bytes:
    """As a server does, this puts an event's object in an envelope."""
    if not isinstance(value, Resource):
        return write_json(value)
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
