"""The JSON library that this package was generated for: msgspec.

The standard library takes over where msgspec refuses, as it does a lone surrogate. So
both accept the same, and errors are worded alike.
"""

from __future__ import annotations

from typing import Any

import msgspec

from . import standard_json


def loads(text: str | bytes) -> Any:
    try:
        return msgspec.json.decode(text)
    except (msgspec.MsgspecError, UnicodeError):
        return standard_json.loads(text)


def dumps(data: object, indent: int | None) -> str:
    if indent is None:
        try:
            return msgspec.json.encode(data).decode()
        except UnicodeError:
            pass
    return standard_json.dumps(_without_raw(data), indent)


def _without_raw(value: Any) -> Any:
    if value.__class__ is dict:
        return {key: _without_raw(item) for key, item in value.items()}
    if value.__class__ is list:
        return [*map(_without_raw, value)]
    return msgspec.json.decode(value) if value.__class__ is msgspec.Raw else value
