"""CEL's `==`, which takes values of any two types."""

from __future__ import annotations

from ..server.pairing import same_json
from .cost import traverse
from .typed import SchemaList, SchemaMap
from .values import NUMBERS, Duration, EmptySum, Value, type_of


def equal(left: Value, right: Value) -> bool:
    name, other = type_of(left), type_of(right)
    traverse(min(len(left), len(right)) if name == other in ("string", "bytes") else 1)
    if name != other:
        if EmptySum in (type(left), type(right)) and Duration(0) in (left, right):
            return True
        if name not in NUMBERS or other not in NUMBERS:
            return False
        if "double" in (name, other):
            return float(left) == float(right)
    if name == "optional":
        return equal([*left.held], [*right.held])
    if name not in ("list", "map"):
        return bool(left == right)
    if len(left) != len(right):
        return False
    if name == "map":
        return all(_same_entry(left, right, key) for key in left)
    if isinstance(left, SchemaList) and left.is_keyed:
        traverse(len(left))
        return all(map(equal, map(left.by_key().get, map(left.key, right)), right))
    return all(map(equal, left, right))


def _same_entry(left: Value, right: Value, key: Value) -> bool:
    if type(left) is type(right) is SchemaMap and not left.part(key):
        # The server compares an unknown field only if both sides have it.
        traverse(len(repr(left.data[key])) // 10 + 1)
        return key not in right.data or same_json(left.data[key], right.data[key])
    if key in left and key in right:
        return equal(left[key], right[key])
    return key not in left and key not in right
