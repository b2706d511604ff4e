"""JSON text through the standard library."""

from __future__ import annotations

import json
from typing import Any, NoReturn


def _refuse(constant: str) -> NoReturn:
    raise ValueError(f"{constant} is not a JSON value")


def loads(text: str | bytes) -> Any:
    return json.loads(text, parse_constant=_refuse)


def dumps(data: object, indent: int | None) -> str:
    separators = (",", ":") if indent is None else None
    return json.dumps(data, indent=indent, separators=separators, check_circular=False)
