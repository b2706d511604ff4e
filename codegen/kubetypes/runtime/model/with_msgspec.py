"""JSON text through msgspec.

The standard library takes over where msgspec refuses, as it does a lone surrogate. So
both accept the same, and errors are worded alike.
"""

from __future__ import annotations

from operator import call
from typing import Any

import msgspec

from .text import standard_dumps, standard_loads

_encode = msgspec.json.Encoder(enc_hook=call).encode


def loads(text: str | bytes) -> Any:
    try:
        return msgspec.json.decode(text)
    except (msgspec.MsgspecError, UnicodeError):
        return standard_loads(text)


def dumps(data: object, indent: int | None) -> str:
    if indent is not None:
        return standard_dumps(data, indent)
    try:
        return _encode(data).decode()
    except UnicodeError:
        return standard_dumps(data, indent)
