"""A graph as the runtime's typed schema, which a generated package loads from text."""

import json
import re
from collections.abc import Iterable

from ..runtime.server.schema import Dialect, Record, Schemas
from .cel.passes import with_cel_trees
from .go_facts import with_go_facts
from .records import dump_structs
from .structs import Graph, Struct


def schema_text(graph: Graph, structs: Iterable[Struct]) -> str:
    """The records of some of the graph's structs, for a schema module."""
    return dump_structs(structs, "description", lambda struct: _dialect(graph, struct))


def schemas_of(graph: Graph, release: str) -> Schemas:
    """What a package of this graph would load, for commands that need no package."""
    graph = with_cel_trees(with_go_facts(graph, release))
    records: dict[str, Record] = {}

    def load(id_: str) -> Record:
        if id_ not in records:
            records.update(json.loads(schema_text(graph, [graph[id_]])))
        return records[id_]

    return Schemas(load, release)


def _dialect(graph: Graph, struct: Struct) -> Dialect:
    if not struct.home:
        return "built-in"
    if struct.inline:
        root = re.split(r"[.\[{]", struct.origin)[0]
        id_ = f"{struct.module}.{root}" if struct.module else f"{struct.home}:{root}"
        if id_ not in graph:
            return "custom"  # Its kind was renamed, or not included.
        struct = graph[id_]
    return "custom" if struct.kind else "openapi"
