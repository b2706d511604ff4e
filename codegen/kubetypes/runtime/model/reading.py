"""Checks JSON against a class, all at once, so that building cannot fail later."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import cache
from gc import get_referents
from types import NoneType
from typing import Any, TypeGuard

from .errors import MAX_DEPTH, TOO_DEEP, CodecError, DecodeError, wrong_type
from .fields import Shape, is_built_in
from .scalars import check_time, read_bytes
from .state import builder_of, fields_of

Object = dict[str, Any]
Checker = Callable[[Any, int], int | None]
"""Takes a value that is not null, and its depth. Gives the int for a whole float."""

PLAIN_SCALARS: frozenset[type] = frozenset({str, int, bool, NoneType})
"""Every value of these types is JSON. A float may not be."""


def is_object(value: object) -> TypeGuard[Object]:
    return isinstance(value, dict)


def is_list(value: object) -> TypeGuard[list[Any]]:
    return isinstance(value, list)


def read_value(data: Any, shape: Shape) -> Any:
    """A field's value, from plain JSON that is not null. The caller gives that up."""
    if (whole := checker_of(shape)(data, 0)) is not None:
        return whole
    return build(data) if (build := builder_of(shape, False)) else data


@cache
def class_checker(cls: type, refuses_python_names: bool = False) -> Checker:
    fields = fields_of(cls)
    expected: Any = dict
    # Filled as keys turn up, which keeps the first call cheap and allows recursion.
    plain_types: dict[str, type | None] = {}
    checkers: dict[str, Checker] = {}

    def learn(key: str) -> Checker:
        if field := fields.by_wire.get(key):
            checkers[key] = checker_of(field.shape, refuses_python_names)
            plain_types[key] = field.shape.plain
        elif refuses_python_names and key in fields.python_names and is_built_in(cls):
            # A CRD's own type may keep unknown fields, whatever they are called.
            raise DecodeError(fields.wire_name_hint(key), key) from None
        return checkers.get(key, check_depth)

    def check(data: Any, depth: int) -> None:
        if type(data) is not expected or depth >= MAX_DEPTH:
            raise _refusal(data, expected)
        for key, value in data.items():
            try:
                if type(value) is plain_types[key]:
                    continue
                check_value = checkers[key]
            except KeyError:
                check_value = learn(key)
            if value is not None:
                try:
                    if (whole := check_value(value, depth + 1)) is not None:
                        data[key] = whole
                except DecodeError as error:
                    error.inside(key)
                    raise

    return check


def checker_of(shape: Shape, refuses_python_names: bool = False) -> Checker:
    match shape.form:
        case "model":
            return class_checker(shape.cls, refuses_python_names)
        case "list" | "map":
            item = checker_of(shape.item, refuses_python_names)
            return _container_checker(shape, item)
        case "time":
            return check_time
        case "bytes":
            return _check_bytes
        case "any":
            return check_depth
        case "scalar" | "union":
            return _choice_checker(shape, refuses_python_names)


def _container_checker(shape: Shape, check_item: Checker) -> Checker:
    expected: Any = shape.json_types[0]
    parts: Any = enumerate if expected is list else dict[str, Any].items
    plain = shape.item.plain

    def check(data: Any, depth: int) -> None:
        if type(data) is not expected or depth >= MAX_DEPTH:
            raise _refusal(data, expected)
        for step, item in parts(data):
            if type(item) is not plain and item is not None:
                try:
                    if (whole := check_item(item, depth + 1)) is not None:
                        data[step] = whole
                except DecodeError as error:
                    error.inside(step)
                    raise

    return check


def _choice_checker(shape: Shape, refuses_python_names: bool) -> Checker:
    allowed = shape.json_types

    def check(value: Any, depth: int) -> int | None:
        if type(value) in allowed:
            if (option := shape.for_value(value)) is shape:
                return None
            return checker_of(option, refuses_python_names)(value, depth)
        # Every number in a protobuf Struct is a float, and the server takes these too.
        is_whole = type(value) is float and value.is_integer()
        if is_whole and int in allowed and -(2**63) <= value < 2**63:
            return int(value)
        raise wrong_type(value, *allowed)

    return check


def _check_bytes(text: object, depth: int) -> None:
    read_bytes(text)


def _refusal(data: object, expected: type) -> DecodeError:
    is_too_deep = type(data) is expected
    return DecodeError(TOO_DEEP) if is_too_deep else wrong_type(data, expected)


def hide_secret_keys(error: CodecError, holder: object) -> None:
    """A slip can make a key of a Secret's value, which the path would then show."""
    if (kind := getattr(holder, "KIND", "")) in ("Secret", "SecretList"):
        from .secrets import follow

        error.steps = [*follow({"kind": kind, "data": {}}, error.steps)[0]]


def check_depth(value: object, depth: int) -> None:
    """Raises DecodeError if parsed JSON, itself `depth` levels down, is too deep."""
    level, depth = [[value]], depth - 1
    # `get_referents` gives the items of a whole level's lists and dicts in one C call.
    while level := get_referents(*level):
        depth += 1
        if depth >= MAX_DEPTH and not {dict, list}.isdisjoint(map(type, level)):
            raise DecodeError(TOO_DEEP)


def plain_copy(value: Any, depth: int = 0) -> Any:
    """A caller's data as a JSON parser would give it. Raises DecodeError if not JSON.

    Clients hand out their own mappings and lists, and enum members may stand for text.
    """
    cls: type = value.__class__
    if cls is dict or issubclass(cls, Mapping):
        copy: Any = {**value}
        steps = copy
    elif issubclass(cls, list):
        copy = [*value]
        steps = range(len(copy))
    else:
        return plain_scalar(value)
    if depth >= MAX_DEPTH:
        raise DecodeError(TOO_DEEP)
    for step in steps:
        if type(step) is not str and steps is copy:
            return plain_copy({plain_key(key): value[key] for key in value}, depth)
        item = copy[step]
        if item.__class__ is dict and not item and depth + 1 < MAX_DEPTH:
            copy[step] = {}  # Managed fields hold thousands of empty dicts.
        elif item.__class__ not in PLAIN_SCALARS:
            try:
                copy[step] = plain_copy(item, depth + 1)
            except DecodeError as error:
                error.inside(step)
                raise
    return copy


def plain_scalar(value: object) -> Any:
    if type(value) in PLAIN_SCALARS:
        return value
    # The base class's own method turns an enum member into its plain value.
    if isinstance(value, str):
        return str.__str__(value)
    if isinstance(value, int):
        return int.__int__(value)
    if not isinstance(value, float):
        raise DecodeError(f"expected a JSON value, got a {type(value).__name__}")
    if value - value != 0:
        raise DecodeError(f"JSON has no {value}")
    return float(value)


def plain_key(key: object) -> str:
    if not isinstance(key, str):
        shown = key if isinstance(key, int) else f"of type {type(key).__name__}"
        raise DecodeError(f"the key {shown} is not a string")  # Bytes may be a secret.
    return str.__str__(key)
