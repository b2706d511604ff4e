"""The tables in specs/, which hold what no one release's swagger.json says.

`make add-release` extends those of fields and kinds. A release in them is like `1.36`.
"""

import json
from bisect import bisect
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple

from ..locations import GO_FIELDS, KINDS, UNPUBLISHED_TYPES
from ..runtime.server.schema import Kind, release_of
from . import Graph, Struct
from .records import load_structs

EMPTY_VALUE = "<empty>"


class GoField(NamedTuple):
    """A field of Kubernetes' Go types since 1.17, with embedded structs flattened."""

    first: str
    last: str
    zero: str
    """`unset` where Go cannot tell a zero from an absent field, or else `value`."""
    enum: str
    """Split by `|`. `Lt@1.35-1.36` is only in those releases."""

    def spans(self) -> Iterator[tuple[str, str, str]]:
        """Each value of the enum, with its own first and last release if it has any."""
        for entry in filter(None, self.enum.split("|")):
            value, _, span = entry.partition("@")
            first, _, last = span.partition("-")
            yield "" if value == EMPTY_VALUE else value, first, last

    def values(self, release: str) -> list[str]:
        return [
            value
            for value, first, last in self.spans()
            if not first or is_within(release, first, last)
        ]


class ServedKind(NamedTuple):
    api_version: str
    name: str
    first: str
    """Empty if it is older than the table, which starts at 1.15."""
    last: str
    deprecated: str = ""
    removed: str = ""
    """When upstream means to remove it. `last` says when it did."""
    replacement: str = ""
    """Such as `apps/v1 Deployment`, where upstream names one."""

    @property
    def group(self) -> str:
        return self.api_version.rpartition("/")[0]


def resource_of(struct: Struct) -> Kind | None:
    """Its kind, if a server stores objects of it. A list has its items' plural too."""
    kind = struct.kind
    return kind if kind and kind.plural and not kind.name.endswith("List") else None


def is_within(release: str, first: str, last: str) -> bool:
    return release_of(first) <= release_of(release) <= release_of(last)


@cache
def _lines(path: Path) -> list[str]:
    """Its rows, which are sorted."""
    return path.read_text(encoding="utf-8").splitlines()[1:]


@cache
def go_fields_of(id_: str) -> Mapping[str, GoField]:
    """Those of one built-in struct, by wire name."""
    lines = _lines(GO_FIELDS)
    own = lines[bisect(lines, f"{id_}\t") : bisect(lines, f"{id_}\n")]
    return {row[1]: GoField(*row[2:]) for row in (line.split("\t") for line in own)}


@cache
def go_fields() -> Mapping[str, Mapping[str, GoField]]:
    """The whole table, by the id of a built-in struct."""
    ids = (line.partition("\t")[0] for line in _lines(GO_FIELDS))
    return {id_: go_fields_of(id_) for id_ in ids}


@cache
def served_kinds() -> Mapping[tuple[str, str], ServedKind]:
    """Each resource that a release has served, by `apiVersion` and `kind`."""
    kinds = (ServedKind(*line.split("\t")) for line in _lines(KINDS))
    return {(kind.api_version, kind.name): kind for kind in kinds}


@cache
def newest_release() -> str:
    return max({kind.last for kind in served_kinds().values()}, key=release_of)


def is_beyond_tables(release: str) -> bool:
    return release_of(release) > release_of(newest_release())


@cache
def unpublished_types() -> Graph:
    """The kinds that every server speaks and no spec has, such as AdmissionReview."""
    return load_structs(json.loads(UNPUBLISHED_TYPES.read_bytes())["types"])


def with_unpublished_types(graph: Graph) -> Graph:
    """Adds those whose parts the graph has, and whose module no custom group took."""
    taken = {s.module.partition(".")[0] for s in graph.values() if s.home}
    added = {
        id_: struct
        for id_, struct in unpublished_types().items()
        if id_ not in graph and id_.partition(".")[0] not in taken
    }
    while lacking := {i for s in added.values() for i in s.held} - {*graph, *added}:
        added = {id_: s for id_, s in added.items() if lacking.isdisjoint(s.held)}
    return {**graph, **added}
