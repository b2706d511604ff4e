"""Checks parsed JSON against a class, all at once, so that building cannot fail."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from typing import Any

from .errors import MAX_DEPTH, TOO_DEEP, DecodeError, wrong_type
from .json_values import check_depth
from .scalars import read_bytes, read_time
from .shapes import Shape
from .state import fields_of

Checker = Callable[[Any, int], int | None]
"""Takes a value that is not null, and its depth. Gives the int for a whole float."""


@cache
def class_checker(cls: type) -> Checker:
    by_wire = fields_of(cls).by_wire
    # Filled as keys turn up, which keeps the first call cheap and allows recursion.
    plain_types: dict[str, type | None] = {}
    checkers: dict[str, Checker] = {}

    def check(data: Any, depth: int) -> None:
        if data.__class__ is not dict or depth >= MAX_DEPTH:
            raise _refusal(data, dict)
        depth += 1
        for key, value in data.items():
            try:
                if type(value) is plain_types[key]:
                    continue
                check_value = checkers[key]
            except KeyError:
                check_value = check_depth
                if key in by_wire:
                    check_value = checkers[key] = checker_of(by_wire[key].shape)
                    plain_types[key] = by_wire[key].shape.plain
            if value is not None:
                try:
                    if (whole := check_value(value, depth)) is not None:
                        data[key] = whole
                except DecodeError as error:
                    error.inside(key)
                    raise

    return check


def checker_of(shape: Shape) -> Checker:
    match shape.form:
        case "model":
            return class_checker(shape.cls)
        case "list" | "map":
            return _container_checker(shape)
        case "time":
            return _check_time
        case "bytes":
            return _check_bytes
        case "any":
            return check_depth
        case "scalar" | "union":
            return _choice_checker(shape)


def _container_checker(shape: Shape) -> Checker:
    expected: Any = shape.json_types[0]
    parts: Any = enumerate if expected is list else dict[str, Any].items
    plain, check_item = shape.item.plain, checker_of(shape.item)

    def check(data: Any, depth: int) -> None:
        if data.__class__ is not expected or depth >= MAX_DEPTH:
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


def _choice_checker(shape: Shape) -> Checker:
    allowed = shape.json_types

    def check(value: Any, depth: int) -> int | None:
        if type(value) in allowed:
            option = shape.for_value(value)
            return None if option is shape else checker_of(option)(value, depth)
        # Every number in a protobuf Struct is a float, and the server takes these too.
        is_whole = type(value) is float and value.is_integer()
        if is_whole and int in allowed and -(2**63) <= value < 2**63:
            return int(value)
        raise wrong_type(value, *allowed)

    return check


def _check_time(text: object, depth: int) -> None:
    read_time(text)


def _check_bytes(text: object, depth: int) -> None:
    read_bytes(text)


def _refusal(data: object, expected: type) -> DecodeError:
    return (
        DecodeError(TOO_DEEP) if type(data) is expected else wrong_type(data, expected)
    )
