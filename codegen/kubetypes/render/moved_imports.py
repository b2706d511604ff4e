"""The one change that is ever made to a copied file: where its imports point."""

import ast
from collections.abc import Iterator, Mapping
from itertools import groupby

from .black_format import DEFAULT_LINE_LENGTH
from .imports import import_statements
from .layout import Layout


def with_moved_imports(source: str, moves: Mapping[str, str]) -> str:
    """`moves` replaces the start of a relative module: `{"..": "base._runtime."}`."""
    lines, layout = source.split("\n"), Layout(DEFAULT_LINE_LENGTH)
    for run in sorted(_relative_imports(source), key=lambda run: -run[0].lineno):
        imported = [
            (_moved(node, moves), name.name, name.asname or name.name)
            for node in run
            for name in node.names
        ]
        text = layout.import_block(import_statements(imported), " " * run[0].col_offset)
        lines[run[0].lineno - 1 : run[-1].end_lineno] = [text]
    return "\n".join(lines)


def _moved(node: ast.ImportFrom, moves: Mapping[str, str]) -> str:
    module = "." * node.level + (node.module or "")
    for old, new in moves.items():
        if module.startswith(old) and old.count(".", 0, node.level) == node.level:
            return new + module.removeprefix(old)
    return module


def _relative_imports(source: str) -> Iterator[list[ast.ImportFrom]]:
    """Each run of them, in any block."""
    for node in ast.walk(ast.parse(source)):
        for block in getattr(node, "body", None), getattr(node, "orelse", None):
            if isinstance(block, list):
                runs = groupby(block, lambda s: getattr(s, "level", 0) > 0)
                yield from (list(run) for is_relative, run in runs if is_relative)
