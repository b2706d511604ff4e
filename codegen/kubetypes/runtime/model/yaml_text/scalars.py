"""What an unquoted YAML scalar means to kubectl, which follows Go's YAML 1.1."""

from __future__ import annotations

import re
from array import array
from math import inf, isfinite, isinf, nan


def _spellings(value: object, *words: str) -> dict[str, object]:
    cases = (str.lower, str.capitalize, str.upper)
    return {case(word): value for word in words for case in cases}


WORDS = {
    **_spellings(True, "y", "yes", "true", "on"),
    **_spellings(False, "n", "no", "false", "off"),
    **_spellings(None, "", "~", "null"),
    **dict.fromkeys((".nan", ".NaN", ".NAN"), nan),
    **{
        sign + word: -inf if sign == "-" else inf
        for sign in ("", "+", "-")
        for word in (".inf", ".Inf", ".INF")
    },
}

NUMBER_STARTS = "0123456789+-."
_INTEGER = re.compile(
    r"[-+]?(?:0[xX][0-9a-fA-F]+|0[oO][0-7]+|0[bB][01]+|(0[0-7]*)|[1-9][0-9]{0,19})"
)
_SIGNED_BITS = re.compile(r"0b([-+][01]+)")
_FLOAT = re.compile(r"[-+]?(?:\.[0-9]+|[0-9]+(?:\.[0-9]*)?)(?:[eE][-+]?[0-9]+)?")
_STRAY_UNDERSCORE = re.compile(r"[^0-9]_|_(?![0-9])")
_INT64 = range(-(2**63), 2**63)


def resolve(text: str) -> object:
    if text in WORDS:
        return WORDS[text]
    if text[0] not in NUMBER_STARTS:
        return text
    if text[0] == "." and _STRAY_UNDERSCORE.search(text):
        return text
    digits = text.replace("_", "")
    if match := _INTEGER.fullmatch(digits):
        integer = int(digits, 8 if match[1] else 0)
        if integer in _INT64:
            return integer
        if 0 < integer < 2**64 and digits[0] != "+":
            return float(integer)
    bits = _SIGNED_BITS.fullmatch(digits)
    if bits and (integer := int(bits[1], 2)) in _INT64:
        return integer
    if _FLOAT.fullmatch(digits) and not isinf(number := float(digits)):
        return number
    return text


def as_json(number: float) -> int | float:
    """kubectl passes YAML through JSON text, where 1.0 is written 1."""
    if number.is_integer() and abs(number) < 2**63:
        return int(number) if abs(number) < 2**53 else _shortest_integer(number)
    return number


def _shortest_integer(number: float) -> int:
    from decimal import Decimal

    return int(Decimal(repr(number)))


def as_key(value: object) -> str | None:
    """The JSON key that kubectl makes of a YAML key, or None if it refuses."""
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, str | int):
        return str(value)
    return _float_key(value) if isinstance(value, float) else None


def _float_key(number: float) -> str:
    """Go's `%g` of the nearest 32-bit float, in the fewest digits that identify it."""
    single = _single(number)
    if not isfinite(single):
        return str(single).replace("inf", ".inf").replace("nan", ".nan")
    texts = (f"{single:.{decimals}e}" for decimals in range(9))
    text = next(text for text in texts if _single(float(text)) == single)
    if -4 <= int(text.partition("e")[2]) < 6:
        return repr(float(text)).removesuffix(".0")
    return text


def _single(number: float) -> float:
    return array("f", [number])[0]
