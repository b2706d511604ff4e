"""A manifest as kubectl takes it: JSON objects for as long as they last, then YAML.

JSON alone needs no PyYAML.
"""

from __future__ import annotations

import json
import re
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from typing import Any, NoReturn

from ..errors import TOO_DEEP, DecodeError
from ..standard_json import finite_number, without_repeats
from .scalars import as_json

_NOT_BLANK = re.compile(r"[^ \t\r\n]")


def read_stream(content: str | bytes, strict: bool) -> list[Any]:
    text = content if isinstance(content, str) else text_of(content)
    documents, end = _leading_json(text, strict)
    if _skip_blanks(text, end) == len(text):
        return documents
    from .reader import read_documents

    # Blank lines stand in for the JSON, so that errors name the right line.
    rest = "\n" * text.count("\n", 0, end) + text[end:]
    return documents + read_documents(rest, strict)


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


def _leading_json(text: str, strict: bool) -> tuple[list[Any], int]:
    """The JSON objects at the start, and where they end."""
    decoder = json.JSONDecoder(
        parse_float=_number,
        parse_constant=_not_json,
        object_pairs_hook=without_repeats if strict else None,
    )
    documents: list[Any] = []
    end = 0
    while text.startswith("{", start := _skip_blanks(text, end)):
        try:
            document, end = decoder.raw_decode(text, start)
        except json.JSONDecodeError:
            break  # YAML's flow style starts the same way.
        except RecursionError:
            raise DecodeError(TOO_DEEP) from None
        except DecodeError:
            raise
        except ValueError:
            raise DecodeError("invalid JSON: a number is too large") from None
        documents.append(document)
    return documents, end


def _skip_blanks(text: str, start: int) -> int:
    match = _NOT_BLANK.search(text, start)
    return match.start() if match else len(text)


def _number(text: str) -> int | float:
    return as_json(finite_number(text))


def _not_json(constant: str) -> NoReturn:
    raise json.JSONDecodeError("not a JSON value", constant, 0)
