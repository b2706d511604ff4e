"""Finds what each struct was in the last generation, by its path."""

from collections.abc import Mapping

from ..graph import Graph, Ref, Struct, class_of, innermost

History = Mapping[str, Struct]
"""From a struct's id to the class that stood at its path."""


def trace_history(graph: Graph, previous: Graph) -> History:
    old_roots = {(s.home, s.origin): s for s in previous.values() if not s.inline}
    history: dict[str, Struct] = {}

    def trace(new: Struct, old: Struct) -> None:
        history[new.id] = class_of(previous, old.id)
        if not new.home:
            return
        old_types = {field.wire: innermost(field.type) for field in old.fields}
        for field in new.fields:
            now, then = innermost(field.type), old_types.get(field.wire)
            if isinstance(now, Ref) and isinstance(then, Ref) and graph[now.id].inline:
                trace(graph[now.id], previous[then.id])

    for struct in graph.values():
        if not struct.inline and (struct.home, struct.origin) in old_roots:
            trace(struct, old_roots[struct.home, struct.origin])
    return history


def former_name(history: History, struct: Struct) -> str:
    """The name of the class at this path, if it was one of the CRD's own."""
    old = history.get(struct.id)
    return old.name if old and old.home == struct.home else ""
