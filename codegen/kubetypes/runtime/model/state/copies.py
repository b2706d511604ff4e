"""The state for a copy of an object."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from .keys import EXTRAS, HIDDEN, NULLS, ORDER, SHARED, SOURCE, UNKNOWN, ZEROS, Values
from .lazy import Stateful, built, set_values, untouched_json

_IMMUTABLE = frozenset({ORDER, NULLS, EXTRAS})


def copy_into(
    copy: Stateful, original: Stateful, convert: Callable[[Any], Any]
) -> None:
    """Gives a blank object the state of another, with each value converted."""
    source = untouched_json(original, to_keep=True)
    if source is not None:
        set_values(copy, {SOURCE: source, SHARED: True})
    else:
        values = built(original).copy()
        for name, value in values.items():
            if value is not None and type(value) is not str and name not in _IMMUTABLE:
                values[name] = convert(value)
        set_values(copy, values)


def shallow_values(instance: Stateful) -> Values:
    """The state for another object, which is to share the fields' values."""
    values = built(instance).copy()
    return values | {
        name: {**values[name]} for name in values.keys() & {UNKNOWN, ZEROS}
    }


def pickled_values(instance: Stateful) -> Values:
    source = untouched_json(instance, to_keep=True)
    return built(instance) if source is None else {SOURCE: source, SHARED: True}


def replaced_values(original: Stateful, given: Values, changed: list[str]) -> Values:
    """`dataclasses.replace` passes every field. The absent ones must stay absent."""
    held = shallow_values(original)
    return {name: value for name, value in held.items() if name in HIDDEN} | {
        name: value
        for name, value in given.items()
        if name in changed or name in held or value is not getattr(original, name)
    }
