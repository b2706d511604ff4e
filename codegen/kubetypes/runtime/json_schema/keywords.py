"""Constraints as JSON Schema 2020-12 spells them.

The server checks a value after it has pruned nulls and filled in defaults. A JSON
Schema sees the value before that, so what concerns a field allows for both.
"""

from __future__ import annotations

from copy import deepcopy
from typing import Any

from ..server.schema import Node
from ..validate.formats import PATTERNS, format_key, format_of
from ..validate.keywords import branch_problems
from .patterns import portable_pattern

Schema = dict[str, Any]

_TYPE_NAMES = {
    str: "string",
    int: "integer",
    float: "number",
    bool: "boolean",
    list: "array",
    dict: "object",
    type(None): "null",
}
# Only those that mean much the same to an editor. Its `duration` is ISO 8601's.
_FORMATS = {
    "date": "date",
    "datetime": "date-time",
    "email": "email",
    "hostname": "hostname",
    "ipv4": "ipv4",
    "ipv6": "ipv6",
    "uri": "uri-reference",
}


def type_keyword(node: Node, takes_null: bool) -> Schema:
    kinds = node.json_types
    names = [_TYPE_NAMES[k] for k in kinds if k is not int or float not in kinds]
    names += ["null"] if takes_null and "null" not in names else []
    return {"type": names[0] if len(names) == 1 else names} if kinds else {}


def constraints(node: Node, subject: Node) -> Schema:
    """`node` is `subject`, or a branch of a junctor that constrains its values."""
    given = {
        "enum": deepcopy(node.enum),
        "multipleOf": node.multiple_of,
        "minLength": node.min_length,
        "maxLength": node.max_length,
        "minItems": node.min_items,
        "maxItems": node.max_items,
        "minProperties": node.min_properties,
        "maxProperties": node.max_properties,
        "exclusiveMinimum" if node.exclusive_minimum else "minimum": node.minimum,
        "exclusiveMaximum" if node.exclusive_maximum else "maximum": node.maximum,
        "allOf": [_branch(part, subject) for part in node.all_of] or None,
        "anyOf": [_branch(part, subject) for part in node.any_of] or None,
        "oneOf": [_branch(part, subject) for part in node.one_of] or None,
        "not": node.not_ and _branch(node.not_, subject),
        "required": list(node.required_keys) or None,
    }
    schema: Schema = {key: value for key, value in given.items() if value is not None}
    is_keyed = node.list_type in ("set", "map") and node.dialect != "built-in"
    if node.unique_items or is_keyed:
        schema["uniqueItems"] = True
    if node.pattern is not None:
        add_pattern(schema, node.pattern)
    add_format(schema, format_of(node))
    return schema


def add_format(schema: Schema, name: str) -> None:
    key = format_key(name)
    if key in _FORMATS:
        schema["format"] = _FORMATS[key]
    elif key in PATTERNS:
        add_pattern(schema, PATTERNS[key])


def add_pattern(schema: Schema, pattern: str) -> None:
    if "pattern" in schema:
        schema.setdefault("allOf", []).append({"pattern": portable_pattern(pattern)})
    else:
        schema["pattern"] = portable_pattern(pattern)


def _branch(branch: Node, subject: Node) -> Schema:
    schema = constraints(branch, subject) | type_keyword(branch, branch.nullable)
    if branch.item.keywords:
        schema["items"] = _branch(branch.item, subject.item)
    required = schema.pop("required", [])
    for key in dict.fromkeys([*branch.fields, *branch.required_keys]):
        use, limits = subject.member(key), branch.fields.get(key)
        part = _branch(limits, use or limits) if limits else {}
        if use and subject.id and use.has_default:
            # The server checks the default instead, so it is needed only if that fails.
            required = [name for name in required if name != key]
            if limits and branch_problems(use.default, limits):
                required.append(key)
        if use and not use.nullable:
            if key in required:
                present = {"not": {"type": "null"}}
                part = {"allOf": [present, part]} if part else present
            elif part:
                part = {"anyOf": [{"type": "null"}, part]}
        if part:
            schema.setdefault("properties", {})[key] = part
    return schema | {"required": required} if required else schema
