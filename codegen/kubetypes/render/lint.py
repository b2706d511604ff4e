"""Tells ruff, in the few files that need it, of what a schema forces on them."""

import re
import unicodedata

from .views import ModuleView

_AMBIGUOUS_NAMES = frozenset("lIO")
_LINK = re.compile(r"\S*://\S*$")


def module_exemptions(module: ModuleView) -> set[str]:
    codes = set()
    for class_ in module.classes:
        if class_.name in _AMBIGUOUS_NAMES:
            codes.add("E742")
        if class_.is_call:
            codes.add("UP013")
        elif not _AMBIGUOUS_NAMES.isdisjoint([field.name for field in class_.fields]):
            codes.add("E741")
    return codes


def has_long_line(source: str, width: int) -> bool:
    """As E501 judges: one word alone may be too long, and so may a link at the end."""
    lines = source.split("\n")
    if source.isascii():
        lines = [line for line in lines if len(line) > width]
    for line in lines:
        if _columns(line) > width and " " in line.strip():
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
