"""All of `__init__` but its quickest path: empty or wrong arguments, `replace`, and
users' subclasses."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from ..values.errors import suggest
from .class_fields import DEMANDED, HIDDEN, layout_of

ORIGINAL = "_original"
"""An InitVar. Through it `dataclasses.replace` hands `__init__` the old object."""


def construct(instance: Any, values: dict[str, Any]) -> None:
    cls = type(instance)
    layout, original = layout_of(cls), values.pop(ORIGINAL, None)
    refuse_unknown(cls, values)
    if missing := sorted(layout.required - values.keys()):
        names = ", ".join(map(repr, missing))
        raise TypeError(f"{cls.__name__}() is missing the required argument(s) {names}")
    if original is not None:
        values = _replacing(original, values)
    elif empty := sorted(name for name in layout.required if not values[name]):
        values[DEMANDED] = tuple(empty)

    presets = layout.presets.items()
    defaults = {name: make() for name, make in presets if name not in values}
    vars(instance).update(defaults | values)
    if hasattr(instance, "__post_init__"):
        instance.__post_init__()


def _replacing(original: object, values: dict[str, Any]) -> dict[str, Any]:
    # `replace` passes every field. Those that were absent must stay absent.
    held = vars(original)
    kept = {
        name: values[name]
        for name in (*held, *values)
        if name in values
        and (name in held or values[name] is not getattr(original, name))
    }
    return kept | hidden_state(original)


def refuse_unknown(cls: type, values: Mapping[str, Any]) -> None:
    names = layout_of(cls).names
    for name in sorted(values.keys() - names):
        problem = f"got an unexpected keyword argument {name!r}{suggest(name, names)}"
        raise TypeError(f"{cls.__name__}() {problem}")


def hidden_state(instance: object) -> dict[str, Any]:
    """What sits beside the fields, fit to be given to a copy."""
    return {
        name: value.copy() if isinstance(value, dict) else value
        for name, value in vars(instance).items()
        if name in HIDDEN
    }
