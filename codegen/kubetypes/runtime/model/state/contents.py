"""What an object holds: what it writes, and what it is compared by."""

# pyright: reportPrivateUsage=false

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from ..class_fields import Field
from ..message_extras import NO_EXTRAS, Extras
from .keys import EXTRAS, HIDDEN, NULLS, ORDER, SOURCE, UNKNOWN, ZEROS, Values
from .lazy import Stateful, built, fields_of, untouched_json


def entries(instance: Stateful) -> Values:
    """What the object writes, by wire name and in order. The values are its own."""
    held, plain = plain_fields(instance)
    if plain is not None:
        return {f.wire: value for f in plain if (value := held[f.name]) is not None}
    fields, values = fields_of(type(instance)), _assigned(instance)
    nulls = {*held.get(NULLS, ())} - held.keys()
    nulls |= fields.required_nullable & held.keys()
    found = {
        wire: values.get(name)
        for name, wire in fields.wires.items()
        if name in values or name in nulls
    }
    found |= {k: v for k, v in held.get(UNKNOWN, {}).items() if k not in found}
    return _in_order(found, held.get(ORDER, ()))


def plain_fields(instance: Stateful) -> tuple[Values, Sequence[Field] | None]:
    """The values and, if it holds only fields, those in order. None is not written."""
    held = built(instance) if SOURCE in instance._held else instance._held
    cls: type = type(instance)
    return held, _plain_fields(cls, tuple(held), held.get(ORDER, ()))


@lru_cache(maxsize=4096)
def _plain_fields(
    cls: type, names: tuple[str, ...], order: tuple[str, ...]
) -> Sequence[Field] | None:
    fields, set_names = fields_of(cls), {*names} - {ORDER, EXTRAS}
    if fields.required_nullable or not set_names <= fields.names:
        return None
    by_wire = {f.wire: f for name, f in fields.by_name.items() if name in set_names}
    return [*_in_order(by_wire, order).values()]


def _in_order(by_wire: Values, order: tuple[str, ...]) -> Values:
    """What was read comes first, as it came. The rest keeps the class's order."""
    return {key: by_wire[key] for key in order if key in by_wire} | by_wire


def _assigned(instance: Stateful) -> Values:
    """The fields that are not None, with a required one's zero once it is filled in."""
    held = built(instance).copy()  # Another thread's read may add ZEROS.
    values = {name: value for name, value in held.items() if value is not None}
    if ZEROS in values:
        for name, zero in values.pop(ZEROS).items():
            if name not in held and not _is_empty(zero):
                values[name] = zero
    return values


def _is_empty(value: object) -> bool:
    if isinstance(value, Stateful):
        return not (entries(value) or misspelt(value))
    return not value


def held_values(instance: Stateful) -> tuple[Values, Sequence[str], Extras]:
    """For a hot loop: the values by name, the fields that are null, and the extras.

    If any key is no field's name, the object holds more, and only `entries` is right.
    """
    values = instance._held.copy()
    values.pop(ORDER, None)
    if nulls := values.pop(NULLS, ()):
        nulls = [*{*nulls}.difference(values)]
    return values, nulls, values.pop(EXTRAS, NO_EXTRAS)


def misspelt(instance: Stateful) -> list[str]:
    """The attributes that were assigned, but are no fields."""
    fields, values = fields_of(type(instance)), instance._held
    others = values.keys() - fields.names
    return [] if others <= HIDDEN else sorted(filter(fields.is_misspelt, others))


def extras_of(instance: Stateful) -> Extras:
    extras: Extras = built(instance).get(EXTRAS, NO_EXTRAS)
    return extras


def are_equal(one: Stateful, other: Stateful) -> bool:
    """Compares two objects of one class."""
    source = untouched_json(one)
    if source is not None and source == untouched_json(other):
        return True
    mine, theirs = built(one).copy(), built(other).copy()
    mine.pop(ORDER, None)
    theirs.pop(ORDER, None)
    if mine.keys() == theirs.keys() <= fields_of(type(one)).compared:
        return mine == theirs
    return compared_values(one) == compared_values(other)


def compared_values(instance: Stateful) -> Values:
    """The values that tell an object from one with nothing set."""
    fields, found = fields_of(type(instance)), dict[str, Any]()
    for name, value in _assigned(instance).items():
        if name in fields.compared:
            if name not in fields.zeros or value != fields.zeros[name]:
                found[name] = value
        elif name == EXTRAS:
            if value.unknown:  # Other extras change only the bytes, not the meaning.
                found[name] = frozenset((p, bytes(b)) for p, b in value.unknown.items())
        elif value if name == UNKNOWN else fields.is_misspelt(name):
            found[name] = value
    return found
