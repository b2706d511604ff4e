"""What the reader's loop does with each tag, and the cases too rare to be in it."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from ...values.errors import DecodeError
from ..state import UNKNOWN_PROTOBUF
from .slots import Numbers, Slot, Value, slots_of
from .value_readers import Reader, Values, read_packed, value_reader
from .wire import DELIMITED, VARINT, read_field, read_varint, wrong_wire_type

Filler = Callable[[bytes, int, int, int, list[Values], Values], None]
"""As a `Reader`, but it adds the fields to the values that it is given last."""
Step = tuple[str, str, Any]
"""An action, the field's name, and what the action needs."""


class Steps:
    """The steps of one message: a class's own, or the flattened one at `path`."""

    def __init__(
        self, cls: type, path: Numbers, filler: Callable[[type, Numbers], Filler]
    ) -> None:
        self.table: dict[int, Step] = {}
        """Filled as tags turn up, which keeps a first call cheap and allows cycles."""
        self._cls, self._path, self._filler = cls, path, filler
        level = len(path)
        slots = [s for s in slots_of(cls).values() if s.numbers[:level] == path]
        self._slots = {
            s.numbers[level]: s for s in slots if len(s.numbers) == level + 1
        }
        self._flattened = {s.numbers[level] for s in slots} - self._slots.keys()

    def learn_or_read(
        self, data: bytes, at: int, end: int, kept: list[Values], values: Values
    ) -> int:
        """Adds a step for the field at `at`, or else reads it. Gives where to go on."""
        tag, _ = read_varint(data, at)
        slot = self._slots.get(tag >> 3)
        if slot is not None:
            if tag & 7 == slot.value.wire_type and (step := self._step(slot)):
                self.table[tag] = step
                return at
            try:
                return self._read_numbers(slot, data, at, end, values)
            except DecodeError as error:
                error.inside(slot.field.wire)
                raise
        if tag >> 3 in self._flattened:
            if tag & 7 != DELIMITED:
                raise wrong_wire_type(tag)
            path = (*self._path, tag >> 3)
            self.table[tag] = "flattened", "", (path, self._filler(self._cls, path))
            return at
        _, _, stop = read_field(data, at, end)
        keep(values, self._path, data[at:stop], kept)
        return stop

    def _step(self, slot: Slot) -> Step | None:
        """None for a double, or a list of numbers."""
        name, value = slot.field.name, slot.value
        if value.form in ("string", "boolean"):
            return value.form, name, None
        if value.form in ("int32", "int64"):
            return "integer", name, 32 if value.form == "int32" else 64
        if value.wire_type != DELIMITED:
            return None
        held = value.parts[0] if value.form == "list" else value
        if held.form != "model":
            return value.form, name, self._reader(value)
        cls = held.shape.cls
        return (
            "model" if held is value else "models",
            name,
            (cls, self._filler(cls, ())),
        )

    def _read_numbers(
        self, slot: Slot, data: bytes, at: int, end: int, values: Values
    ) -> int:
        tag, start, stop = read_field(data, at, end)
        name, value = slot.field.name, slot.value
        if tag & 7 == value.wire_type:
            items = [self._reader(value)(data, start, stop, 0, [])]
        elif (value.form, value.wire_type, tag & 7) == ("list", VARINT, DELIMITED):
            items = read_packed(self._reader(value), data, start, stop)
        else:
            raise wrong_wire_type(tag)
        if value.form != "list":
            values[name] = items[0]
        elif items:
            values.setdefault(name, []).extend(items)
        return stop

    def _reader(self, value: Value) -> Reader:
        return value_reader(value, self._model_reader)

    def _model_reader(self, cls: type[object]) -> Reader:
        fill = self._filler(cls, ())

        def read(data: bytes, at: int, end: int, depth: int, kept: list[Values]) -> Any:
            instance = object.__new__(cls)
            fill(data, at, end, depth, kept, vars(instance))
            return instance

        return read


def keep(values: Values, path: Numbers, raw: bytes, kept: list[Values]) -> None:
    """Unknown fields grow in place while reading, and are frozen at the end."""
    if UNKNOWN_PROTOBUF not in values:
        values[UNKNOWN_PROTOBUF] = {}
        kept.append(values)
    values[UNKNOWN_PROTOBUF].setdefault(path, bytearray()).extend(raw)
