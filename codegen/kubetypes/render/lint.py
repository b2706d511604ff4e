"""Tells ruff, in the files that need it, of what a schema or Python 3.11 forces."""

import re
import unicodedata
from itertools import filterfalse

from .views import ModuleView

_AMBIGUOUS_NAMES = frozenset("lIO")
_LINK = re.compile(r"\S*://\S*$")
# A repo that needs a newer Python is told to use its syntax, which 3.11 lacks.
_NEWER_SYNTAX = {
    "UP035": "from typing_extensions ",
    "UP036": "sys.version_info",
    "UP040": ": TypeAlias =",
    "UP046": "Generic[",
    "UP047": "= TypeVar(",
}
_MAP_OF_SEVERAL = re.compile(r"map\([\w.]+, [\w.]+, ")


def runtime_exemptions(source: str) -> set[str]:
    codes = {code for code, sign in _NEWER_SYNTAX.items() if sign in source}
    return codes | {"B912"} if _MAP_OF_SEVERAL.search(source) else codes


def module_exemptions(module: ModuleView) -> set[str]:
    codes, may_quote = set(), "__future__" not in module.imports
    for class_ in module.classes:
        if class_.name in _AMBIGUOUS_NAMES:
            codes.add("E742")
        if may_quote and any('"' in field.annotation for field in class_.fields):
            codes.add("UP037")  # Python 3.14 would need no quotes.
        if class_.is_call:
            codes.add("UP013")
        elif not _AMBIGUOUS_NAMES.isdisjoint([field.name for field in class_.fields]):
            codes.add("E741")
    return codes


def has_long_line(source: str, width: int) -> bool:
    """As E501 judges: one word alone may be too long, and so may a link at the end."""
    lines = source.split("\n")
    if max(map(len, lines)) <= width:
        lines = [] if source.isascii() else [*filterfalse(str.isascii, lines)]
    for line in lines:
        if 2 * len(line) > width and _columns(line) > width and " " in line.strip():
            link = _LINK.match(line, line.rindex(" ") + 1)
            if not link or _columns(line[: link.start()]) > width:
                return True
    return False


def exemption_comment(codes: set[str]) -> str:
    """RUF100 keeps `--fix` from removing it where those rules are not selected."""
    return f"# ruff: noqa: {', '.join(sorted({*codes, 'RUF100'}))}"


def _columns(line: str) -> int:
    if line.isascii():
        return len(line)
    return sum(1 + (unicodedata.east_asian_width(char) in "WF") for char in line)
