"""`int()`, `string()` and the like."""

from __future__ import annotations

import math
import re
from contextlib import suppress

from ..cost import traverse
from ..functions import function
from ..values import (
    TYPE_NAMES,
    CelError,
    Type,
    Uint,
    Value,
    checked_int,
    checked_uint,
    type_of,
)

_DIGITS = "[0-9a-f](_?[0-9a-f])*"
_HEXADECIMAL = rf"(?i)[-+]?0x(_?{_DIGITS})?(\.({_DIGITS})?)?p[-+]?[0-9](_?[0-9])*"
_BOOLS = {
    **dict.fromkeys(("1", "t", "T", "true", "True", "TRUE"), True),
    **dict.fromkeys(("0", "f", "F", "false", "False", "FALSE"), False),
}


@function("dyn(any)", "bool(bool)", "bytes(bytes)", "string(string)")
def same(value: Value) -> Value:
    return value


@function("type(any)")
def to_type(value: Value) -> Type:
    return Type(TYPE_NAMES[type_of(value)])


@function("bool(string)")
def to_bool(text: str) -> bool:
    if text not in _BOOLS:
        raise CelError("the string is not a bool")
    return _BOOLS[text]


@function("int(int|uint|double|string)")
def to_int(value: Value) -> int:
    return checked_int(_whole(value, "[-+]?", lowest=-(2.0**63)))


@function("uint(int|uint|double|string)")
def to_uint(value: Value) -> Uint:
    return checked_uint(_whole(value, "", lowest=math.nextafter(0, -1)))


def _whole(value: float | str, signs: str, lowest: float) -> int:
    if isinstance(value, str):
        traverse(len(value))
        if not (found := re.fullmatch(f"({signs})0*([0-9]{{1,20}})", value)):
            raise CelError("the string is not an integer")
        return int(found[1] + found[2])
    if isinstance(value, float) and not lowest < value < math.inf:
        raise CelError("integer overflow")
    return int(value)


@function("double(int|uint|double|string)")
def to_double(value: float | str) -> float:
    if not isinstance(value, str):
        return float(value)
    traverse(len(value))
    with suppress(ValueError, OverflowError):
        if re.fullmatch(_HEXADECIMAL, value):
            return float.fromhex(value.replace("_", ""))
        # Unlike Python, Go takes no spaces, and no digits that overflow.
        is_number = re.fullmatch("[-+._0-9eE]+", value) and math.isfinite(float(value))
        if is_number or re.fullmatch("(?i)[-+]?inf(inity)?|nan", value):
            return float(value)
    raise CelError("the string is not a double")


@function("bytes(string)")
def to_bytes(text: str) -> bytes:
    traverse(len(text))
    return text.encode(errors="replace")


@function("string(bytes)")
def decode(data: bytes) -> str:
    traverse(len(data))
    try:
        return data.decode()
    except UnicodeDecodeError:
        raise CelError("the bytes are not UTF-8") from None


@function("string(bool|int|uint)")
def spell(value: int) -> str:
    return str(value).lower()


@function("string(double)")
def spell_double(number: float) -> str:
    """As Go's `%g`: the fewest digits that read back as the same number."""
    if not math.isfinite(number):
        return "NaN" if math.isnan(number) else f"{number:+}".title()
    if not number or 1e-4 <= abs(number) < 1e6:
        return repr(number).removesuffix(".0")
    spellings = (f"{number:.{digits}e}" for digits in range(17))
    return next(text for text in spellings if float(text) == number)
