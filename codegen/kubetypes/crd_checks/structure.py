"""The rules that make a schema structural, and those of its list and map types."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from ..graph.rules import CEL, EMBEDDED, INT_OR_STRING, MAP_TYPE, OPEN
from ..readers.constraints import JUNCTORS, LIST_KEYS, LIST_TYPE
from ..runtime.model.errors import Steps
from ..runtime.model.json_values import Object
from ..runtime.server.problems import Problem, below, inside, missing
from ..runtime.server.schema import Schemas
from ..runtime.validate.patterns.syntax import NotGoSyntax, parse
from .contents import Default, default_problems, one_of, rule_problems

_TYPES = ("array", "boolean", "integer", "number", "object", "string")
_IDENTITY = {"apiVersion": "string", "kind": "string", "metadata": "object"}
_INT_OR_STRING = [{"type": "integer"}, {"type": "string"}]
_UNSUPPORTED = {
    "$ref": "; `kubetypes crd` writes out those that name built-in types",
    "uniqueItems": f"; use `{LIST_TYPE}: set`",
    **dict.fromkeys(("$schema", "id", "definitions", "dependencies"), ""),
    **dict.fromkeys(("additionalItems", "patternProperties"), ""),
}
_NOT_IN_BRANCHES = {
    *("type", "title", "description", "default", "nullable", "additionalProperties"),
    *(OPEN, EMBEDDED, INT_OR_STRING, LIST_TYPE, LIST_KEYS, MAP_TYPE, CEL),
}
_NOT_WITH_STATUS = {
    *(*JUNCTORS, "not", "default", "enum", "minProperties", "maxProperties"),
    *(EMBEDDED, INT_OR_STRING, MAP_TYPE),
}
_IN_OWN_METADATA = {"type", "properties", "default", "example", "externalDocs"}

_NOT_ATOMIC = "must be atomic, as these are the items of a set"
_NULLABLE = "must be false for the items of a set or map list, and for their keys"
_OPTIONAL_KEY = "is a key of the list, so it must be required or have a default"
TOLERATED = (_NOT_ATOMIC, _NULLABLE, _OPTIONAL_KEY)


def schema_problems(root: Object, has_status: bool, built_in: Schemas) -> list[Problem]:
    walk = _Walk()
    walk.visit(root, (), _Context())
    found = [*_root(root, has_status), *walk.problems]
    return found or [*default_problems(walk.defaults, built_in)]


class _Context(NamedTuple):
    in_identity: bool = False
    """Whether this is in a resource's apiVersion, kind or metadata."""
    forbids_defaults: bool = False
    in_map: bool = False
    """The server does not check the defaults in a map's values."""
    has_old_self: bool = True
    """Only a map list pairs its items with the old ones."""


class _Walk:
    def __init__(self) -> None:
        self.problems: list[Problem] = []
        self.defaults: list[Default] = []

    def visit(self, schema: Object, steps: Steps, at: _Context) -> None:
        # Most fields are a bare scalar, which breaks no rule.
        is_bare = len(schema) == 1 + ("description" in schema)
        if is_bare and schema.get("type") in ("string", "integer", "boolean"):
            return
        found = [*_declaration(schema, not steps), *_constraints(schema)]
        if CEL in schema:
            found += inside(CEL, rule_problems(schema, has_old_self=at.has_old_self))
        if at.in_identity and schema.get(EMBEDDED):
            found.append(Problem((EMBEDDED,), "cannot stand in metadata", "forbidden"))
        if "default" in schema and at.forbids_defaults:
            message = "cannot stand in the resource's own metadata, apiVersion or kind"
            found.append(Problem(("default",), message, "forbidden"))
        elif "default" in schema and not at.in_map:
            self.defaults.append(Default(steps, schema, at.in_identity))
        self.problems += below(steps, found)

        for key, part in schema.get("properties", {}).items():
            inner = at
            if key in _IDENTITY and (not steps or schema.get(EMBEDDED)):
                inner = at._replace(in_identity=True, forbids_defaults=not steps)
            self.visit(part, (*steps, "properties", key), inner)
        if isinstance(items := schema.get("items"), dict):
            is_paired = at.has_old_self and schema.get(LIST_TYPE) == "map"
            self.visit(items, (*steps, "items"), at._replace(has_old_self=is_paired))
        if isinstance(values := schema.get("additionalProperties"), dict):
            inner = at._replace(in_map=True, forbids_defaults=at.in_identity)
            self.visit(values, (*steps, "additionalProperties"), inner)


def _root(root: Object, has_status: bool) -> Iterator[Problem]:
    if root.get("type", "object") != "object":
        yield Problem(("type",), "must be object at the root")
    for key in sorted(root.keys() & {"nullable", "additionalProperties"}):
        yield Problem((key,), "cannot stand at the root", "forbidden")
    for key in sorted(root.keys() & _NOT_WITH_STATUS) if has_status else ():
        message = "cannot stand at the root of a version with a status subresource"
        yield Problem((key,), message, "forbidden")
    metadata = root.get("properties", {}).get("metadata", {})
    fields = metadata.get("properties", {}).keys() - {"name", "generateName"}
    if fields or metadata.keys() - _IN_OWN_METADATA:
        message = "can only have a type, and the properties name and generateName"
        yield Problem(("properties", "metadata"), message, "forbidden")
    for steps, branch in _branches(root):
        yield from below(steps, _undeclared(branch, root))


def _declaration(schema: Object, is_root: bool) -> Iterator[Problem]:
    """What only a schema outside allOf, anyOf, oneOf and not may say."""
    type_, properties = schema.get("type"), schema.get("properties", {})
    if not (type_ or schema.get(INT_OR_STRING) or schema.get(OPEN) or "$ref" in schema):
        yield missing("type")
    yield from one_of(schema, "type", _TYPES)
    if type_ == "array" and "items" not in schema:
        yield missing("items")
    if properties and schema.get("additionalProperties", True) is not True:
        yield Problem(
            ("additionalProperties",), "cannot stand beside properties", "forbidden"
        )
    for key, needed in (EMBEDDED, "object"), (MAP_TYPE, "object"), (LIST_TYPE, "array"):
        if key in schema and type_ != needed:
            yield Problem((key,), f"needs `type: {needed}`")
    if schema.get(INT_OR_STRING) and (schema.get(OPEN) or schema.get(EMBEDDED)):
        yield Problem((INT_OR_STRING,), f"cannot stand beside {OPEN} or {EMBEDDED}")

    if schema.get(EMBEDDED):
        if "additionalProperties" in schema:
            yield Problem(("additionalProperties",), f"cannot stand beside {EMBEDDED}")
        if not (properties or schema.get(OPEN)):
            yield Problem((EMBEDDED,), f"needs properties, or {OPEN}", "required")
    if is_root or schema.get(EMBEDDED):
        for key, needed in _IDENTITY.items():
            if key in properties and properties[key].get("type") != needed:
                yield Problem(("properties", key, "type"), f"must be {needed}")

    yield from one_of(schema, MAP_TYPE, ("atomic", "granular"))
    yield from one_of(schema, LIST_TYPE, ("atomic", "map", "set"))
    if (LIST_KEYS in schema) != (schema.get(LIST_TYPE) == "map"):
        yield Problem(
            (LIST_KEYS,), f"must be given with `{LIST_TYPE}: map`, and only then"
        )
    elif schema.get(LIST_TYPE) in ("map", "set") and isinstance(
        schema.get("items"), dict
    ):
        yield from _keyed_list(schema["items"], schema.get(LIST_KEYS, []))


def _keyed_list(items: Object, keys: list[str]) -> Iterator[Problem]:
    """A map list, or a set if it has no keys."""
    type_ = items.get("type")
    if items.get("nullable"):
        yield Problem(("items", "nullable"), _NULLABLE, "forbidden")
    if not keys:
        if type_ == "object" and items.get(MAP_TYPE) != "atomic":
            yield Problem(("items", MAP_TYPE), _NOT_ATOMIC)
        if type_ == "array" and items.get(LIST_TYPE, "atomic") != "atomic":
            yield Problem(("items", LIST_TYPE), _NOT_ATOMIC)
    elif type_ != "object":
        yield Problem(("items", "type"), "must be object in a map list")
    for index, key in enumerate(keys if type_ == "object" else ()):
        field, steps = items.get("properties", {}).get(key), (
            "items",
            "properties",
            key,
        )
        if field is None or key in keys[:index]:
            yield Problem((LIST_KEYS, index), "must name a property of the items, once")
        elif field.get("type") in ("array", "object"):
            yield Problem(
                (*steps, "type"), "must be a scalar, as this is a key of the list"
            )
        elif field.get("nullable"):
            yield Problem((*steps, "nullable"), _NULLABLE, "forbidden")
        elif "default" not in field and key not in items.get("required", ()):
            yield Problem(steps, _OPTIONAL_KEY, "required")


def _constraints(schema: Object, *, may_choose_type: bool = True) -> Iterator[Problem]:
    """What any schema may say, in a branch or not."""
    for key in sorted(schema.keys() & _UNSUPPORTED.keys()):
        yield Problem(
            (key,), f"is not supported in a CRD{_UNSUPPORTED[key]}", "forbidden"
        )
    if isinstance(schema.get("items"), list) and schema["items"]:
        yield Problem(("items",), "must be one schema, not a list of them", "type")
    if schema.get(OPEN) is False:
        yield Problem((OPEN,), "must be true, or be left out")
    if "pattern" in schema and not _is_go_pattern(schema["pattern"]):
        yield Problem(("pattern",), "must be a regular expression in Go's syntax (RE2)")
    for steps, branch in _branches(schema):
        # These two spellings of an integer or a string are the only typed branches.
        if (
            may_choose_type
            and steps[0] == "anyOf"
            and schema["anyOf"] == _INT_OR_STRING
        ):
            continue
        if (
            may_choose_type
            and steps == ("allOf", 0)
            and branch.get("anyOf") == _INT_OR_STRING
        ):
            branch = branch | {"anyOf": []}
        yield from below(steps, _branch(branch))


def _branch(schema: Object) -> Iterator[Problem]:
    for key in sorted(schema.keys() & _NOT_IN_BRANCHES):
        if key != "additionalProperties" or schema[key] is not False:
            message = "cannot stand in allOf, anyOf, oneOf or not"
            yield Problem((key,), message, "forbidden")
    if "metadata" in schema.get("properties", ()):
        message = "cannot be constrained in allOf, anyOf, oneOf or not"
        yield Problem(("properties", "metadata"), message, "forbidden")
    yield from _constraints(schema, may_choose_type=False)
    for steps, part in _parts(schema).items():
        yield from below(steps, _branch(part))


def _undeclared(branch: Object, declared: Object) -> Iterator[Problem]:
    """The server asks this only of the root's branches."""
    for steps, inner in _branches(branch):
        yield from below(steps, _undeclared(inner, declared))
    parts = _parts(declared)
    for steps, part in _parts(branch).items():
        if steps in parts:
            yield from below(steps, _undeclared(part, parts[steps]))
        else:
            yield Problem(
                steps, "must also be declared outside allOf, anyOf, oneOf and not"
            )


def _branches(schema: Object) -> Iterator[tuple[Steps, Object]]:
    for junctor in JUNCTORS:
        for index, branch in enumerate(schema.get(junctor, ())):
            yield (junctor, index), branch
    if "not" in schema:
        yield ("not",), schema["not"]


def _parts(schema: Object) -> dict[Steps, Object]:
    properties = schema.get("properties", {}).items()
    parts: dict[Steps, Object] = {("properties", key): part for key, part in properties}
    items = schema.get("items")
    return parts | {("items",): items} if isinstance(items, dict) else parts


@cache
def _is_go_pattern(pattern: str) -> bool:
    try:
        parse(pattern)
    except NotGoSyntax:
        return False
    return True
