"""A graph as the runtime's typed schema, which a generated package loads from text.

A built-in struct's record gains what the server does with it. No lock holds that, and a
package gets it only for the structs that it has. Each table of such facts is keyed by a
struct's id, in which `*` may stand for the version.
"""

import json
import re
from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any

from ..locations import RUNTIME
from ..runtime.server.schema import Dialect, Record, Schemas
from . import Graph, Struct
from .cel.passes import with_cel_trees
from .go_facts import with_go_facts
from .records import dump_structs
from .release_tables import go_fields_of
from .server_defaults import DEFAULTS, ITEM_KEYS
from .server_gates import GATED_FIELDS

_RULE_ROW = re.compile(r'^    "(\w+\.(?:v\w+|\*)\.[A-Z]\w*)":', re.MULTILINE)


def schema_text(graph: Graph, structs: Iterable[Struct]) -> str:
    """The records of some of the graph's structs, for a schema module."""

    def more(struct: Struct) -> dict[str, Any]:
        if struct.home:
            return {"dialect": _dialect(graph, struct)}
        facts = _server_facts(struct)
        return {"server": facts} if facts else {}

    return dump_structs(structs, "description", more=more)


def schemas_of(graph: Graph, release: str) -> Schemas:
    """What a package of this graph would load. Each struct is read on first use."""

    @cache
    def load(id_: str) -> Record:
        alone = with_go_facts(with_cel_trees({id_: graph[id_]}), release)
        record: Record = json.loads(schema_text(graph, alone.values()))[id_]
        return record

    return Schemas(load, release)


def rule_tables(id_: str) -> list[str]:
    """The tables of rules and edits that have a row for a built-in struct."""
    rows = _rule_rows()
    return sorted({*rows.get(id_, ()), *rows.get(_any_version(id_), ())})


@cache
def _rule_rows() -> dict[str, list[str]]:
    """Read from the tables' text, as to import them all would slow every start."""
    rows: dict[str, list[str]] = {}
    paths = [*RUNTIME.glob("rules/*/*.py"), *RUNTIME.glob("server/edits/*.py")]
    for path in sorted(paths):
        for key in _RULE_ROW.findall(path.read_text(encoding="utf-8")):
            rows.setdefault(key, []).append(f"{path.parent.name}.{path.stem}")
    return rows


def _server_facts(struct: Struct) -> dict[str, Any]:
    """By the name of the attribute that each becomes in a node."""
    any_version = _any_version(struct.id)

    def row(table: Mapping[str, Any]) -> Any:
        return table.get(struct.id) or table.get(any_version) or {}

    def by_field(table: Mapping[str, Any]) -> dict[str, Any]:
        return {wire: fact for wire, fact in row(table).items() if struct.field(wire)}

    known = go_fields_of(struct.id)
    facts = {
        "server_defaults": by_field(DEFAULTS),
        "gates": by_field(GATED_FIELDS),
        "item_keys": row(ITEM_KEYS),
        "newer_fields": [
            f.wire for f in struct.fields if known and f.wire not in known
        ],
        "rule_tables": rule_tables(struct.id),
    }
    return {name: fact for name, fact in facts.items() if fact}


def _any_version(id_: str) -> str:
    return f"{id_.partition('.')[0]}.*.{id_.rpartition('.')[2]}"


def _dialect(graph: Graph, struct: Struct) -> Dialect:
    if struct.inline:
        root = re.split(r"[.\[{]", struct.origin)[0]
        id_ = f"{struct.module}.{root}" if struct.module else f"{struct.home}:{root}"
        if id_ not in graph:
            return "custom"  # Its kind was renamed, or not included.
        struct = graph[id_]
    return "custom" if struct.kind else "openapi"
