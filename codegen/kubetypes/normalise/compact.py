"""Drops structs that repeat another's facts, and gives the rest their final ids."""

from collections.abc import Hashable

from ..graph import Graph, Struct, facts, retarget
from .share import prominence


def compact(graph: Graph) -> Graph:
    compactor = _Compactor(graph)
    result = {id_: struct for id_, struct in graph.items() if not struct.home}
    for struct in sorted((s for s in graph.values() if s.home), key=prominence):
        if not struct.same_as:
            compactor.add_class(struct)
    return result | compactor.structs


class _Compactor:
    def __init__(self, graph: Graph) -> None:
        self.graph = graph
        self.structs: dict[str, Struct] = {}
        self.new_ids: dict[str, str] = {}
        self.variants: dict[Hashable, str] = {}

    def add_class(self, struct: Struct) -> Struct:
        id_ = _class_id(struct)
        if id_ not in self.structs:
            self.structs[id_] = self._retargeted(struct)._replace(id=id_)
        return self.structs[id_]

    def new_id(self, id_: str) -> str:
        struct = self.graph[id_]
        if not struct.same_as:
            return _class_id(struct)
        if id_ not in self.new_ids:
            self.new_ids[id_] = self._add_variant(struct)
        return self.new_ids[id_]

    def _add_variant(self, struct: Struct) -> str:
        """A struct that another's class stands for keeps its own constraints."""
        leader = self.graph[struct.same_as]
        variant = self._retargeted(struct)._replace(same_as=_class_id(leader))
        if leader.home and facts(variant) == facts(self.add_class(leader)):
            return variant.same_as
        key = struct.module, variant.same_as, variant.why, facts(variant)
        if key not in self.variants:
            self.variants[key] = id_ = f"{struct.module}.{struct.origin}"
            self.structs[id_] = variant._replace(id=id_)
        return self.variants[key]

    def _retargeted(self, struct: Struct) -> Struct:
        fields = tuple(
            (
                field
                if (type_ := retarget(field.type, self.new_id)) is field.type
                else field._replace(type=type_)
            )
            for field in struct.fields
        )
        return struct._replace(fields=fields)


def _class_id(struct: Struct) -> str:
    return f"{struct.module}.{struct.name}"
