"""Objects to messages, laid out as Go does: fields by number, map entries by key."""

# pyright: reportPrivateUsage=false

from __future__ import annotations

from collections.abc import Iterator
from functools import cache
from itertools import groupby
from typing import Any, cast

from ...values.errors import DecodeError, EncodeError, suggest
from ...values.limits import TOO_DEEP
from ..model import Model
from ..resource import Resource
from ..state import HIDDEN, NULLS, UNKNOWN, UNKNOWN_PROTOBUF, ZEROS, fields_of
from .envelope import seal
from .slots import IN_ENVELOPE, Kept, Numbers, slots_of, why_no_message
from .value_writers import Writer, field_writer
from .wire import delimited, read_field, tag_bytes, unexpected

_NULL = object()
"""Stands for a null that is written, since None stands for one that is not."""


def write_message(instance: object) -> bytes:
    if not isinstance(instance, Model):
        raise unexpected(instance, "an object of a generated class")
    cls: type = type(instance)
    try:
        return _model_writer(cls)(instance)
    except RecursionError:
        raise EncodeError(f"an object contains itself, or {TOO_DEEP}") from None


def write_enveloped(instance: object) -> bytes:
    message = write_message(instance)
    if not isinstance(instance, Resource):
        name = type(instance).__name__
        raise EncodeError(f"{name} is not a kind, so it has no envelope; use encode")
    return seal(cast(Any, instance), message)


@cache
def _model_writer(cls: type) -> Writer:
    if problem := why_no_message(cls):
        raise EncodeError(problem)
    slots = slots_of(cls)
    names = frozenset(slots)
    ranks = {name: rank for rank, name in enumerate(slots)}
    paths = [slot.numbers for slot in slots.values()]
    is_flat = all(len(path) == 1 for path in paths)
    # Filled as fields turn up, which keeps the first call cheap and allows recursion.
    table: dict[str, tuple[int, Writer]] = {}

    def learn(name: str) -> tuple[int, Writer]:
        slot = slots[name]
        write_field = field_writer(slot.numbers[-1], slot.value, _model_writer)
        return table.setdefault(name, (ranks[name], write_field))

    def write(instance: Any) -> bytes:
        actual: type = type(instance)  # pyright: ignore[reportUnknownVariableType]
        if actual is not cls:
            if cls in actual.__mro__:
                return _model_writer(actual)(instance)
            raise unexpected(instance, cls.__name__)
        values = instance.__dict__
        if not names.issuperset(values):
            return write_fields(
                _numbered_values(instance), values.get(UNKNOWN_PROTOBUF)
            )
        return write_fields(values, None)

    def write_fields(values: dict[str, Any], kept: Kept | None) -> bytes:
        pieces = [b""] * len(paths)
        for name, value in values.items():
            if value is not None:
                try:
                    rank, write_field = table.get(name) or learn(name)
                    pieces[rank] = write_field(None if value is _NULL else value)
                except EncodeError as error:
                    error.inside(slots[name].field.wire)
                    raise
        if is_flat and not kept:
            return b"".join(pieces)
        written = [entry for entry in zip(paths, pieces, strict=True) if entry[1]]
        return _assemble((), written, dict(kept or ()))

    return write


def _numbered_values(instance: Model) -> dict[str, Any]:
    """The fields to write, for an object that holds more than plain numbered ones."""
    cls: type = type(instance)
    held, slots, fields = vars(instance), slots_of(cls), fields_of(cls).by_name
    for key in held.get(UNKNOWN, ()):
        reason = f"{cls.__name__} has no such field, so it has no protobuf number"
        raise EncodeError(f"{reason}; remove it, or use JSON", key)
    values = {name: _NULL for name in held.get(NULLS, ()) if _has_null(cls, name)}
    for name, zero in held.get(ZEROS, {}).items():
        if zero.to_dict() if isinstance(zero, Model) else zero:
            values[name] = zero
    values |= held
    for name in sorted(values.keys() - slots.keys() - HIDDEN):
        if name not in fields:
            if not fields_of(cls).is_misspelt(name):
                continue
            hint = suggest(name, fields)
            raise EncodeError(f"{cls.__name__} has no field {name!r}{hint}")
        if values[name] is not None:
            _check_unnumbered(instance, fields[name].wire, values[name])
    return {name: value for name, value in values.items() if name in slots}


@cache
def _has_null(cls: type, name: str) -> bool:
    """Go reads any other null as an absent field, and so we write none."""
    slot = slots_of(cls).get(name)
    # This one is a pointer in Go, and even an empty time there means "deleted".
    if slot is None or slot.field.wire == "deletionTimestamp":
        return False
    return slot.value.form in ("time", "micro-time", "any", "watched")


def _check_unnumbered(instance: Model, wire: str, value: object) -> None:
    """Only an `apiVersion` and `kind` that the class implies may go unwritten."""
    if wire not in IN_ENVELOPE or not isinstance(instance, Resource):
        reason = "this package was generated without a protobuf number for the field"
        raise EncodeError(f"{reason}; unset it, or use JSON", wire)
    try:
        instance._check_identity({wire: value})
    except DecodeError as error:
        raise EncodeError(error.reason, wire) from None


def _assemble(
    path: Numbers, pieces: list[tuple[Numbers, bytes]], kept: dict[Numbers, bytes]
) -> bytes:
    """The message at `path`, with those that JSON flattens nested in it again."""
    level = len(path)
    inner = [(key, b"") for key in kept if len(key) > level and key[:level] == path]
    fields: list[tuple[int, bytes]] = []
    for number, found in groupby(sorted(pieces + inner), lambda entry: entry[0][level]):
        group, numbers = list(found), (*path, number)
        if group[0][0] == numbers and numbers not in kept:
            fields.append((number, group[0][1]))
        else:
            body = _assemble(numbers, [entry for entry in group if entry[1]], kept)
            fields.append((number, delimited(tag_bytes(number), body)))
    return b"".join(_interleaved(fields, kept.get(path, b"")))


def _interleaved(fields: list[tuple[int, bytes]], unknown: bytes) -> Iterator[bytes]:
    """Puts unknown fields back among the known ones, in the order they came in."""
    start = stop = 0
    for number, field in fields:
        while stop < len(unknown):
            tag, _, after = read_field(unknown, stop, len(unknown))
            if tag >> 3 > number:
                break
            stop = after
        yield unknown[start:stop] + field
        start = stop
    yield unknown[start:]
