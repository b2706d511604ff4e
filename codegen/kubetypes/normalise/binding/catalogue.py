"""The built-in types, indexed for recognising their copies."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cache
from itertools import chain

from ...graph import Graph, Struct, refs_in
from ...graph.release_tables import unpublished_types
from ...graph.words import words_of
from ..reserved import FAMILIAR_MODULES

_COMMON_FROM = 4
"""A name that this many different types share tells none of them apart."""
_LEAST_OF_COPY = 0.6
_LEAST_OF_ORIGINAL = 0.35
_PREFIX = re.compile(
    r"^(?:.*[._/])?(?:\w*[Vv]\d+(?:[Aa]lpha\d+|[Bb]eta\d+)?(?=[A-Z]))?"
)


class Catalogue:
    def __init__(self, graph: Graph) -> None:
        self.graph = graph
        self._with_field: dict[str, list[str]] = defaultdict(list)
        self._held_by: dict[str, set[str]] = defaultdict(set)
        self.named: dict[str, list[Struct]] = defaultdict(list)
        self._ending_in: dict[str, list[Struct]] = defaultdict(list)
        for struct in graph.values():
            self.named[struct.name].append(struct)
            # With no descriptions to tell them by, these would attract lookalikes.
            if struct.id in unpublished_types():
                continue
            self._ending_in[words_of(struct.name)[-1]].append(struct)
            for field in struct.fields:
                self._with_field[field.wire].append(struct.id)
                for id_ in refs_in(field.type):
                    self._held_by[field.wire].add(id_)
        self.is_rare = cache(self._is_rare)
        self.general_form = cache(self._general_form)
        self.is_one_of_a_family = cache(self._is_one_of_a_family)
        self._with_most_of = cache(self._find_with_most_of)

    def candidates(self, copy: Struct) -> list[Struct]:
        """The types that share enough field names with a struct to be worth a look."""
        if not copy.inline:
            return self.named[defined_name(copy)]
        return self._with_most_of(*[field.wire for field in copy.fields])

    def _find_with_most_of(self, *wires: str) -> list[Struct]:
        shared = Counter(chain(*(self._with_field[wire] for wire in wires)))
        least = _LEAST_OF_COPY * len(wires)
        return [
            self.graph[id_]
            for id_ in sorted(i for i, count in shared.items() if count >= least)
            if shared[id_] >= _LEAST_OF_ORIGINAL * len(self.graph[id_].fields)
        ]

    def _is_rare(self, wire: str) -> bool:
        """Nobody picks a compound name such as `tolerationSeconds` by chance."""
        ids = self._with_field[wire]
        return bool(ids) and len(words_of(wire)) > 1 and self._are_few(ids)

    def _general_form(self, id_: str) -> Struct | None:
        """`Toleration` for `DeviceToleration`: a shorter name for the same fields."""
        original = self.graph[id_]
        words = words_of(original.name)
        for start in range(1, len(words)):
            for other in self.named["".join(words[start:])]:
                has_all = all(other.field(field.wire) for field in original.fields)
                is_close = len(other.fields) <= len(original.fields) + 1
                if other.module in FAMILIAR_MODULES and has_all and is_close:
                    return other
        return None

    def _is_one_of_a_family(self, id_: str) -> bool:
        """Whether many types share its last word and most fields, like conditions."""
        *qualifiers, noun = words_of(self.graph[id_].name)
        wires = {field.wire for field in self.graph[id_].fields}
        siblings = (
            struct.id
            for struct in self._ending_in[noun]
            for theirs in [{field.wire for field in struct.fields}]
            if len(wires & theirs) >= _LEAST_OF_COPY * len(wires | theirs)
        )
        return bool(qualifiers) and not self._are_few(siblings)

    def is_held_by(self, original: Struct, wire: str) -> bool:
        """Whether Kubernetes itself has this type in a field of this name."""
        return original.id in self._held_by[wire]

    def is_telling(self, wire: str) -> bool:
        """`tolerations` says what it holds, where `spec` and `conditions` do not."""
        return self._are_few(self._held_by[wire])

    def _are_few(self, ids: Iterable[str]) -> bool:
        return len({self.graph[id_].name for id_ in ids}) < _COMMON_FROM


def defined_name(struct: Struct) -> str:
    """`Toleration` for a definition called `v1.Toleration` or `V1Toleration`."""
    return _PREFIX.sub("", struct.origin)


def maturity(struct: Struct) -> tuple[bool, bool, bool, str]:
    """Of types with one name, a stable one in core.v1 or meta.v1 comes first."""
    version = struct.module.partition(".")[2]
    is_obscure = struct.module not in FAMILIAR_MODULES
    return "alpha" in version, "beta" in version, is_obscure, struct.id
