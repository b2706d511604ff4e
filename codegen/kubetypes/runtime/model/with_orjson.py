"""JSON text through orjson."""

from __future__ import annotations

from operator import call

import orjson

from .errors import EncodeError

loads = orjson.loads


def dumps(data: object, indent: int | None) -> str:
    if indent not in (None, 2):
        raise ValueError("orjson indents by two spaces or not at all")
    try:
        return orjson.dumps(data, call, indent and orjson.OPT_INDENT_2).decode()
    except orjson.JSONEncodeError as error:
        # orjson wraps whatever `call` raises, even a KeyboardInterrupt.
        if error.__cause__ and not isinstance(error.__cause__, ValueError):
            raise error.__cause__ from None
        raise EncodeError(str(error)) from None
