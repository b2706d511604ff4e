"""Constraints as JSON Schema 2020-12 spells them.

The server checks a value after it has pruned nulls and filled in defaults. A JSON
Schema sees the value before that, so what concerns a field allows for both.
"""

from __future__ import annotations

from typing import Any

from ...objects.decode import copy_any
from ...values.schemas import Record, struct_record
from .dialects import LIST_TYPE, has_default, is_nullable, rules_in
from .formats import PATTERNS, format_key
from .keywords import branch_check
from .patterns import portable_pattern

Schema = dict[str, Any]

_UNCHANGED = (
    "enum",
    "multipleOf",
    "minLength",
    "maxLength",
    "minItems",
    "maxItems",
    "minProperties",
    "maxProperties",
    "uniqueItems",
)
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


def constraints(rules: Record, subject: Record) -> Schema:
    """`subject` is the record of the struct or field whose values they constrain."""
    schema = {key: copy_any(rules[key], 0) for key in _UNCHANGED if key in rules}
    for bound in ("minimum", "maximum"):
        if bound in rules:
            exclusive = f"exclusive{bound.title()}"
            schema[exclusive if exclusive in rules else bound] = rules[bound]
    if rules.get(LIST_TYPE) in ("set", "map"):
        schema["uniqueItems"] = True
    for junctor in ("allOf", "anyOf", "oneOf"):
        if rules.get(junctor):
            schema[junctor] = [_branch(part, subject) for part in rules[junctor]]
    if "not" in rules:
        schema["not"] = _branch(rules["not"], subject)
    if "required" in rules:
        schema["required"] = list(rules["required"])
    if "pattern" in rules:
        add_pattern(schema, rules["pattern"])
    add_format(schema, rules.get("format", ""))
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


def _branch(branch: Record, subject: Record) -> Schema:
    subject = struct_record(subject["ref"]) if "ref" in subject else subject
    schema = constraints(branch, subject)
    if "type" in branch:
        schema["type"] = branch["type"]
    if "items" in branch:
        schema["items"] = _branch(branch["items"], subject.get("list", {}))
    required, parts = schema.pop("required", []), branch.get("properties", {})
    for key in dict.fromkeys([*parts, *branch.get("required", ())]):
        use = subject.get("fields", {}).get(key) or subject.get("map", {})
        part = _branch(parts.get(key, {}), use)
        if "fields" in subject and has_default(use):
            # Left out, it is as valid as its default.
            required = [name for name in required if name != key]
            if branch_check(parts.get(key, {}))(rules_in(use)["default"]):
                required.append(key)
        if use and not is_nullable(use):
            if key in required:
                present = {"not": {"type": "null"}}
                part = {"allOf": [present, part]} if part else present
            elif part:
                part = {"anyOf": [{"type": "null"}, part]}
        if part:
            schema.setdefault("properties", {})[key] = part
    return schema | {"required": required} if required else schema
