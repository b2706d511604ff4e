"""Finds the function for a call, by its name and the types of its arguments."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from importlib import import_module
from itertools import product
from typing import TypeVar

from .values import CelError, Duration, EmptySum, Uint, Value, type_of

Function = Callable[..., Value]
F = TypeVar("F", bound=Function)

OPERATORS = {"+", "-", "*", "/", "%", "!", "==", "!=", "<", "<=", ">", ">=", "in"}
_LIBRARIES = {
    "operators": " ".join([*OPERATORS, "size"]),
    "conversions": "bool bytes double dyn int string type uint",
    "optionals": "optional hasValue value first last unwrapOpt",
    "strings": "charAt contains startsWith endsWith indexOf lastIndexOf lowerAscii"
    " upperAscii join replace reverse split substring trim format strings",
    "lists": "lists sets isSorted min max sum indexOf lastIndexOf slice flatten"
    " distinct includes reverse sort @sortPairs @joinMaps",
    "regex": "matches find findAll",
    "times": "duration timestamp",
    "network": "ip isIP cidr isCIDR url isURL",
    "quantities": "quantity isQuantity",
    "formats": "format",
    "semver": "semver isSemver",
}
"""The functions and namespaces of each module in `library/`, which a call imports.

The methods of a module's own types need no entry, as making such a value imports it.
"""

_defined: dict[tuple[str, ...], Function] = {}
_chosen: dict[tuple[object, ...], Function] = {}


def function(*signatures: str) -> Callable[[F], F]:
    """Defines `size(list|map)`, the method `<string>.trim()` or `int + int`."""

    def define(body: F) -> F:
        for signature in signatures:
            name, *types = _parts(signature)
            for choice in product(*(options.split("|") for options in types)):
                _defined[name, *choice] = body
        return body

    return define


def _parts(signature: str) -> list[str]:
    if found := re.fullmatch(r"(?:<(.+)>)?(.+)\((.*)\)", signature):
        types = [found[1], *found[3].split(", ")]
        return [f"{found[2]}()", *filter(None, types)]
    *left, symbol, right = signature.split()
    return [symbol, *left, right]


def call(name: str, *arguments: Value) -> Value:
    key = name, *map(type, arguments)
    if key not in _chosen:
        _chosen[key] = _choose(name, arguments)
    return _chosen[key](*arguments)


def _choose(name: str, arguments: Sequence[Value]) -> Function:
    for library in libraries_for(name):
        import_module(f".library.{library}", __package__)
    if body := _overload(name, arguments):
        return body
    for zero in (0.0, Uint(0), Duration(0)):
        if _overload(name, _with_zero(arguments, zero)):
            return lambda *given: call(name, *_with_zero(given, zero))
    types = ", ".join(map(type_of, arguments))
    raise CelError(f"there is no {name.strip('.@()')} for ({types})")


def libraries_for(name: str) -> list[str]:
    word = name.strip(".()").partition(".")[0]
    return [library for library, words in _LIBRARIES.items() if word in words.split()]


def _overload(name: str, arguments: Sequence[Value]) -> Function | None:
    choices = product(*((type_of(argument), "any") for argument in arguments))
    return next(filter(None, (_defined.get((name, *types)) for types in choices)), None)


def _with_zero(arguments: Sequence[Value], zero: Value) -> list[Value]:
    return [zero if type(given) is EmptySum else given for given in arguments]


def succeeds(read: Function) -> Callable[..., bool]:
    """Turns a parser, such as `url`, into its test, such as `isURL`."""

    def test(*arguments: Value) -> bool:
        try:
            read(*arguments)
        except CelError:
            return False
        return True

    return test
