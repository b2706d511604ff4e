"""The many ways in which schemas spell the same thing."""

from collections.abc import Mapping
from typing import Any

from ..graph import ANY, ListOf, MapOf, OneOf, Ref, Scalar, Type
from ..graph.rules import INT_OR_STRING, OPEN, rules_of
from .constraints import required_names
from .place import Place

Schema = Mapping[str, Any]

_QUANTITY_SUFFIXES = "[KMGTPE]i"
"""The part of a pattern by which a CRD's int-or-string is known to be a Quantity."""
INTEGER_OR_TEXT = [{"type": "integer"}, {"type": "string"}]
OF_ONE_USE = ("default", "nullable")
"""The keywords that belong to a field, and not to the struct that the field holds."""
PLAIN: dict[str, Scalar] = {
    name: Scalar(name) for name in ("string", "integer", "number", "boolean")
}


def description_of(schema: Schema) -> str:
    description = schema.get("description")
    return description.strip() if isinstance(description, str) else ""


def reference_in(schema: Schema, place: Place) -> str:
    """OpenAPI 3 wraps a `$ref` in `allOf` to give it a description."""
    if "$ref" in schema:
        if schema["$ref"] is None:
            raise place.error("`$ref` is empty; quote it, as # starts a YAML comment")
        return place.required(schema, "$ref", str)
    match schema.get("allOf"):
        case [{"$ref": str(reference)}] if "properties" not in schema:
            return reference
    return ""


def steps_of(pointer: str) -> list[str]:
    return [key.replace("~1", "/").replace("~0", "~") for key in pointer.split("/")]


def pointed_at(root: object, pointer: str) -> object:
    """What a `$ref`, less its prefix, names within `root`, or None."""
    for key in steps_of(pointer):
        root = root.get(key) if isinstance(root, dict) else None
    return root


def type_name(schema: Schema, place: Place) -> str:
    """The JSON type, declared or implied. Empty where there may be several."""
    declared = schema.get("type")
    if isinstance(declared, list):
        names = [name for name in declared if name != "null"]
        declared = names[0] if len(names) == 1 else None
    if declared in (None, "", "null", "file"):
        if schema.get("properties") or schema.get("additionalProperties"):
            return "object"
        if schema.get("items"):
            return "array"
        values = schema.get("enum")
        only_text = isinstance(values, list) and {*map(type, values)} == {str}
        return "string" if only_text else ""
    if declared not in (*PLAIN, "array", "object"):
        known = "string, integer, number, boolean, array or object"
        raise place.error(f"unknown type {declared!r}; use {known}")
    return str(declared)


def adopt_branch(
    merged: dict[str, Any], branch: Schema, junctor: str, place: Place
) -> None:
    own = place.optional(merged, "properties", dict)
    added = {
        # An alternative's constraints hold only within that alternative.
        key: part if junctor == "allOf" else _without_constraints(part)
        for key, part in place.optional(branch, "properties", dict).items()
        if key not in own
    }
    # In a CRD, a junctor on a map constrains some keys, and does not declare them.
    if added and not merged.get("additionalProperties"):
        merged["properties"] = own | added
    if junctor == "allOf":
        for keyword in ("type", "items", "additionalProperties"):
            if keyword in branch:
                merged.setdefault(keyword, branch[keyword])
        if required := required_names(branch, place):
            merged["required"] = [*required_names(merged, place), *required]


def _without_constraints(schema: object) -> object:
    kept = "type", "description", "$ref", "items", "properties", "additionalProperties"
    if not isinstance(schema, dict):
        return schema
    return {key: schema[key] for key in kept if key in schema}


def is_bare_object(schema: Schema) -> bool:
    declares = schema.get("properties") or schema.get("additionalProperties")
    return schema.get("type") == "object" and not (declares or schema.get(OPEN))


def _choice_of_types(schema: Schema) -> list[str]:
    """The names in a list of types, or else the types of its alternatives."""
    names = schema.get("type")
    if not isinstance(names, list):
        branches = schema.get("anyOf") or schema.get("oneOf") or ()
        names = [branch.get("type") for branch in branches]
    return sorted({*map(str, names)} - {"null"})


def is_int_or_string(schema: Schema) -> bool:
    if schema.get(INT_OR_STRING) is True:
        return True
    return "type" not in schema and _choice_of_types(schema) == ["integer", "string"]


def int_or_string(rules: dict[str, Any]) -> Scalar:
    rules = {key: value for key, value in rules.items() if value != INTEGER_OR_TEXT}
    if _QUANTITY_SUFFIXES in rules.get("pattern", ""):
        return Scalar("quantity", rules_of({**rules, INT_OR_STRING: True}))
    return Scalar("int-or-string", rules_of(rules))


def or_any_other_value(declared: Type) -> Type:
    """A schema with no `type` constrains values of its shape, and allows all others."""
    container = ListOf(ANY) if isinstance(declared, Ref | MapOf) else Scalar("object")
    scalars = (Scalar("string"), Scalar("number"), Scalar("boolean"))
    use = {key: declared.rules[key] for key in OF_ONE_USE if key in declared.rules}
    return OneOf((declared, container, *scalars), rules_of(use))


def scalar_choice(schema: Schema) -> Type:
    """A schema with no type of its own, which may offer a choice of scalars."""
    texts = _choice_of_types(schema)
    if not texts or not PLAIN.keys() >= set(texts):
        return ANY
    options = tuple(PLAIN[name] for name in texts)
    return OneOf(options) if len(options) > 1 else options[0]
