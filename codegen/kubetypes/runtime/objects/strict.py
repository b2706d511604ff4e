"""The checks that `strict=True` adds, run on what was decoded."""

from __future__ import annotations

from collections.abc import Iterable

from ..values.errors import DecodeError, suggest
from .class_fields import NULLS, UNKNOWN, layout_of
from .model import Model


def check_fields(value: object) -> None:
    children: Iterable[tuple[str | int, object]]
    if isinstance(value, Model):
        _check_object(value)
        fields = layout_of(type(value)).fields
        values = vars(value).items()
        children = [
            (fields[name].wire, item) for name, item in values if name in fields
        ]
    elif isinstance(value, list):
        children = enumerate(value)
    elif isinstance(value, dict):
        children = value.items()
    else:
        return
    for step, child in children:
        try:
            check_fields(child)
        except DecodeError as error:
            error.inside(step)
            raise


def _check_object(instance: Model) -> None:
    layout, values = layout_of(type(instance)), vars(instance)
    owner = type(instance).__name__
    if not instance._open:
        for key in values.get(UNKNOWN, ()):
            hint = suggest(key, layout.by_wire)
            raise DecodeError(f"{owner} has no such field{hint}", key)
    for name in sorted(layout.required - values.keys()):
        field = layout.fields[name]
        # Servers themselves send null for a required time or list.
        may_be_null = field.shape.nullable or field.shape.form in (
            "time",
            "list",
            "any",
        )
        if not (may_be_null and name in values.get(NULLS, ())):
            raise DecodeError(f"{owner} requires this field", field.wire)
