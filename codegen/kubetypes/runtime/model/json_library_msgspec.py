"""The JSON library that this package was generated for: msgspec.

The standard library takes over where msgspec refuses, as it does a lone surrogate. So
both accept the same, and errors are worded alike.
"""

from __future__ import annotations

from typing import Any

import msgspec

from . import standard_json
from .json_text import parsed


def loads(text: str | bytes) -> Any:
    try:
        return msgspec.json.decode(text)
    except (msgspec.MsgspecError, UnicodeError):
        return standard_json.loads(text)


def dumps(data: object, indent: int | None) -> str:
    if indent is None:
        try:
            return msgspec.json.encode(data, enc_hook=parsed).decode()
        except UnicodeError:
            pass
    return standard_json.dumps(data, indent)
