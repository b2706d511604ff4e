"""Drops structs that repeat another's facts, and gives the rest their final ids."""

from collections.abc import Hashable

from ..graph import Graph, Struct, facts, retarget, struct_in
from .share import prominence


def compact(graph: Graph) -> Graph:
    compactor = _Compactor(graph)
    result = {id_: struct for id_, struct in graph.items() if not struct.home}
    starts = (s for s in graph.values() if s.home and not (s.same_as and s.inline))
    for struct in sorted(starts, key=prominence):
        if struct.same_as:
            compactor.new_id(struct.id)
        else:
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
        if id_ not in self.new_ids and struct.inline:
            self.new_ids[id_] = self._add_variant(struct)
        elif id_ not in self.new_ids:
            # A named struct may hold itself, so it needs its id first.
            self.new_ids[id_] = new_id = _variant_id(struct)
            self.structs[new_id] = self._retargeted(struct)._replace(id=new_id)
        return self.new_ids[id_]

    def _add_variant(self, struct: Struct) -> str:
        """A struct that another's class stands for keeps its own constraints."""
        leader = self.graph[struct.same_as]
        variant, class_id = self._retargeted(struct), _class_id(leader)
        if leader.home and _recorded(variant) == _recorded(self.add_class(leader)):
            return class_id
        key = struct.module, class_id, variant.why, _recorded(variant)
        id_ = self.variants.setdefault(key, _variant_id(struct))
        if id_ not in self.structs:
            self.structs[id_] = variant._replace(id=id_, same_as=class_id)
        return id_

    def _retargeted(self, struct: Struct) -> Struct:
        changed = {
            field.wire: field._replace(type=retarget(field.type, self.new_id))
            for field in struct.fields
            if struct_in(field.type)
        }
        if not changed:
            return struct
        fields = [changed.get(field.wire, field) for field in struct.fields]
        return struct._replace(fields=tuple(fields))


def _recorded(struct: Struct) -> Hashable:
    return facts(struct), tuple(f.wire for f in struct.fields if f.deprecated)


def _variant_id(struct: Struct) -> str:
    return f"{struct.module}.{struct.origin}"


def _class_id(struct: Struct) -> str:
    return f"{struct.module}.{struct.name}"
