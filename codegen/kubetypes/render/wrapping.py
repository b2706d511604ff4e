"""Breaks the long statements of a generated module where black would.

Black would take ten times as long as all the rest. The templates print only a few
forms of statement, so the usual cases are laid out here, and black does any other.
"""

import re
from functools import cache

from .black_format import format_statement

_DOCSTRING_QUOTES = '"""'
_DEF = re.compile(r"(    def \w+\()self(\) -> .+:)")
_CALL = re.compile(r'(        return self\.\w+\()("\w+")\)')
_OR = re.compile(r"        return (self\.\w+) (or \S+)")
_FIELD = re.compile(r"(    \w+: )([^=]+?)(?: = (None|json_field\(.*\)))?")
_LITERAL = re.compile(r"(\w+ = Literal\[)(.+)\]")
_MEMBER = re.compile(r'"[^"]*"|[^", ]+')


def wrap_module(source: str, width: int) -> str:
    parts = source.split(_DOCSTRING_QUOTES)
    # The first part is the header, and every second one after it is a docstring.
    for index in range(2, len(parts), 2):
        code = parts[index]
        if len(code) > width or not code.isascii():
            parts[index] = "\n".join(
                [
                    (
                        line
                        if len(line) <= width and line.isascii()
                        else wrap_statement(line, width)
                    )
                    for line in code.split("\n")
                ]
            )
    return _DOCSTRING_QUOTES.join(parts)


@cache
def wrap_statement(line: str, width: int) -> str:
    # Black counts a wide character double, so it gets any line that may have one.
    if line.isascii():
        for layout in layouts(line, width):
            if max(map(len, layout)) <= width:
                return "\n".join(layout)
    return format_statement(line, width)


def layouts(line: str, width: int) -> list[list[str]]:
    """The ways black tries to break a line. It takes the first that fits."""
    if match := _DEF.fullmatch(line):
        return [[match[1], "        self,", f"    {match[2]}"]]
    if match := _CALL.fullmatch(line):
        return [[match[1], f"{'':12}{match[2]}", "        )"]]
    if match := _OR.fullmatch(line):
        bodies = [f"{match[1]} {match[2]}"], [match[1], match[2]]
        return [
            ["        return (", *(f"{'':12}{part}" for part in body), "        )"]
            for body in bodies
        ]
    if match := _LITERAL.fullmatch(line):
        members = _MEMBER.findall(match[2])
        exploded = [f"    {member}," for member in members]
        return [[match[1], f"    {match[2]}", "]"], [match[1], *exploded, "]"]]
    if match := _FIELD.fullmatch(line):
        layout = field_layout(match[1], match[2], match[3], width)
        return [layout] if layout else []
    return []


def field_layout(
    name: str, annotation: str, default: str | None, width: int
) -> list[str]:
    """Empty where black would break the annotation at its last bracket."""
    head = f"{name}{annotation} = "
    if default and len(f"{head}(") <= width:
        call, _, arguments = default.removesuffix(")").partition("(")
        if arguments and len(f"{head}{call}(") <= width:
            return [f"{head}{call}(", f"        {arguments}", "    )"]
        return [f"{head}(", f"        {default}", "    )"]
    if annotation.endswith("]"):
        return []
    return [
        f"{name}(",
        f"        {annotation}",
        f"    ) = {default}" if default else "    )",
    ]
