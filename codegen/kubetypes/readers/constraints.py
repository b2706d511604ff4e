"""The keywords of a schema that constrain a value without changing its type."""

from collections.abc import Mapping
from typing import Any

from ..graph.rules import KEYWORDS
from .place import Place

JUNCTORS = ("allOf", "anyOf", "oneOf")
_BOUNDS = {"exclusiveMinimum": "minimum", "exclusiveMaximum": "maximum"}


class _HasReference(Exception):
    """A junctor holds a `$ref`, which a constraint cannot follow."""


def read_constraints(schema: Mapping[str, Any], place: Place) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for keyword in KEYWORDS.keys() & schema.keys():
        value, expected = schema[keyword], KEYWORDS[keyword]
        if value is None or (value is False and keyword != "default"):
            continue
        if not isinstance(value, expected):
            raise place.wrong_type(keyword, expected)
        found[keyword] = value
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
                found[keyword] = _check(found[keyword], place)
            else:
                found[keyword] = [_check(part, place) for part in found[keyword]]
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


def _check(value: object, place: Place) -> dict[str, Any]:
    """A junctor's branch, cut down to facts: no description and no CEL."""
    schema = place.mapping(value)
    if "$ref" in schema:
        raise _HasReference
    check = read_constraints(schema, place)
    if isinstance(schema.get("type"), str):
        check["type"] = schema["type"]
    if required := required_names(schema, place):
        check["required"] = sorted(required)
    if properties := place.optional(schema, "properties", dict):
        check["properties"] = {
            key: _check(part or {}, place) for key, part in properties.items()
        }
    if items := place.optional(schema, "items", dict):
        check["items"] = _check(items, place)
    return check
