"""Reading and writing JSON and YAML text. Each library is imported on first use."""

from __future__ import annotations

from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Callable, Iterable
from functools import cache
from importlib import import_module
from operator import call
from typing import Any

from .errors import MAX_BYTES, TOO_DEEP, TOO_LARGE, AliasBudget, DecodeError
from .scalars import as_json


@cache
def _json_library() -> tuple[Callable[[Any], Any], Callable[[Any, Any], str]]:
    """The `loads` and `dumps` of the library that the package was generated for."""
    from .fields import about

    if (name := about().get("JSON", "json")) == "json":
        return standard_loads, standard_dumps
    library = import_module(f".with_{name}", __package__)
    return library.loads, library.dumps


def load_json(text: str | bytes, *, strict: bool = False) -> Any:
    """`strict` refuses a repeated key. Otherwise the last one counts."""
    text = _checked_text(text)
    try:
        # No other library reports repeats.
        return standard_loads(text, strict) if strict else _json_library()[0](text)
    except RecursionError:
        raise DecodeError(TOO_DEEP) from None
    except DecodeError:
        raise
    except ValueError as error:
        raise DecodeError(f"invalid JSON: {error}") from None


def dump_json(data: object, indent: int | None) -> str:
    """A function in `data` is called for the value that it stands for."""
    return _json_library()[1](data, indent)


def standard_loads(text: str | bytes, strict: bool = False) -> Any:
    return _decoder(strict).decode(text if isinstance(text, str) else text.decode())


def standard_dumps(data: object, indent: int | None) -> str:
    text: str = _encoder(indent).encode(data)
    return text


@cache
def _decoder(strict: bool, as_kubectl: bool = False) -> Any:
    from json import JSONDecodeError, JSONDecoder

    def number(text: str) -> int | float:
        """Python would read `1e999` as infinity."""
        if (value := float(text)) - value != 0:
            raise ValueError("a number is too large")
        return as_json(value) if as_kubectl else value

    def refuse(constant: str) -> None:
        # YAML's flow style may go on where JSON cannot.
        reason = f"{constant} is no JSON value"
        raise JSONDecodeError(reason, constant, 0) if as_kubectl else ValueError(reason)

    pairs = _without_repeats if strict else None
    return JSONDecoder(
        parse_float=number, parse_constant=refuse, object_pairs_hook=pairs
    )


@cache
def _encoder(indent: int | None) -> Any:
    from json import JSONEncoder

    separators = ",", ":" if indent is None else ": "
    return JSONEncoder(
        indent=indent, separators=separators, check_circular=False, default=call
    )


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    members: dict[str, Any] = {}
    for key, value in pairs:
        if key in members:
            raise DecodeError(f"the key {key!r} is repeated")
        members[key] = value
    return members


def load_yaml_documents(
    text: str | bytes, *, strict: bool = False, aliases: AliasBudget | None = None
) -> list[Any]:
    """The documents that are not empty. Like kubectl, this reads JSON objects for as
    long as they last, and then YAML. JSON alone needs no PyYAML."""
    text = _checked_text(text)
    text = text if isinstance(text, str) else text_of(text)
    documents, end = _leading_json(text, strict)
    if not text[end:].strip(" \t\r\n"):
        return documents
    from .kubectl_yaml import read_documents

    # Blank lines stand in for the JSON, so that errors name the right line.
    rest = "\n" * text.count("\n", 0, end) + text[end:]
    return documents + read_documents(rest, strict, aliases)


def _leading_json(text: str, strict: bool) -> tuple[list[Any], int]:
    """The JSON objects at the start, and where they end."""
    import re
    from json import JSONDecodeError

    documents: list[Any] = []
    end, opening = 0, re.compile(r"[ \t\r\n]*(?={)")
    while blanks := opening.match(text, end):
        try:
            document, end = _decoder(strict, True).raw_decode(text, blanks.end())
        except JSONDecodeError:
            break  # YAML's flow style starts the same way.
        except RecursionError:
            raise DecodeError(TOO_DEEP) from None
        except DecodeError:
            raise
        except ValueError:
            raise DecodeError("invalid JSON: a number is too large") from None
        documents.append(document)
    return documents, end


def dump_yaml_documents(documents: Iterable[object]) -> str:
    from .kubectl_yaml import write_documents

    return write_documents(documents)


def text_of(content: bytes) -> str:
    is_utf16 = content.startswith((BOM_UTF16_LE, BOM_UTF16_BE))
    encoding = "utf-16" if is_utf16 else "utf-8"
    try:
        return content.decode(encoding)
    except UnicodeDecodeError as error:
        # kubectl would go on with U+FFFD in place of the character.
        line = content[: error.start].decode(encoding, "replace").count("\n") + 1
        reason = f"invalid YAML: not {encoding.upper()}; save it as UTF-8 text"
        raise DecodeError(f"line {line}: {reason}") from None


def _checked_text(text: object) -> str | bytes:
    """Text within the limit, that cannot change, and with no byte order mark."""
    if not isinstance(text, str | bytes | bytearray):
        raise TypeError(f"expected str or bytes, got {type(text).__name__}")
    if len(text) > MAX_BYTES:
        raise DecodeError(TOO_LARGE)
    if isinstance(text, str):
        return text.removeprefix("\ufeff")
    return bytes(text).removeprefix(b"\xef\xbb\xbf")
