"""A class's schema as one JSON Schema 2020-12 document."""

from __future__ import annotations

import json
import re
from itertools import count
from typing import Any

from ..objects.decode import copy_any
from ..values.schemas import EMBEDDED, OPEN, Record, struct_id
from .validation.dialects import (
    EMBEDDED_FIELDS,
    QUANTITY,
    Dialect,
    dialect_of,
    enforced_record,
    has_default,
    integer_range,
    is_closed,
    is_nullable,
    json_types,
    keeps_null,
    rules_in,
)
from .validation.metadata import IDENTITY
from .validation.schema_keywords import Schema, add_format, add_pattern, constraints

_DRAFT = "https://json-schema.org/draft/2020-12/schema"
_DEFS = "#/$defs/"
_TYPE_NAMES = {
    str: "string",
    int: "integer",
    float: "number",
    bool: "boolean",
    list: "array",
    dict: "object",
}
_JUNCTORS = ("allOf", "anyOf", "oneOf", "not")


def json_schema(cls: type) -> dict[str, Any]:
    """A self-contained JSON Schema, with the types that it uses under `$defs`."""
    if not isinstance(cls, type):
        raise TypeError(f"json_schema takes a class, not a {type(cls).__name__}")
    id_, document = struct_id(cls), _Document()
    record = enforced_record(id_)
    root = document.struct(record, dialect_of(id_), False)
    root["type"] = "object"
    if kind := record.get("kind"):
        identity = {"kind": kind["name"]}
        if not kind.get("in_every_group"):
            group = kind.get("group", "")
            identity["apiVersion"] = f"{group}/{kind['version']}".removeprefix("/")
        for key in identity.keys() & root["properties"].keys():
            root["properties"][key] |= {"type": "string", "enum": [identity[key]]}
    definitions = dict(sorted(document.definitions.items()))
    head = {"$schema": _DRAFT, "title": _class_name(id_)}
    return head | root | ({"$defs": definitions} if definitions else {})


class _Document:
    """A definition admits null, as most uses do. Any other use narrows its `type`."""

    def __init__(self) -> None:
        self.definitions: dict[str, Schema] = {}
        self._keys: dict[tuple[str, bool], str] = {}
        self._by_content: dict[tuple[str, str], str] = {}
        self._started: set[tuple[str, bool]] = set()

    def struct(self, record: Record, dialect: Dialect, keeps_unknown: bool) -> Schema:
        rules = rules_in(record)
        required, properties = list(rules.get("required", ())), {}
        for key, use in record["fields"].items():
            identifies = EMBEDDED in rules and key in IDENTITY
            needed = (use.get("required") or identifies) and not has_default(use)
            if needed:
                required.append(key)
            forgives_null = not needed or dialect is Dialect.BUILT_IN
            properties[key] = self._use(use, dialect, forgives_null)
            if identifies:
                add_pattern(properties[key], IDENTITY[key][0])
        schema = _described(record) | {"type": ["object", "null"]}
        schema |= _unless_null(constraints(rules, record))
        if "enum" in schema:
            schema["enum"] = [*schema["enum"], None]  # Each use says if it takes null.
        schema["properties"] = properties
        if required:
            schema["required"] = required
        if not keeps_unknown and OPEN not in rules:
            schema["additionalProperties"] = False
        return schema

    def _use(
        self,
        use: Record,
        dialect: Dialect,
        forgives_null: bool,
        keeps_unknown: bool = False,
    ) -> Schema:
        """`forgives_null` is for where the server prunes or replaces a null."""
        takes_null = keeps_null(use, dialect) if is_nullable(use) else forgives_null
        schema, own = _described(use), constraints(rules_in(use), use)
        if kinds := json_types(use):
            names = [
                _TYPE_NAMES[k] for k in kinds if k is not int or float not in kinds
            ]
            if takes_null:
                names.append("null")
            if not (takes_null and "ref" in use):
                schema["type"] = names[0] if len(names) == 1 else names
        if "enum" in own:
            own["enum"] = [value for value in own["enum"] if value is not None]
            own["enum"] += [None] * takes_null
        if "type" in use:
            _add_primitive(own, use, dialect)
        schema |= self._parts(use, dialect, keeps_unknown)
        schema |= _unless_null(own) if takes_null else own
        if has_default(use):
            schema["default"] = copy_any(rules_in(use)["default"], 0)
        return schema

    def _parts(self, use: Record, dialect: Dialect, keeps_unknown: bool) -> Schema:
        rules = rules_in(use)
        if "ref" in use:
            return {"$ref": _DEFS + self._define(use["ref"], keeps_unknown)}
        if "list" in use:
            item, keeps = use["list"], keeps_unknown or OPEN in rules
            return {"items": self._use(item, dialect, has_default(item), keeps)}
        if "map" in use:
            return {"additionalProperties": self._use(use["map"], dialect, True)}
        if "options" in use:
            schema: Schema = {}
            for option in use["options"]:
                schema |= self._option(option, dialect)
            return schema
        if EMBEDDED in rules:
            record = {"fields": EMBEDDED_FIELDS, "rules": {EMBEDDED: True}}
            embedded = self.struct(record, dialect, True)
            return {key: embedded[key] for key in ("properties", "required")}
        if is_closed(use, dialect) and not keeps_unknown:
            return {"additionalProperties": False}
        return {}

    def _option(self, option: Record, dialect: Dialect) -> Schema:
        """Keywords that concern only the values of this option's JSON type."""
        parts = self._parts(option, dialect, False)
        return {"if": {"type": "object"}, "then": parts} if "ref" in option else parts

    def _define(self, id_: str, keeps_unknown: bool) -> str:
        """The key of a struct. Copies that say the same thing share one."""
        wanted = id_, keeps_unknown
        if wanted in self._keys:
            return self._keys[wanted]
        record = enforced_record(id_)
        class_id = record.get("same_as", id_)
        if wanted in self._started:
            # It contains itself, so it needs a key before it has any content.
            return self._keys.setdefault(wanted, self._new_key(class_id))
        self._started.add(wanted)
        schema = self.struct(record, dialect_of(id_), keeps_unknown)
        content = class_id, json.dumps(_undescribed(schema), sort_keys=True)
        key = self._keys.get(wanted) or self._by_content.get(content)
        key = self._keys[wanted] = key or self._new_key(class_id)
        self._by_content.setdefault(content, key)
        self.definitions[key] = self.definitions[key] or schema
        return key

    def _new_key(self, class_id: str) -> str:
        name = re.sub(r"[^\w]", "_", _class_name(class_id), flags=re.ASCII)
        keys = (f"{name}-{number}" if number > 1 else name for number in count(1))
        key = next(key for key in keys if key not in self.definitions)
        self.definitions[key] = {}
        return key


def _add_primitive(schema: Schema, use: Record, dialect: Dialect) -> None:
    primitive = use["type"]
    if primitive in ("date-time", "time", "micro-time"):
        add_format(schema, "date-time")
    elif primitive == "bytes":
        schema["contentEncoding"] = "base64"
        if dialect is Dialect.CUSTOM:
            add_format(schema, "byte")
    elif primitive == "quantity" and "pattern" not in schema:
        add_pattern(schema, QUANTITY)
    elif primitive in ("integer", "int-or-string"):
        span = integer_range(use, dialect)
        schema["minimum"] = max(schema.get("minimum", span[0]), span[0])
        schema["maximum"] = min(schema.get("maximum", span[-1]), span[-1])


def _unless_null(schema: Schema) -> Schema:
    """The server applies no junctor to a null."""
    junctors = {key: schema.pop(key) for key in _JUNCTORS if key in schema}
    return schema | {"if": {"type": "null"}, "else": junctors} if junctors else schema


def _class_name(id_: str) -> str:
    return id_.rpartition(".")[2]


def _described(record: Record) -> Schema:
    return {"description": record["description"]} if "description" in record else {}


def _undescribed(schema: Schema) -> Schema:
    bare = {key: value for key, value in schema.items() if key != "description"}
    if "properties" in schema:
        bare["properties"] = {k: _undescribed(s) for k, s in bare["properties"].items()}
    return bare
