"""Cuts a graph to the kinds or groups that were asked for, and what they need."""

import re
from collections.abc import Sequence
from fnmatch import translate

from ..errors import UserError
from ..graph import Graph, Struct, classes, reachable
from ..runtime.model.errors import suggest


def prune(graph: Graph, patterns: Sequence[str]) -> Graph:
    if not patterns:
        return graph
    index = IncludeIndex(graph)
    for pattern in patterns:
        index.check(pattern)
    return index.cut(patterns)


class IncludeIndex:
    """A graph's classes, by each name that an include pattern may use for them."""

    def __init__(self, graph: Graph) -> None:
        self.graph = graph
        self.called: dict[str, set[str]] = {}
        for struct in classes(graph):
            for spelling in _spellings(struct):
                self.called.setdefault(spelling, set()).add(struct.id)

    def roots(self, pattern: str) -> set[str]:
        names = [pattern]
        if pattern not in self.called:
            names = [*filter(re.compile(translate(pattern)).match, self.called)]
        matches = {id_ for name in names for id_ in self.called[name]}
        # `Probe` means the kind, if there is one, and not the built-in class as well.
        is_class_name = any(self.graph[id_].name == pattern for id_ in matches)
        kinds = {id_ for id_ in matches if self.graph[id_].kind}
        return kinds if is_class_name and kinds else matches

    def check(self, pattern: str) -> None:
        if not self.roots(pattern):
            hint = suggest(pattern, self.called)
            raise UserError(
                f"the include pattern {pattern!r} matches nothing{hint}; name a kind"
                " (Deployment), a group (apps), a module (apps.v1) or a class"
                " (apps.v1.Deployment), with * for any text"
            )

    def cut(self, patterns: Sequence[str]) -> Graph:
        roots = {id_ for pattern in patterns for id_ in self.roots(pattern)}
        reached = reachable(self.graph, roots)
        return {id_: struct for id_, struct in self.graph.items() if id_ in reached}


def _spellings(struct: Struct) -> set[str]:
    # An inline class may take a removed kind's name, so it answers only to its id.
    names = {
        struct.id if struct.inline else struct.name,
        struct.id,
        struct.module,
        struct.module.partition(".")[0],
    }
    if kind := struct.kind:
        names |= {kind.name, kind.api_version, f"{kind.api_version}/{kind.name}"}
        if kind.group:
            names |= {
                kind.group,
                f"{kind.group}/{kind.name}",
                f"{kind.name}.{kind.group}",
            }
    return names
