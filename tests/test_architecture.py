"""Imports run one way."""

import ast
from importlib.util import resolve_name

from tests.support.generating import REPO

ORDER = """
    runtime errors progress locations cache sources config graph readers
    normalise lock render write report pipeline cli __main__
""".split()  # noqa: SIM905


def test_no_stage_imports_a_later_one():
    for path in (REPO / "codegen/kubetypes").rglob("*.py"):
        parts = path.relative_to(REPO / "codegen").with_suffix("").parts
        if parts[1] == "__init__":
            continue
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.ImportFrom) and node.level:
                name = resolve_name(
                    "." * node.level + (node.module or ""), ".".join(parts[:-1])
                )
                for alias in node.names:
                    stage = f"{name}.{alias.name}".split(".")[1]
                    if (stage, parts[1] == "runtime") != ("__version__", False):
                        assert ORDER.index(stage) <= ORDER.index(parts[1]), (
                            path,
                            stage,
                        )
