"""The checks that `strict=True` adds: no unknown field, and no missing one.

The class decides, unless its outline, in the package's `_outlines.py`, says otherwise:

    open              unknown fields are kept
    fields, required  those of a CRD's copy of the class
    unchecked         a CRD takes any value where the class has an object
    password          the value is not to be shown
    parts, each       the outlines of some fields, and of every item or entry
"""

from __future__ import annotations

from functools import cache
from importlib import import_module
from typing import Any

from .encode import as_part
from .errors import DecodeError, suggest
from .fields import ANY, Shape, is_generated, is_own, package_of
from .secrets import shown_key
from .state import fields_of

Outline = dict[str, Any]


@cache
def outline_of(cls: type) -> Outline:
    """Of a generated class, or of the one that a user's class extends."""
    for base in filter(is_generated, cls.__mro__):
        package = package_of(base)
        id_ = f"{base.__module__}.{base.__name__}".removeprefix(f"{package}.")
        outline: Outline = import_module(f"{package}._outlines").OUTLINES.get(id_, {})
        return outline
    return {"open": 1} if any(b.__name__ == "Unstructured" for b in cls.__mro__) else {}


def outline_at(outline: Outline, step: object) -> Outline:
    part: Outline = outline.get("each") or outline.get("parts", {}).get(step, {})
    return part


def check_fields(cls: type, data: object) -> None:
    _check(data, as_part(cls), {}, False)


def _check(value: Any, shape: Shape, outline: Outline, is_open: bool) -> None:
    shape, is_list = shape.for_value(value), value.__class__ is list
    if "unchecked" in outline or (shape.form == "any" and not outline):
        return
    fields = {}
    if shape.form == "model":
        outline, fields = outline_of(shape.cls) | outline, fields_of(shape.cls).by_wire
    is_open = is_open or bool(outline.get("open"))
    if not is_list and (shape.form == "model" or "fields" in outline):
        _check_keys(value, shape.cls, outline, is_open)
    parts: Any = enumerate(value) if is_list else value.items()
    for step, part in parts:
        if part.__class__ in (dict, list):
            inner = fields[step].shape if step in fields else shape.item
            try:
                _check(part, inner, outline_at(outline, step), is_open and is_list)
            except DecodeError as error:
                error.inside(step)
                raise


def _check_keys(data: Any, cls: Any, outline: Outline, is_open: bool) -> None:
    fields = fields_of(cls).by_wire if cls else {}
    owner = cls.__name__ if cls else "this object"
    added = [wire for wire, field in fields.items() if not is_own(field.owner)]
    known = {*outline.get("fields", fields), *added}
    for key in () if is_open else data:
        if key not in known:
            step = shown_key(key) if getattr(cls, "KIND", "") == "Secret" else key
            raise DecodeError(f"{owner} has no such field{suggest(key, known)}", step)
    required = [wire for wire, field in fields.items() if field.is_required]
    if "required" in outline:
        required = [*outline["required"], *(w for w in added if w in required)]
    for key in required:
        if data.get(key) is None:
            shape = fields[key].shape if key in fields else ANY
            # Servers themselves send null for a required time or list.
            may_be_null = shape.nullable or shape.form in ("time", "list", "any")
            if not (may_be_null and key in data):
                raise DecodeError(f"{owner} requires this field", key)
