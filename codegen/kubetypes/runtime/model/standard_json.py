"""JSON text through the standard library, held to what Kubernetes takes for JSON."""

from __future__ import annotations

import json
from math import isfinite
from typing import Any

from .errors import DecodeError
from .json_text import parsed


def finite_number(text: str) -> float:
    """Python would also read `NaN` and `Infinity`, and `1e999` as infinity."""
    if not isfinite(number := float(text)):
        raise ValueError("a number is too large, or is no JSON value")
    return number


def without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    members: dict[str, Any] = {}
    for key, value in pairs:
        if key in members:
            raise DecodeError(f"the key {key!r} is repeated")
        members[key] = value
    return members


# `json.loads` and `json.dumps` would build one of these for each call with options.
_NUMBERS: Any = {"parse_float": finite_number, "parse_constant": finite_number}
_decode = json.JSONDecoder(**_NUMBERS).decode
_decode_strictly = json.JSONDecoder(
    **_NUMBERS, object_pairs_hook=without_repeats
).decode
_encode = json.JSONEncoder(
    separators=(",", ":"), check_circular=False, default=parsed
).encode


def loads(text: str | bytes, *, strict: bool = False) -> Any:
    decode = _decode_strictly if strict else _decode
    return decode(text if isinstance(text, str) else text.decode())


def dumps(data: object, indent: int | None) -> str:
    if indent is None:
        return _encode(data)
    return json.dumps(data, indent=indent, default=parsed)
