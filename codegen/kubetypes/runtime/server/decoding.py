"""A value as the server holds it once it has decoded it, before any check.

Unknown fields are reported and dropped, nulls pruned, and defaults filled in. A
built-in type is read into Go's types, so here a wrong type is reported and dropped too.
The result is a new value, which shares only free-form parts with the input.
"""

from __future__ import annotations

import re
from dataclasses import replace
from typing import Any

from ..model.errors import Steps, suggest
from .problems import Problem
from .schema import Node
from .value_types import is_whole, type_fault

UNKNOWN_FIELD = "the schema has no such field"

_ZEROS = {
    "quantity": "0",
    "time": "0001-01-01T00:00:00Z",
    "micro-time": "0001-01-01T00:00:00.000000Z",
}
_NO_NUMBER = r"(?=.)[-+]?\.?([KMGT]i|[numkMGTPE]|[eE][-+]?[0-9])?"
"""Go reads a bare `Mi` as zero. A template gives that when its value is missing."""


def decoded(value: Any, node: Node) -> tuple[Any, list[Problem]]:
    """The value, or None if it is unreadable, and what was dropped from it."""
    decoder = _Decoder()
    return decoder.value(value, node, (), False), decoder.problems


def is_pruned_empty(node: Node) -> bool:
    """Whether the server drops every field of an object here."""
    bare = node.form in ("object", "any") and not node.preserves_unknown
    return bare and node.dialect == "custom"


class _Decoder:
    def __init__(self) -> None:
        self.problems: list[Problem] = []

    def value(self, value: Any, node: Node, steps: Steps, keeps_unknown: bool) -> Any:
        kind: type = value.__class__
        # Most values are of their node's own type, so those come first.
        if kind is dict and node.form in ("struct", "map"):
            return self._members(value, node, steps, keeps_unknown)
        if kind is list and node.form == "list":
            return self._items(value, node, steps, keeps_unknown)
        if kind is str and node.form == "string":
            return value
        if node.dialect == "built-in" and (fault := type_fault(value, node)):
            is_quantity = node.form == "quantity" and kind is str
            if is_quantity and re.fullmatch(_NO_NUMBER, value.strip()):
                return "0"
            self.problems.append(Problem(steps, fault, "type"))
            return None
        if node.form == "union" and (option := node.for_value(value)) is not node:
            if node.dialect == "built-in":
                return self._option(value, option, steps)
            return self.value(
                value, option, steps, keeps_unknown or node.preserves_unknown
            )
        if node.json_types and kind not in node.json_types:
            return int(value) if int in node.json_types and is_whole(value) else value
        if kind is not dict and kind is not list:
            return value
        if node.is_embedded_resource:
            return self._members(value, node, steps, keeps_unknown)
        if keeps_unknown or not is_pruned_empty(node):
            return value
        if kind is list:
            return self._items(value, node, steps, False)
        return self._members(value, node, steps, False)

    def _option(self, value: Any, node: Node, steps: Steps) -> Any:
        """Go reads a union, such as a CRD's `items`, without the strict check."""
        start = len(self.problems)
        result = self.value(value, node, steps, False)
        self.problems[start:] = [
            replace(p, severity="warning") if p.reason == "unknown-field" else p
            for p in self.problems[start:]
        ]
        return result

    def _items(
        self, items: list[Any], node: Node, steps: Steps, keeps_unknown: bool
    ) -> list[Any]:
        # A list that preserves unknown fields does so in its items.
        keeps_unknown = keeps_unknown or node.preserves_unknown
        node = node.item if node.form == "list" else node
        result: list[Any] = []
        for index, item in enumerate(items):
            if item is None and node.has_default and not node.nullable:
                item = node.default
            if item is not None:
                item = self.value(item, node, (*steps, index), keeps_unknown)
            result.append(_zero(node) if item is None else item)
        return result

    def _members(
        self, members: dict[str, Any], node: Node, steps: Steps, keeps_unknown: bool
    ) -> dict[str, Any]:
        result: dict[str, Any] = {}
        fields = node.fields
        entry = node.item if node.form == "map" else None
        for key, item in members.items():
            part = fields.get(key, entry) or node.member(key)
            if part is None:
                names_type = node.is_embedded_resource and key in ("apiVersion", "kind")
                if node.prunes_additional:
                    result[key] = self.value(item, node.item, (*steps, key), False)
                elif keeps_unknown or node.preserves_unknown or names_type:
                    result[key] = item
                else:
                    message = UNKNOWN_FIELD + suggest(key, fields)
                    self.problems.append(
                        Problem((*steps, key), message, "unknown-field")
                    )
                continue
            if item.__class__ is not str or part.form != "string":
                if item is None and part.has_default and not part.nullable:
                    item = part.default
                if item is not None:
                    item = self.value(item, part, (*steps, key), False)
            if item:
                result[key] = item
            elif item is not None:
                if not part.zero_is_unset or node.dialect != "built-in":
                    result[key] = item
            elif part.nullable:
                result[key] = None
            elif node.dialect == "built-in" and (part.is_required or not node.id):
                result[key] = _zero(part)
        for key, part in node.defaulted_fields.items():
            if key not in result:
                result[key] = _Decoder().value(part.default, part, (), False)
        return result


def _zero(node: Node) -> Any:
    """What a null becomes where it cannot be left out."""
    if node.dialect != "built-in" or not node.json_types:
        return None
    return _ZEROS.get(node.form) or node.json_types[0]()
