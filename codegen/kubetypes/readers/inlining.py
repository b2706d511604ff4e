"""Writes a built-in type out as a CRD's schema, the way controller-gen does."""

from ..graph import (
    EMBEDDED_METADATA,
    OBJECT_META,
    Graph,
    ListOf,
    MapOf,
    OneOf,
    Ref,
    Scalar,
    Type,
    struct_in,
)
from ..graph.rules import INT_OR_STRING, LIST_KEYS, LIST_TYPE, MAP_TYPE, OPEN
from ..graph.server_defaults import DEFAULTS
from .built_in_types import KEY_DEFAULTS
from .place import Json, Place

_NUMBER = r"(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))"
QUANTITY_PATTERN = f"^{_NUMBER}(([KMGTPE]i)|[numkMGTPE]|([eE]{_NUMBER}))?$"

_LABEL = "[a-z0-9]([-a-z0-9]*[a-z0-9])?"
_QUALIFIED_NAME = (
    rf"^({_LABEL}(\.{_LABEL})*/)?(([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9])$"
)
_MARKED_AS_THE_SERVER_DEFAULTS = (
    "core.v1.FileKeySelector",
    "core.v1.GRPCAction",
    "core.v1.ISCSIPersistentVolumeSource",
    "core.v1.ISCSIVolumeSource",
    "core.v1.RBDPersistentVolumeSource",
    "core.v1.RBDVolumeSource",
    "core.v1.ScaleIOPersistentVolumeSource",
    "core.v1.ScaleIOVolumeSource",
)

# controller-gen reads these from markers in the Go types. swagger.json lacks them.
_DEFAULTS: Json = {
    **KEY_DEFAULTS,
    **{id_: DEFAULTS[id_] for id_ in _MARKED_AS_THE_SERVER_DEFAULTS},
    "core.v1.AzureDiskVolumeSource": {"fsType": "ext4", "readOnly": False},
    "core.v1.ConfigMapEnvSource": {"name": ""},
    "core.v1.ConfigMapKeySelector": {"name": ""},
    "core.v1.ConfigMapProjection": {"name": ""},
    "core.v1.ConfigMapVolumeSource": {"name": ""},
    "core.v1.SecretEnvSource": {"name": ""},
    "core.v1.SecretKeySelector": {"name": ""},
    "core.v1.SecretProjection": {"name": ""},
}

_ATOMIC = {MAP_TYPE: "atomic"}
_KEYWORDS: dict[str, dict[str, Json]] = {
    # controller-gen makes a Volume's `configMap` atomic too, but a Pod's is merged.
    "core.v1.EnvFromSource": {"configMapRef": _ATOMIC, "secretRef": _ATOMIC},
    "core.v1.VolumeProjection": {"configMap": _ATOMIC, "secret": _ATOMIC},
    "meta.v1.Condition": {
        "message": {"maxLength": 32768},
        "observedGeneration": {"minimum": 0},
        "reason": {
            "maxLength": 1024,
            "minLength": 1,
            "pattern": "^[A-Za-z]([A-Za-z0-9_,:]*[A-Za-z0-9_])?$",
        },
        "status": {"enum": ["True", "False", "Unknown"]},
        "type": {"maxLength": 316, "pattern": _QUALIFIED_NAME},
    },
}
_KEPT_RULES: dict[type, tuple[str, ...]] = {
    Scalar: ("format",),
    Ref: (MAP_TYPE,),
    MapOf: (MAP_TYPE,),
    ListOf: (LIST_TYPE, LIST_KEYS),
}


def inlined(
    type_: Type, built_ins: Graph, place: Place, enclosing: tuple[str, ...] = ()
) -> Json:
    """`place` is that of the `$ref`, for errors."""
    # Upstream gives `bytes` a list type, which a CRD's string cannot have.
    kept = _KEPT_RULES.get(type(type_), ())
    rules = {key: type_.rules[key] for key in kept if key in type_.rules}
    if isinstance(type_, Scalar):
        return _scalar(type_) | rules
    if isinstance(type_, ListOf | MapOf):
        item = inlined(type_.item, built_ins, place, enclosing)
        if isinstance(type_, ListOf):
            return _list(type_, item, rules)
        return {"type": "object", "additionalProperties": item} | rules
    # Kubernetes' only unions are those that hold a JSONSchemaProps.
    if isinstance(type_, OneOf) or type_.id in enclosing:
        raise place.error(
            f"{struct_in(type_)} holds itself, and a CRD's schema cannot; in place of"
            f" the $ref, write `type: object` and `{OPEN}: true`"
        )

    struct, properties = built_ins[type_.id], {}
    for field in struct.fields:
        if struct.id != OBJECT_META or field.wire in EMBEDDED_METADATA:
            part = inlined(field.type, built_ins, place, (*enclosing, struct.id))
            about = "" if struct.id == OBJECT_META else field.description
            part |= _described(about) | _markers(struct.id, field.wire)
            properties[field.wire] = part
    schema = _described(struct.description) | {"type": "object"}
    if properties:
        schema["properties"] = properties
    if required := [field.wire for field in struct.fields if field.required]:
        schema["required"] = required
    if MAP_TYPE in struct.rules:
        schema[MAP_TYPE] = struct.rules[MAP_TYPE]
    return schema | rules


def _list(type_: ListOf, items: Json, rules: Json) -> Json:
    # With no list type, the server merges a built-in list by its patch strategy.
    strategy = type_.rules.get("x-kubernetes-patch-strategy", "")
    if LIST_TYPE not in rules and "merge" in strategy:
        key = type_.rules.get("x-kubernetes-patch-merge-key")
        rules |= {LIST_TYPE: "map", LIST_KEYS: [key]} if key else {LIST_TYPE: "set"}
    # A CRD is refused unless each key is required or has a default, and unless the
    # objects in a set are atomic.
    for key in {*rules.get(LIST_KEYS, ())} - {*items.get("required", ())}:
        part = items["properties"][key]
        part.setdefault("default", "" if part["type"] == "string" else 0)
    if rules.get(LIST_TYPE) == "set" and items.get("type") == "object":
        items[MAP_TYPE] = "atomic"
    return {"type": "array", "items": items} | rules


def _markers(id_: str, wire: str) -> Json:
    defaults = _DEFAULTS.get(id_, {})
    default = {"default": defaults[wire]} if wire in defaults else {}
    return default | _KEYWORDS.get(id_, {}).get(wire, {})


def _scalar(type_: Scalar) -> Json:
    either = {"anyOf": [{"type": "integer"}, {"type": "string"}], INT_OR_STRING: True}
    match type_.primitive:
        case "int-or-string":
            return either
        case "quantity":
            return either | {"pattern": QUANTITY_PATTERN}
        case "time" | "micro-time" | "date-time":
            return {"type": "string", "format": "date-time"}
        case "bytes":
            return {"type": "string", "format": "byte"}
        case "any" | "object":
            return {"type": "object", OPEN: True}
    return {"type": type_.primitive}


def _described(description: str) -> Json:
    return {"description": description} if description else {}
