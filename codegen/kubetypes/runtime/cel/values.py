"""CEL's values. Most are Python's own: bool, int, float, str, bytes, list and None."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Any

Value = Any
Map = Mapping[Hashable, Value]
"""Its keys have been through `to_key`."""


class CelError(Exception):
    """An expression has no value. The message holds no data, which may be a secret."""


class Uint(int):
    pass


class EmptySum(int):
    """The sum of no items. It is the zero of whichever type it meets."""


@dataclass(frozen=True, order=True)
class Duration:
    nanos: int


@dataclass(frozen=True, order=True)
class Timestamp:
    nanos: int
    """Since 1970."""
    offset: int = field(default=0, compare=False)
    """The seconds east of UTC that it was written in."""


@dataclass(frozen=True)
class Optional:
    held: tuple[Value, ...] = ()
    """Its value, or nothing. The value itself may be null."""


@dataclass(frozen=True)
class Type:
    name: str


NONE = Optional()
YEAR_ONE = -62135596800
"""Go's zero time, in seconds since 1970."""
NUMBERS = ("int", "uint", "double")
KEYS = ("string", "bool", *NUMBERS)
TYPE_NAMES = {
    **{name: name for name in (*NUMBERS, "bool", "string", "bytes", "list", "map")},
    "type": "type",
    "null": "null_type",
    "optional": "optional_type",
    "duration": "google.protobuf.Duration",
    "timestamp": "google.protobuf.Timestamp",
    "ip": "net.IP",
    "cidr": "net.CIDR",
    "url": "kubernetes.URL",
    "quantity": "kubernetes.Quantity",
    "semver": "kubernetes.Semver",
    "format": "kubernetes.NamedFormat",
}
"""From a type's name in signatures to its name in a rule."""
_BASES: dict[type, str] = {
    float: "double",
    str: "string",
    type(None): "null",
    EmptySum: "int",
    list: "list",
    Mapping: "map",
}
"""Any other type is named after its class."""


def type_of(value: Value) -> str:
    return _name_of(value.__class__)


@cache
def _name_of(cls: type) -> str:
    names = (name for base, name in _BASES.items() if issubclass(cls, base))
    return next(names, cls.__name__.lower())


def some(value: Value) -> Optional:
    return Optional((value,))


def expect(value: Value, name: str) -> Value:
    if type_of(value) != name:
        raise CelError(f"expected {name}, got {type_of(value)}")
    return value


def to_key(value: Value) -> Hashable:
    """Keeps `true` apart from `1`, which a dict would not."""
    if type_of(value) not in KEYS:
        raise CelError(f"a {type_of(value)} cannot be a map's key")
    return (value,) if type(value) is bool else value


def from_key(key: Any) -> Value:
    return key[0] if type_of(key) == "tuple" else key


def checked_int(number: int) -> int:
    if not -(2**63) <= number < 2**63:
        raise CelError("integer overflow")
    return int(number)


def checked_uint(number: int) -> Uint:
    if not 0 <= number < 2**64:
        raise CelError("unsigned integer overflow")
    return Uint(number)


def quotient(left: int, right: int) -> int:
    """Rounded towards zero, as in Go."""
    if not right:
        raise CelError("division by zero")
    return abs(left) // abs(right) * (-1 if (left < 0) != (right < 0) else 1)


def entries(source: Value, count: int) -> Iterable[tuple[Value, ...]]:
    """What a loop with one variable or two runs over."""
    if type_of(source) == "list":
        items: list[Value] = source
        return zip(items) if count == 1 else enumerate(items)
    keys = expect(source, "map")
    if count == 1:
        return zip(map(from_key, keys))
    return ((from_key(key), source[key]) for key in keys)
