"""The rare paths of `__init__`: wrong arguments, `replace`, and users' subclasses."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from .errors import suggest
from .layout import HIDDEN, layout_of

ORIGINAL = "_original"
"""An InitVar. Through it `dataclasses.replace` hands `__init__` the old object."""


def unusual_arguments(cls: type, values: dict[str, Any]) -> dict[str, Any]:
    """Refuse wrong arguments, or take over from the object being replaced."""
    original = values.pop(ORIGINAL, None)
    refuse_unknown(cls, values)
    if missing := sorted(layout_of(cls).required - values.keys()):
        names = ", ".join(map(repr, missing))
        raise TypeError(f"{cls.__name__}() is missing the required argument(s) {names}")
    if original is None:
        return values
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


def init_subclass_instance(instance: Any, values: dict[str, Any]) -> None:
    presets = layout_of(type(instance)).presets
    defaults = {name: make() for name, make in presets.items() if name not in values}
    vars(instance).update(defaults | values)
    if hasattr(instance, "__post_init__"):
        instance.__post_init__()
