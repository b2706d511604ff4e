"""The rules that make a schema structural, and those of its list and map types."""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

from ..graph.rules import (
    CEL,
    EMBEDDED,
    INT_OR_STRING,
    LIST_KEYS,
    LIST_TYPE,
    MAP_TYPE,
    OPEN,
)
from ..readers.constraints import JUNCTORS
from ..readers.spellings import INTEGER_OR_TEXT
from ..runtime.model.errors import Steps
from ..runtime.model.reading import Object
from ..runtime.rules import language as r
from ..runtime.server.problems import Problem, below, inside, missing
from ..runtime.server.schema import Schemas
from ..runtime.validate.patterns.syntax import NotGoSyntax, parse
from .contents import Default, default_problems, rule_problems

_IDENTITY = {"apiVersion": "string", "kind": "string", "metadata": "object"}
_IN_OWN_METADATA = {"type", "properties", "default", "example", "externalDocs"}


@cache
def _is_go_pattern(pattern: str) -> bool:
    try:
        parse(pattern)
    except NotGoSyntax:
        return False
    return True


def _type(schema: Object) -> Iterator[Problem]:
    if not (schema.keys() & {"type", INT_OR_STRING, "$ref"} or schema.get(OPEN)):
        yield missing("type")


def _identity(resource: Object) -> Iterator[Problem]:
    for key, needed in _IDENTITY.items():
        field = resource.get("properties", {}).get(key)
        if field is not None and field.get("type") != needed:
            yield Problem(("properties", key, "type"), f"must be {needed}")


def _is_plain_metadata(metadata: Object) -> bool:
    fields = metadata.get("properties", {}).keys()
    return metadata.keys() <= _IN_OWN_METADATA and fields <= {"name", "generateName"}


def _list_keys(schema: Object) -> Iterator[Problem]:
    keys = schema.get(LIST_KEYS, [])
    for index, key in enumerate(keys):
        field = r.get(schema, "items.properties", {}).get(key, {"type": "object"})
        if field.get("type") in ("array", "object") or key in keys[:index]:
            message = "must name a scalar property of the items, once"
            yield Problem((LIST_KEYS, index), message)


def _keys_are_set(schema: Object) -> Iterator[Problem]:
    fields = r.get(schema, "items.properties", {})
    for key in filter(fields.__contains__, schema.get(LIST_KEYS, ())):
        is_required = key in schema["items"].get("required", ())
        if fields[key].get("nullable") or not (is_required or "default" in fields[key]):
            message = "is a key, so it must be required or defaulted, and not nullable"
            yield Problem(("items", "properties", key), message)


_ANYWHERE: r.Rule = [
    r.forbidden("$ref", "is not supported; `kubetypes crd` writes out built-in types"),
    r.forbidden("uniqueItems", f"is not supported; use `{LIST_TYPE}: set`"),
    r.forbidden(
        "$schema id definitions dependencies additionalItems patternProperties",
        "is not supported in a CRD",
    ),
    {OPEN: r.must(bool, "must be true, or be left out")},
    {"pattern": r.must(_is_go_pattern, "must be a regular expression in Go's syntax")},
]
_SET_ITEM: r.Rule = [
    r.when(r.equals("type", "object"), r.required(MAP_TYPE)),
    {f"{MAP_TYPE} {LIST_TYPE}": r.only("atomic")},
]
_LIST: r.Rule = [
    r.when(r.equals("type", "array"), r.required("items")),
    r.unless(r.equals("type", "array"), r.forbidden(LIST_TYPE)),
    {LIST_TYPE: r.only("atomic", "map", "set")},
    r.unless(r.equals(LIST_TYPE, "map"), r.forbidden(LIST_KEYS)),
    r.when(
        r.equals(LIST_TYPE, "map"),
        r.required(LIST_KEYS),
        {"items.type": r.only("object")},
        _list_keys,
    ),
    r.unless_stored(
        r.when(r.equals(LIST_TYPE, "set"), {"items": _SET_ITEM}),
        r.when(r.equals(LIST_TYPE, "map", "set"), r.forbidden("items.nullable")),
        _keys_are_set,
    ),
]
_DECLARATION: r.Rule = [
    _ANYWHERE,
    _type,
    {"type": r.only("array", "boolean", "integer", "number", "object", "string")},
    {MAP_TYPE: r.only("atomic", "granular")},
    r.unless(r.equals("type", "object"), r.forbidden(f"{MAP_TYPE} {EMBEDDED}")),
    r.when(r.given("properties"), {"additionalProperties": r.only(True)}),
    r.when(r.given(INT_OR_STRING), r.forbidden(f"{OPEN} {EMBEDDED}")),
    r.when(
        r.given(EMBEDDED),
        r.forbidden("additionalProperties"),
        r.at_least_one(f"properties {OPEN}"),
        _identity,
    ),
    _LIST,
]
_IN_BRANCH = "cannot stand in allOf, anyOf, oneOf or not"
_BRANCH: r.Rule = [
    _ANYWHERE,
    r.forbidden(
        "type title description default nullable properties.metadata", _IN_BRANCH
    ),
    r.forbidden(f"{OPEN} {EMBEDDED} {INT_OR_STRING} {MAP_TYPE} {CEL}", _IN_BRANCH),
    r.forbidden(f"{LIST_TYPE} {LIST_KEYS}", _IN_BRANCH),
    {"additionalProperties": r.must(lambda value: value is False, _IN_BRANCH)},
]
_ROOT: r.Rule = [
    {"type": r.only("object")},
    r.forbidden("nullable additionalProperties", "cannot stand at the root"),
    _identity,
    {
        "properties.metadata": r.must(
            _is_plain_metadata,
            "can only have a type, and the properties name and generateName",
        )
    },
]
_ROOT_WITH_STATUS = r.forbidden(
    f"allOf anyOf oneOf not default enum minProperties maxProperties {EMBEDDED}"
    f" {INT_OR_STRING} {MAP_TYPE}",
    "cannot stand at the root of a version with a status subresource",
)


def schema_problems(
    root: Object, has_status: bool, built_in: Schemas, request: r.Request
) -> list[Problem]:
    rules = [_ROOT, _ROOT_WITH_STATUS] if has_status else _ROOT
    found = [*r.compiled(rules, request)(root), *_undeclared(root, root)]
    defaults = []
    for steps, schema, at in _declarations(root, (), _Context()):
        found += below(steps, _problems(schema, at, request))
        if "default" in schema and not at.in_map:
            defaults.append(Default(steps, schema, at.in_identity))
    return found or [*default_problems(defaults, built_in)]


class _Context(NamedTuple):
    in_identity: bool = False
    """Whether this is in a resource's apiVersion, kind or metadata."""
    forbids_defaults: bool = False
    in_map: bool = False
    """The server does not check the defaults in a map's values."""
    has_old_self: bool = True
    """Only a map list pairs its items with the old ones."""


def _declarations(
    schema: Object, steps: Steps, at: _Context
) -> Iterator[tuple[Steps, Object, _Context]]:
    # Most fields are a bare scalar, which breaks no rule.
    is_bare = len(schema) == 1 + ("description" in schema)
    if is_bare and schema.get("type") in ("string", "integer", "boolean"):
        return
    yield steps, schema, at
    for key, part in schema.get("properties", {}).items():
        inner = at
        if key in _IDENTITY and (not steps or schema.get(EMBEDDED)):
            inner = at._replace(in_identity=True, forbids_defaults=not steps)
        yield from _declarations(part, (*steps, "properties", key), inner)
    if isinstance(items := schema.get("items"), dict):
        is_paired = at.has_old_self and schema.get(LIST_TYPE) == "map"
        inner = at._replace(has_old_self=is_paired)
        yield from _declarations(items, (*steps, "items"), inner)
    if isinstance(values := schema.get("additionalProperties"), dict):
        inner = at._replace(in_map=True, forbids_defaults=at.in_identity)
        yield from _declarations(values, (*steps, "additionalProperties"), inner)


def _problems(schema: Object, at: _Context, request: r.Request) -> Iterator[Problem]:
    of_declaration, of_branch = _checks(request)
    yield from _own_problems(schema, of_declaration)
    for steps, branch in _branches(_without_int_or_string(schema)):
        yield from below(steps, _branch_problems(branch, of_branch))
    if CEL in schema:
        yield from inside(CEL, rule_problems(schema, has_old_self=at.has_old_self))
    if at.in_identity and schema.get(EMBEDDED):
        yield Problem((EMBEDDED,), "cannot stand in metadata", "forbidden")
    if "default" in schema and at.forbids_defaults:
        message = "cannot stand in the resource's own metadata, apiVersion or kind"
        yield Problem(("default",), message, "forbidden")


@cache
def _checks(request: r.Request) -> tuple[r.Check, r.Check]:
    return r.compiled(_DECLARATION, request), r.compiled(_BRANCH, request)


def _own_problems(schema: Object, check: r.Check) -> Iterable[Problem]:
    if isinstance(schema.get("items"), list):
        return [Problem(("items",), "must be one schema, not a list", "type")]
    return check(schema)


def _branch_problems(branch: Object, check: r.Check) -> Iterator[Problem]:
    yield from _own_problems(branch, check)
    for steps, part in (*_branches(branch), *_parts(branch).items()):
        yield from below(steps, _branch_problems(part, check))


def _without_int_or_string(schema: Object) -> Object:
    """Drops an int-or-string's branches, the only ones that may have a type."""
    if schema.get("anyOf") == INTEGER_OR_TEXT:
        schema = schema | {"anyOf": []}
    match schema.get("allOf"):
        case [{"anyOf": choice} as first, *rest] if choice == INTEGER_OR_TEXT:
            return schema | {"allOf": [first | {"anyOf": []}, *rest]}
    return schema


def _undeclared(schema: Object, declared: Object) -> Iterator[Problem]:
    """Fields that only a branch declares. The server checks the root's branches."""
    for steps, branch in _branches(schema):
        yield from below(steps, _undeclared(branch, declared))
    parts = _parts(declared)
    for steps, part in () if schema is declared else _parts(schema).items():
        if steps in parts:
            yield from below(steps, _undeclared(part, parts[steps]))
        else:
            yield Problem(steps, "must also be declared outside its branch")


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
