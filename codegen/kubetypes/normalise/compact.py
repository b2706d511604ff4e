"""Drops structs that repeat another's facts, and gives the rest their final ids."""

from collections.abc import Hashable

from ..graph import Graph, Ref, Struct, Type, facts
from .share import prominence


def compact(graph: Graph) -> Graph:
    result = {id_: struct for id_, struct in graph.items() if not struct.home}
    new_ids: dict[str, str] = {}
    variants: dict[Hashable, str] = {}

    def retargeted(type_: Type) -> Type:
        return Ref(new_id(type_.id), type_.rules) if isinstance(type_, Ref) else type_

    def new_id(id_: str) -> str:
        struct = graph[id_]
        if not struct.same_as:
            return _class_id(struct)
        if id_ not in new_ids and struct.inline:
            new_ids[id_] = add_variant(struct.with_types(retargeted))
        elif id_ not in new_ids:
            # A named struct may hold itself, so it needs its id first.
            new_ids[id_] = _variant_id(struct)
            add(struct, new_ids[id_])
        return new_ids[id_]

    def add(struct: Struct, id_: str) -> Struct:
        if id_ not in result:
            result[id_] = struct.with_types(retargeted)._replace(id=id_)
        return result[id_]

    def add_variant(variant: Struct) -> str:
        """A struct that another's class stands for keeps its own constraints."""
        leader = graph[variant.same_as]
        class_id, recorded = _class_id(leader), _recorded(variant)
        if leader.home and recorded == _recorded(add(leader, class_id)):
            return class_id
        key = variant.module, class_id, variant.why, recorded
        id_ = variants.setdefault(key, _variant_id(variant))
        if id_ not in result:
            result[id_] = variant._replace(id=id_, same_as=class_id)
        return id_

    starts = (s for s in graph.values() if s.home and not (s.same_as and s.inline))
    for struct in sorted(starts, key=prominence):
        if struct.same_as:
            new_id(struct.id)
        else:
            add(struct, _class_id(struct))
    return result


def _recorded(struct: Struct) -> Hashable:
    return facts(struct), tuple(f.wire for f in struct.fields if f.deprecated)


def _variant_id(struct: Struct) -> str:
    return f"{struct.module}.{struct.origin}"


def _class_id(struct: Struct) -> str:
    return f"{struct.module}.{struct.name}"
