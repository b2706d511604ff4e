"""The figures that a run ends with."""

from functools import cache

from ..graph import Graph, classes, refs_in
from ..report.plurals import counted


def summarise(graph: Graph, core: str = "") -> str:
    own = {id_: struct for id_, struct in graph.items() if struct.home or not core}
    kinds = sum(struct.kind is not None for struct in own.values())
    total = sum(1 for _ in classes(own))
    text = f"{counted(kinds, 'kind')}, {counted(total, 'class', 'classes')}"
    if any(struct.home for struct in graph.values()):
        copies = counted(_bound_copies(graph), "inline copy", "inline copies")
        text += f", {copies} of Kubernetes types shared"
        text += f" with {core}" if core else ""
    return text


def _bound_copies(graph: Graph) -> int:
    """How many objects in the sources' schemas became a built-in class."""

    @cache
    def within(id_: str) -> int:
        struct = graph[id_]
        held = (ref for field in struct.fields for ref in refs_in(field.type))
        is_bound = bool(struct.same_as) and not graph[struct.same_as].home
        return is_bound + sum(within(ref) for ref in held if graph[ref].inline)

    return sum(within(s.id) for s in graph.values() if s.home and not s.inline)
