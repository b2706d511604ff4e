"""The versions, kinds and classes that only one of two graphs has."""

from collections.abc import Iterator

from ..graph import Graph, Struct, classes
from .changes import SchemaDifference, Sort, WirePath
from .spelling import wire_name

REMOVALS = Sort.VERSION_REMOVED, Sort.KIND_REMOVED, Sort.CLASS_REMOVED
ADDITIONS = Sort.VERSION_ADDED, Sort.KIND_ADDED, Sort.CLASS_ADDED


def named_types(graph: Graph) -> dict[tuple[str, str], Struct]:
    return {(s.home, s.origin): s for s in graph.values() if not s.inline}


def absences(
    graph: Graph, other: Graph, renamed: set[str], sorts: tuple[Sort, Sort, Sort]
) -> Iterator[tuple[str, WirePath, SchemaDifference]]:
    """What `other` lacks, each with its Python name."""
    of_version, of_kind, of_class = map(SchemaDifference, sorts)
    versions = {struct.home or struct.module for struct in other.values()}
    twins = named_types(other)
    for struct in classes(graph):
        kind, version, module = struct.kind, struct.home or struct.module, struct.module
        twin = twins.get((struct.home, struct.origin))
        if kind and not (twin and twin.kind):
            path = f"{kind.api_version}/{kind.name}"
            yield struct.id, WirePath(module, path), of_kind
        elif struct.id not in other and struct.id not in renamed:
            yield struct.id, WirePath(module, wire_name(struct)), of_class
        if version not in versions and (kind or struct.home):
            path = kind.api_version if kind else version
            yield module, WirePath(module, path), of_version
