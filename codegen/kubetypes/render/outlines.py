"""The few facts of a schema that `strict` and `repr` need, and no class can state.

`runtime/model/strict.py` describes an outline's keys. Most classes need none.
"""

import json
from typing import Any

from ..graph import Container, Graph, OneOf, Ref, Scalar, Struct, Type, class_of
from ..graph.rules import OPEN

Outline = dict[str, Any]


def outlines(graph: Graph, *, with_built_in: bool) -> dict[str, str]:
    """From a class's id to its outline, both as literals."""
    outliner = _Outliner(graph)
    return {
        json.dumps(id_): json.dumps(outline)
        for id_, struct in sorted(graph.items())
        if (struct.home or with_built_in) and not struct.same_as
        if (outline := outliner.of_struct(struct, struct))
    }


class _Outliner:
    def __init__(self, graph: Graph) -> None:
        self._graph = graph
        self._known: dict[tuple[str, str], Outline] = {}

    def of_struct(self, struct: Struct, cls: Struct | None) -> Outline:
        """How a struct differs from the class that holds it, if any does."""
        key = struct.id, cls.id if cls else ""
        if key not in self._known:
            self._known[key] = {}  # A struct may hold itself.
            self._known[key] = self._compared(struct, cls)
        return self._known[key]

    def _compared(self, struct: Struct, cls: Struct | None) -> Outline:
        outline: Outline = {"open": 1} if OPEN in struct.rules else {}
        declared = {field.wire: field.type for field in cls.fields} if cls else {}
        if struct is not cls:
            if (wires := [field.wire for field in struct.fields]) != [*declared]:
                outline["fields"] = wires
            if _required(struct) != (_required(cls) if cls else []):
                outline["required"] = _required(struct)
        for field in struct.fields:
            if part := self._of_type(field.type, declared.get(field.wire)):
                outline.setdefault("parts", {})[field.wire] = part
        if cls and struct is not cls:
            # The runtime lays a copy's outline over its class's.
            empty = {"open": 0, "parts": {}}
            return {key: empty[key] for key in self.of_struct(cls, cls)} | outline
        return outline

    def _of_type(self, type_: Type, declared: Type | None) -> Outline:
        """`declared` is the type that the class gives the same place."""
        outline: Outline = {"open": 1} if OPEN in type_.rules else {}
        if isinstance(type_, Scalar):
            if type_.rules.get("format") == "password":
                return {"password": 1}
            # Any JSON is open anyway, but a CRD may blank out a part of a class.
            is_class = declared is not None and not isinstance(declared, Scalar)
            return {"unchecked": 1} if is_class else {}
        if isinstance(type_, OneOf):
            for option in type_.options:
                outline |= self._of_type(option, option if declared else None)
        elif isinstance(type_, Container):
            item = declared.item if isinstance(declared, Container) else None
            if each := self._of_type(type_.item, item):
                outline["each"] = each
        else:
            struct, graph = self._graph[type_.id], self._graph
            cls = class_of(graph, declared.id) if isinstance(declared, Ref) else None
            if struct is not cls:
                return self.of_struct(struct, cls) | outline
        return outline


def _required(struct: Struct) -> list[str]:
    return [field.wire for field in struct.fields if field.mandatory]
