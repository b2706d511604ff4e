"""Whether a value is of its node's type. Some types hold only some numbers or texts."""

from __future__ import annotations

import re
from collections.abc import Callable
from datetime import date
from functools import lru_cache
from types import NoneType
from typing import Any

from ..model.errors import wrong_type
from ..model.quantity import parse_quantity
from ..model.scalars import read_bytes
from .schema import Node

QUANTITY_MESSAGE = "must be a quantity, such as 500m or 1Gi"

_TIME_OF_DAY = r"([01]\d|2[0-3]):[0-5]\d:[0-5]\d(.\d+)?(z|[-+]\d\d:\d\d)"
_INT32, _INT64 = range(-(2**31), 2**31), range(-(2**63), 2**63)
_MAX_FLOAT32 = 3.4028235677973362e38
_RANGES_SINCE = (1, 36)
"""Earlier servers do not hold a custom resource's `int32` and `float` to their size."""


def type_fault(value: Any, node: Node) -> str | None:
    kind: type = value.__class__
    if kind not in node.json_types:
        if not node.json_types or (kind is NoneType and node.nullable):
            return None
        if not (int in node.json_types and is_whole(value)):
            return wrong_type(value, *node.json_types).reason
    if kind is str:
        if node.form not in _TEXTS or node.dialect == "custom":
            return None
        test, message = _TEXTS[node.form]
        return None if test(value) else message
    if kind is not int and kind is not float:
        return None
    if float not in node.json_types:
        span = integer_range(node)
        if int(value) not in span:
            return f"must fit in {span.stop.bit_length()} bits"
    elif node.format == "float" and _has_sizes(node) and abs(value) > _MAX_FLOAT32:
        return "must fit in a float of 32 bits"
    return None


def is_whole(value: object) -> bool:
    """kubectl sends 1.0 as 1, and the server takes it for an integer too."""
    return type(value) is float and value.is_integer()


def integer_range(node: Node) -> range:
    if node.dialect == "built-in":
        small = node.form == "int-or-string" or node.format == "int32"
    else:
        small = node.format == "int32" and _has_sizes(node)
    return _INT32 if small else _INT64


def is_date_time(text: str) -> object:
    day, time, *_ = *text.lower().split("t", 2), ""
    return is_date(day) and re.fullmatch(_TIME_OF_DAY, time, re.ASCII)


def is_date(text: str) -> bool:
    if not re.fullmatch("[0-9]{4}-(0[1-9]|1[0-2])-[0-9]{2}", text):
        return False
    year, month, day = map(int, text.split("-"))
    try:
        date(year or 2000, month, day)  # Go has a year 0, which is a leap year.
    except ValueError:
        return False
    return True


def _has_sizes(node: Node) -> bool:
    return node.schemas.is_at_least(_RANGES_SINCE)


def _reads(read: Callable[[str], object]) -> Callable[[str], bool]:
    def test(text: str) -> bool:
        try:
            read(text)
        except ValueError:
            return False
        return True

    return test


def _go_time(fraction: str) -> Callable[[str], object]:
    form = rf"[-\d]+T[:\d]+{fraction}(Z|[-+][:\d]+)"
    return lambda text: re.fullmatch(form, text) and is_date_time(text)


_TIME = "must be a time such as 2027-01-02T03:04:05"
_TEXTS: dict[str, tuple[Callable[[str], object], str]] = {
    "quantity": (lru_cache(_reads(parse_quantity)), QUANTITY_MESSAGE),
    "bytes": (_reads(read_bytes), "must be base64 text"),
    "time": (_go_time(r"([.,]\d+)?"), f"{_TIME}Z"),
    "micro-time": (_go_time(r"[.,]\d{6}"), f"{_TIME}.000000Z"),
}
"""The texts that Go parses as it decodes. A CRD has formats and patterns instead."""
