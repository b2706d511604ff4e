"""What a schema's records say about merging the value at one path."""

from __future__ import annotations

from typing import Any

from ...values.schemas import EMBEDDED, OBJECT_META, Record, struct_id, struct_record

NO_HINTS: Record = {}
_OBJECT_META: Record = {"ref": OBJECT_META}


def is_atomic(record: Record, value: object) -> bool:
    """Whether an object or map is replaced whole. A use overrides its struct."""
    map_type = _rule(record, "x-kubernetes-map-type")
    if map_type is None and "ref" not in record:
        map_type = _rule(class_record(value), "x-kubernetes-map-type")
    return bool(map_type == "atomic")


def list_keys(record: Record) -> dict[str, Any] | None:
    """The keys of a list's items with their defaults: none in a set, None if atomic."""
    rules = record.get("rules", NO_HINTS)
    match rules.get("x-kubernetes-list-type"):
        case "map":
            keys = rules.get("x-kubernetes-list-map-keys", ())
        case "set":
            keys = ()
        case None if "x-kubernetes-patch-merge-key" in rules:
            keys = (rules["x-kubernetes-patch-merge-key"],)
        case None if "merge" in rules.get("x-kubernetes-patch-strategy", ""):
            keys = ()
        case _:
            return None
    return {key: _key_default(record.get("list", NO_HINTS), key) for key in keys}


def member_record(record: Record, key: str, owner: object) -> Record:
    """The record of a field or map entry of `owner`, which `record` describes."""
    if key == "metadata" and _rule(record, EMBEDDED):
        return _OBJECT_META
    if "map" in record:
        entry: Record = record["map"]
        return entry
    # A bound class may have fields that the CRD's copy lacks.
    field = _fields(record).get(key) or _fields(class_record(owner)).get(key)
    return field or NO_HINTS


def class_record(value: object) -> Record:
    """The record of an object that no path describes."""
    if not hasattr(value, "_blank"):
        return NO_HINTS
    cls: type = type(value)
    try:
        return {"ref": struct_id(cls)}
    except TypeError:
        return NO_HINTS


def _struct(record: Record) -> Record:
    try:
        return struct_record(record["ref"]) if "ref" in record else NO_HINTS
    except (KeyError, ModuleNotFoundError):
        # `--include` may leave a package without ObjectMeta.
        if record is _OBJECT_META:
            return NO_HINTS
        raise


def _fields(record: Record) -> dict[str, Record]:
    fields: dict[str, Record] = _struct(record).get("fields", NO_HINTS)
    return fields


def _rule(record: Record, keyword: str) -> Any:
    stated = record.get("rules", NO_HINTS).get(keyword)
    return stated or _struct(record).get("rules", NO_HINTS).get(keyword)


def _key_default(item: Record, key: str) -> Any:
    return _fields(item).get(key, NO_HINTS).get("rules", NO_HINTS).get("default")
