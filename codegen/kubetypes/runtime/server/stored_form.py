"""A value as the server would store it and give it back."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from copy import deepcopy
from decimal import Decimal
from typing import Any

from ..model.quantity import canonical_quantity
from ..model.reading import Object, is_list, is_object
from ..model.scalars import read_bytes, read_time, write_bytes, write_time
from .decoding import decoded
from .edits import edits_of
from .schema import Node

_MILLI = Decimal("0.001")
_OBJECT_PARTS = ("metadata", "spec", "status")
_ZEROS = {"string": "", "integer": 0, "boolean": False, "quantity": "0"}
"""What Go writes for a required field that was left out."""


def stored(value: Object, node: Node) -> Object:
    result, problems = decoded(value, node)
    # The cluster may know fields that this package does not, so they still count.
    for problem in problems:
        _restore(value, result, problem.steps)
    spelt: Object = _as_go_writes(result, node)
    return spelt


def _restore(source: Any, target: Any, steps: Sequence[Any]) -> None:
    step = steps[0]
    if len(steps) == 1 or (is_object(target) and step not in target):
        target[step] = source[step]
    else:
        _restore(source[step], target[step], steps[1:])


def _as_go_writes(value: Any, node: Node | None) -> Any:
    """The value as Go would write it. Edits the containers that `decoded` made."""
    if node is None:
        return value
    node = node.for_value(value)
    is_built_in = node.dialect == "built-in"
    if is_list(value) and node.form == "list":
        return [_as_go_writes(item, node.item) for item in value]
    if not is_object(value):
        return _spelt(value, node) if is_built_in else value
    if is_built_in and node.id:
        _add_defaults(value, node)
    parts = {key: _as_go_writes(part, node.member(key)) for key, part in value.items()}
    if is_built_in and node.item.form == "quantity":  # A list of resources.
        with suppress(TypeError, ValueError):
            return {key: canonical_quantity(q, _MILLI) for key, q in parts.items()}
    return parts


def _add_defaults(value: Object, node: Node) -> None:
    always_written = _OBJECT_PARTS if "metadata" in node.fields else ()
    for key, field in node.fields.items():
        if field.form in ("list", "map") and not value.get(key):
            value.pop(key, None)  # Storage cannot tell an empty one from none.
        elif field.id and (field.is_required or key in always_written):
            value.setdefault(key, {})
        elif field.is_required and field.form in _ZEROS and not field.zero_is_unset:
            value.setdefault(key, _ZEROS[field.form])
    edits_of(node).stored(value)
    for key, default in node.server_defaults.items():
        if key not in value:
            value[key] = deepcopy(default)


def _spelt(value: Any, node: Node) -> Any:
    with suppress(TypeError, ValueError):  # The server refuses what is malformed.
        if node.form == "quantity":
            return canonical_quantity(value)
        if node.form == "bytes":
            return write_bytes(bytes(read_bytes(value)))
        if node.form in ("time", "micro-time"):
            unit = "seconds" if node.form == "time" else "microseconds"
            return write_time(read_time(value).replace(), unit)
    return value
