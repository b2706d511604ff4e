"""Checks of the values that have no schema for their parts."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any

from ...values.errors import DecodeError
from ...values.scalars import read_bytes
from ...values.schemas import Record
from .dialects import QUANTITY, Dialect, integer_range, is_closed, json_types
from .formats import is_date_time
from .keywords import demand, keyword_checks
from .patterns import searcher
from .problems import Check, Finding, Findings, inside

UNKNOWN_FIELD = "the schema has no such field"

_FRACTIONS = {"time": r"([.,]\d+)?", "micro-time": r"[.,]\d{6}"}
_FORMATS = {"bytes": "byte", "date-time": "date-time"}


def leaf_checks(use: Record, dialect: Dialect, keeps_unknown: bool) -> Iterator[Check]:
    """What a primitive demands beyond its JSON type."""
    primitive, kinds = use["type"], json_types(use)
    if int in kinds and float not in kinds:
        span = integer_range(use, dialect)
        message = f"must fit in {span.stop.bit_length()} bits"
        yield demand((int,), span.__contains__, message)
    elif primitive == "quantity":
        yield demand((str,), _is_quantity, "must be a quantity, such as 500m or 1Gi")
    elif primitive in _FRACTIONS:
        yield _go_time(primitive)
    elif primitive == "bytes" and dialect is not Dialect.CUSTOM:
        yield demand((str,), _is_base64, "must be base64 text")
    elif primitive in _FORMATS:
        yield from keyword_checks({"format": _FORMATS[primitive]})
    elif is_closed(use, dialect) and not keeps_unknown:
        yield _no_fields


def _is_quantity(text: str) -> object:
    return searcher(QUANTITY)(text.strip())


def _is_base64(text: str) -> bool:
    try:
        read_bytes(text)
    except DecodeError:
        return False
    return True


def _go_time(primitive: str) -> Check:
    form = re.compile(rf"[-\d]+T[:\d]+{_FRACTIONS[primitive]}(Z|[-+][:\d]+)").fullmatch
    decimals = ".000000" if primitive == "micro-time" else ""
    message = f"must be a time such as 2027-01-02T03:04:05{decimals}Z"
    return demand((str,), lambda text: form(text) and is_date_time(text), message)


def _no_fields(value: Any) -> Findings:
    if type(value) is dict:
        return [Finding(UNKNOWN_FIELD, (key,), unreadable=True) for key in value]
    if type(value) is list:
        results = enumerate(map(_no_fields, value))
        return [f for index, found in results for f in inside(index, found or ())]
    return None
