"""Breaks the targets' long fields where black would. `wrapping` does what is left."""

import re

from ..wrapping import field_layout, wrap_statement

_FIELD = re.compile(r"(    \w+: )(.+?)(?: = (\w+|\w+\(.*\)))?")
_SUBSCRIPT = re.compile(r"(Annotated\[|NotRequired\[)(.*)\]")


def fit(line: str, width: int) -> str:
    """One statement, on as many lines as it needs."""
    if len(line) <= width and line.isascii():
        return line
    if line.isascii() and (match := _FIELD.fullmatch(line)):
        layout = _layout(match[1], match[2], match[3], width)
        if layout and max(map(len, layout)) <= width:
            return "\n".join(layout)
    return wrap_statement(line, width)


def _layout(name: str, annotation: str, default: str | None, width: int) -> list[str]:
    if layout := field_layout(name, annotation, default, width):
        return layout
    assignment = f" = {default}" if default else ""
    if match := _SUBSCRIPT.fullmatch(annotation):
        return [f"{name}{match[1]}", f"        {match[2]}", f"    ]{assignment}"]
    return []
