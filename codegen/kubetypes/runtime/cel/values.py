"""CEL's values. Most are Python's own: bool, int, float, str, bytes, list and None."""

from __future__ import annotations

from collections.abc import Hashable, Mapping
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
