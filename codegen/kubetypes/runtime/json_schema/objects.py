"""A class's schema as one JSON Schema 2020-12 document."""

from __future__ import annotations

import json
import re
from copy import deepcopy
from itertools import count
from typing import Any

from ..model.model import require_class
from ..server.class_schemas import schema_of
from ..server.decoding import is_pruned_empty
from ..server.schema import Node
from ..server.value_types import integer_range
from ..validate.keywords import required_fields
from ..validate.metadata import IDENTITY
from .keywords import Schema, add_format, add_pattern, constraints, type_keyword

_DRAFT = "https://json-schema.org/draft/2020-12/schema"
_DEFS = "#/$defs/"
_JUNCTORS = ("allOf", "anyOf", "oneOf", "not")
_QUANTITY = r"^[-+]?(\d+\.?\d*|\.\d+)([KMGTPE]i|[numkMGTPE]|[eE][-+]?\d+)?$"


def json_schema(cls: type) -> dict[str, Any]:
    """A self-contained JSON Schema, with the types that it uses under `$defs`."""
    require_class("json_schema", cls)
    node, document = schema_of(cls), _Document()
    root = document.struct(node, False)
    root["type"] = "object"
    if kind := node.kind:
        identity = {"kind": kind.name}
        if not kind.in_every_group:
            identity["apiVersion"] = kind.api_version
        for key in identity.keys() & root["properties"].keys():
            root["properties"][key] |= {"type": "string", "enum": [identity[key]]}
    definitions = dict(sorted(document.definitions.items()))
    head = {"$schema": _DRAFT, "title": _class_name(node.id)}
    return head | root | ({"$defs": definitions} if definitions else {})


class _Document:
    """A definition admits null, as most uses do. Any other use narrows its `type`."""

    def __init__(self) -> None:
        self.definitions: dict[str, Schema] = {}
        self._keys: dict[tuple[str, bool], str] = {}
        self._by_content: dict[tuple[str, str], str] = {}
        self._started: set[tuple[str, bool]] = set()

    def struct(self, node: Node, keeps_unknown: bool) -> Schema:
        needed = [k for k in required_fields(node) if not node.fields[k].has_default]
        properties = {
            key: self._use(field, key not in needed or node.dialect == "built-in")
            for key, field in node.fields.items()
        }
        schema = _described(node.description) | {"type": ["object", "null"]}
        schema |= _unless_null(constraints(node, node))
        if "enum" in schema:
            schema["enum"] = [*schema["enum"], None]  # Each use says if it takes null.
        schema["properties"] = properties
        if needed:
            schema["required"] = [*node.required_keys, *needed]
        if node.is_embedded_resource:
            self._identify(schema, node)
        if node.prunes_additional:
            schema["additionalProperties"] = {"additionalProperties": False}
        elif not keeps_unknown and not node.preserves_unknown:
            schema["additionalProperties"] = False
        return schema

    def _identify(self, schema: Schema, node: Node) -> None:
        """Demand what the server demands of an embedded resource."""
        properties = schema.setdefault("properties", {})
        for key, (pattern, _) in IDENTITY.items():
            properties.setdefault(key, {})["type"] = "string"
            add_pattern(properties[key], pattern)
            if key not in (*schema.get("required", ()), *node.defaulted_fields):
                schema.setdefault("required", []).append(key)
        if "metadata" not in properties and (metadata := node.member("metadata")):
            properties["metadata"] = self._use(metadata, True)

    def _use(
        self, node: Node, forgives_null: bool, keeps_unknown: bool = False
    ) -> Schema:
        """`forgives_null` is for where the server prunes or replaces a null."""
        takes_null = forgives_null
        if node.nullable:
            # In a CRD, no `enum` admits a null.
            listed = node.dialect != "custom" and None in (node.enum or ())
            takes_null = node.enum is None or listed
        schema, own = _described(node.description), constraints(node, node)
        if node.id:
            # The definition has what the struct says of itself.
            shared = constraints(node.struct, node)
            own = {key: own[key] for key in own if own[key] != shared.get(key)}
        if not (takes_null and node.id):
            schema |= type_keyword(node, takes_null)
        if "enum" in own:
            own["enum"] = [value for value in own["enum"] if value is not None]
            own["enum"] += [""] * (node.zero_is_unset and "" not in own["enum"])
            own["enum"] += [None] * takes_null
        _add_primitive(own, node)
        schema |= _unless_null(own) if takes_null else own
        schema |= self._parts(node, keeps_unknown)
        if node.is_embedded_resource and not node.id:
            self._identify(schema, node)
        if node.has_default:
            schema["default"] = deepcopy(node.default)
        return schema

    def _parts(self, node: Node, keeps_unknown: bool) -> Schema:
        keeps_unknown = keeps_unknown or (node.preserves_unknown and not node.id)
        if node.id:
            return {"$ref": _DEFS + self._define(node.struct, keeps_unknown)}
        if node.form == "list":
            forgives_null = node.item.has_default or node.dialect == "built-in"
            return {"items": self._use(node.item, forgives_null, keeps_unknown)}
        if node.form == "map":
            return {"additionalProperties": self._use(node.item, True)}
        schema: Schema = {}
        for option in node.options:
            # Each option's keywords concern only the values of its JSON type.
            parts = self._parts(option, keeps_unknown)
            schema |= {"if": {"type": "object"}, "then": parts} if option.id else parts
        if is_pruned_empty(node) and not keeps_unknown:
            schema["additionalProperties"] = False
        return schema

    def _define(self, node: Node, keeps_unknown: bool) -> str:
        """The key of a struct. Copies that say the same thing share one."""
        wanted = node.id, keeps_unknown
        if wanted in self._keys:
            return self._keys[wanted]
        if wanted in self._started:
            # It contains itself, so it needs a key before it has any content.
            return self._keys.setdefault(wanted, self._new_key(node.class_id))
        self._started.add(wanted)
        schema = self.struct(node, keeps_unknown)
        content = node.class_id, json.dumps(_undescribed(schema), sort_keys=True)
        key = self._keys.get(wanted) or self._by_content.get(content)
        key = self._keys[wanted] = key or self._new_key(node.class_id)
        self._by_content.setdefault(content, key)
        self.definitions[key] = self.definitions[key] or schema
        return key

    def _new_key(self, class_id: str) -> str:
        name = re.sub(r"[^\w]", "_", _class_name(class_id), flags=re.ASCII)
        keys = (f"{name}-{number}" if number > 1 else name for number in count(1))
        key = next(key for key in keys if key not in self.definitions)
        self.definitions[key] = {}
        return key


def _add_primitive(schema: Schema, node: Node) -> None:
    if node.form in ("time", "micro-time"):
        add_format(schema, "date-time")
    elif node.form == "bytes":
        schema["contentEncoding"] = "base64"
    elif node.form == "quantity" and "pattern" not in schema:
        add_pattern(schema, _QUANTITY)
    elif node.form in ("integer", "int-or-string"):
        span = integer_range(node)
        schema["minimum"] = max(schema.get("minimum", span[0]), span[0])
        schema["maximum"] = min(schema.get("maximum", span[-1]), span[-1])


def _unless_null(schema: Schema) -> Schema:
    """The server applies no junctor to a null."""
    junctors = {key: schema.pop(key) for key in _JUNCTORS if key in schema}
    return schema | {"if": {"type": "null"}, "else": junctors} if junctors else schema


def _class_name(id_: str) -> str:
    return id_.rpartition(".")[2]


def _described(description: str) -> Schema:
    return {"description": description} if description else {}


def _undescribed(schema: Schema) -> Schema:
    bare = {key: value for key, value in schema.items() if key != "description"}
    if "properties" in schema:
        bare["properties"] = {k: _undescribed(s) for k, s in bare["properties"].items()}
    return bare
