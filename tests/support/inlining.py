"""Inlines built-in types into a schema, as a CRD's generator does."""

from kubetypes.graph import ListOf, MapOf, Ref
from kubetypes.lock import embedded_lock
from tests.support.schemas import array, obj

_INT_OR_STRING = {"x-kubernetes-int-or-string": True}
_SCALARS = {
    "int-or-string": _INT_OR_STRING,
    "quantity": {**_INT_OR_STRING, "pattern": "^[0-9.]+([KMGTPE]i|m)?$"},
    "time": {"type": "string", "format": "date-time"},
    "micro-time": {"type": "string", "format": "date-time"},
    "bytes": {"type": "string", "format": "byte"},
    "any": {"x-kubernetes-preserve-unknown-fields": True},
}


def copy_of(id_):
    """A copy with no descriptions."""
    if id_ == "meta.v1.ObjectMeta":
        return {"type": "object"}
    struct = embedded_lock().graph[id_]
    properties = {field.wire: _schema(field.type) for field in struct.fields}
    required = [field.wire for field in struct.fields if field.required]
    return obj(properties, required=required, **struct.rules)


def _schema(type_):
    match type_:
        case Ref():
            return copy_of(type_.id)
        case ListOf():
            return array(_schema(type_.item))
        case MapOf():
            return {"type": "object", "additionalProperties": _schema(type_.item)}
    return dict(_SCALARS.get(type_.primitive) or {"type": type_.primitive})


def without(schema, *wires):
    kept = {k: v for k, v in schema["properties"].items() if k not in wires}
    return schema | {"properties": kept}


def plus(schema, **properties):
    return schema | {"properties": schema["properties"] | properties}
