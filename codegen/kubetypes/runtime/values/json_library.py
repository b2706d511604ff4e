"""JSON text through the standard library."""

from __future__ import annotations

import json
from typing import Any, NoReturn


def _refuse(constant: str) -> NoReturn:
    raise ValueError(f"{constant} is not a JSON value")


# `json.loads` and `json.dumps` would build one of these for each call with options.
_decode = json.JSONDecoder(parse_constant=_refuse).decode
_encode = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


def loads(text: str | bytes) -> Any:
    return _decode(text if isinstance(text, str) else text.decode())


def dumps(data: object, indent: int | None) -> str:
    return _encode(data) if indent is None else json.dumps(data, indent=indent)
