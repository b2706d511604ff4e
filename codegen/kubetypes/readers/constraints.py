"""The keywords of a schema that constrain a value without changing its type."""

from collections.abc import Mapping
from typing import Any

from ..graph.rules import CEL, KEYWORDS, NO_RULES, Rules, rules_of
from .place import Place

JUNCTORS = ("allOf", "anyOf", "oneOf")
_BOUNDS = {"exclusiveMinimum": "minimum", "exclusiveMaximum": "maximum"}
_NAMES = {"name", "generateName"}
_CEL_KEYS: dict[str, type[object]] = {
    "message": str,
    "messageExpression": str,
    "fieldPath": str,
    "optionalOldSelf": bool,
}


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
    if schema.get(CEL):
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
            # No server takes a CRD with CEL in an alternative.
            value = found[keyword] if keyword == "allOf" else no_cel(found[keyword])
            if keyword == "not":
                found[keyword] = _check(value, place)
            else:
                found[keyword] = [_check(part, place) for part in value]
        except _HasReference:
            del found[keyword]
    return found


def required_names(schema: Mapping[str, Any], place: Place) -> set[str]:
    names = place.optional(schema, "required", list)
    if not all(isinstance(name, str) for name in names):
        raise place.error("`required` must list strings; quote names such as y or on")
    return set(names)


def no_cel(schema: Any) -> Any:
    """Without the rules in it, for the places where the server runs none."""
    if isinstance(schema, list):
        return [*map(no_cel, schema)]
    if not isinstance(schema, dict):
        return schema
    return {
        key: no_cel(part)
        for key, part in schema.items()
        if key != CEL or not isinstance(part, list)
    }


def metadata_rules(resource: Mapping[str, Any], metadata: Any, place: Place) -> Rules:
    """What a resource demands of its own metadata, besides being ObjectMeta.

    The server runs CEL rules on labels and the like only if the resource declares
    apiVersion, kind, metadata.name and metadata.generateName.
    """
    parts = place.optional(metadata, "properties", dict)
    if not (parts or metadata.get(CEL)):
        return NO_RULES
    declared = place.optional(resource, "properties", dict)
    if not (declared.keys() >= {"apiVersion", "kind"} and parts.keys() >= _NAMES):
        parts = {k: part if k in _NAMES else no_cel(part) for k, part in parts.items()}
    branch = {**metadata, "properties": parts}
    return rules_of(read_constraints({"allOf": [branch]}, place))


def _cel_rule(rule: Mapping[str, Any], place: Place) -> dict[str, Any]:
    given = {key: place.optional(rule, key, type_) for key, type_ in _CEL_KEYS.items()}
    return {"rule": place.required(rule, "rule", str)} | {
        key: value for key, value in given.items() if value
    }


def _check(value: object, place: Place) -> dict[str, Any]:
    """A junctor's branch, cut down to facts."""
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
    values = schema.get("additionalProperties")
    if isinstance(values, dict) and CEL in values:
        check["additionalProperties"] = read_constraints({CEL: values[CEL]}, place)
    return check
