"""How a record is to be read, which depends on where its schema came from."""

from __future__ import annotations

import re
from enum import Enum, auto

from ...values.schemas import OBJECT_META, OPEN, Record, struct_record

LIST_TYPE = "x-kubernetes-list-type"
EMBEDDED_FIELDS: Record = {
    "apiVersion": {"type": "string"},
    "kind": {"type": "string"},
    "metadata": {"ref": OBJECT_META},
}

QUANTITY = r"^[-+]?(\d+\.?\d*|\.\d+)([KMGTPE]i|[numkMGTPE]|[eE][-+]?\d+)?$"

_JSON_TYPES: dict[str, tuple[type, ...]] = {
    "integer": (int,),
    "number": (float, int),
    "boolean": (bool,),
    "int-or-string": (int, str),
    "quantity": (str, int, float),
    "object": (dict,),
    "array": (list,),
    "null": (type(None),),
    "any": (),
}


class Dialect(Enum):
    BUILT_IN = auto()
    """The server reads these into Go's types, and writes null for what is empty."""
    CUSTOM = auto()
    """The server prunes these to their schema, and then checks them against it."""
    OTHER = auto()
    """From an OpenAPI document, and no part of a kind."""


def dialect_of(id_: str) -> Dialect:
    record = struct_record(id_)
    if "home" not in record:
        return Dialect.BUILT_IN
    if record.get("inline"):
        group, version, _ = id_.split(".", 2)
        root = re.split(r"[.\[{]", record["origin"])[0]
        try:
            record = struct_record(f"{group}.{version}.{root}")
        except KeyError:
            return Dialect.CUSTOM  # Its kind was renamed, or not included.
    return Dialect.CUSTOM if "kind" in record else Dialect.OTHER


def rules_in(record: Record) -> Record:
    rules: Record = record.get("rules", {})
    return rules


def named_types(name: str) -> tuple[type, ...]:
    return _JSON_TYPES.get(name, (str,))


def json_types(use: Record) -> tuple[type, ...]:
    """What a value may be in parsed JSON, the usual type first. Empty for anything."""
    if "options" in use:
        return tuple({kind: 0 for part in use["options"] for kind in json_types(part)})
    if "type" not in use:
        return (list,) if "list" in use else (dict,)
    if "x-kubernetes-int-or-string" in rules_in(use):
        return int, str
    return named_types(use["type"])


def integer_range(use: Record, dialect: Dialect) -> range:
    """In a custom resource, the server does not hold an `int32` to its size."""
    small = use["type"] == "int-or-string" or rules_in(use).get("format") == "int32"
    limit = 2**31 if small and dialect is Dialect.BUILT_IN else 2**63
    return range(-limit, limit)


def is_closed(use: Record, dialect: Dialect) -> bool:
    """Whether it may be an object, but one that the server would prune empty."""
    bare = use["type"] in ("object", "any") and OPEN not in rules_in(use)
    return bare and dialect is Dialect.CUSTOM


def has_default(use: Record) -> bool:
    return "default" in rules_in(use)


def is_nullable(use: Record) -> bool:
    return "nullable" in rules_in(use)


def keeps_null(use: Record, dialect: Dialect) -> bool:
    """Whether a null is valid as it stands. In a CRD, no `enum` admits one."""
    rules = rules_in(use)
    if "enum" in rules and (dialect is Dialect.CUSTOM or None not in rules["enum"]):
        return False
    return is_nullable(use) or not json_types(use)


def enforced_record(id_: str) -> Record:
    """A struct's record, less what the server does not hold it to."""
    record = struct_record(id_)
    if id_ != OBJECT_META:
        return record
    # Finalizers and owners may repeat.
    fields = {
        key: {**use, "rules": {}} if "list" in use else use
        for key, use in record["fields"].items()
    }
    return {**record, "fields": fields}
