"""The built-in types, indexed for recognising their copies."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from ...graph import Graph, Struct, refs_in
from ...graph.words import words_of

_COMMON_FROM = 4
"""A name that this many different types share tells none of them apart."""
_LEAST_OF_COPY = 0.6
_LEAST_OF_ORIGINAL = 0.35


class Catalogue:
    def __init__(self, graph: Graph) -> None:
        self.graph = graph
        self._with_field: dict[str, list[str]] = defaultdict(list)
        self._held_by: dict[str, set[str]] = defaultdict(set)
        self._candidates: dict[tuple[str, ...], list[Struct]] = {}
        for struct in graph.values():
            for field in struct.fields:
                self._with_field[field.wire].append(struct.id)
                self._held_by[field.wire].update(refs_in(field.type))
        self.rare_fields = frozenset(
            wire
            for wire, ids in self._with_field.items()
            if len(words_of(wire)) > 1 and self._are_few(ids)
        )
        """Compound names such as `tolerationSeconds`, which no one picks by chance."""

    def candidates(self, copy: Struct) -> list[Struct]:
        """The types that share enough field names with a struct to be worth a look."""
        wires = tuple(field.wire for field in copy.fields)
        if wires not in self._candidates:
            shared = Counter(
                i for wire in wires for i in self._with_field.get(wire, ())
            )
            self._candidates[wires] = [
                self.graph[id_]
                for id_, count in sorted(shared.items())
                if count >= _LEAST_OF_COPY * len(wires)
                and count >= _LEAST_OF_ORIGINAL * len(self.graph[id_].fields)
            ]
        return self._candidates[wires]

    def is_held_by(self, original: Struct, wire: str) -> bool:
        """Whether Kubernetes itself has this type in a field of this name."""
        return original.id in self._held_by.get(wire, ())

    def is_telling(self, wire: str) -> bool:
        """`tolerations` says what it holds, where `spec` and `conditions` do not."""
        return self._are_few(self._held_by.get(wire, ()))

    def _are_few(self, ids: Iterable[str]) -> bool:
        return len({self.graph[id_].name for id_ in ids}) < _COMMON_FROM
