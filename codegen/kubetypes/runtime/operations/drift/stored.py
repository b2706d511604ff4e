"""A value as the server would store it and give it back."""

from __future__ import annotations

from contextlib import suppress
from copy import deepcopy
from decimal import Decimal
from typing import Any

from ...values.quantity import canonical_quantity
from ...values.scalars import read_bytes, read_time, write_bytes, write_time
from ...values.schema import Node
from ..validation.decoding import decoded
from .default_rules import RULES, fill
from .defaults import DEFAULTS

_MILLI = Decimal("0.001")
_ALWAYS_WRITTEN = ("metadata", "spec", "status")


def stored(value: dict[str, Any], node: Node) -> dict[str, Any]:
    result, problems = decoded(value, node)
    # The cluster may know fields that this package does not, so they still count.
    for *parents, last in (problem.steps for problem in problems):
        source, target = value, result
        for step in parents:
            source, target = source[step], target[step]  # type: ignore[index]
        target[last] = source[last]  # type: ignore[index]
    spelt: dict[str, Any] = _as_go_writes(result, node)
    return spelt


def _as_go_writes(value: Any, node: Node | None) -> Any:
    """Edits the lists and objects that `decoded` made."""
    if node is None:
        return value
    node = node.for_value(value)
    is_built_in = node.dialect == "built-in"
    if isinstance(value, list) and node.form == "list":
        return [_as_go_writes(item, node.item) for item in value]
    if not isinstance(value, dict):
        return _spelt(value, node) if is_built_in else value
    if is_built_in and node.id:
        _add_defaults(value, node)
    parts = {key: _as_go_writes(part, node.member(key)) for key, part in value.items()}
    if is_built_in and node.item.form == "quantity":  # A list of resources.
        with suppress(TypeError, ValueError):
            return {key: canonical_quantity(q, _MILLI) for key, q in parts.items()}
    return parts


def _add_defaults(value: dict[str, Any], node: Node) -> None:
    group, _, name = node.id.split(".", 2)
    for key in _ALWAYS_WRITTEN:
        if key in node.fields and node.fields[key].id:
            value.setdefault(key, {})
    if rule := RULES.get(f"{group}.{name}"):
        rule(value)
    defaults = DEFAULTS.get(f"{group}.{name}", {})
    fill(value, **{k: deepcopy(v) for k, v in defaults.items() if k in node.fields})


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
