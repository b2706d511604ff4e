"""An object's JSON, even where `to_dict` would stop at something it cannot write."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from ..operations.validation.problems import Problem, Steps
from ..values.errors import EncodeError
from .class_fields import NULLS, UNKNOWN, ZEROS, layout_of
from .encode import encode_any, model_encoder
from .model import Model

_UNWRITABLE = object()


def write(instance: Model) -> tuple[dict[str, Any], list[Problem]]:
    problems: list[Problem] = []
    return _write(instance, (), problems), problems


def _write(value: Any, steps: Steps, problems: list[Problem]) -> Any:
    try:
        return encode_any(value)
    except EncodeError as error:
        reason = error.reason
    if isinstance(value, Model):
        return value._identified(_write_fields(value, steps, problems))
    if isinstance(value, list | tuple):
        return [_write(item, (*steps, n), problems) for n, item in enumerate(value)]
    if not isinstance(value, Mapping):
        problems.append(Problem(steps, reason))
        return _UNWRITABLE
    entries = {}
    for key, item in value.items():
        if isinstance(key, str):
            entries[key] = _write(item, (*steps, key), problems)
        else:
            problems.append(Problem((*steps, repr(key)), "the key is not a string"))
    return entries


def _write_fields(
    instance: Model, steps: Steps, problems: list[Problem]
) -> dict[str, Any]:
    """Write each attribute alone, so that one fault does not hide the next."""
    cls, values = type(instance), vars(instance)
    fields, data = layout_of(cls).fields, {}
    attributes = [(name, {name: value}) for name, value in values.items()]
    attributes += [
        (name, {ZEROS: {name: zero}})
        for name, zero in values.get(ZEROS, {}).items()
        if name not in values
    ]
    for name, state in attributes:
        if name == ZEROS:
            continue
        part = cls._blank()
        part.__dict__ = state
        try:
            written = model_encoder(cls, False)(part)
        except EncodeError as error:
            if name in fields:
                wire = fields[name].wire
                data[wire] = _write(getattr(part, name), (*steps, wire), problems)
                continue
            if name != UNKNOWN:
                problems.append(Problem((*steps, name), error.reason))
                continue
            written = _write(values[name], steps, problems)
        if name == NULLS:
            nulls = (null for null in values[name] if null not in values)
            written = {fields[null].wire: None for null in nulls}
        data = data | written if name in fields else written | data
    return data
