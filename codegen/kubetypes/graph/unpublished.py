"""The kinds that every server speaks and no OpenAPI spec has, such as AdmissionReview.

`specs/unpublished-types.json` holds them and their parts, as a lock would.
"""

import json
from functools import cache

from ..locations import UNPUBLISHED_TYPES
from .records import load_structs
from .structs import Graph
from .types import refs_in


@cache
def unpublished_types() -> Graph:
    return load_structs(json.loads(UNPUBLISHED_TYPES.read_bytes())["types"])


def with_unpublished_types(graph: Graph) -> Graph:
    """Adds those whose parts the graph has, and whose module no custom group took."""
    taken = {s.module.partition(".")[0] for s in graph.values() if s.home}
    added = {
        id_: struct
        for id_, struct in unpublished_types().items()
        if id_ not in graph and id_.partition(".")[0] not in taken
    }
    while incomplete := {
        id_
        for id_, struct in added.items()
        for field in struct.fields
        for held in refs_in(field.type)
        if held not in graph and held not in added
    }:
        added = {id_: added[id_] for id_ in added if id_ not in incomplete}
    return {**graph, **added}
