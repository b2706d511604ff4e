"""Values that may be absent."""

from __future__ import annotations

from ..cost import traverse
from ..functions import function
from ..typed import SchemaList, SchemaMap
from ..values import (
    NONE,
    YEAR_ONE,
    CelError,
    Duration,
    Optional,
    Timestamp,
    Value,
    expect,
    some,
)

_ZEROS = Duration(0), Timestamp(YEAR_ONE * 10**9)

function("optional.of(any)")(some)
function("optional.none()")(lambda: NONE)


@function("optional.ofNonZeroValue(any)")
def unless_zero(value: Value) -> Optional:
    """To the server, a list or map from the object is never zero."""
    is_zero = not value or value in _ZEROS
    return (
        NONE if is_zero and type(value) not in (SchemaList, SchemaMap) else some(value)
    )


@function("<optional>.hasValue()")
def has_value(optional: Optional) -> bool:
    return bool(optional.held)


@function("<optional>.value()")
def value_of(optional: Optional) -> Value:
    if not optional.held:
        raise CelError("the optional has no value")
    return optional.held[0]


@function("<list>.first()")
def first(items: list[Value]) -> Optional:
    return Optional(tuple(items[:1]))


@function("<list>.last()")
def last(items: list[Value]) -> Optional:
    return Optional(tuple(items[-1:]))


@function("optional.unwrap(list)", "<list>.unwrapOpt()")
def unwrap(items: list[Value]) -> list[Value]:
    traverse(len(items))
    return [value for item in items for value in expect(item, "optional").held]
