"""Formatting by black itself, which is slow to import and to run, and so is cached."""

import os
from functools import cache as once
from importlib.util import find_spec

from .. import cache

DEFAULT_LINE_LENGTH = 88


def format_file(source: str, line_length: int) -> str:
    key = f"{_installation()} {line_length} {source}"
    if (known := cache.recall("black", key)) is not None:
        return known.decode()

    import black
    from black.mode import TargetVersion

    mode = black.Mode({TargetVersion.PY311}, line_length)
    formatted = black.format_str(source, mode=mode)
    cache.remember("black", key, formatted.encode())
    return formatted


def format_statement(line: str, line_length: int) -> str:
    """One line of a module, set inside as many blocks as its indentation needs."""
    depth = (len(line) - len(line.lstrip())) // 4
    before = [f"{'    ' * level}if x:" for level in range(depth)]
    after = [f"{'    ' * (depth + 1)}pass"] if line.endswith(":") else []
    lines = format_file("\n".join([*before, line, *after]), line_length).split("\n")[
        :-1
    ]
    return "\n".join(lines[depth : len(lines) - len(after)]).strip("\n")


@once
def _installation() -> str:
    """Changes with black's version, which takes far longer to look up."""
    spec = find_spec("black")
    origin = spec.origin if spec else None
    return f"{origin} {os.stat(origin).st_ctime_ns}" if origin else ""
