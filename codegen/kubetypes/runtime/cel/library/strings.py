"""Methods of strings, at version 2 of CEL's library. An index counts code points."""

from __future__ import annotations

import math
import re
from decimal import Decimal
from string import ascii_lowercase, ascii_uppercase

from ..cost import traverse
from ..functions import call, function
from ..values import CelError, Value, entries, expect, type_of

_LOWER = str.maketrans(ascii_uppercase, ascii_lowercase)
_UPPER = str.maketrans(ascii_lowercase, ascii_uppercase)
_SPACES = "\t\n\v\f\r \x85\xa0\u1680\u2028\u2029\u202f\u205f\u3000" + "".join(
    map(chr, range(0x2000, 0x200B))
)
_ESCAPES = {
    ord(character): f"\\{letter}"
    for character, letter in zip('\a\b\f\n\r\t\v\\"', 'abfnrtv\\"', strict=True)
}
_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "+")


def _read(text: str) -> str:
    traverse(len(text))
    return text


def _offset(start: int) -> int:
    if start < 0:
        raise CelError("index out of range")
    return start


def _within(text: str, *indexes: int) -> None:
    if [0, *indexes, len(text)] != sorted([0, *indexes, len(text)]):
        raise CelError("index out of range")


@function("<string>.contains(string)")
def contains(text: str, part: str) -> bool:
    traverse(len(text) * min(len(part), 10) // 10)
    return part in text


@function("<string>.startsWith(string)")
def starts_with(text: str, part: str) -> bool:
    return text.startswith(_read(part))


@function("<string>.endsWith(string)")
def ends_with(text: str, part: str) -> bool:
    return text.endswith(_read(part))


@function("<string>.charAt(int)")
def char_at(text: str, index: int) -> str:
    _within(text, index)
    return text[index : index + 1]


@function("<string>.indexOf(string)", "<string>.indexOf(string, int)")
def index_of(text: str, part: str, start: int = 0) -> int:
    return _read(text).find(part, _offset(start)) if part else start


@function("<string>.lastIndexOf(string)", "<string>.lastIndexOf(string, int)")
def last_index_of(text: str, part: str, start: int | None = None) -> int:
    if start is None:
        return _read(text).rfind(part)
    if part and _offset(start) < len(text):
        return _read(text).rfind(part, 0, start + len(part))
    return -1 if part else start


@function("<string>.substring(int)", "<string>.substring(int, int)")
def substring(text: str, start: int, end: int | None = None) -> str:
    _within(text, start, len(text) if end is None else end)
    return _read(text)[start:end]


@function("<string>.lowerAscii()")
def lower_ascii(text: str) -> str:
    return _read(text).translate(_LOWER)


@function("<string>.upperAscii()")
def upper_ascii(text: str) -> str:
    return _read(text).translate(_UPPER)


@function("<string>.trim()")
def trim(text: str) -> str:
    return _read(text).strip(_SPACES)


@function("<string>.reverse()")
def reverse(text: str) -> str:
    return _read(text)[::-1]


@function("<string>.replace(string, string)", "<string>.replace(string, string, int)")
def replace(text: str, old: str, new: str, most: int = -1) -> str:
    count = text.count(old) if most < 0 else min(most, text.count(old))
    traverse(len(text) + count * len(new))
    return text.replace(old, new, count)


@function("<string>.split(string)", "<string>.split(string, int)")
def split(text: str, separator: str, most: int = -1) -> list[str]:
    if most == 0 or not (_read(text) or separator):
        return []
    cuts = most - 1 if 0 < most <= len(text) else len(text) - (not separator)
    return text.split(separator, cuts) if separator else [*text[:cuts], text[cuts:]]


@function("<list>.join()", "<list>.join(string)")
def join(items: list[Value], separator: str = "") -> str:
    traverse(sum(len(expect(item, "string")) + (len(separator) or 1) for item in items))
    return separator.join(items)


@function("strings.quote(string)")
def quote(text: str) -> str:
    traverse(len(text))
    return f'"{text.translate(_ESCAPES)}"'


@function("<string>.format(list)")
def interpolate(template: str, arguments: list[Value]) -> str:
    unused = iter(arguments)

    def fill(clause: re.Match[str]) -> str:
        if clause[0] == "%%":
            return "%"
        for value in unused:
            text = _formatted(value, clause[2], int(clause[1] or 6))
            traverse(len(text))
            return text
        raise CelError("format() has too few arguments")

    traverse(len(template))
    return re.sub(r"%(?:\.([0-9]{1,3}))?(.?)", fill, template)


def _formatted(value: Value, verb: str, precision: int) -> str:
    match verb, type_of(value):
        case "s", _:
            return _plain(value)
        case ("d" | "o" | "x" | "X" | "b", "int" | "uint") | ("b", "bool"):
            return format(value, verb)
        case "x" | "X", "string" | "bytes":
            digits: str = call("bytes()", value).hex()
            return digits.upper() if verb == "X" else digits
        case "f" | "e", "double" if not math.isfinite(value):
            text = "NaN" if math.isnan(value) else "-∞" if value < 0 else "∞"
            return text.rjust(precision) if verb == "e" else text
        case "d", "double" if not math.isfinite(value):
            return str(Decimal(value))
        case "f", "double" | "int" | "uint":
            return f"{value + 0.0:,.{precision}f}"
        case "e", "double" | "int" | "uint":
            digits, _, power = f"{value + 0.0:.6e}".partition("e")
            return f"{digits}\u00d710{power.translate(_SUPERSCRIPTS)}"
        case _:
            raise CelError(f"format() has no such clause for a {type_of(value)}")


def _plain(value: Value) -> str:
    match type_of(value):
        case "list":
            return f"[{', '.join(map(_literal, value))}]"
        case "map":
            pairs = sorted((_literal(k), _literal(v)) for k, v in entries(value, 2))
            return f"{{{', '.join(map(':'.join, pairs))}}}"
        case "null":
            return "null"
        case name:
            return str(value.name if name == "type" else call("string()", value))


def _literal(value: Value) -> str:
    """How a part of a list or a map is shown."""
    traverse(1)
    match type_of(value):
        case "string" | "bytes" as name:
            return "b" * (name == "bytes") + quote(_plain(value))
        case "timestamp" | "duration" as name:
            return f"{name}({quote(_plain(value))})"
        case "double":
            return f"{value:.6f}" if math.isfinite(value) else quote(_plain(value))
        case _:
            return _plain(value)
