"""Formatting by black itself, which is slow to import and to run."""

from .. import cache
from ..errors import UserError

DEFAULT_LINE_LENGTH = 88


def format_file(path: str, source: str, line_length: int) -> str:
    from importlib.metadata import version

    key = f"{version('black')} {line_length} {source}"
    if (known := cache.recall("black", key)) is not None:
        return known.decode()
    try:
        formatted = _format(source, line_length)
    except ValueError as error:
        raise UserError(
            f"{path} is not valid Python ({error}); check the templates"
        ) from None
    cache.remember("black", key, formatted.encode())
    return formatted


def format_statement(line: str, line_length: int) -> str:
    """One line of a module, set inside as many blocks as its indentation needs."""
    depth = (len(line) - len(line.lstrip())) // 4
    before = [f"{'    ' * level}if x:" for level in range(depth)]
    after = [f"{'    ' * (depth + 1)}pass"] if line.endswith(":") else []
    lines = _format("\n".join([*before, line, *after]), line_length).splitlines()
    return "\n".join(lines[depth : len(lines) - len(after)]).strip("\n")


def _format(source: str, line_length: int) -> str:
    import black
    from black.mode import TargetVersion

    mode = black.Mode({TargetVersion.PY311}, line_length)
    return black.format_str(source, mode=mode)
