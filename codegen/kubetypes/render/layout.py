"""Breaks long statements as black would.

Black would take ten times as long as all the rest of a run. The usual cases are laid
out here. Black does any other, and its results are kept in the user's cache.
"""

import os
import re
from collections.abc import Sequence
from functools import cache as once
from importlib.util import find_spec
from itertools import accumulate

from .. import cache

DEFAULT_LINE_LENGTH = 88

_CALL_OR_SUBSCRIPT = re.compile(r"([\w.]+[(\[])(.*)([)\]])")


def statement(
    start: str, expression: str, end: str, width: int, pieces: Sequence[str] = ()
) -> str:
    """Joins the parts. A line that is too long is broken at the expression.

    If the inside of its brackets is too long as well, `pieces` get a line each.
    """
    line = start + expression + end
    if not line.isascii():  # Black counts a wide character double.
        return format_statement(line, width)
    if len(line) <= width:
        return line
    indent = start.removesuffix(start.lstrip())
    if parts := _split(start, expression, width):
        opening, inside, closing = parts
        for body in filter(None, ([inside], pieces)):
            inner = [f"{indent}    {piece}" for piece in body]
            lines = [start + opening, *inner, indent + closing + end]
            if max(map(len, lines)) <= width:
                return "\n".join(lines)
    return format_statement(line, width)


def declaration(name: str, annotation: str, default: str, width: int) -> str:
    """A field. Its annotation is broken only if no line can end in `= (`."""
    start = f"    {name}: {annotation} = "
    if default and len(start) < width:
        return statement(start, default, "", width)
    return statement(f"    {name}: ", annotation, default and f" = {default}", width)


def _split(start: str, expression: str, width: int) -> Sequence[str]:
    """The opening bracket, what moves to its own line, and the closing bracket.

    Empty for an expression that only black can break.
    """
    if not (parts := _CALL_OR_SUBSCRIPT.fullmatch(expression)):
        return () if expression.endswith("]") else ("(", expression, ")")
    opening, inside, closing = parts.groups()
    if start.endswith(" = ") and len(start + opening) > width:
        # An alias's members stay inside `Literal[`, which is then black's to lay out.
        return () if opening.endswith("[") else ("(", expression, ")")
    depths = accumulate((char == "[") - (char == "]") for char in inside)
    if "]" in inside and -1 in depths:  # A union, such as `list[A] | list[B]`.
        return ()
    return opening, f"{inside}," if start.endswith(" def ") else inside, closing


def format_statement(line: str, width: int) -> str:
    """One line of a module, set inside as many blocks as its indentation needs."""
    depth = (len(line) - len(line.lstrip())) // 4
    before = [f"{'    ' * level}if x:" for level in range(depth)]
    after = [f"{'    ' * (depth + 1)}pass"] if line.endswith(":") else []
    lines = format_file("\n".join([*before, line, *after]), width).split("\n")[:-1]
    return "\n".join(lines[depth : len(lines) - len(after)]).strip("\n")


def format_file(source: str, width: int) -> str:
    key = f"{_black_installation()} {width} {source}"
    if (known := cache.recall("black", key)) is not None:
        return known.decode()

    import black
    from black.mode import TargetVersion

    formatted = black.format_str(source, mode=black.Mode({TargetVersion.PY311}, width))
    cache.remember("black", key, formatted.encode())
    return formatted


@once
def _black_installation() -> str:
    """Changes with black's version, which takes far longer to look up."""
    spec = find_spec("black")
    origin = spec.origin if spec else None
    return f"{origin} {os.stat(origin).st_ctime_ns}" if origin else ""
