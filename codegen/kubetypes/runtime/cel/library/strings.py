"""Methods of strings. An index counts code points."""

from __future__ import annotations

from string import ascii_lowercase, ascii_uppercase

from ..cost import traverse
from ..functions import function
from ..values import CelError, Value, expect

_LOWER = str.maketrans(ascii_uppercase, ascii_lowercase)
_UPPER = str.maketrans(ascii_lowercase, ascii_uppercase)
_SPACES = "\t\n\v\f\r \x85\xa0\u1680\u2028\u2029\u202f\u205f\u3000" + "".join(
    map(chr, range(0x2000, 0x200B))
)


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
