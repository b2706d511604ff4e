"""Arithmetic, comparisons, `in` and `size`."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable

from ..cost import traverse
from ..functions import Function, function
from ..typed import SchemaList, equal
from ..values import (
    KEYS,
    CelError,
    Map,
    Value,
    checked_int,
    checked_uint,
    quotient,
    to_key,
    type_of,
)

_NUMBER = "int|uint|double"
_ORDERED = ("bool", "string", "bytes", "duration", "timestamp")


def _remainder(left: int, right: int) -> int:
    times = quotient(left, right)
    return left - right * (checked_int(times) if right < 0 else times)


def _checked(check: Callable[[int], int], operation: Function) -> Function:
    return lambda *operands: check(operation(*operands))


def _ordering(test: Function) -> Function:
    def compare(left: Value, right: Value) -> Value:
        if float in (type(left), type(right)):
            left, right = float(left), float(right)
            if math.isnan(left) or math.isnan(right):
                raise CelError("NaN has no order")
        elif type(left) in (str, bytes):
            traverse(min(len(left), len(right)))
        return test(left, right)

    return compare


_ARITHMETIC: dict[str, Function] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
}
_ORDERINGS: dict[str, Function] = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}

for symbol, body in (_ARITHMETIC | {"/": quotient, "%": _remainder}).items():
    function(f"int {symbol} int")(_checked(checked_int, body))
    function(f"uint {symbol} uint")(_checked(checked_uint, body))
for symbol, body in _ARITHMETIC.items():
    function(f"double {symbol} double")(body)
for symbol, body in _ORDERINGS.items():
    signatures = [f"{name} {symbol} {name}" for name in (_NUMBER, *_ORDERED)]
    function(*signatures)(_ordering(body))

function("- int")(_checked(checked_int, operator.neg))
function("- double")(operator.neg)
function("! bool")(operator.not_)
function("any == any")(equal)
function("size(string|bytes|list|map)", "<string|bytes|list|map>.size()")(len)


@function("any != any")
def differ(left: Value, right: Value) -> bool:
    return not equal(left, right)


@function("double / double")
def divide(left: float, right: float) -> float:
    return left / right if right else left * math.copysign(math.inf, right)


@function("string + string", "bytes + bytes", "list + list")
def concatenate(left: Value, right: Value) -> Value:
    traverse(len(left) + len(right))
    if isinstance(left, SchemaList) and left.is_keyed:
        return SchemaList(left.by_key(*right).values(), left.node)
    return left + right


@function("any in list")
def is_item(wanted: Value, items: list[Value]) -> bool:
    return any(equal(wanted, item) for item in items)


@function("any in map")
def is_key(wanted: Value, entries: Map) -> bool:
    return type_of(wanted) in KEYS and to_key(wanted) in entries


def comparable(name: str) -> None:
    """Gives a library's own type the methods that stand for `<` and `>`."""
    function(f"<{name}>.isLessThan({name})")(operator.lt)
    function(f"<{name}>.isGreaterThan({name})")(operator.gt)
    function(f"<{name}>.compareTo({name})")(_compare_to)


def _compare_to(left: Value, right: Value) -> int:
    return int(left > right) - int(left < right)
