"""The keywords of a schema that constrain a value without changing its type."""

from collections.abc import Mapping
from typing import Any

from ..graph.rules import CEL, KEYWORDS
from .place import Place

JUNCTORS = ("allOf", "anyOf", "oneOf")
_BOUNDS = {"exclusiveMinimum": "minimum", "exclusiveMaximum": "maximum"}
_CEL_KEYS: dict[str, type[object]] = {
    "message": str,
    "messageExpression": str,
    "fieldPath": str,
    "optionalOldSelf": bool,
}


class _HasReference(Exception):
    """A junctor holds a `$ref`, which a constraint cannot follow."""


def read_constraints(
    schema: Mapping[str, Any], place: Place, *, with_cel: bool = True
) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for keyword in KEYWORDS.keys() & schema.keys():
        value, expected = schema[keyword], KEYWORDS[keyword]
        if value is None or (value is False and keyword != "default"):
            continue
        if not isinstance(value, expected):
            raise place.wrong_type(keyword, expected)
        found[keyword] = value
    if with_cel and schema.get(CEL):
        rules = place.optional(schema, CEL, list)
        found[CEL] = [_cel_rule(place.mapping(rule), place) for rule in rules]
    if not found:
        return found

    for flag, bound in _BOUNDS.items():
        # OpenAPI 3.1 gives the bound itself where Kubernetes gives a flag.
        if found.get(flag, True) is not True:
            found[bound], found[flag] = found[flag], True
    if found.get("enum") == []:
        del found["enum"]
    for keyword in found.keys() & {*JUNCTORS, "not"}:
        try:
            if keyword == "not":
                found[keyword] = _check(found[keyword], place, with_cel=False)
            else:
                found[keyword] = [
                    _check(part, place, with_cel=with_cel and keyword == "allOf")
                    for part in found[keyword]
                ]
        except _HasReference:
            del found[keyword]
    return found


def required_names(schema: Mapping[str, Any], place: Place) -> set[str]:
    names = place.optional(schema, "required", list)
    if not all(isinstance(name, str) for name in names):
        raise place.error("`required` must list strings; quote names such as y or on")
    return set(names)


def with_scale_bounds(
    schema: dict[str, Any], version: Mapping[str, Any], place: Place
) -> dict[str, Any]:
    """The server bounds the replica counts that a CRD's scale subresource names."""
    scale = place.optional(place.optional(version, "subresources", dict), "scale", dict)
    for key in ("specReplicasPath", "statusReplicasPath"):
        schema = _bounded(schema, place.optional(scale, key, str).split(".")[1:])
    return schema


def _bounded(schema: Any, path: list[str]) -> Any:
    match path, schema:
        case [key, *rest], {"properties": dict(parts)} if key in parts:
            return schema | {"properties": parts | {key: _bounded(parts[key], rest)}}
        case [], {"type": "integer"}:
            return {"minimum": 0, "maximum": 2**31 - 1} | schema
    return schema


def _cel_rule(rule: Mapping[str, Any], place: Place) -> dict[str, Any]:
    given = {key: place.optional(rule, key, type_) for key, type_ in _CEL_KEYS.items()}
    return {"rule": place.required(rule, "rule", str)} | {
        key: value for key, value in given.items() if value
    }


def _check(value: object, place: Place, *, with_cel: bool) -> dict[str, Any]:
    """A junctor's branch, cut down to facts. No server takes CEL in an alternative."""
    schema = place.mapping(value)
    if "$ref" in schema:
        raise _HasReference
    check = read_constraints(schema, place, with_cel=with_cel)
    if isinstance(schema.get("type"), str):
        check["type"] = schema["type"]
    if required := required_names(schema, place):
        check["required"] = sorted(required)
    if properties := place.optional(schema, "properties", dict):
        check["properties"] = {
            key: _check(part or {}, place, with_cel=with_cel)
            for key, part in properties.items()
        }
    if items := place.optional(schema, "items", dict):
        check["items"] = _check(items, place, with_cel=with_cel)
    values = schema.get("additionalProperties")
    if with_cel and isinstance(values, dict) and CEL in values:
        check["additionalProperties"] = read_constraints({CEL: values[CEL]}, place)
    return check
