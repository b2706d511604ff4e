"""The runtime module that gives type checkers the classes that the runtime builds."""

from ..graph import Graph
from .black_format import DEFAULT_LINE_LENGTH
from .imports import import_statements
from .layout import Layout

BUILT_IN_ANNOTATIONS = "built_in.py"
_MODULES = {
    "LabelSelector": "meta.v1",
    "NodeAffinity": "core.v1",
    "NodeSelector": "core.v1",
    "NodeSelectorTerm": "core.v1",
    "OwnerReference": "meta.v1",
    "PodAffinity": "core.v1",
    "PodAntiAffinity": "core.v1",
    "TopologySpreadConstraint": "core.v1",
}


def with_built_in_imports(source: str, graph: Graph) -> str:
    """`source` makes every name `Any`. Each class that the graph has is imported."""
    present = [
        (f"..{module}", name, name)
        for name, module in _MODULES.items()
        if f"{module}.{name}" in graph
    ]
    docstring, typing_import, aliases = source.split("\n\n")
    names = {name for _, name, _ in present}
    kept = [line for line in aliases.splitlines() if line.split(":")[0] not in names]
    layout = Layout(DEFAULT_LINE_LENGTH)
    blocks = [
        [docstring],
        [typing_import] if kept else [],
        [layout.imports(*statement, "") for statement in import_statements(present)],
        kept,
        ["__all__ = [", *(f'    "{name}",' for name in _MODULES), "]"],
    ]
    return "\n\n".join("\n".join(block) for block in blocks if block) + "\n"
