"""Finds the struct of an `apiVersion` and `kind`, as a generated package does."""

from collections.abc import Iterable

from ..runtime.model.errors import EVERY_GROUP
from . import Graph, Struct
from .records import StoredGraph


class KindIndex:
    """The first graph that has a kind gives it. Within one, a source's own wins."""

    def __init__(self, graphs: Iterable[Graph] = ()) -> None:
        self._graphs = list(graphs)
        self.entries: dict[tuple[str, str], tuple[int, Struct]] = {}
        """From an `apiVersion` and `kind` to the graph's position, and the struct.

        The struct may lack its fields here. `find` gives it whole.
        """
        for position, graph in enumerate(self._graphs):
            found = {}
            structs: Iterable[Struct] = graph.values()
            if isinstance(graph, StoredGraph):
                structs = graph.kinds_without_fields()
            for struct in sorted(structs, key=lambda s: (bool(s.home), s.id)):
                if kind := struct.kind:
                    version = EVERY_GROUP if kind.in_every_group else kind.api_version
                    found[version, kind.name] = position, struct
            self.entries = found | self.entries

    def find(self, api_version: str, kind: str) -> tuple[int, Struct] | None:
        exact = self.entries.get((api_version, kind))
        found = exact or self.entries.get((EVERY_GROUP, kind))
        return (found[0], self._graphs[found[0]][found[1].id]) if found else None
