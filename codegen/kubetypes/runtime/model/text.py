"""Reading and writing JSON and YAML text. Each library is imported on first use."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache
from types import ModuleType
from typing import Any

from .errors import MAX_BYTES, TOO_DEEP, TOO_LARGE, DecodeError


@cache
def _json_library() -> ModuleType:
    from . import json_library

    return json_library


def load_json(text: str | bytes, *, strict: bool = False) -> Any:
    """`strict` refuses a repeated key. Otherwise the last one counts."""
    text = checked_text(text)
    try:
        if strict:
            from .standard_json import loads  # No other library reports repeats.

            return loads(text, strict=True)
        return _json_library().loads(text)
    except RecursionError:
        raise DecodeError(TOO_DEEP) from None
    except DecodeError:
        raise
    except ValueError as error:
        raise DecodeError(f"invalid JSON: {error}") from None


def dump_json(data: object, indent: int | None = None) -> str:
    text: str = _json_library().dumps(data, indent)
    return text


def load_yaml_documents(text: str | bytes, *, strict: bool = False) -> list[Any]:
    """The documents that are not empty. Like kubectl, this reads JSON too."""
    from .yaml_text.stream import read_stream

    return read_stream(checked_text(text), strict)


def dump_yaml_documents(documents: Iterable[object]) -> str:
    from .yaml_text.writer import write_documents

    return write_documents(documents)


def checked_text(text: object) -> str | bytes:
    """Text within the limit, that cannot change, and with no byte order mark."""
    if not isinstance(text, str | bytes | bytearray):
        raise TypeError(f"expected str or bytes, got {type(text).__name__}")
    if len(text) > MAX_BYTES:
        raise DecodeError(TOO_LARGE)
    if isinstance(text, str):
        return text.removeprefix("\ufeff")
    return bytes(text).removeprefix(b"\xef\xbb\xbf")
