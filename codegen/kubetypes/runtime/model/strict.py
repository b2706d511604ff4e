"""The checks that `strict=True` adds: no unknown field, and no missing one.

The schema at each path decides, since a CRD's copy of a core type may have other fields
than the class that holds it. The class adds what a user's subclass declares.
"""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from ..server.class_schemas import schema_of
from ..server.schema import Node
from .class_fields import Field
from .encode import as_part
from .errors import DecodeError, suggest
from .package import is_own
from .shapes import Shape
from .state import fields_of

_NULL_WHEN_EMPTY = ("time", "micro-time", "date-time", "list", "any")


def check_fields(cls: type, data: object) -> None:
    _check(data, as_part(cls), None, False)


def _check(value: Any, shape: Shape, node: Node | None, is_open: bool) -> None:
    shape, node = shape.for_value(value), node and node.for_value(value)
    if shape.form == "model" and (node is None or node.form != "struct"):
        is_open, node = node is not None, None  # A CRD may blank out a core type.
        with suppress(TypeError):
            node = schema_of(shape.cls)
    if shape.form == "any" and (node is None or not (node.id or node.item.id)):
        return
    is_open = is_open or (node is not None and node.preserves_unknown)
    is_list = value.__class__ is list
    fields = fields_of(shape.cls).by_wire if shape.form == "model" else {}
    if value.__class__ is dict and (shape.form == "model" or (node and node.id)):
        owner = shape.cls.__name__ if shape.cls else "this object"
        _check_keys(value, fields, node, is_open, owner)
    elif not is_list and value.__class__ is not dict:
        return
    parts: Any = enumerate(value) if is_list else value.items()
    for step, part in parts:
        if part.__class__ in (dict, list):
            inner = node and (node.item if is_list else node.member(step))
            part_shape = fields[step].shape if step in fields else shape.item
            try:
                _check(part, part_shape, inner, is_open and is_list)
            except DecodeError as error:
                error.inside(step)
                raise


def _check_keys(
    data: dict[str, Any],
    fields: dict[str, Field],
    node: Node | None,
    is_open: bool,
    owner: str,
) -> None:
    declared: Mapping[str, Node] = node.fields if node else {}
    if not is_open and not data.keys() <= declared.keys():
        known = {*declared, *(k for k in fields if not is_own(fields[k].owner))}
        for key in data:
            if key not in known:
                raise DecodeError(
                    f"{owner} has no such field{suggest(key, known)}", key
                )
    for key, part in declared.items():
        if part.is_required and not part.has_default and data.get(key) is None:
            # Servers themselves send null for a required time or list.
            may_be_null = part.nullable or part.form in _NULL_WHEN_EMPTY
            if not (may_be_null and key in data):
                raise DecodeError(f"{owner} requires this field", key)
    for key in fields.keys() - data.keys():
        if fields[key].is_required and not is_own(fields[key].owner):
            raise DecodeError(f"{owner} requires this field", key)
