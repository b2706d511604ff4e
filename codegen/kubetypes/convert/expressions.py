"""Nested calls, lists and dicts, laid out in black's style.

Black itself takes minutes over a large module. It leaves alone what fits on its line,
and what has one item a line with a trailing comma, so only those two forms are written.
"""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from ..render.layout import DEFAULT_LINE_LENGTH
from ..render.literals import escape_invisible

_CLOSING_QUOTE = re.compile(r'"(?=""|\Z)')
_TRAILING_SPACE = re.compile(r" (?=\n)")


class Brackets:
    def __init__(self, opening: str, items: "list[_Item]", closing: str) -> None:
        self.opening, self.items, self.closing = opening, items, closing
        inner = [item for _, item in self.items if isinstance(item, Brackets)]
        self.depth: int = 1 + max((item.depth for item in inner), default=0)
        self.flat = ""
        """The whole on one line, or empty if no line could hold it."""
        if all(item.flat for item in inner):
            parts = (
                prefix + (item if isinstance(item, str) else item.flat)
                for prefix, item in self.items
            )
            flat = opening + ", ".join(parts) + closing
            self.flat = flat if _fits(flat) or not self.items else ""


Expression = str | Brackets
_Item = tuple[str, Expression]
"""With its prefix: `name=`, `"key": ` or nothing."""


def call(function: str, /, *arguments: Expression, **keywords: Expression) -> Brackets:
    items = [("", argument) for argument in arguments]
    items += [(f"{name}=", value) for name, value in keywords.items()]
    return Brackets(f"{function}(", items, ")")


def list_of(items: Iterable[Expression]) -> Brackets:
    return Brackets("[", [("", item) for item in items], "]")


def dict_of(entries: dict[str, Expression]) -> Brackets:
    return Brackets("{", [(f"{_one_line(k)}: ", v) for k, v in entries.items()], "}")


def plain(value: Any) -> Expression:
    """A JSON value as a literal."""
    if isinstance(value, str):
        return _string(value)
    if isinstance(value, dict):
        return dict_of({key: plain(item) for key, item in value.items()})
    if isinstance(value, list):
        return list_of(map(plain, value))
    return repr(value).replace("e+", "e")


def lines(value: Expression, prefix: str, indent: str, end: str) -> Iterator[str]:
    start = indent + prefix
    if isinstance(value, str):
        yield start + value + end
    elif value.flat and (not value.items or _fits(start + value.flat + end)):
        yield start + value.flat + end
    else:
        yield start + value.opening
        for item_prefix, item in value.items:
            yield from lines(item, item_prefix, f"{indent}    ", ",")
        yield indent + value.closing + end


def _fits(line: str) -> bool:
    # Black counts a wide character double. Taking any but ASCII for one is safe.
    width = 2 * len(line) - len(line.encode("ascii", "ignore"))
    return width <= DEFAULT_LINE_LENGTH and "\n" not in line


def _one_line(text: str) -> str:
    """With the quotes that need fewer escapes, as black chooses them."""
    quote = "'" if text.count('"') > text.count("'") else '"'
    body = _escaped(text).replace("\n", "\\n").replace(quote, f"\\{quote}")
    return quote + body + quote


def _string(text: str) -> str:
    """A script or a config file keeps its lines. Whatever it holds stays text."""
    if "\n" not in text.strip():
        return _one_line(text)
    body = _CLOSING_QUOTE.sub(r'\\"', _escaped(text))
    # An editor would strip a space at the end of a line.
    return '"""\\\n' + _TRAILING_SPACE.sub(r"\\x20", body) + '"""'


def _escaped(text: str) -> str:
    return escape_invisible(text.replace("\\", "\\\\"))
