"""The built-in types, indexed for recognising their copies."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from ...graph import Field, Graph, Scalar, Struct, refs_in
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


class Relatives(NamedTuple):
    """The built-in types that one is easily mistaken for."""

    general_form: Struct | None
    is_one_of_a_family: bool


class Catalogue:
    def __init__(self, graph: Graph) -> None:
        self.graph = graph
        self._fields: dict[str, dict[str, Field]] = {}
        self._with_field: dict[str, list[str]] = defaultdict(list)
        self._held_by: dict[str, set[str]] = defaultdict(set)
        self._named: dict[str, list[Struct]] = defaultdict(list)
        self._ending_in: dict[str, list[Struct]] = defaultdict(list)
        self._relatives: dict[str, Relatives] = {}
        self._candidates: dict[tuple[str, ...], list[Struct]] = {}
        for struct in graph.values():
            self._fields[struct.id] = {field.wire: field for field in struct.fields}
            self._named[struct.name].append(struct)
            # With no descriptions to tell them by, these would attract lookalikes.
            if struct.id in unpublished_types():
                continue
            self._ending_in[words_of(struct.name)[-1]].append(struct)
            for field in struct.fields:
                self._with_field[field.wire].append(struct.id)
                if not isinstance(field.type, Scalar):
                    self._held_by[field.wire].update(refs_in(field.type))
        self.rare_fields = frozenset(
            wire
            for wire, ids in self._with_field.items()
            if len(words_of(wire)) > 1 and self._are_few(ids)
        )
        """Compound names such as `tolerationSeconds`, which no one picks by chance."""

    def candidates(self, copy: Struct) -> list[Struct]:
        """The types that share enough field names with a struct to be worth a look."""
        if not copy.inline:
            return self.named(defined_name(copy))
        wires = tuple([field.wire for field in copy.fields])
        if wires not in self._candidates:
            shared: Counter[str] = Counter()
            for wire in wires:
                shared.update(self._with_field.get(wire, ()))
            least = _LEAST_OF_COPY * len(wires)
            self._candidates[wires] = [
                self.graph[id_]
                for id_ in sorted(i for i, count in shared.items() if count >= least)
                if shared[id_] >= _LEAST_OF_ORIGINAL * len(self.graph[id_].fields)
            ]
        return self._candidates[wires]

    def fields_of(self, original: Struct) -> Mapping[str, Field]:
        return self._fields[original.id]

    def named(self, name: str) -> list[Struct]:
        return self._named.get(name, [])

    def relatives(self, original: Struct) -> Relatives:
        if original.id not in self._relatives:
            found = self._general_form(original), self._is_one_of_a_family(original)
            self._relatives[original.id] = Relatives(*found)
        return self._relatives[original.id]

    def _general_form(self, original: Struct) -> Struct | None:
        """`Toleration` for `DeviceToleration`: a shorter name for the same fields."""
        words = words_of(original.name)
        for start in range(1, len(words)):
            for other in self.named("".join(words[start:])):
                has_all = all(other.field(field.wire) for field in original.fields)
                is_close = len(other.fields) <= len(original.fields) + 1
                if other.module in FAMILIAR_MODULES and has_all and is_close:
                    return other
        return None

    def _is_one_of_a_family(self, original: Struct) -> bool:
        """`PodCondition` is: many types end in its last word, with much its fields."""
        *qualifiers, noun = words_of(original.name)
        wires = {field.wire for field in original.fields}
        siblings = (
            struct.id
            for struct in self._ending_in[noun]
            for theirs in [{field.wire for field in struct.fields}]
            if len(wires & theirs) >= _LEAST_OF_COPY * len(wires | theirs)
        )
        return bool(qualifiers) and not self._are_few(siblings)

    def is_held_by(self, original: Struct, wire: str) -> bool:
        """Whether Kubernetes itself has this type in a field of this name."""
        return original.id in self._held_by.get(wire, ())

    def is_telling(self, wire: str) -> bool:
        """`tolerations` says what it holds, where `spec` and `conditions` do not."""
        return self._are_few(self._held_by.get(wire, ()))

    def _are_few(self, ids: Iterable[str]) -> bool:
        return len({self.graph[id_].name for id_ in ids}) < _COMMON_FROM


def defined_name(struct: Struct) -> str:
    """`Toleration` for a definition called `v1.Toleration` or `V1Toleration`."""
    return _PREFIX.sub("", struct.origin)


def maturity(struct: Struct) -> tuple[bool, bool, bool, str]:
    """Of types with one name, a stable one in core.v1 or meta.v1 comes first."""
    version = struct.module.partition(".")[2]
    return (
        "alpha" in version,
        "beta" in version,
        struct.module not in FAMILIAR_MODULES,
        struct.id,
    )
