"""The JSON library that this package was generated for: orjson."""

from __future__ import annotations

from typing import Any

import orjson

from .errors import EncodeError
from .json_text import parsed


def loads(text: str | bytes) -> Any:
    return orjson.loads(text)


def dumps(data: object, indent: int | None) -> str:
    if indent not in (None, 2):
        raise ValueError("orjson indents by two spaces or not at all")
    try:
        return orjson.dumps(
            data, parsed, option=indent and orjson.OPT_INDENT_2
        ).decode()
    except orjson.JSONEncodeError as error:
        raise EncodeError(str(error)) from None
