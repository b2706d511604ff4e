"""Finds what each struct was in the last generation, by its path."""

from collections.abc import Mapping

from ..graph import Graph, Struct, class_of, struct_in

History = Mapping[str, Struct]
"""From a struct's id to the class that stood at its path, with that path's `why`."""


def trace_history(graph: Graph, previous: Graph) -> History:
    old_roots = {(s.home, s.origin): s for s in previous.values() if not s.inline}
    history: dict[str, Struct] = {}

    def trace(new: Struct, old: Struct) -> None:
        history[new.id] = class_of(previous, old.id)._replace(why=old.why)
        if not new.home:
            return
        old_ids = {field.wire: struct_in(field.type) for field in old.fields}
        for field in new.fields:
            now, then = struct_in(field.type), old_ids.get(field.wire)
            if not (now and then) or now in history:
                continue
            # A named copy may stand where the built-in type itself stood.
            if graph[now].inline or (graph[now].same_as and not previous[then].home):
                trace(graph[now], previous[then])

    for struct in graph.values():
        if not struct.inline and (struct.home, struct.origin) in old_roots:
            trace(struct, old_roots[struct.home, struct.origin])
    return history


def former_name(history: History, struct: Struct) -> str:
    """The name of the class at this path, if it was one of the CRD's own."""
    old = history.get(struct.id)
    return old.name if old and old.home == struct.home else ""
