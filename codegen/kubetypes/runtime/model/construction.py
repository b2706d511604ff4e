"""All of `__init__` but its quickest path: wrong arguments, `replace`, subclasses."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import takewhile
from typing import Any

from .class_fields import REQUIRED
from .errors import suggest
from .state import built, fields_of, replaced_values

ORIGINAL = "_original"
"""An InitVar. Through it `dataclasses.replace` hands `__init__` the old object.

It is the first field, so the arguments before it are the ones that the caller gave.
"""


def construct(instance: Any, values: dict[str, Any]) -> None:
    cls: type = instance.__class__
    changed = [*takewhile(ORIGINAL.__ne__, values)]
    fields, original = fields_of(cls), values.pop(ORIGINAL, None)
    passed_on = {n: values.pop(n, var.default) for n, var in fields.init_vars.items()}
    refuse_unknown(cls, values)
    missing = [name for name, value in passed_on.items() if value is REQUIRED]
    if missing := sorted(fields.required - values.keys()) + missing:
        names = ", ".join(map(repr, missing))
        raise TypeError(f"{cls.__name__}() is missing the required argument(s) {names}")

    if original is None:
        built(instance).update(values)
        apply_defaults(instance)
    else:
        built(instance).update(replaced_values(original, values, changed))
    if hasattr(instance, "__post_init__"):
        instance.__post_init__(*passed_on.values())


def apply_defaults(instance: Any) -> Any:
    """Each instance gets its own copy of a user's default, written like any value."""
    values = built(instance)
    for name, field in fields_of(instance.__class__).by_name.items():
        if field.make_default and name not in values:
            values[name] = field.make_default()
    return instance


def refuse_unknown(cls: type, given: Iterable[str]) -> None:
    names = fields_of(cls).names
    for name in sorted({*given} - names):
        problem = f"got an unexpected keyword argument {name!r}{suggest(name, names)}"
        raise TypeError(f"{cls.__name__}() {problem}")
