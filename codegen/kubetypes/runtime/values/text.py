"""The doors to JSON and YAML text. Each library loads when its door is first used."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache
from types import ModuleType
from typing import Any

from .errors import DecodeError
from .limits import MAX_BYTES, TOO_DEEP, TOO_LARGE


@cache
def _json_library() -> ModuleType:
    from . import json_library

    return json_library


def load_json(text: str | bytes) -> Any:
    try:
        return _json_library().loads(_checked(text))
    except RecursionError:
        raise DecodeError(TOO_DEEP) from None
    except DecodeError:
        raise
    except ValueError as error:
        raise DecodeError(f"invalid JSON: {error}") from None


def dump_json(data: object, indent: int | None = None) -> str:
    text: str = _json_library().dumps(data, indent)
    return text


def load_yaml_documents(text: str | bytes) -> list[Any]:
    """The documents that are not empty. Like kubectl, this reads JSON too."""
    from .yaml_text.stream import read_stream

    return read_stream(_checked(text))


def dump_yaml_documents(documents: Iterable[object]) -> str:
    from .yaml_text.writer import write_documents

    return write_documents(documents)


def _checked(text: object) -> str | bytes:
    if not isinstance(text, str | bytes | bytearray):
        raise TypeError(f"expected str or bytes, got {type(text).__name__}")
    if len(text) > MAX_BYTES:
        raise DecodeError(TOO_LARGE)
    if isinstance(text, str):
        return text.removeprefix("\ufeff")
    return bytes(text).removeprefix(b"\xef\xbb\xbf")
