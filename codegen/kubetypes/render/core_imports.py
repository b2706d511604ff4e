"""Points a file's imports of the runtime at the core's, for a package that has none."""

import ast
from collections.abc import Iterator, Mapping
from importlib.util import resolve_name
from itertools import groupby

from .black_format import DEFAULT_LINE_LENGTH
from .imports import import_statements
from .layout import Layout
from .scope import RUNTIME_PACKAGE

_ROOT = "root"
_EVALUATOR = f"{RUNTIME_PACKAGE}/cel"


def evaluator_on_core(runtime: Mapping[str, str], core: str) -> dict[str, str]:
    """All that a dependent keeps of its runtime, as a core may have no CEL rules."""
    return {
        path.replace(_EVALUATOR, "_cel"): importing_from_core(source, core, path)
        for path, source in runtime.items()
        if path.startswith(f"{_EVALUATOR}/")
    }


def importing_from_core(source: str, core: str, file: str = "") -> str:
    """`file` is the source's path in a whole package, unless it is at the root."""
    package = ".".join([_ROOT, *file.split("/")[:-1]])
    lines, layout = source.split("\n"), Layout(DEFAULT_LINE_LENGTH)
    runs = sorted(_relative_imports(source), key=lambda run: -run[0].lineno)
    for run in runs:
        from_core, kept = [], []
        for node in run:
            module = "." * node.level + (node.module or "")
            path = resolve_name(module, package).removeprefix(_ROOT)
            for name in node.names:
                names = name.name, name.asname or name.name
                if _is_in_core(path):
                    from_core.append((core + path, *names))
                else:
                    kept.append((module, *names))
        indent = " " * run[0].col_offset
        sections = [
            "\n".join(layout.imports(*i, indent) for i in import_statements(section))
            for section in filter(None, (from_core, kept))
        ]
        lines[run[0].lineno - 1 : run[-1].end_lineno] = ["\n\n".join(sections)]
    return "\n".join(lines)


def _is_in_core(module: str) -> bool:
    path = f"{module[1:]}.".replace(".", "/")
    in_runtime = path.startswith(f"{RUNTIME_PACKAGE}/")
    return in_runtime and not path.startswith(f"{_EVALUATOR}/")


def _relative_imports(source: str) -> Iterator[list[ast.ImportFrom]]:
    """Each run of them, in any block."""
    for node in ast.walk(ast.parse(source)):
        for block in getattr(node, "body", None), getattr(node, "orelse", None):
            if isinstance(block, list):
                runs = groupby(block, lambda s: getattr(s, "level", 0) > 0)
                yield from (list(run) for is_relative, run in runs if is_relative)
