"""What a schema says of a value beyond its type."""

import json
from collections.abc import Callable, Mapping
from typing import Any

OPEN = "x-kubernetes-preserve-unknown-fields"
EMBEDDED = "x-kubernetes-embedded-resource"
INT_OR_STRING = "x-kubernetes-int-or-string"
MAP_TYPE = "x-kubernetes-map-type"
LIST_TYPE = "x-kubernetes-list-type"
LIST_KEYS = "x-kubernetes-list-map-keys"
PRUNES_ADDITIONAL = "prunes-additional"
"""Marks an OPEN struct in whose undeclared fields the server empties every object."""
CEL = "x-kubernetes-validations"
"""A list of CEL rules, each with the keys that a CRD gives it."""
CEL_OMITTED = "cel-omitted"
"""Marks a struct that has, or may have, rules in or below it that the graph lacks."""
REACHES_CEL = "reaches-cel"
"""In a schema module, marks a struct that has rules in or below it."""
KNOWN_VALUES = "known-values"
"""Stands for a built-in `enum` of an unknown release, which may have further values."""

_NUMBER = (int, float)
KEYWORDS: dict[str, type | tuple[type, ...]] = {
    "default": object,
    "nullable": bool,
    "enum": list,
    "format": str,
    "pattern": str,
    "minimum": _NUMBER,
    "maximum": _NUMBER,
    "exclusiveMinimum": _NUMBER,
    "exclusiveMaximum": _NUMBER,
    "multipleOf": _NUMBER,
    "minLength": int,
    "maxLength": int,
    "minItems": int,
    "maxItems": int,
    "uniqueItems": bool,
    "minProperties": int,
    "maxProperties": int,
    "allOf": list,
    "anyOf": list,
    "oneOf": list,
    "not": dict,
    OPEN: bool,
    EMBEDDED: bool,
    MAP_TYPE: str,
    LIST_TYPE: str,
    LIST_KEYS: list,
    "x-kubernetes-patch-strategy": str,
    "x-kubernetes-patch-merge-key": str,
}
"""The keywords that are kept, with the type of each one's value."""
_canonical = json.JSONEncoder(sort_keys=True).encode


class Rules(dict[str, Any]):
    """Constraints and merge hints under their OpenAPI keywords. Never change one.

    Besides KEYWORDS and CEL, `required` lists the required names that no field
    declares, and INT_OR_STRING marks a CRD's quantity, which unlike a built-in one
    refuses floats.
    """

    def __init__(self, values: Mapping[str, Any]) -> None:
        self.text = _canonical(values)
        """Rules are compared by this, as Python takes `1` for `true`."""
        super().__init__(json.loads(self.text))

    def mentions(self, keyword: str) -> bool:
        """Whether it is here, or in a branch of a junctor."""
        return keyword in self.text

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(self.text)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Rules) and self.text == other.text

    def __ne__(self, other: object) -> bool:
        return not self == other


NO_RULES = Rules({})
_shared = {"{}": NO_RULES}


def rules_of(values: Mapping[str, Any]) -> Rules:
    """Most rules occur many times, and are built once."""
    if (key := repr(values)) not in _shared:
        _shared[key] = Rules(values)
    return _shared[key]


def with_subschemas(
    schema: Mapping[str, Any], change: Callable[[dict[str, Any]], dict[str, Any]]
) -> dict[str, Any]:
    """A copy, in which the schema of each property, item and map value is changed."""
    result = dict(schema)
    if properties := schema.get("properties"):
        result["properties"] = {key: change(part) for key, part in properties.items()}
    for key in "items", "additionalProperties":
        if isinstance(schema.get(key), dict):
            result[key] = change(schema[key])
    return result
