"""Import statements, in the order and grouping that ruff's isort rules ask for."""

import ast
import re
import sys
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from .layout import DEFAULT_LINE_LENGTH

Imported = tuple[str, str, str]
"""A module, a name in it, and the name's alias."""

_SECTIONS = ("standard", "libraries", "core", "relative")
_DIGITS = re.compile(r"\d+")


class Import(NamedTuple):
    module: str
    names: list[str]
    """Each is `name` or `name as alias`."""

    def section(self, core: str = "") -> str:
        if self.module.startswith("."):
            return "relative"
        if self.module.partition(".")[0] in sys.stdlib_module_names:
            return "standard"
        return "core" if self.module.startswith(f"{core}.") else "libraries"

    def text(self, indent: str, width: int) -> str:
        start = f"{indent}from {self.module} import "
        if len(line := start + ", ".join(self.names)) <= width:
            return line
        names = "".join(f"{indent}    {name},\n" for name in self.names)
        return f"{start}(\n{names}{indent})"


def import_statements(imported: Iterable[Imported]) -> list[Import]:
    """An aliased name has its own statement."""
    statements: dict[tuple[str, str], list[str]] = {}
    for module, name, alias in sorted(imported, key=_import_order):
        if alias == name:
            statements.setdefault((module, ""), []).append(name)
        else:
            statements[module, alias] = [f"{name} as {alias}"]
    return [Import(module, names) for (module, _), names in statements.items()]


def import_block(
    imported: Iterable[Imported],
    indent: str = "",
    width: int = DEFAULT_LINE_LENGTH,
    core: str = "",
) -> str:
    sections: dict[str, list[str]] = {name: [] for name in _SECTIONS}
    for statement in import_statements(imported):
        sections[statement.section(core)].append(statement.text(indent, width))
    if sections["libraries"] and sections["core"]:
        # The core is a library in one repo and the project's own code in another.
        sections["libraries"] += ["", "# isort: split"]
    return "\n\n".join("\n".join(lines) for lines in sections.values() if lines)


def with_moved_imports(source: str, old: str, new: str) -> str:
    """Replaces the start of relative modules. No other change is made to a copy."""
    lines = source.split("\n")
    for run in sorted(_relative_imports(source), key=lambda run: -run[0].lineno):
        imported = []
        for node in run:
            module = "." * node.level + (node.module or "")
            if module.startswith(old):
                module = new + module.removeprefix(old)
            imported += [(module, n.name, n.asname or n.name) for n in node.names]
        text = import_block(imported, " " * run[0].col_offset)
        lines[run[0].lineno - 1 : run[-1].end_lineno] = [text]
    return "\n".join(lines)


def _relative_imports(source: str) -> Iterator[list[ast.ImportFrom]]:
    """Each run of them, in any block."""
    for node in ast.walk(ast.parse(source)):
        for block in getattr(node, "body", None), getattr(node, "orelse", None):
            if isinstance(block, list):
                runs = groupby(block, lambda s: getattr(s, "level", 0) > 0)
                yield from (list(run) for is_relative, run in runs if is_relative)


def sorted_exports(names: Iterable[str]) -> list[str]:
    """In the order for `__all__`."""
    return sorted(names, key=lambda name: (_name_rank(name), _natural(name)))


def _import_order(entry: Imported) -> tuple[int, str, int, str]:
    module, name, _ = entry
    path = module.lstrip(".")
    dots = len(module) - len(path)
    return -dots, _natural(path.lower()), _name_rank(name), _natural(name.lower())


def _name_rank(name: str) -> int:
    """Constants come first, then classes."""
    return 0 if name.isupper() else 1 if name[0].isupper() else 2


def _natural(text: str) -> str:
    """So that `v2` sorts before `v10`."""
    return _DIGITS.sub(lambda digits: digits[0].zfill(20), text)
