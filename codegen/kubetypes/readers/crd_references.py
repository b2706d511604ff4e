"""Replaces a CRD's `$ref`s by the built-in types that they name."""

from typing import Any

from ..graph import Ref
from ..graph.rules import CEL, INT_OR_STRING, OPEN
from ..sources.documents import Document
from .built_in_types import BuiltInTypes
from .constraints import JUNCTORS
from .crd import place_of
from .inlining import inlined
from .place import Json, Place
from .spellings import reference_in

_ADDED_UP = ("required", CEL)
_TYPING = {"type", INT_OR_STRING, OPEN}
_SUBSCHEMAS = {"items": "[]", "additionalProperties": "{}"}


def expanded(
    document: Document, built_ins: BuiltInTypes, *, to_print: bool
) -> Document:
    """Writes out each `$ref`, with the type's name as a title, which binds it.

    With `to_print`, a title of the author's own stays.
    """
    place = place_of(document)
    spec = place.required(document.data, "spec", dict)
    kind = place.required(spec, "names", dict).get("kind")
    versions = []
    for entry in place.required(spec, "versions", list):
        version = place.mapping(entry)
        holder = place.optional(version, "schema", dict)
        if root := place.optional(holder, "openAPIV3Schema", dict):
            file = f"{document.origin}: {spec.get('group')}/{version.get('name')}"
            root = _root(root, Place(file, str(kind)), built_ins, to_print)
            version = version | {"schema": holder | {"openAPIV3Schema": root}}
        versions.append(version)
    data = document.data | {"spec": spec | {"versions": versions}}
    return document._replace(data=data)


def _root(schema: Json, place: Place, built_ins: BuiltInTypes, to_print: bool) -> Json:
    """A resource's own metadata is the server's; a CRD may only limit its name."""
    reference, schema = _split(schema, place)
    own = place.optional(schema, "properties", dict)
    is_named, metadata = _split(place.optional(own, "metadata", dict), place)
    if is_named:
        _built_in_schema(is_named, place, built_ins)
        metadata.pop("description", None)
        schema["properties"] = own | {"metadata": {"type": "object"} | metadata}
    schema = _expand(schema, place, built_ins, to_print)
    if not reference:
        return schema
    base = _built_in_schema(reference, place, built_ins)
    base.pop("title", None)
    if "metadata" in base.get("properties", ()):
        base["properties"]["metadata"] = {"type": "object"}
    return _combined(base, schema, place)


def _expand(value: Json, place: Place, built_ins: BuiltInTypes, to_print: bool) -> Json:
    def expand(part: Any, at: Place) -> Any:
        return _expand(part, at, built_ins, to_print) if type(part) is dict else part

    reference, schema = _split(value, place)
    if parts := place.optional(schema, "properties", dict):
        schema["properties"] = {k: expand(parts[k], place.child(k)) for k in parts}
    for keyword in _SUBSCHEMAS.keys() & schema.keys():
        schema[keyword] = expand(schema[keyword], place.inside(_SUBSCHEMAS[keyword]))
    for keyword in {*JUNCTORS, "not"} & schema.keys():
        checks = schema[keyword]
        for check in checks if isinstance(checks, list) else [checks]:
            if expand(check, place) != check:
                raise place.error(
                    f"a CRD cannot declare a type inside `{keyword}`; give the $ref a"
                    " field of its own"
                )
    if not reference:
        return schema
    if not to_print:
        schema.pop("title", None)
    return _combined(_built_in_schema(reference, place, built_ins), schema, place)


def _built_in_schema(reference: str, place: Place, built_ins: BuiltInTypes) -> Json:
    type_ = built_ins.find(reference)
    if type_ is None:
        raise place.error(
            f"the $ref {reference!r} points to nothing in this Kubernetes"
            f"{built_ins.hint(reference)}; a CRD can refer only to Kubernetes' own"
            " types, such as core.v1.Affinity"
        )
    schema = inlined(type_, built_ins.graph, place)
    if reference.endswith("JSON"):
        del schema["type"]  # Unlike a RawExtension, it need not be an object.
    if isinstance(type_, Ref):
        return {"title": built_ins.graph[type_.id].origin} | schema
    return schema


def _split(schema: Json, place: Place) -> tuple[str, Json]:
    """Its `$ref`, which OpenAPI 3 wraps in `allOf`, and a copy of the rest."""
    rest = dict(schema)
    if "$ref" in rest:
        del rest["$ref"]
        return reference_in(schema, place), rest
    branches = place.optional(schema, "allOf", list)
    for index, branch in enumerate(branches):
        if isinstance(branch, dict) and branch.keys() == {"$ref"}:
            rest["allOf"] = branches[:index] + branches[index + 1 :]
            if not rest["allOf"]:
                del rest["allOf"]
            return reference_in(branch, place), rest
    return "", rest


def _combined(base: Json, own: Any, place: Place) -> Json:
    """The author's keywords win, at any depth. Lists of rules add up."""
    result = dict(base)
    for keyword, value in place.mapping(own).items():
        if value is None:
            continue
        if keyword == "type" and value != base.get("type"):
            held = base.get("type", "an integer or a string")
            raise place.error(
                f"`type: {value}` contradicts the built-in type, which is {held};"
                " remove it or, for a list or a map, put the $ref under `items` or"
                " `additionalProperties`"
            )
        if keyword not in base:
            result[keyword] = value
        elif keyword == "properties":
            result[keyword] = dict(base[keyword])
            for key, part in place.mapping(value).items():
                if key in base[keyword]:
                    part = _combined(base[keyword][key], part, place.child(key))
                elif isinstance(part, dict) and _TYPING.isdisjoint(part):
                    raise place.error(
                        f"the built-in type has no field {key!r}; correct the name, or"
                        " give a new field a `type`"
                    )
                result[keyword][key] = part
        elif keyword in _SUBSCHEMAS:
            result[keyword] = _combined(base[keyword], value, place)
        elif keyword in _ADDED_UP:
            had, added = base[keyword], place.optional(own, keyword, list)
            result[keyword] = had + [entry for entry in added if entry not in had]
        else:
            result[keyword] = value
    return result
