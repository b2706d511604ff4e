"""Finds the lines of manifests that changes bear on.

A change touches a value that a manifest sets. One that is about a missing value, such
as a new default, touches the object that leaves it out.
"""

from collections.abc import Iterator, Sequence
from typing import Any

from ..graph import Graph, ListOf, MapOf, OneOf, Ref, Struct, Type
from ..graph.kinds import KindIndex
from ..graph.paths import child_path
from ..runtime.model.errors import Steps
from ..sources.manifests import Manifest
from .changes import Change, Sort, Touch, WirePath
from .spelling import wire_name
from .verdicts import object_name

_OF_PYTHON = {
    Sort.CLASS_ADDED,
    Sort.CLASS_REMOVED,
    Sort.CLASS_RENAMED,
    Sort.FIELD_RENAMED,
    Sort.BINDING_CHANGED,
}
_WIDENINGS = {
    Sort.VERSION_ADDED,
    Sort.KIND_ADDED,
    Sort.FIELD_ADDED,
    Sort.FIELD_OPTIONAL,
    Sort.ENUM_WIDENED,
    Sort.CONSTRAINT_WIDENED,
    Sort.RULE_REMOVED,
}
"""A manifest that worked before works the same after these."""
_OF_MISSING_VALUES = {Sort.FIELD_REQUIRED, Sort.FIELD_DEFAULTED, Sort.DEFAULT_CHANGED}

_Hit = tuple[Steps, WirePath, int]
"""Where in the manifest and in the schema, and the number of the change."""


def touches(
    changes: Sequence[Change], manifests: Sequence[Manifest], graphs: Sequence[Graph]
) -> Iterator[Touch]:
    """`graphs` are those of both sides, as a manifest may use what only one has."""
    walks = [_Walk(graph, changes) for graph in graphs]
    for manifest in manifests:
        hits = (hit for walk in walks for hit in walk.manifest(manifest))
        lines = {(manifest.line_of(steps), n): place for steps, place, n in hits}
        name = object_name(manifest.identity)
        for (line, number), place in sorted(lines.items()):
            change = changes[number]._replace(places=(place,))
            yield Touch(manifest.file, line, name, change)


class _Walk:
    """Walks a manifest. A value has one path from each named type that holds it."""

    def __init__(self, graph: Graph, changes: Sequence[Change]) -> None:
        self.graph, self.kinds = graph, KindIndex([graph])
        self.if_set: dict[WirePath, list[int]] = {}
        self.if_missing: dict[WirePath, list[int]] = {}
        self.on_the_way: set[WirePath] = set()
        for number, change in enumerate(changes):
            if (sort := change.difference.sort) in _OF_PYTHON | _WIDENINGS:
                continue
            table = self.if_missing if sort in _OF_MISSING_VALUES else self.if_set
            for place in change.places:
                table.setdefault(place, []).append(number)
                module, path = place
                ends = (end for end, char in enumerate(f"{path}.") if char in ".[{")
                self.on_the_way.update(WirePath(module, path[:end]) for end in ends)

    def manifest(self, manifest: Manifest) -> Iterator[_Hit]:
        api_version, kind, _, _ = manifest.identity
        if found := self.kinds.find(api_version, kind):
            struct = found[1]
            paths = api_version, f"{api_version}/{kind}"
            places = [WirePath(struct.module, path) for path in paths]
            yield from _hits(self.if_set, places, ("apiVersion",))
            yield from self._value(manifest.data, Ref(struct.id), [], ())

    def _value(
        self, value: Any, type_: Type, places: list[WirePath], steps: Steps
    ) -> Iterator[_Hit]:
        yield from _hits(self.if_set, places, steps)
        match type_, value:
            case OneOf(options), _:
                for option in options:
                    yield from self._value(value, option, places, steps)
            case Ref(id_), dict():
                yield from self._object(value, self.graph[id_], places, steps)
            case (ListOf(item, _, mark), list()) | (MapOf(item, _, mark), dict()):
                places = self._further(places, mark)
                parts = value.items() if isinstance(value, dict) else enumerate(value)
                for step, part in parts:
                    yield from self._value(part, item, places, (*steps, step))

    def _object(
        self, value: Any, struct: Struct, places: list[WirePath], steps: Steps
    ) -> Iterator[_Hit]:
        if not struct.inline:
            own = self._further([WirePath(struct.module, wire_name(struct))], "")
            yield from _hits(self.if_set, own, steps)
            places = places + own
        for field in struct.fields:
            wire = field.wire
            below = places and self._further(places, child_path("", wire))
            if value.get(wire) is None:
                yield from _hits(self.if_missing, below, steps)
            else:
                yield from self._value(value[wire], field.type, below, (*steps, wire))

    def _further(self, places: list[WirePath], mark: str) -> list[WirePath]:
        longer = (WirePath(module, path + mark) for module, path in places)
        return [place for place in longer if place in self.on_the_way]


def _hits(
    table: dict[WirePath, list[int]], places: list[WirePath], steps: Steps
) -> list[_Hit]:
    return [(steps, place, n) for place in places for n in table.get(place, ())]
