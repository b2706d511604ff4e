"""Splits a CEL expression into tokens, and reads its literals."""

import math
import re
from collections.abc import Iterator
from typing import Any, Literal, NamedTuple

_TOKEN = r"""(?sx)
    (?P<blank> [ \t\r\n\f]+ | //[^\n]* )
  | (?P<raw> [bB]?[rR] (?: '{3}.*?'{3} | "{3}.*?"{3} | '[^'\r\n]*' | "[^"\r\n]*" ) )
  | (?P<text> [bB]? (?: '{3}(?:\\.|[^\\])*?'{3} | "{3}(?:\\.|[^\\])*?"{3}
                      | '(?:\\.|[^\\'\r\n])*' | "(?:\\.|[^\\"\r\n])*" ) )
  | (?P<double> [0-9]*\.[0-9]+(?:[eE][-+]?[0-9]+)? | [0-9]+[eE][-+]?[0-9]+ )
  | (?P<int> (?: 0x[0-9a-fA-F]+ | [0-9]+ ) [uU]? )
  | (?P<name> [A-Za-z_][A-Za-z0-9_]* )
  | (?P<quoted> `[-A-Za-z0-9_./ ]+` )
  | (?P<symbol> && | \|\| | [<>=!]= | . )
"""
_ESCAPE = r"(?s)(\\(?:[xX]\w\w|u\w{4}|U\w{8}|[0-3][0-7][0-7]|.))"
_CHARACTERS = dict(zip("abfnrtv\\?\"'`", "\a\b\f\n\r\t\v\\?\"'`", strict=True))
_CONSTANTS = {"true": True, "false": False, "null": None}


class CelSyntaxError(ValueError):
    def __init__(self, problem: str, position: int) -> None:
        super().__init__(f"{problem} at character {position + 1}")


class Token(NamedTuple):
    kind: Literal["literal", "name", "quoted", "symbol", "end"]
    text: str
    position: int
    tree: Any = None
    """The value of a literal."""


def tokens_of(source: str) -> Iterator[Token]:
    for found in re.finditer(_TOKEN, source):
        kind, text, position = found.lastgroup, found[0], found.start()
        if kind in ("raw", "text", "double", "int"):
            try:
                yield Token("literal", text, position, _literal(kind, text))
            except (ValueError, OverflowError):
                raise CelSyntaxError("a malformed literal", position) from None
        elif text in _CONSTANTS:
            yield Token("literal", text, position, _CONSTANTS[text])
        elif kind == "symbol" or text == "in":
            yield Token("symbol", text, position)
        elif kind != "blank":
            yield Token("name" if kind == "name" else "quoted", text, position)
    yield Token("end", "", len(source))


def _literal(kind: str, text: str) -> Any:
    if kind == "double":
        if math.isinf(float(text)):
            raise OverflowError
        return float(text)
    if kind == "int":
        number = int(text.rstrip("uU"), 16 if text.startswith("0x") else 10)
        if number >= 2**64:
            raise OverflowError
        return ["uint", number] if text[-1] in "uU" else number
    is_bytes, quoted = text[0] in "bB", text.lstrip("bBrR")
    quotes = 3 if quoted.startswith(quoted[0] * 3) else 1
    body = re.sub("\r\n?", "\n", quoted[quotes:-quotes])
    parts = [body] if kind == "raw" else re.split(_ESCAPE, body)
    data = b"".join(
        _unescaped(part[1:], is_bytes) if index % 2 else part.encode()
        for index, part in enumerate(parts)
    )
    return ["bytes", data.hex()] if is_bytes else data.decode()


def _unescaped(escape: str, is_bytes: bool) -> bytes:
    if escape in _CHARACTERS:
        return _CHARACTERS[escape].encode()
    if re.fullmatch("[0-7]{3}", escape):
        code = int(escape, 8)
    elif re.fullmatch(f"[{'xX' if is_bytes else 'xXuU'}][0-9a-fA-F]+", escape):
        code = int(escape[1:], 16)
    else:
        raise ValueError
    return bytes([code]) if is_bytes else chr(code).encode()
