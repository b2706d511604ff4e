"""What a schema says of a value beyond its type."""

import json
from collections.abc import ItemsView, Iterator, Mapping
from functools import lru_cache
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


class Rules(Mapping[str, Any]):
    """Constraints and merge hints under their OpenAPI keywords. Hashable.

    Besides KEYWORDS and CEL, `required` lists the required names that no field
    declares, and INT_OR_STRING marks a CRD's quantity, which unlike a built-in one
    refuses floats.
    """

    __slots__ = ("_text", "_values")

    def __init__(self, text: str) -> None:
        self._text = text
        self._values: dict[str, Any] = json.loads(text)

    def __getitem__(self, keyword: str) -> Any:
        return self._values[keyword]

    def __contains__(self, keyword: object) -> bool:
        return keyword in self._values

    def get(self, keyword: str, default: Any = None) -> Any:
        return self._values.get(keyword, default)

    def items(self) -> ItemsView[str, Any]:
        return self._values.items()

    def mentions(self, keyword: str) -> bool:
        """Whether it is here, or in a branch of a junctor."""
        return keyword in self._text

    def __iter__(self) -> Iterator[str]:
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)

    def __hash__(self) -> int:
        return hash(self._text)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Rules) and self._text == other._text

    def __repr__(self) -> str:
        return self._text


NO_RULES = Rules("{}")
_canonical = json.JSONEncoder(sort_keys=True).encode
_shared_rules = lru_cache(maxsize=4096)(Rules)


def rules_of(values: Mapping[str, Any]) -> Rules:
    return _shared_rules(_canonical(values)) if values else NO_RULES
